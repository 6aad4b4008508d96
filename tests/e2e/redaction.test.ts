import { assert, assertEquals } from "@std/assert";
import { LETTER, scannedPdf, scanOf, slip } from "../pdf/ocr/scans.ts";
import { dataUri } from "../support/engine.ts";
import { line, text } from "../support/foreign.ts";
import { scratchFolder, startServer } from "../support/server.ts";

Deno.test("terms and patterns leave a scan and text in a predefined CMap, and stay out of the audit log", async () => {
  using scratch = scratchFolder();
  await using server = await startServer({ scratch });
  const scan = await scanOf(await slip(line(LETTER[0], 15, 160) + line("Write to jo@example.org today", 15, 130)));
  const bytes = await scannedPdf([scan], {
    over: "BT /J 12 Tf 15 40 Td <917182cc8ddd> Tj ET",
    extend({ add, resource }) {
      const CIDSystemInfo = { Registry: text("Adobe"), Ordering: text("Japan1"), Supplement: 2 };
      const DescendantFonts = [add({ Subtype: "CIDFontType0", CIDSystemInfo, FontDescriptor: { Flags: 4 } })];
      resource("Font", "J", add({ Type: "Font", Subtype: "Type0", Encoding: "90ms-RKSJ-H", DescendantFonts }));
    },
  });
  const { document_id } = await server.data("open_pdf", { source: dataUri(bytes) });
  const result = await server.data("redact_pdf", {
    document_id,
    terms: ["Oakwood", "倉"],
    patterns: ["email", "/1\\d March/"],
  });
  assertEquals([result.counts, result.ocr_pages, result.warnings], [[1, 1, 1, 1], "1", undefined]);
  const [page] = (await server.data("extract_text", { document_id: result.document_id, ocr: "force" })).pages;
  assert(/thank you/.test(page.text) && !/Oak|example|March/.test(page.text), page.text);
  await server.close();
  assert(!/oakwood|march/i.test(JSON.stringify(server.audit())));
});
