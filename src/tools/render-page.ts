import type { Document } from "../model/document.ts";
import { checkedPageNumber } from "../model/page-range.ts";
import type { Rendering, RenderRequest } from "../pdf/render/render.ts";
import { isolation } from "./existing/derived.ts";
import { pageCountOf, pagePdf } from "./pdf-of.ts";
import { defineTool, DOCUMENT_ID, type ToolContext } from "./tool.ts";

const SIDE = { type: "number", minimum: 1 } as const;

export const renderPage = defineTool({
  name: "render_page",
  description: "See one page of any document as a PNG image, to check it before output. Writes no file.",
  tier: "core",
  risk: "safe",
  annotations: { readOnlyHint: true, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    page_number: { type: "integer", minimum: 1, default: 1 },
    dpi: { type: "number", minimum: 18, maximum: 600, description: "Default: 96; more for a region" },
    region: {
      type: "object",
      description: "A box to enlarge",
      properties: { x: { type: "number" }, y: { type: "number" }, width: SIDE, height: SIDE },
      required: ["x", "y", "width", "height"],
    },
  },
  required: ["document_id"],
  async run({ document_id, page_number, dpi, region }, context) {
    const document = await context.documents.get(document_id);
    const drawn = await drawPage(document, { page_number, dpi, region }, context);
    const { png, pixels, points, pageCount } = drawn;
    const part = drawn.region &&
      `the region of ${sizeText(drawn.region)} at ${rounded(drawn.region.x)}, ${rounded(drawn.region.y)} `;
    const text = `Page ${page_number} of ${pageCount}: ${sizeText(points)}, ${part ?? ""}` +
      `drawn as ${pixels.width} × ${pixels.height} px at ${rounded(drawn.dpi)} dpi` +
      (drawn.reduced ? ", the most that fits a reply." : ".");
    return { kind: "image", png, text };
  },
});

/** With `orLast`, a page past the end stands for the last one. */
export async function drawPage(
  document: Document,
  { page_number, orLast, ...request }: { page_number: number; orLast?: boolean } & Omit<RenderRequest, "index">,
  context: ToolContext,
): Promise<Rendering & { index: number; pageCount: number }> {
  const pageCount = await pageCountOf(document);
  const index = checkedPageNumber(orLast ? Math.min(page_number, pageCount) : page_number, pageCount) - 1;
  const page = document.kind === "composed"
    ? { bytes: await pagePdf(document, index), index: 0 }
    : { bytes: document.bytes, password: document.password, index };
  const { runIsolated } = await isolation();
  return { ...await runIsolated("render", { ...page, ...request }, context.signal), index, pageCount };
}

function sizeText({ width, height }: { width: number; height: number }): string {
  return `${rounded(width)} × ${rounded(height)} pt`;
}

function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}
