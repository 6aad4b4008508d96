import { UserError } from "../model/errors.ts";
import { MAX_VALUES } from "./arguments.ts";

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, OPEN_OBJECT] = [...'"\\,[{'].map((mark) => mark.charCodeAt(0));

const decoder = new TextDecoder("utf-8", { fatal: true });

/** No text stands for no arguments. */
export function parseJson(json: string | Uint8Array, what: string): unknown {
  const text = typeof json === "string" ? json : textOf(json);
  if (text.length > MAX_VALUES && countValues(text) > MAX_VALUES) throw tooManyValues();
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch (error) {
    throw new UserError("invalid_json", `${what} is not JSON: ${(error as Error).message}.`);
  }
}

function textOf(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new UserError("invalid_encoding", "The body is not UTF-8 text. Send JSON in UTF-8, uncompressed.");
  }
}

/** Counts before parsing: ten million `{}` fit in a body, and would take seconds and gigabytes. */
export function countValues(text: string): number {
  let values = 0;
  for (let at = 0, quoted = false; at < text.length; at++) {
    const mark = text.charCodeAt(at);
    if (mark === QUOTE) quoted = !quoted;
    else if (quoted) at += mark === BACKSLASH ? 1 : 0;
    else if (mark === COMMA || mark === OPEN_LIST || mark === OPEN_OBJECT) values++;
  }
  return values;
}

export function tooManyValues(): UserError {
  return new UserError("limit_exceeded", "The request holds too many values or operations. Send less in each call.");
}
