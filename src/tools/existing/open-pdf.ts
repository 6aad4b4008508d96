import { defineTool } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import { isolation, readPdf } from "./derived.ts";
import { abridged, MAX_REPLY_BYTES, portionOf } from "./portions.ts";

export const openPdf = defineTool({
  name: "open_pdf",
  description: "Open an existing PDF to read, render or change it. " +
    "Returns document_id, page_count, metadata, outline, form_fields and verified signatures.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    source: { type: "string", description: "File path, data: URI or base64", audit: "source" },
    password: { type: "string", audit: "secret" },
  },
  required: ["source"],
  async run({ source, password }, context) {
    const bytes = await readPdf(source, context);
    const { runIsolated } = await isolation();
    const { checked, description } = await runIsolated("inspect", { bytes, password }, context.signal);
    const data: Record<string, unknown> = {
      document_id: await context.documents.add({ kind: "opened", revision: 0, bytes, ...checked }),
      page_count: checked.pageCount,
      metadata: abridged(description.metadata),
      ...(checked.encrypted && { encrypted: true }),
    };
    const more: string[] = [];
    for (const [list, share] of [["outline", 0.25], ["form_fields", 0.5], ["signatures", 0.2]] as const) {
      const { items, next } = portionOf<unknown>(description[list], 0, MAX_REPLY_BYTES * share);
      data[list] = items;
      if (next) {
        more.push(
          `${list} has ${description[list].length} entries: call extract_text with list "${list}" and offset ${next}.`,
        );
      }
    }
    return { kind: "data", data: { ...data, ...(more.length > 0 && { more }), ...warningsField(checked.warnings) } };
  },
});
