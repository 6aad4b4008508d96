import { MAX_VALUES } from "../../executor/arguments.ts";
import { UserError } from "../../model/errors.ts";

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, OPEN_OBJECT] = [...'"\\,[{'].map((mark) => mark.charCodeAt(0));

/** No text stands for no arguments. */
export function parseJson(text: string, what: string): unknown {
  checkValueCount([text]);
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch (error) {
    throw new UserError("invalid_json", `${what} is not JSON: ${(error as Error).message}.`);
  }
}

/** Counts before parsing: ten million `{}` fit in a body, and would hold up every other call for seconds. */
export function checkValueCount(texts: readonly string[]): void {
  if (texts.reduce((sum, text) => sum + text.length, 0) <= MAX_VALUES) return;
  let values = 0;
  for (const text of texts) {
    for (let at = 0, quoted = false; at < text.length; at++) {
      const mark = text.charCodeAt(at);
      if (mark === QUOTE) quoted = !quoted;
      else if (quoted) at += mark === BACKSLASH ? 1 : 0;
      else if ((mark === COMMA || mark === OPEN_LIST || mark === OPEN_OBJECT) && ++values > MAX_VALUES) {
        throw tooManyValues();
      }
    }
  }
}

export function tooManyValues(): UserError {
  return new UserError("limit_exceeded", "The request holds too many values or operations. Send less in each call.");
}
