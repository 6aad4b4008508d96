import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { openClient } from "../../../src/store/redis/connection.ts";
import { restClient } from "../../support/clients.ts";
import { startListener, startValkey } from "../../support/listen.ts";
import { needs, pdfiumText } from "../../support/readers.ts";
// What release 1.0 left in a store. Never regenerate it: every later release must still read it.
import fixture from "./stored-format-1.json" with { type: "json" };

Deno.test(needs("valkey-server", "the stored format"), async (test) => {
  await using valkey = await startValkey();
  const store = openClient(valkey.url);
  await using _ = { [Symbol.asyncDispose]: () => store.quit() };
  await store.set("nextpdf:format", "1");
  for (const [name, { hash = {}, members = [] }] of Object.entries(fixture.store)) {
    for (const [field, value] of Object.entries(hash)) await store.hset(name, field, Buffer.from(value, "base64"));
    for (const member of members) await store.zadd(name, Date.now() + 600_000, member);
  }
  const options = { keys: [fixture.key], settings: { redis_url: valkey.url } };
  await using server = await startListener(options);
  const rest = restClient(server);
  const pdf = async (document_id) => Uint8Array.fromBase64((await rest.call("output_pdf", { document_id })).base64);

  await test.step("a composed document of format 1 opens and can be continued", async () => {
    await rest.call("add_text", { document_id: fixture.composed, text: "Later" });
    const [page] = await pdfiumText(await pdf(fixture.composed));
    for (const text of ["Heading", "Łódź", "Deploy July", "Later", "Page 1"]) assertStringIncludes(page, text);
    assert(!page.includes("Draft"));
  });

  await test.step("an opened document keeps its password, and a job its result", async () => {
    const bytes = await pdf(fixture.opened);
    await assertRejects(() => pdfiumText(bytes), Error, "error 4");
    assertEquals((await pdfiumText(bytes, "sesame")).length, 1);
    assertEquals((await pdfiumText(await rest.bytes(`GET /jobs/${fixture.job}/result`))).length, 1);
  });

  await test.step("a value that was moved within the store is refused", async () => {
    const keyOf = (kind, id) => `nextpdf:${fixture.key.id}:${kind}:${id}`;
    await store.hset(
      keyOf("job", fixture.job),
      "payload",
      await store.hgetBuffer(keyOf("document", fixture.opened), "1"),
    );
    assertEquals(await rest.refusal(`GET /jobs/${fixture.job}/result`), "500 internal-error store_damaged");
  });

  await test.step("a store of a later format stops start-up", async () => {
    await store.set("nextpdf:format", "3");
    assertStringIncludes((await assertRejects(() => startListener(options))).message, "holds format 3");
  });
});
