import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { get } from "node:http";
import { identity } from "../../pdf/sign/keys.ts";
import { grpcClient, refusalOf, restClient } from "../../support/clients.ts";
import { apiKey, startListener } from "../../support/listen.ts";
import { scratchFolder } from "../../support/server.ts";

const MEBIBYTE = 2 ** 20;
const HELLO = { operations: [{ op: "add_text", text: "Hello" }] };

Deno.test("the network guards", async (test) => {
  using scratch = scratchFolder();
  const shared = join(scratch.root, "shared");
  Deno.mkdirSync(shared);
  Deno.writeTextFileSync(join(shared, "notes.md"), "Shared");
  Deno.writeTextFileSync(join(scratch.root, "signer.pem"), identity("Signer", "ec").pem);
  const keys = [
    apiKey({ read_dirs: ["."], signing_identities: ["company"] }),
    apiKey({ max_documents: 2 }),
    apiKey({ requests_per_minute: 20 }),
  ];
  await using server = await startListener({
    scratch,
    keys,
    settings: { read_dirs: ["."], signing_identities: { company: { file: "signer.pem" } } },
    args: ["--allowed-hosts", "pdf.example", "--allowed-origins", "https://app.example/"],
  });
  const [first, second, flooder] = keys.map(({ key }) => restClient(server, key));
  const post = (path, body) =>
    fetch(server.url + path, { method: "POST", body, headers: { authorization: `Bearer ${server.key}` } }).then(
      refusalOf,
    );

  await test.step("all but the probes need a right key", async () => {
    const mixed = keys[0].key.slice(0, 18) + keys[1].key.slice(18);
    for (const key of ["", apiKey().key, mixed, server.key.slice(0, -1), keys[0].record.sha256]) {
      assertEquals(await restClient(server, key).refusal("GET /capabilities"), "401 unauthorized unauthorized");
      using grpc = grpcClient(server, key);
      assertEquals(await grpc.refusal("GetCapabilities"), "UNAUTHENTICATED unauthorized");
      assertEquals(await grpc.refusal("HealthCheck"), "OK");
    }
    const statuses = {
      "/healthz": "200",
      "/readyz": "200",
      "/mcp": "401",
      "/api/v1/openapi.json": "401",
      "/other": "401",
    };
    for (const [path, status] of Object.entries(statuses)) {
      assertEquals((await fetch(server.url + path).then(refusalOf)).slice(0, 3), status, path);
    }
  });

  await test.step("a key sees no other key's documents, jobs or tokens", async () => {
    const { document_id } = await first.call("create_pdf");
    const save = { document_id, file_path: "mine.pdf" };
    const { confirmation_token: _confirmation_token } = await first.call("output_pdf", save);
    for (
      const [tool, args] of [["preview_layout"], ["discard_pdf"], ["output_pdf", { ...save, _confirmation_token }]]
    ) {
      assertEquals(
        await second.refusal(`POST /tools/${tool}`, args ?? { document_id }),
        "404 not-found unknown_document",
      );
    }
    const headers = { "idempotency-key": "same" };
    const { job_id } = await first.json("POST /jobs", HELLO, headers);
    for (const route of [`GET /jobs/${job_id}`, `DELETE /jobs/${job_id}`, `GET /jobs/${job_id}/result`]) {
      assertEquals(await second.refusal(route), "404 not-found unknown_job");
    }
    assert((await second.json("POST /jobs", HELLO, headers)).job_id !== job_id);
    assertEquals(
      (await first.call("output_pdf", { ...save, _confirmation_token })).file_path,
      join(server.folder, "mine.pdf"),
    );
  });

  await test.step("a key reaches no other key's files, and only the folders and identities that it is granted", async () => {
    const rejected = "422 validation-failed path_rejected", theirs = join(server.folder, "mine.pdf");
    const { document_id } = await second.call("create_pdf");
    for (const path of [theirs, `../${keys[0].id}/mine.pdf`]) {
      assertEquals(await second.refusal("POST /tools/open_pdf", { source: path }), rejected);
      assertEquals(await second.refusal("POST /tools/output_pdf", { document_id, file_path: path }), rejected);
    }
    const reading = (source) => ({ operations: [{ op: "add_markdown", source }] });
    assertEquals(await second.refusal("POST /render", reading(join(shared, "notes.md"))), rejected);
    await first.render(reading(join(shared, "notes.md")));
    for (const path of ["keys.jsonl", `out/${keys[1].id}/any.md`]) {
      assertEquals(await first.refusal("POST /render", reading(join(scratch.root, path))), rejected);
    }
    const identity = "company", own = await first.call("create_pdf");
    assertEquals(
      await second.refusal("POST /tools/sign_pdf", { document_id, identity }),
      "422 validation-failed unknown_identity",
    );
    assertEquals(
      (await first.call("sign_pdf", { document_id: own.document_id, identity })).status,
      "approval_required",
    );
  });

  await test.step("a full quota stops only its own key", async () => {
    await second.call("create_pdf");
    assertEquals(await second.refusal("POST /tools/create_pdf"), "429 client-rate-exceeded store_full");
    await first.call("create_pdf");
  });

  await test.step("an oversized body is refused, declared or not", async () => {
    const tooLarge = "413 payload-too-large payload_too_large";
    const chunks = () => ReadableStream.from(Array(33).fill(new Uint8Array(MEBIBYTE).fill(32)));
    assertEquals(await post("/api/v1/render", " ".repeat(33 * MEBIBYTE)), tooLarge);
    assertEquals(await post("/api/v1/jobs", chunks()), tooLarge);
    assertEquals(await post("/mcp", chunks()), tooLarge);
    using grpc = grpcClient(server);
    const long = "x".repeat(300_000);
    assertEquals(await grpc.refusal("GetJobStatus", { job_id: long }), "INVALID_ARGUMENT invalid_message");
    assertEquals(await grpc.refusal("ExecuteCapability", { name: long }), "INVALID_ARGUMENT invalid_argument");
    assertEquals(
      await grpc.refusal("Render", { document_json: " ".repeat(33 * MEBIBYTE) }),
      "RESOURCE_EXHAUSTED payload_too_large",
    );
  });

  await test.step("a body of countless tiny values is refused before it is parsed, and commas in text do not count", async () => {
    assertEquals(
      await post("/api/v1/jobs", `{"operations":[${"{},".repeat(5e6)}`),
      "422 validation-failed limit_exceeded",
    );
    assertEquals(
      await post("/api/v1/tools/create_pdf", `["\\"${",".repeat(5e6)}"]`),
      "422 validation-failed invalid_argument",
    );
    using grpc = grpcClient(server);
    for (const operations of [Array(600_000).fill({}), Array(5).fill({ arguments_json: "[".repeat(500_000) })]) {
      assertEquals(await grpc.refusal("SubmitJob", { render: { operations } }), "INVALID_ARGUMENT limit_exceeded");
    }
  });

  await test.step("a bad body, route or method gets a problem that names it", async () => {
    assertEquals(await post("/api/v1/render", "{"), "422 validation-failed invalid_json");
    assertEquals(
      await post("/api/v1/render", new Uint8Array([0xff, 0xfe, 0x7b, 0])),
      "422 validation-failed invalid_encoding",
    );
    const deep = `{"operations":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
    assertEquals(await post("/api/v1/render", deep), "422 validation-failed limit_exceeded");
    assertStringIncludes(await post("/api/v1/render", `\ufeff${JSON.stringify(HELLO)}\r\n`), "200 %PDF");
    assertEquals(await first.refusal("POST /tools/add_txt"), "404 not-found unknown_tool");
    assertEquals(await first.refusal("GET /nothing"), "404 not-found unknown_route");
    assertEquals(await first.refusal("GET /render"), "405 method-not-allowed method_not_allowed");
  });

  await test.step("a flood is cut off at its key's rate, on both ports, and others are served", async () => {
    const responses = await Promise.all(Array.from({ length: 100 }, () => flooder.send("POST /render", HELLO)));
    const refused = responses.filter((response) => response.status === 429);
    assertEquals(refused.length, 80);
    assert(refused.every((response) => Number(response.headers.get("retry-after")) >= 1));
    assert((await Promise.all(responses.map(refusalOf))).includes("429 client-rate-exceeded rate_exceeded"));
    using grpc = grpcClient(server, keys[2].key);
    assertEquals(await grpc.refusal("GetCapabilities"), "RESOURCE_EXHAUSTED rate_exceeded");
    await first.render(HELLO);
  });

  await test.step("a foreign Host or Origin is refused, even with a key", async () => {
    const { host } = new URL(server.url);
    const statusWith = (headers) =>
      new Promise((resolve, reject) => {
        const options = { headers: { authorization: `Bearer ${server.key}`, ...headers }, agent: false };
        get(`${server.url}/api/v1/capabilities`, options, (response) => resolve(response.resume().statusCode)).on(
          "error",
          reject,
        );
      });
    for (const name of ["other.example", "localhost.other.example", "127.0.0.1.other.example"]) {
      assertEquals(await statusWith({ host: name }), 403, name);
    }
    for (const origin of ["https://other.example", "null", "http://localhost:1"]) {
      assertEquals(await statusWith({ origin }), 403, origin);
    }
    const fine = [{ host: "PDF.example:443" }, { host: "localhost" }, { origin: "https://app.example" }, {
      origin: `http://${host}`,
    }];
    for (const headers of fine) assertEquals(await statusWith(headers), 200, JSON.stringify(headers));
    const preflight = await fetch(`${server.url}/mcp`, {
      method: "OPTIONS",
      headers: { origin: "https://app.example" },
    });
    assertEquals([preflight.status, preflight.headers.get("access-control-allow-origin")], [
      204,
      "https://app.example",
    ]);
  });

  await test.step("tools run with no network permission", async () => {
    const { net, env, run } = (await first.call("diagnostic_doctor")).permissions;
    assertEquals([net, env, run], ["none", "none", "none"]);
  });
});
