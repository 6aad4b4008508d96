import { standingWarningsOf } from "./glimpse.ts";
import { drawPage } from "./render-page.ts";
import { defineTool, DOCUMENT_ID } from "./tool.ts";

/** Not in the catalog: only the viewer calls it, and its reply is kept from the model. */
export const viewerPage = defineTool({
  name: "viewer_page",
  description: "For the viewer only: one page as a picture, or the standing warnings.",
  tier: "core",
  risk: "safe",
  annotations: { readOnlyHint: true },
  parameters: {
    document_id: DOCUMENT_ID,
    page_number: { type: "integer", minimum: 1, default: 1 },
    dpi: { type: "number", minimum: 18, maximum: 600 },
    warnings: { type: "boolean" },
  },
  required: ["document_id"],
  async run({ document_id, page_number, dpi, warnings }, context) {
    const document = await context.documents.get(document_id, { orRetired: true });
    if (warnings) return { kind: "data", data: { warnings: await standingWarningsOf(document_id, document, context) } };
    const { png, points, pageCount, index } = await drawPage(document, { page_number, dpi, orLast: true }, context);
    const { revision } = document;
    return {
      kind: "data",
      data: { png: png.toBase64(), ...points, page_number: index + 1, page_count: pageCount, revision },
    };
  },
});
