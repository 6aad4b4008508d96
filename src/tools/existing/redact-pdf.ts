import { UserError } from "../../model/errors.ts";
import { checkedPageNumber } from "../../model/page-range.ts";
import { pdfOf } from "../pdf-of.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { addDerived, DERIVE_PARAMETERS, isolation } from "./derived.ts";

const MAX_TERMS = 1000;
const MAX_TERM_LENGTH = 1000;
const MAX_REGIONS = 10_000;
const LENGTH = { type: "number" } as const;

export const redactPdf = defineTool({
  name: "redact_pdf",
  description: "Permanently remove terms (any case, also inside words and metadata) and all content in regions, " +
    "leaving black boxes. Returns a new, verified document and counts in the order of terms. Drops attachments.",
  tier: "enterprise",
  risk: "review",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    terms: { type: "array", items: { type: "string" }, audit: "secret" },
    regions: {
      type: "array",
      description: "Points from the page's top left",
      items: {
        type: "object",
        properties: { page_number: { type: "integer" }, x: LENGTH, y: LENGTH, width: LENGTH, height: LENGTH },
        required: ["page_number", "x", "y", "width", "height"],
      },
    },
    accept_unverified: { type: "boolean", description: "Go on if a term is absent or a page is a scan" },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run({ document_id, terms = [], regions = [], accept_unverified = false, discard_input }, context) {
    if (terms.length + regions.length === 0) {
      throw new UserError("invalid_argument", "There is nothing to redact. Give terms, regions or both.");
    }
    if (
      terms.length > MAX_TERMS || regions.length > MAX_REGIONS || terms.some((term) => term.length > MAX_TERM_LENGTH)
    ) {
      const limits = `${MAX_TERMS} terms of ${MAX_TERM_LENGTH} characters, and ${MAX_REGIONS} regions`;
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
      regions: byPage,
      acceptUnverified: accept_unverified,
    };
    const { runIsolated } = await isolation();
    const { counts, ...made } = await runIsolated("redact", request, context.signal);
    const inputs = [{ id: document_id, pdf }];
    return addDerived({ inputs, made, discardInput: discard_input, fields: { counts } }, context);
  },
});
