import { UserError } from "../../model/errors.ts";
import { checkedPageNumber, formatPageRange, parsePageRange } from "../../model/page-range.ts";
import { pdfOf } from "../pdf-of.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { addDerived, DERIVE_PARAMETERS } from "./derived.ts";
import { redactUntilUnseen } from "./redaction-passes.ts";

const MAX_PATTERNS = 50;
const MAX_TERMS = 1000;
const MAX_TERM_LENGTH = 1000;
const MAX_REGIONS = 10_000;
const LENGTH = { type: "number" } as const;

export const redactPdf = defineTool({
  name: "redact_pdf",
  description: "Permanently remove terms (any case; also in words, scans and metadata), patterns and all content in " +
    "regions, leaving black boxes. Returns a new, verified document and counts (terms, then patterns). Drops attachments.",
  tier: "enterprise",
  risk: "review",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    terms: { type: "array", items: { type: "string" }, audit: "secret" },
    patterns: {
      type: "array",
      items: { type: "string" },
      description: "email, phone, ssn, iban, card or /regex/",
      audit: "secret",
    },
    regions: {
      type: "array",
      description: "Points from the page's top left",
      items: {
        type: "object",
        properties: { page_number: { type: "integer" }, x: LENGTH, y: LENGTH, width: LENGTH, height: LENGTH },
        required: ["page_number", "x", "y", "width", "height"],
      },
    },
    language: { type: "string", description: "For OCR" },
    reviewed_pages: { type: "string", description: "Unreadable pages that a human has checked, e.g. 2,5-7" },
    accept_unverified: { type: "boolean", description: "Go on if a term is absent" },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run(args, context) {
    const { document_id, terms = [], patterns = [], regions = [], reviewed_pages, language } = args;
    if (terms.length + patterns.length + regions.length === 0) {
      throw new UserError("invalid_argument", "There is nothing to redact. Give terms, patterns or regions.");
    }
    if (
      terms.length > MAX_TERMS || patterns.length > MAX_PATTERNS || regions.length > MAX_REGIONS ||
      terms.some((term) => term.length > MAX_TERM_LENGTH)
    ) {
      const limits =
        `${MAX_TERMS} terms of ${MAX_TERM_LENGTH} characters, ${MAX_PATTERNS} patterns and ${MAX_REGIONS} regions`;
      throw new UserError("limit_exceeded", `A call takes at most ${limits}. Redact in several steps.`);
    }
    const empty = regions.findIndex(({ width, height }) => width <= 0 || height <= 0);
    if (empty >= 0) {
      throw new UserError("invalid_argument", `regions[${empty}] is empty. Give it a positive width and height.`);
    }

    const pdf = await pdfOf(await context.documents.get(document_id), context);
    const byPage = Map.groupBy(regions, ({ page_number }) => checkedPageNumber(page_number, pdf.pageCount) - 1);
    const request = {
      bytes: pdf.bytes,
      password: pdf.password,
      pageCount: pdf.pageCount,
      terms,
      patterns,
      reviewed: reviewed_pages ? parsePageRange(reviewed_pages, pdf.pageCount) : [],
      regions: byPage,
      termsMayBeAbsent: args.accept_unverified ?? false,
    };
    const { counts, looked, sighted: _, ...made } = await redactUntilUnseen(request, language, context);
    const fields = { counts, ...(looked.length > 0 && { ocr_pages: formatPageRange(looked) }) };
    const inputs = [{ id: document_id, pdf }];
    return addDerived({ inputs, made, discardInput: args.discard_input, fields }, context);
  },
});
