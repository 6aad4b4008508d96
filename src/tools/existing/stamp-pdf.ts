import { UserError } from "../../model/errors.ts";
import type { Stamp } from "../../pdf/edit/stamp/stamp.ts";
import { colorArgument, knownFamily } from "../composing/arguments.ts";
import { type ArgumentsOf, defineTool, DOCUMENT_ID } from "../tool.ts";
import { DERIVE_PARAMETERS } from "./derived.ts";
import { inputOf, runEdit } from "./run-edit.ts";

const MAX_STAMPS = 2000;
const MAX_TEXT_LENGTH = 20_000;
const LARGEST = 14_400;
const MAX_COORDINATE = 1e7;

const STAMP = {
  text: { type: "string", description: "May hold {page}, {pages} or {page:06}", audit: "content" },
  source: { type: "string", description: "An image", audit: "source" },
  pages: { type: "string" },
  first_number: { type: "integer", minimum: 0, description: "Starts {page}" },
  x: { type: "number" },
  y: { type: "number" },
  anchor: {
    type: "string",
    enum: ["center", "top", "bottom", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right"],
  },
  size: { type: "number", minimum: 1, maximum: LARGEST, description: "Font size or image width" },
  width: { type: "number", minimum: 1, description: "Wraps text" },
  rotate: { type: "number", description: "Anticlockwise" },
  opacity: { type: "number", minimum: 0, maximum: 1 },
  color: { type: "string" },
  family: { type: "string" },
  bold: { type: "boolean" },
} as const;

export const stampPdf = defineTool({
  name: "stamp_pdf",
  description: "Put watermarks, page numbers, text or images on pages, into a new document. " +
    "Each stamp goes at an anchor, or with its top left at x, y.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    stamps: { type: "array", items: { type: "object", properties: STAMP } },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id", "stamps"],
  async run(args, context) {
    if (args.stamps.length === 0) throw new UserError("invalid_argument", "stamps is empty. Give at least one.");
    if (args.stamps.length > MAX_STAMPS) {
      throw new UserError(
        "limit_exceeded",
        `More than ${MAX_STAMPS} stamps. Use pages to repeat one, or several calls.`,
      );
    }
    const input = await inputOf(args.document_id, context);
    const images = new Map<string, Uint8Array>();
    const stamps: Stamp[] = [];
    for (const [index, given] of args.stamps.entries()) {
      check(given, `stamps[${index}]`);
      const { source, color, family, first_number: firstNumber, ...rest } = given;
      if (source && !images.has(source)) images.set(source, (await context.readSource(source)).bytes);
      stamps.push({
        ...rest,
        firstNumber,
        image: source ? images.get(source) : undefined,
        color: color === undefined ? undefined : await colorArgument(color),
        family: family && await knownFamily(family),
      });
    }
    return runEdit("stamp", { stamps }, { input, discardInput: args.discard_input }, context);
  },
});

function check({ text, source, x, y }: ArgumentsOf<typeof STAMP>, name: string): void {
  if (!text === !source) throw new UserError("invalid_argument", `${name} needs either text or source.`);
  if ((x === undefined) !== (y === undefined)) {
    throw new UserError("invalid_argument", `${name} has only one of x and y. Give both, or an anchor.`);
  }
  if (Math.max(Math.abs(x ?? 0), Math.abs(y ?? 0)) > MAX_COORDINATE) {
    throw new UserError("invalid_argument", `${name} lies far outside any page. Give x and y in points.`);
  }
  if (text && text.length > MAX_TEXT_LENGTH) {
    throw new UserError(
      "limit_exceeded",
      `${name} has more than ${MAX_TEXT_LENGTH} characters. Compose long text with add_text.`,
    );
  }
}
