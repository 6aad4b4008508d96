import { assert, assertEquals } from "@std/assert";
import { grpcClient, refusalOf, restClient } from "../../support/clients.ts";
import { apiKey, longRender, startListener, startValkey, until } from "../../support/listen.ts";
import { GENERATIONS, mcpClient } from "../../support/mcp-clients.ts";
import { needs, pdfiumText } from "../../support/readers.ts";
import { scratchFolder } from "../../support/server.ts";

const hello = (text = "Hello") => ({ operations: [{ op: "add_text", text }] });

Deno.test(needs("valkey-server", "two replicas"), async (test) => {
  using scratch = scratchFolder();
  await using valkey = await startValkey();
  const keys = [apiKey({ requests_per_minute: 100_000 }), apiKey({ requests_per_minute: 6 })];
  const start = () => startListener({ scratch, keys, settings: { redis_url: valkey.url } });
  await using first = await start();
  await using second = await start();
  const clients = [restClient(first), restClient(second)], [a, b] = clients;
  const textOf = async (client, document_id) =>
    await pdfiumText(Uint8Array.fromBase64((await client.call("output_pdf", { document_id, destroy: false })).base64));
  const completion = (client, id) => until(async () => (await client.json(`GET /jobs/${id}`)).status === "completed");

  await test.step("a document built by turns is right", async () => {
    const { document_id } = await a.call("create_pdf");
    const ids = [];
    for (let line = 0; line < 6; line++) {
      ids.push((await clients[line % 2].call("add_text", { document_id, text: `Line ${line}` })).block_id);
    }
    await a.call("add_markdown", { document_id, markdown: "**Replaced**", replace: ids[1] });
    await b.call("remove_block", { document_id, block_id: ids[4] });
    for (const client of clients) {
      assertEquals(await textOf(client, document_id), ["Line 0\nReplaced\nLine 2\nLine 3\nLine 5"]);
    }
    await a.call("discard_pdf", { document_id });
    assertEquals(await b.refusal("POST /tools/preview_layout", { document_id }), "404 not-found unknown_document");
  });

  await test.step("calls sent to both at once all take effect", async () => {
    const { document_id } = await a.call("create_pdf");
    const words = Array.from({ length: 30 }, (_, index) => `word${index}`);
    await Promise.all(words.map((text, index) => clients[index % 2].call("add_text", { document_id, text })));
    assertEquals((await textOf(b, document_id))[0].split("\n").sort(), words.sort());
  });

  await test.step("a token is spent once across both", async () => {
    const { document_id } = await a.call("create_pdf");
    // Removing the file each time leaves the token's spending as the only reason for a second challenge.
    const save = { document_id, file_path: "once.pdf", destroy: false };
    const approved = { ...save, _confirmation_token: (await a.call("output_pdf", save)).confirmation_token };
    const written = (await Promise.all([a, b, a, b].map((client) => client.call("output_pdf", approved)))).filter((
      reply,
    ) => reply.file_path);
    assertEquals(written.length, 1);
    Deno.removeSync(written[0].file_path);
    for (const client of clients) assertEquals((await client.call("output_pdf", approved)).status, "approval_required");
  });

  for (const generation of GENERATIONS) {
    await test.step(`${generation}: a question is answered through the other replica`, async () => {
      let turn = 0;
      const balanced = (_, init) => fetch(`${[first, second][turn++ % 2].url}/mcp`, init);
      await using client = await mcpClient(generation, first, { onQuestion: () => true, fetch: balanced });
      const { document_id } = await client.data("create_pdf");
      const { file_path, file_size } = await client.data("output_pdf", { document_id, file_path: "asked.pdf" });
      assertEquals(Deno.statSync(file_path).size, file_size);
    });
  }

  await test.step("rate limits and idempotency keys hold across both", async () => {
    const statuses = [];
    for (let turn = 0; turn < 8; turn++) {
      statuses.push(
        (await restClient([first, second][turn % 2], keys[1].key).refusal("GET /capabilities")).slice(0, 3),
      );
    }
    assertEquals(statuses, [...Array(6).fill("200"), "429", "429"]);
    const jobs = await Promise.all(
      clients.map((client) => client.json("POST /jobs", hello(), { "idempotency-key": "k" })),
    );
    assertEquals(jobs[0].job_id, jobs[1].job_id);
  });

  await test.step("the store is never told a password, a token, a key or any content", async () => {
    const password = "open-sesame-41", { document_id } = await a.call("create_pdf", { title: "Quarterly secret" });
    await a.call("add_text", { document_id, text: "Quarterly secret" });
    const { base64 } = await a.call("output_pdf", { document_id, password });
    const opened = await a.call("open_pdf", { source: base64, password });
    const derived = await b.call("select_pages", { document_id: opened.document_id, pages: "1" });
    const { confirmation_token } = await a.call("output_pdf", { document_id: derived.document_id, file_path: "s.pdf" });
    const output = await a.call("output_pdf", { document_id: derived.document_id });
    assertEquals(await pdfiumText(Uint8Array.fromBase64(output.base64), password), ["Quarterly secret"]);
    await completion(a, (await b.json("POST /jobs", hello("Quarterly secret"))).job_id);

    const written = valkey.written();
    assert(written.includes(derived.document_id));
    for (
      const secret of [
        password,
        confirmation_token.slice(8),
        first.key.slice(18),
        keys[0].record.sha256,
        "Quarterly",
        "%PDF",
      ]
    ) {
      assert(!written.includes(secret), secret);
    }
  });

  await test.step("while the store is down calls get 503, and they recover with it", async () => {
    const { document_id } = await a.call("create_pdf");
    await a.call("add_text", { document_id, text: "Before" });
    await valkey.stop();
    const unavailable = "503 service-unavailable store_unavailable";
    assertEquals(await a.refusal("POST /tools/add_text", { document_id, text: "During" }), unavailable);
    assertEquals(await b.refusal("POST /jobs", hello()), unavailable);
    assertEquals(await fetch(`${first.url}/readyz`).then(refusalOf), unavailable);
    assertEquals(await fetch(`${first.url}/healthz`).then(refusalOf), '200 {"status":"ok"}');
    using grpc = grpcClient(second);
    assertEquals(await grpc.refusal("HealthCheck"), "UNAVAILABLE store_unavailable");

    await valkey.start();
    for (const { url } of [first, second]) {
      await until(async () => (await fetch(`${url}/readyz`).then(refusalOf)).startsWith("200"));
    }
    await b.call("add_text", { document_id, text: "After" });
    assertEquals(await textOf(a, document_id), ["Before\nAfter"]);
    await completion(a, (await b.json("POST /jobs", hello())).job_id);
  });

  await test.step("a replica that is killed in mid-job loses no accepted job", async () => {
    // With the other one stopped, the replica that is killed is sure to be the one that runs them.
    assertEquals((await second.stop()).code, 0);
    const ids = [];
    for (const request of [longRender(20), longRender(5), hello(), hello()]) {
      ids.push((await a.json("POST /jobs", request)).job_id);
    }
    await until(async () => (await a.json(`GET /jobs/${ids[0]}`)).status === "running");
    await first.stop("SIGKILL");

    await using third = await start();
    const survivor = restClient(third);
    assert((await survivor.json(`GET /jobs/${ids[0]}`)).status !== "completed");
    for (const id of ids) await completion(survivor, id);
    const pages = await pdfiumText(await survivor.bytes(`GET /jobs/${ids[0]}/result`));
    assertEquals(pages.join().match(/Item 999/g).length, 20);
  });
});
