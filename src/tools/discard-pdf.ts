import { defineTool, DOCUMENT_ID } from "./tool.ts";

export const discardPdf = defineTool({
  name: "discard_pdf",
  description: "Drop a document that is no longer needed, without output.",
  tier: "core",
  risk: "caution",
  annotations: { destructiveHint: true, idempotentHint: true },
  parameters: { document_id: DOCUMENT_ID },
  required: ["document_id"],
  async run({ document_id }, context) {
    await context.documents.remove(document_id);
    return { kind: "data", data: { document_id } };
  },
});
