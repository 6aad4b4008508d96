import { UserError } from "../../model/errors.ts";
import { parsePageRange } from "../../model/page-range.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { DERIVE_PARAMETERS } from "./derived.ts";
import { inputOf, renumbered, runEdit } from "./run-edit.ts";

export const selectPages = defineTool({
  name: "select_pages",
  description: "Make a new document of chosen pages: extract, delete, reorder, repeat or rotate.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    pages: { type: "string", description: 'In the order wanted: "3,1-2,5-". Default: all' },
    rotate: { type: "integer", description: "Clockwise: 90, 180 or 270" },
    rotate_pages: { type: "string", description: "Rotate only these input pages" },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run(args, context) {
    const { pages, rotate, rotate_pages: rotatePages } = args;
    if (rotate === undefined && (!pages || rotatePages)) {
      throw new UserError(
        "invalid_argument",
        `Set ${rotatePages ? "rotate as well as rotate_pages" : "pages, rotate or both"}.`,
      );
    }
    if ((rotate ?? 0) % 90 !== 0) {
      throw new UserError("invalid_argument", "A page turns only by quarters. Set rotate to 90, 180 or 270.");
    }
    const whole = await inputOf(args.document_id, context);
    const order = parsePageRange(pages ?? "all", whole.pdf.pageCount);
    const newNumbers = new Map(order.map((index, position) => [index + 1, position + 1]));
    const input = renumbered(whole, (pageNumber) => newNumbers.get(pageNumber));
    return runEdit("select", { pages, rotate, rotatePages }, { input, discardInput: args.discard_input }, context);
  },
});
