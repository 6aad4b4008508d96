import { UserError } from "../../model/errors.ts";
import type { Wanted } from "../../pdf/extract/extract.ts";
import { defineTool, DOCUMENT_ID, lazy } from "../tool.ts";

const MAX_QUERY_LENGTH = 1000;

const extraction = lazy(() => import("./extraction.ts"));

export const extractText = defineTool({
  name: "extract_text",
  description: "Read a PDF in reading order, scans too, or find query or pattern and get boxes. " +
    "If the reply has next_pages or next_offset, call again with them as pages and offset.",
  tier: "pro",
  risk: "safe",
  annotations: { readOnlyHint: true, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    source: {
      type: "string",
      description: "Instead of document_id, as in open_pdf",
      audit: "source",
      actsAs: "open_pdf",
    },
    password: { type: "string", audit: "secret" },
    pages: { type: "string", description: 'Such as "1-3,7"; all if unset' },
    format: {
      type: "string",
      enum: ["text", "markdown", "blocks"],
      description: "markdown keeps headings and tables; blocks adds ids and boxes",
    },
    query: { type: "string", description: "Ignores case, accents and line breaks", audit: "secret" },
    pattern: { type: "string", description: "email, phone, ssn, iban, card or /regex/", audit: "secret" },
    list: {
      type: "string",
      enum: ["outline", "form_fields", "signatures", "annotations", "attachments", "images"],
      description: "Get this list instead",
    },
    ocr: { type: "string", enum: ["auto", "off", "force"] },
    language: { type: "string", description: "For OCR" },
    offset: { type: "integer", minimum: 0 },
  },
  required: [],
  async run(args, context) {
    const { document_id, source, password, pages, format = "text", query, pattern, list, offset = 0 } = args;
    const refuse = (message: string): never => {
      throw new UserError("invalid_argument", message);
    };
    if (!document_id === !source) refuse("Give either document_id or source.");
    if ([query, pattern, list].filter(Boolean).length > 1) {
      refuse("Give only one of query, pattern and list. Make two calls.");
    }
    if (query && query.length > MAX_QUERY_LENGTH) {
      throw new UserError("limit_exceeded", `query is longer than ${MAX_QUERY_LENGTH} characters. Shorten it.`);
    }
    const { inputOf, listOfFile, readPages } = await extraction();
    if (list && list !== "annotations" && list !== "images") {
      if (pages) refuse(`The list ${list} cannot be combined with pages. Make two calls.`);
      const listed = await listOfFile(await inputOf({ document_id, source, password }, context), list, offset, context);
      return { kind: "data", data: { ...document_id && { document_id }, ...listed } };
    }
    const wanted: Wanted = list ? { list } : query ? { query } : pattern ? { pattern } : { format };
    const input = await inputOf({ document_id, source, password }, context);
    const read = await readPages(input, { wanted, pages, offset, ocr: args.ocr, language: args.language }, context);
    return { kind: "data", data: { ...document_id && { document_id }, ...read } };
  },
});
