import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { readAsset } from "../../src/assets/read.ts";
import { scannedPdf, scanOf, slip } from "../pdf/ocr/scans.ts";
import { line } from "../support/foreign.ts";
import { pdfiumText } from "../support/readers.ts";
import { startServer } from "../support/server.ts";

Deno.test("the server reads a scan with its own model, and with one from ocr_dir", async () => {
  await using server = await startServer({
    settings(root) {
      Deno.mkdirSync(join(root, "models"));
      Deno.writeFileSync(join(root, "models", "deu.traineddata"), readAsset("eng.traineddata.zst"));
      return { ocr_dir: "models" };
    },
  });
  const scan = await scannedPdf([await scanOf(await slip(line("Guten Morgen", 30, 100)))]);
  const { document_id } = await server.data("open_pdf", { source: scan.toBase64() });
  for (const language of ["eng", "deu"]) {
    const made = await server.data("ocr_pdf", { document_id, language });
    assertEquals((await pdfiumText(await server.pdf(made.document_id)))[0].trim(), "Guten Morgen");
  }
  assertStringIncludes(await server.error("ocr_pdf", { document_id, language: "fra" }), "unknown_language");
});
