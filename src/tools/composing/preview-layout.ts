import { defineTool, DOCUMENT_ID, lazy } from "../tool.ts";

const previewing = lazy(() => import("./preview.ts"));

export const previewLayout = defineTool({
  name: "preview_layout",
  description:
    "List the page count, cursor, blocks (id, page, box, first words) and every standing warning with its fix.",
  tier: "core",
  risk: "safe",
  annotations: { readOnlyHint: true },
  parameters: {
    document_id: DOCUMENT_ID,
    pages: { type: "string", description: 'Such as "1-3,7". A long reply stops early and gives next_pages' },
  },
  required: ["document_id"],
  async run({ document_id, pages }, context) {
    return { kind: "data", data: await (await previewing()).preview(document_id, pages ?? "all", context) };
  },
});
