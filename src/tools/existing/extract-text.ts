import { UserError } from "../../model/errors.ts";
import { formatPageRange, parsePageRange } from "../../model/page-range.ts";
import { pdfOf } from "../pdf-of.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { warningsField } from "../warnings.ts";
import { isolation } from "./derived.ts";
import { MAX_REPLY_BYTES, portionOf } from "./portions.ts";

const MAX_QUERY_LENGTH = 1000;

export const extractText = defineTool({
  name: "extract_text",
  description: "Read a document's text by page, or find query and get its boxes. " +
    "If the reply has next_pages or next_offset, call again with them as pages and offset.",
  tier: "pro",
  risk: "safe",
  annotations: { readOnlyHint: true, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    pages: { type: "string", description: 'Such as "1-3,7"; all if unset' },
    query: { type: "string", description: "Ignores case, accents and line breaks", audit: "secret" },
    list: { type: "string", enum: ["outline", "form_fields", "signatures"], description: "Get this list instead" },
    offset: { type: "integer", minimum: 0 },
  },
  required: ["document_id"],
  async run({ document_id, pages, query, list, offset = 0 }, context) {
    if (list && (pages || query)) {
      throw new UserError("invalid_argument", "list cannot be combined with pages or query. Make two calls.");
    }
    if (query && query.length > MAX_QUERY_LENGTH) {
      throw new UserError("limit_exceeded", `query is longer than ${MAX_QUERY_LENGTH} characters. Shorten it.`);
    }
    const { bytes, password, pageCount } = await pdfOf(await context.documents.get(document_id), context);
    const { runIsolated } = await isolation();
    if (list) {
      const { description } = await runIsolated("inspect", { bytes, password }, context.signal);
      const { items, next } = portionOf<unknown>(description[list], offset, MAX_REPLY_BYTES);
      return { kind: "data", data: { document_id, [list]: items, ...(next && { next_offset: next }) } };
    }

    const indices = parsePageRange(pages ?? "all", pageCount);
    const request = { bytes, password, indices, offset, maxBytes: MAX_REPLY_BYTES };
    const { items, rest, warnings } = query
      ? await runIsolated("search", { ...request, query }, context.signal)
      : await runIsolated("extract", request, context.signal);
    const data = {
      document_id,
      page_count: pageCount,
      [query ? "matches" : "pages"]: items,
      ...(rest && { next_pages: formatPageRange(indices.slice(rest.pagesDone)) }),
      ...(rest?.offset && { next_offset: rest.offset }),
      ...warningsField(warnings),
    };
    return { kind: "data", data };
  },
});
