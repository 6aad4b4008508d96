import { UserError } from "../../model/errors.ts";
import { limitExceeded, MAX_CELLS, MAX_DEPTH } from "../limits.ts";

/** A scalar is the text to print. */
export type JsonValue = string | JsonGroup;

export interface JsonGroup {
  /** An object's keys, in the file's order; unset for an array. */
  keys?: string[];
  values: JsonValue[];
  source: string;
}

const GAP = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/y;
const BARE_VALUE = /-?(?:\d+(?:\.\d+)?(?:e[+-]?\d+)?|Infinity)|true|false|null|NaN/iy;

/**
 * Every top-level value of JSON or JSON Lines; comments and trailing commas pass.
 * `JSON.parse` will not do: it rounds numbers, moves keys such as "2024" to the front and drops repeated keys.
 */
export function readJsonValues(text: string): JsonValue[] {
  let at = 0;
  let count = 0;

  function peek(): string | undefined {
    if (text[at] <= " " || text[at] === "/") take(GAP);
    return text[at];
  }

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    return pattern.test(text) ? text.slice(at, at = pattern.lastIndex) : undefined;
  }

  function fail(expected: string): never {
    const line = text.slice(0, at).split(/\r\n?|\n/).length;
    const found = at < text.length ? JSON.stringify(text.slice(at, at + 20)) : "the end of the file";
    throw new UserError(
      "invalid_argument",
      `The file is not valid JSON: line ${line} has ${found} where ${expected} should be. Correct it and try again.`,
    );
  }

  function string(): string {
    const literal = take(STRING) ?? fail("text in double quotes");
    if (!literal.includes("\\")) return literal.slice(1, -1);
    try {
      return JSON.parse(literal);
    } catch {
      at -= literal.length;
      fail("text with valid \\ escapes");
    }
  }

  function value(depth: number): JsonValue {
    if (depth > MAX_DEPTH) throw limitExceeded("The JSON", MAX_DEPTH, "levels of nesting", "Flatten it.");
    if (++count > MAX_CELLS) throw limitExceeded("The JSON", MAX_CELLS, "values", "Split it into several tables.");
    const first = peek();
    if (first === '"') return string();
    if (first === "[" || first === "{") return group(first === "{" ? [] : undefined, depth);
    const bare = take(BARE_VALUE) ?? fail("a value");
    return bare === "null" ? "" : bare;
  }

  function group(keys: string[] | undefined, depth: number): JsonGroup {
    const start = at++;
    const closer = keys ? "}" : "]";
    const values: JsonValue[] = [];
    while (peek() !== closer) {
      if (keys) {
        keys.push(string());
        if (peek() !== ":") fail("a colon");
        at++;
      }
      values.push(value(depth + 1));
      if (peek() === ",") at++;
      else if (text[at] !== closer) fail(`a comma or ${closer}`);
    }
    return { keys, values, source: text.slice(start, ++at) };
  }

  const values: JsonValue[] = [];
  while (peek() !== undefined) values.push(value(0));
  return values;
}
