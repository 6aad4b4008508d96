import { UserError } from "../../model/errors.ts";
import type { AnnotationRequest } from "../../pdf/edit/annotate/annotate.ts";
import { colorArgument } from "../composing/arguments.ts";
import { type ArgumentsOf, defineTool, DOCUMENT_ID } from "../tool.ts";
import { BOX_PARAMETERS, boxArgument, requireCount } from "./arguments.ts";
import { DERIVE_PARAMETERS } from "./derived.ts";
import { inputOf, runEdit } from "./run-edit.ts";

const MAX_ANNOTATIONS = 2000;
const MAX_TEXT_LENGTH = 20_000;

const ANNOTATION = {
  type: { type: "string", enum: ["highlight", "underline", "strikeout", "note", "text", "box", "link"] },
  query: { type: "string", description: "Words to mark, wherever they occur; or give a box", audit: "secret" },
  ...BOX_PARAMETERS,
  text: { type: "string", description: "The comment; a link's URL or page number", audit: "content" },
  color: { type: "string" },
  author: { type: "string" },
  reply_to: { type: "string" },
} as const;

export const annotatePdf = defineTool({
  name: "annotate_pdf",
  description: "Add or remove highlights, comments and links, into a new document.",
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    annotations: { type: "array", items: { type: "object", properties: ANNOTATION, required: ["type"] } },
    remove: { type: "array", items: { type: "string" }, description: "Ids from extract_text" },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run({ document_id, annotations = [], remove = [], discard_input }, context) {
    requireCount([...annotations, ...remove], "annotations, with remove,", MAX_ANNOTATIONS);
    const requests = await Promise.all(annotations.map((given, index) => requestOf(given, `annotations[${index}]`)));
    const input = await inputOf(document_id, context);
    return runEdit("annotate", { annotations: requests, remove }, { input, discardInput: discard_input }, context);
  },
});

async function requestOf(given: ArgumentsOf<typeof ANNOTATION, "type">, name: string): Promise<AnnotationRequest> {
  const { type, query, page_number: pageNumber, text, color, author, reply_to: replyTo } = given;
  const refuse = (problem: string): never => {
    throw new UserError("invalid_argument", `${name} ${problem}`);
  };
  if ([query, given.x, replyTo].filter((place) => place !== undefined).length !== 1) {
    refuse("needs one place: query, or page_number with x, y, width and height, or reply_to.");
  }
  if (replyTo && type !== "note") refuse('is a reply. Set its type to "note".');
  if (query && type === "text") {
    refuse('is text on the page, which needs a box. To comment on a quotation, use "note".');
  }
  if (!text && (type === "note" || type === "text" || type === "link")) refuse(`is a ${type}, and needs text.`);
  if (Math.max(text?.length ?? 0, query?.length ?? 0) > MAX_TEXT_LENGTH) {
    throw new UserError("limit_exceeded", `${name} has more than ${MAX_TEXT_LENGTH} characters. Shorten it.`);
  }
  // A note is an icon of a fixed size.
  const box = given.x === undefined
    ? undefined
    : boxArgument(type === "note" ? { ...given, width: 1, height: 1 } : given, name);
  return {
    type,
    query,
    pageNumber,
    box,
    text,
    color: color === undefined ? undefined : await colorArgument(color),
    author,
    replyTo,
  };
}
