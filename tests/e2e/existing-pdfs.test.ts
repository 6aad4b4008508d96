import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { bombPdf } from "../support/foreign.ts";
import { readPages } from "../support/readers.ts";
import { scratchFolder, startServer } from "../support/server.ts";

Deno.test("a protected file is opened, searched, shown and redacted, and no secret reaches the audit log", async () => {
  using scratch = scratchFolder();
  await using server = await startServer({ scratch });
  const password = "hunter2";
  await Deno.writeFile(
    join(scratch.out, "in.pdf"),
    await server.pdf(await server.document("Dear Oakley, hello"), { password }),
  );
  const { document_id } = await server.data("open_pdf", { source: "in.pdf", password });
  assertEquals((await server.data("extract_text", { document_id, query: "oakley" })).matches.length, 1);
  const { content } = await server.call("render_page", { document_id });
  assertEquals(content.map(({ type }) => type).sort(), ["image", "text"]);
  assertStringIncludes(await server.error("redact_pdf", { document_id, terms: ["Oaklee"] }), "redaction_unverified");
  const result = await server.data("redact_pdf", { document_id, terms: ["Oakley"] });
  assertEquals(
    (await readPages(await server.pdf(result.document_id), password))[0].text.replace(/\s+/g, " "),
    "Dear , hello",
  );
  await server.close();
  const log = JSON.stringify(server.audit());
  assert(log.includes("redact_pdf") && !/oakle|hunter2/i.test(log));
});

Deno.test("a file that exhausts the worker's memory costs one call and no document", async () => {
  await using server = await startServer();
  const document_id = await server.document("Still here");
  const opened = await server.data("open_pdf", { source: (await bombPdf({ inForm: true })).toBase64() });
  assertStringIncludes(await server.error("render_page", { document_id: opened.document_id }), "limit_exceeded");
  assertEquals((await server.data("extract_text", { document_id })).pages[0].text, "Still here");
});
