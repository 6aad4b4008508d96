import { checkedPageNumber } from "../model/page-range.ts";
import { isolation } from "./existing/derived.ts";
import { pageCountOf, pagePdf } from "./pdf-of.ts";
import { defineTool, DOCUMENT_ID } from "./tool.ts";

export const renderPage = defineTool({
  name: "render_page",
  description: "See one page of any document as a PNG image, to check it before output. Writes no file.",
  tier: "core",
  risk: "safe",
  annotations: { readOnlyHint: true, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    page_number: { type: "integer", minimum: 1, default: 1 },
    dpi: { type: "number", minimum: 18, maximum: 600, default: 96 },
  },
  required: ["document_id"],
  async run({ document_id, page_number, dpi }, context) {
    const document = await context.documents.get(document_id);
    const pageCount = await pageCountOf(document);
    const index = checkedPageNumber(page_number, pageCount) - 1;
    const page = document.kind === "composed"
      ? { bytes: await pagePdf(document, index), index: 0 }
      : { bytes: document.bytes, password: document.password, index };
    const { runIsolated } = await isolation();
    const { png, pixels, points, dpi: used } = await runIsolated("render", { ...page, dpi }, context.signal);
    const text = `Page ${page_number} of ${pageCount}: ${rounded(points.width)} × ${rounded(points.height)} pt, ` +
      `drawn as ${pixels.width} × ${pixels.height} px at ${rounded(used)} dpi` +
      (used < dpi ? ", the most that fits a reply." : ".");
    return { kind: "image", png, text };
  },
});

function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}
