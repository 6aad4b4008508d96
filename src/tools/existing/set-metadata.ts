import { UserError } from "../../model/errors.ts";
import { defineTool, DOCUMENT_ID } from "../tool.ts";
import { DERIVE_PARAMETERS } from "./derived.ts";
import { inputOf, runEdit } from "./run-edit.ts";

const TEXT = { type: "string", keepsEmpty: true, audit: "content" } as const;
const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i;
const MAX_TEXT_LENGTH = 10_000;
const MAX_LEVEL = 32;

export const setMetadata = defineTool({
  name: "set_metadata",
  description:
    'Set metadata or replace the bookmarks, into a new document. "" removes a value; clear first removes all.',
  tier: "pro",
  risk: "caution",
  annotations: { destructiveHint: false, openWorldHint: false },
  parameters: {
    document_id: DOCUMENT_ID,
    title: TEXT,
    author: TEXT,
    subject: TEXT,
    keywords: TEXT,
    language: TEXT,
    outline: {
      type: "array",
      audit: "secret",
      items: {
        type: "object",
        properties: { title: { type: "string" }, level: { type: "integer" }, page_number: { type: "integer" } },
        required: ["title", "page_number"],
      },
    },
    clear: { type: "boolean" },
    ...DERIVE_PARAMETERS,
  },
  required: ["document_id"],
  async run({ document_id, discard_input, outline, clear, ...texts }, context) {
    const given = Object.values(texts).filter((text) => text !== undefined);
    if (given.length === 0 && !outline && !clear) {
      throw new UserError("invalid_argument", "There is nothing to change. Set a value, outline or clear.");
    }
    if ([...given, ...outline?.map(({ title }) => title) ?? []].some(({ length }) => length > MAX_TEXT_LENGTH)) {
      throw new UserError("limit_exceeded", `A value has more than ${MAX_TEXT_LENGTH} characters. Shorten it.`);
    }
    if (texts.language && !LANGUAGE_TAG.test(texts.language)) {
      throw new UserError("invalid_argument", 'language is no language tag. Use one such as "en" or "de-CH".');
    }
    const entries = outline?.map(({ level = 1, ...entry }) => {
      if (level >= 1 && level <= MAX_LEVEL) return { ...entry, level };
      throw new UserError(
        "invalid_argument",
        `outline has a level of ${level}. Use 1 for the top, and at most ${MAX_LEVEL}.`,
      );
    });
    const input = await inputOf(document_id, context);
    return runEdit(
      "setMetadata",
      { ...texts, outline: entries, clear },
      { input, discardInput: discard_input },
      context,
    );
  },
});
