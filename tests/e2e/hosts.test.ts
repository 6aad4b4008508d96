import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { readdirSync } from "node:fs";
import { needs, pdfiumText } from "../support/readers.ts";
import { startServer } from "../support/server.ts";

const ROWS = Array.from({ length: 3000 }, (_, row) => [`Row ${row}`, String(row * 7)]);

Deno.test("the server copes with what hosts really send", async (t) => {
  await using server = await startServer();

  await t.step("numbers, booleans and arrays may be strings, and a string is never parsed", async () => {
    const document_id = await server.document('["kept"]');
    assertStringIncludes(
      (await server.call("set_font", { document_id, family: "times", size: "11" })).content[0].text,
      " 11pt",
    );
    await server.data("add_table", { document_id, rows: '[["Item"],["Bolts"]]' });
    const { destroyed, base64 } = await server.data("output_pdf", { document_id, destroy: "false" });
    assertEquals(destroyed, false);
    assertEquals(String(await pdfiumText(Uint8Array.fromBase64(base64))).split(/\s+/), ['["kept"]', "Item", "Bolts"]);
  });

  await t.step("null and an empty string mean unset, and a misspelt argument gets a suggestion", async () => {
    const created = await server.data("create_pdf", { title: null, page_size: "", orientation: "LANDSCAPE" });
    assertEquals([created.page_size, created.orientation], ["A4", "landscape"]);
    assertStringIncludes(await server.error("create_pdf", { pagesize: "A5" }), "Did you mean page_size?");
  });

  await t.step("pipelined calls on one document run in order", async () => {
    const { document_id } = await server.data("create_pdf");
    const calls = [server.data("add_markdown", { document_id, markdown: "w0" })];
    for (let word = 1; word < 30; word++) calls.push(server.data("add_text", { document_id, text: `w${word}` }));
    const [bytes] = await Promise.all([server.pdf(document_id), ...calls]);
    assertEquals(String(await pdfiumText(bytes)).split(/\s+/), calls.map((_, word) => `w${word}`));
  });

  await t.step("a reply that the host dropped can be asked for again", async () => {
    const document_id = await server.document();
    const { file_size } = await server.data("output_pdf", { document_id });
    assertStringIncludes(await server.error("add_text", { document_id, text: "Late" }), "unknown or has expired");
    assertEquals((await server.approved("output_pdf", { document_id, file_path: "again.pdf" })).file_size, file_size);
  });

  await t.step("a damaged PDF puts nothing but JSON-RPC on stdout and audit lines on stderr", async () => {
    const bytes = await server.pdf(await server.document());
    const damaged = new TextDecoder("latin1").decode(bytes).lastIndexOf("startxref");
    const source = Uint8Array.of(
      ...bytes.subarray(0, damaged),
      ...new TextEncoder().encode("99 0 obj <</A [ >> endobj"),
    );
    await server.call("merge_pdfs", { sources: [source.toBase64(), source.toBase64()] });
    await server.close();
    assert(server.messages.every((message) => message.jsonrpc === "2.0"));
    assertEquals(server.audit().at(-1).tool, "merge_pdfs");
  });
});

Deno.test("the server exits when stdin closes while it is idle", async () => {
  await using server = await startServer();
  assertEquals((await server.close()).code, 0);
});

Deno.test("stdin closing in mid-write still brings the reply and a whole file", async () => {
  await using server = await startServer();
  const args = { document_id: await server.document(), file_path: "a.pdf" };
  await server.data("add_table", { document_id: args.document_id, rows: ROWS });
  const saved = server.data("output_pdf", { ...args, _confirmation_token: await server.challenge("output_pdf", args) });
  assertEquals((await server.close()).code, 0);
  assertEquals(Deno.statSync((await saved).file_path).size, (await saved).file_size);
  assertEquals(readdirSync(server.out), ["a.pdf"]);
});

Deno.test("a write that is cancelled as stdin closes leaves no stray file, and is still logged", async () => {
  await using server = await startServer();
  const args = { document_id: await server.document(), file_path: "a.pdf" };
  const _confirmation_token = await server.challenge("output_pdf", args);
  server.call("add_table", { document_id: await server.document(), rows: ROWS }).catch(() => {});
  server.call("output_pdf", { ...args, _confirmation_token }).catch(() => {});
  await server.send({ method: "notifications/cancelled", params: { requestId: server.lastId } });
  await server.close();
  const { outcome } = server.audit().filter(({ tool }) => tool === "output_pdf")[1];
  assertEquals(readdirSync(server.out), outcome === "done" ? ["a.pdf"] : []);
});

Deno.test(needs("perl", "streams that a parent left in non-blocking mode lose nothing"), async () => {
  const script = "use Fcntl; fcntl($_, F_SETFL, O_NONBLOCK) for (STDIN, STDOUT); exec @ARGV";
  const wrap = ({ command, args }) => ({ command: "perl", args: ["-e", script, command, ...args] });
  await using server = await startServer({ wrap, env: { PATH: Deno.env.get("PATH") } });
  await server.document();
  const replies = await Promise.all(Array.from({ length: 100 }, () => server.request("tools/list")));
  for (const { result } of replies) assertEquals(result, replies[0].result);
});

Deno.test("a full store refuses a new document and keeps the others", async () => {
  await using server = await startServer({ settings: { max_documents: 2, max_store_bytes: 100_000 } });
  const [document_id, second] = [await server.document(), await server.document()];
  assertStringIncludes(await server.error("create_pdf"), "max_documents");
  assertStringIncludes(await server.error("add_table", { document_id, rows: ROWS }), "max_store_bytes");
  assertEquals((await server.data("preview_layout", { document_id })).blocks.length, 1);
  await server.data("discard_pdf", { document_id: second });
  await server.data("create_pdf");
});

Deno.test("markup that the store has no room for is refused while it is built", async () => {
  await using server = await startServer({ settings: { max_store_bytes: 1_000_000 } });
  const document_id = await server.document(), add = (lines) => ({ document_id, html: "a<br>".repeat(lines) });
  assertStringIncludes(await server.error("add_html", add(2000)), "store_full: This content needs");
  // Each of these takes over half of the store.
  const { block_id } = await server.data("add_html", add(400));
  assertStringIncludes(await server.error("add_html", add(400)), "store_full: This content needs");
  await server.data("add_html", { ...add(400), replace: block_id });
});
