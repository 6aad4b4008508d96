import { assertEquals, assertStringIncludes } from "@std/assert";
import { readPages } from "../support/readers.ts";
import { startServer } from "../support/server.ts";

Deno.test("the server makes an accessible, archival PDF with a chart and a barcode", async () => {
  await using server = await startServer();
  const { document_id } = await server.data("create_pdf", { conformance: ["PDFA-4", "pdfua-2"] });
  const series = JSON.stringify([{ name: "North", values: ["1250.5", null] }]);
  await server.data("add_chart", { document_id, type: "Bar", labels: [2025, 2026], series });
  await server.data("add_barcode", { document_id, type: "ean13", data: 400638133393 });
  assertStringIncludes(await server.error("output_pdf", { document_id }), "no title");

  await server.data("add_markdown", { document_id, markdown: "# Sales" });
  const bytes = await server.pdf(document_id);
  const text = (await readPages(bytes))[0].text.replace(/\s/g, "");
  for (const part of ["North", "2026", "1,250.5", "4006381333931"]) assertStringIncludes(text, part);
  assertEquals(new TextDecoder().decode(bytes).match(/<pdf\w+id:part>\d/g), ["<pdfaid:part>4", "<pdfuaid:part>2"]);
});
