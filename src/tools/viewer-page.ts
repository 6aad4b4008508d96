import type { Document } from "../model/document.ts";
import { UserError } from "../model/errors.ts";
import { standingWarningsOf } from "./glimpse.ts";
import { pdfOf } from "./pdf-of.ts";
import { drawPage } from "./render-page.ts";
import { defineTool, DOCUMENT_ID, type ToolContext } from "./tool.ts";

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
    as_written: { type: "boolean" },
  },
  required: ["document_id"],
  async run({ document_id, page_number, dpi, warnings, as_written }, context) {
    const document = await context.documents.get(document_id, { orRetired: true });
    if (warnings) return { kind: "data", data: { warnings: await standingWarningsOf(document_id, document, context) } };
    const shown = as_written ? await writtenFile(document, context) : document;
    const { png, points, pageCount, index } = await drawPage(shown, { page_number, dpi, orLast: true }, context);
    const { revision } = document;
    return {
      kind: "data",
      data: { png: png.toBase64(), ...points, page_number: index + 1, page_count: pageCount, revision },
    };
  },
});

/** A page that is drawn alone is quicker, but only the file is sure to look like the file. */
async function writtenFile(document: Document, context: ToolContext): Promise<Document> {
  try {
    return await pdfOf(document, context);
  } catch (error) {
    // Then there can be no file, and what awaits approval is an edit.
    if (error instanceof UserError && error.code === "conformance_failed") return document;
    throw error;
  }
}
