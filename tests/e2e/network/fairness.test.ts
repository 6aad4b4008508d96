import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { bareGrpcClient } from "../../support/bare-grpc.ts";
import { GRPC_SERVICE, grpcClient, renderMessage, restClient } from "../../support/clients.ts";
import {
  apiKey,
  longRender,
  rawConnection,
  rawRequest,
  startListener,
  startValkey,
  until,
} from "../../support/listen.ts";
import { dataUri } from "../../support/engine.ts";
import { foreignPdf } from "../../support/foreign.ts";
import { GENERATIONS, mcpClient } from "../../support/mcp-clients.ts";
import { needs, pdfiumText } from "../../support/readers.ts";
import { DEFINITIONS } from "../../../src/transports/grpc/definitions.ts";
import { HEALTH_METHODS } from "../../../src/transports/grpc/health.ts";

const HELLO = { operations: [{ op: "add_text", text: "Hello" }] };
const NOISE = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"><filter id="f">' +
  '<feTurbulence baseFrequency=".1" numOctaves="200"/></filter><rect width="900" height="900" filter="url(#f)"/></svg>';
/** Far longer than any test waits. */
const ENDLESS = longRender(400);
const SLOW = { operations: Array(200).fill({ op: "add_image", source: dataUri(NOISE, "image/svg+xml") }) };

Deno.test("no caller holds the server", async (test) => {
  const [greedy, modest] = [apiKey(), apiKey({ max_disk_bytes: 40_000 })];
  await using server = await startListener({ keys: [greedy, modest] });
  const rest = restClient(server), other = restClient(server, modest.key);
  const authorization = `Bearer ${greedy.key}`, { Render, GetJobStatus, ExecuteCapability } = DEFINITIONS[GRPC_SERVICE];
  const ended = (id) => until(() => server.audit().find(({ request_id }) => request_id === id), 20);

  await test.step("one key's jobs and renders together leave an engine for another key", async () => {
    const count = navigator.hardwareConcurrency + 1, jobs = [], renders = [];
    for (let index = 0; index < count; index++) {
      jobs.push((await rest.json("POST /jobs", ENDLESS)).job_id);
      renders.push(await rawConnection(server.url, rawRequest(greedy.key, "POST /render", ENDLESS)));
    }
    await sleep(500);
    await other.render(HELLO);
    assertEquals(server.audit().filter(({ caller }) => caller === greedy.id), []);
    for (const render of renders) render.close();
    for (const id of jobs) await rest.json(`DELETE /jobs/${id}`);
  });

  await test.step("a closed connection stops a call, however long its request", async () => {
    await rest.render(HELLO);
    const request = rawRequest(greedy.key, "POST /render", SLOW).replace("\r\n", "\r\nX-Request-Id: left\r\n");
    const connection = await rawConnection(server.url, request);
    await sleep(2000);
    connection.close();
    assertEquals((await ended("left")).code, "cancelled");
  });

  using bare = await bareGrpcClient(server);

  await test.step("grpc-timeout stops a call whose client does not", async () => {
    const fields = { authorization, "grpc-timeout": "2S", "x-request-id": "late" };
    assertEquals((await bare.call(Render, renderMessage(SLOW), fields)).code, 4);
    assertEquals((await ended("late")).code, "cancelled");
    if (Deno.build.os !== "linux") return;
    // The drawing that was under way had seconds to go.
    const before = server.cpuSeconds();
    await sleep(2000);
    assert(server.cpuSeconds() - before < 1, "The server is still working");
  });

  await test.step("oversized metadata and an unknown compression fail their own call only", async () => {
    const call = (fields) => bare.call(GetJobStatus, { job_id: "none" }, { authorization, ...fields });
    const outcomes = await Promise.all([{ note: "x".repeat(200_000) }, { "grpc-encoding": "snappy" }, {}].map(call));
    assertEquals(outcomes.map(({ code }) => code), [8, 12, 5]);
  });

  await test.step("grpc-message escapes only what the protocol says", async () => {
    const { text } = await bare.call(Render, renderMessage({ operations: [], "50% é": 1 }), { authorization });
    assertMatch(text, /^invalid_argument: The argument 50%25 %C3%A9 is unknown\. /);
  });

  await test.step("grpc.health.v1 needs no key", async () => {
    const check = (service) => bare.call(HEALTH_METHODS.Check, { service });
    const outcomes = await Promise.all(["", GRPC_SERVICE, "other"].map(check));
    assertEquals(outcomes.map(({ code, reply }) => reply?.status ?? code), ["SERVING", "SERVING", 5]);
  });

  await test.step("a connection may keep only a few watches, and gets each back when it ends", async () => {
    const cancels = [], watch = (onReply) => bare.call(HEALTH_METHODS.Watch, {}, {}, onReply);
    for (let index = 0; index < 4; index++) watch((_, cancel) => cancels.push(cancel));
    await until(() => cancels.length === 4);
    assertEquals((await watch()).code, 8);
    for (const cancel of cancels) cancel();
    await until(async () => (await watch((_, cancel) => cancel())).reply?.status === "SERVING");
  });

  await test.step("grpc-timeout also ends a call that waits for its document, and neither call changes it", async () => {
    const { document_id } = await rest.call("create_pdf"), html = `<img src="${SLOW.operations[0].source}">`;
    const send = (name, args, timeout) =>
      bare.call(ExecuteCapability, { name, arguments_json: JSON.stringify({ document_id, ...args }) }, {
        authorization,
        "grpc-timeout": timeout,
      }).then(({ code }) => order.push(`${name} ${code}`));
    const order = [];
    await Promise.all([send("add_html", { html }, "2S"), send("add_text", { text: "Queued" }, "200m")]);
    assertEquals(order, ["add_text 4", "add_html 4"]);
    assertEquals((await rest.call("preview_layout", { document_id })).blocks, []);
  });

  await test.step("whenever a deadline strikes, the calls that succeed are exactly those that changed something", async () => {
    const { document_id } = await rest.call("create_pdf"),
      documents = async () => (await rest.call("diagnostic_doctor")).store.documents;
    const before = await documents(), done = { add_text: 0, create_pdf: 0 };
    for (let round = 0; round < 150; round++) {
      const [name, args] = round % 5 > 0 ? ["add_text", { document_id, text: "Hi" }] : ["create_pdf", {}];
      const fields = { authorization, "grpc-timeout": `${round % 4}m` };
      const { code } = await bare.call(ExecuteCapability, { name, arguments_json: JSON.stringify(args) }, fields);
      if (code === 0) done[name]++;
    }
    const { base64 } = await rest.call("output_pdf", { document_id, destroy: false });
    assertEquals((await pdfiumText(Uint8Array.fromBase64(base64))).join("").match(/Hi/g)?.length ?? 0, done.add_text);
    await until(async () => await documents() === before + done.create_pdf, 10);
  });

  await test.step("a key's files stay within its disk quota, and it can still overwrite one", async () => {
    const { document_id } = await other.call("create_pdf");
    await other.call("add_text", { document_id, text: "Hello" });
    async function save(file_path) {
      const args = { document_id, file_path, destroy: false };
      const { confirmation_token } = await other.call("output_pdf", args);
      return await other.refusal("POST /tools/output_pdf", { ...args, _confirmation_token: confirmation_token });
    }
    let saved = 0;
    while (saved < 20 && (await save(`${saved}.pdf`)).startsWith("200")) saved++;
    assertEquals(await save("more.pdf"), "429 client-rate-exceeded disk_full");
    assertEquals(readdirSync(join(server.out, modest.id)).length, saved);
    assertMatch(await save("0.pdf"), /^200/);
  });

  await test.step({
    name: "half-sent requests and idle connections do not hold up a stop (not on Windows, which has no SIGTERM)",
    ignore: Deno.build.os === "windows",
    async fn() {
      const halves = ["", "GET /healthz HT", rawRequest(greedy.key, "POST /render", HELLO).slice(0, -5)];
      const connections = await Promise.all(halves.map((text) => rawConnection(server.url, text)));
      const idle = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0";
      for (const text of [idle, "PRI * HT"]) connections.push(await rawConnection(server.grpc, text));
      await sleep(200);
      assertEquals((await server.stop()).code, 0);
      for (const connection of connections) connection.close();
    },
  });
});

Deno.test("large requests and large files pass through every transport and tool unchanged", async () => {
  await using server = await startListener({ settings: { max_inline_bytes: 2 ** 25 } });
  using grpc = grpcClient(server);
  await using mcp = await mcpClient(GENERATIONS[1], server);
  const rest = restClient(server), text = `Start${" ".repeat(300_000)}end`;
  const request = { title: "Large", operations: [{ op: "add_markdown", markdown: text }, ...HELLO.operations] };
  const { job_id } = await rest.json("POST /jobs", request);
  await until(async () => (await rest.json(`GET /jobs/${job_id}`)).status === "completed");
  for (
    const pdf of [
      await rest.render(request),
      await grpc.render(request),
      await rest.bytes(`GET /jobs/${job_id}/result`),
    ]
  ) {
    assertMatch((await pdfiumText(pdf))[0], /Start\s+end\s+Hello/);
  }

  const source = (await foreignPdf("600 0 0 800 0 0 cm /Noise Do", ({ stream, resource }) => {
    const entries = { Subtype: "Image", Width: 2500, Height: 2000, ColorSpace: "DeviceGray", BitsPerComponent: 8 };
    resource("XObject", "Noise", stream(randomBytes(5e6), entries));
  })).toBase64();
  for (const call of [rest.call, grpc.call, mcp.data]) {
    const { document_id } = await call("open_pdf", { source });
    const merged = await call("merge_pdfs", { document_ids: [document_id, document_id] });
    assertEquals(merged.page_count, 2);
    assert((await call("output_pdf", { document_id })).base64 === source);
  }
});

async function besideFullStore(redis_url) {
  const keys = [apiKey(), apiKey()];
  await using server = await startListener({ keys, settings: { max_store_bytes: 4_000_000, redis_url } });
  const rest = restClient(server), FULL = "429 client-rate-exceeded store_full";
  const lines = (count) => ({ op: "add_html", html: "a<br>".repeat(count) });
  const large = [{ operations: [lines(1000)] }, { operations: Array(20).fill(lines(50)) }];
  for (const request of large) await rest.render(request);

  const { document_id } = await rest.call("create_pdf");
  const fill = () => rest.refusal("POST /tools/add_html", { document_id, html: lines(100).html });
  await until(async () => await fill() === FULL);
  // A key that held little a moment ago is not asked again.
  await sleep(200);
  for (const request of large) assertEquals(await rest.refusal("POST /render", request), FULL);
  const padded = { markdown: `Hello${" ".repeat(2_500_000)}` };
  if (!redis_url) assertEquals(await rest.refusal("POST /jobs", padded), FULL);
  await restClient(server, keys[1].key).render(large[0]);
  // The store had no room for this.
  const small = { operations: [lines(100)] };
  await rest.render(small);
  const { job_id } = await rest.json("POST /jobs", small);
  await until(async () => (await rest.json(`GET /jobs/${job_id}`)).status === "completed");
  await rest.call("add_text", { document_id, text: "Shorter", replace: "b1" });
  await rest.call("output_pdf", { document_id });
  for (const request of large) await rest.render(request);
}

Deno.test("a key's documents, renders and jobs share its memory, and a full store can still be used", () =>
  besideFullStore());

Deno.test(needs("valkey-server", "so can a full store in Redis"), async () => {
  await using valkey = await startValkey();
  await besideFullStore(valkey.url);
});

Deno.test("a call that passes call_timeout is stopped", async () => {
  await using server = await startListener({ settings: { call_timeout: 1 } });
  const response = await restClient(server).send("POST /render", ENDLESS), { code, detail } = await response.json();
  assertEquals(code, "limit_exceeded");
  assert(detail.includes("call_timeout"), detail);
});

async function jobsOfTwoKeys(settings) {
  const [greedy, modest] = [apiKey(), apiKey()];
  await using server = await startListener({ keys: [greedy, modest], settings });
  const rest = restClient(server),
    other = restClient(server, modest.key),
    cores = Math.max(2, navigator.hardwareConcurrency);
  const statusOf = async (client, id) => (await client.json(`GET /jobs/${id}`)).status, jobs = [];
  while (jobs.length < cores + 2) jobs.push((await rest.json("POST /jobs", SLOW)).job_id);
  const running = async () =>
    (await Promise.all(jobs.map((id) => statusOf(rest, id)))).filter((is) => is === "running");
  await until(async () => (await running()).length === cores);
  const { job_id } = await other.json("POST /jobs", HELLO);
  await until(async () => await statusOf(other, job_id) === "completed");
  assertEquals([server.audit().map(({ caller }) => caller), (await running()).length], [[modest.id], cores]);
  for (const id of jobs.splice(0, cores)) await rest.json(`DELETE /jobs/${id}`);
  await until(async () => (await running()).length === 2);
}

Deno.test("a key's job does not wait for another key's long ones", () => jobsOfTwoKeys({}));

Deno.test(needs("valkey-server", "nor does it in a shared queue"), async () => {
  await using valkey = await startValkey();
  await jobsOfTwoKeys({ redis_url: valkey.url });
});
