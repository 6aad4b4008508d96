import { UserError } from "../../model/errors.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { requireCount } from "./arguments.ts";
import { DERIVE_PARAMETERS } from "./derived.ts";
import { inputOf, runEdit } from "./run-edit.ts";

const MAX_REPLACEMENTS = 500;
const MAX_LENGTH = 1000;

export const replaceText = defineTool({
  name: "replace_text",
  description: "Correct words on the pages, into a new document. Lines do not rewrap. For secrets, use redact_pdf.",
  tier: "pro",
  risk: "review",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    replacements: {
      type: "array",
      audit: "secret",
      items: {
        type: "object",
        properties: {
          find: { type: "string", description: "Exact case; also inside words" },
          replace: { type: "string", keepsEmpty: true },
          pages: { type: "string" },
        },
        required: ["find", "replace"],
      },
    },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id", "replacements"],
  async run({ document_id, replacements, discard_input }, context) {
    requireCount(replacements, "replacements", MAX_REPLACEMENTS);
    for (const [index, { find, replace }] of replacements.entries()) {
      if (!find.trim()) {
        throw new UserError("invalid_argument", `replacements[${index}] has nothing to find. Give words.`);
      }
      if (Math.max(find.length, replace.length) > MAX_LENGTH) {
        throw new UserError(
          "limit_exceeded",
          `replacements[${index}] has more than ${MAX_LENGTH} characters. Shorten it.`,
        );
      }
    }
    const input = await inputOf(document_id, context);
    return runEdit("replace", { replacements }, { input, discardInput: discard_input }, context);
  },
});
