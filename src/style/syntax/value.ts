// CSS's component values. This file loads no parser.

/** One shape for every kind. White space is dropped. */
export interface Value {
  type: "ident" | "delim" | "number" | "string" | "url" | "hash" | "at" | "function" | "block" | "bad";
  /** An identifier in lower case, or a delimiter such as a comma. Empty for every other kind. */
  word: string;
  /** A function's name or a unit, in lower case; a block's opening bracket; the file in which a URL or string stands. */
  name: string;
  /** An identifier as written, or what a string, URL or hash holds. */
  text: string;
  number: number;
  args: Values;
  /** Where it stands in its source. */
  start: number;
  end: number;
}

export type Values = readonly Value[];

export const NO_VALUES: Values = [];

export function createValue(type: Value["type"], word = "", name = "", text = "", number = 0): Value {
  return { type, word, name, text, number, args: NO_VALUES, start: 0, end: 0 };
}

export function identifier(text: string): Value {
  return createValue("ident", text.toLowerCase(), "", text);
}

export function dimension(number: number, unit = ""): Value {
  return createValue("number", "", unit, "", number);
}

export function hash(digits: string): Value {
  return createValue("hash", "", "", digits);
}

export function quoted(text: string): Value {
  return createValue("string", "", "", text);
}

export function delimiter(sign: string): Value {
  return createValue("delim", sign);
}

export function isCall(value: Value | undefined, name: string): boolean {
  return value?.type === "function" && value.name === name;
}

export function split(values: Values, separator = ","): Values[] {
  const parts: Value[][] = [[]];
  for (const value of values) {
    if (value.word === separator) parts.push([]);
    else parts[parts.length - 1].push(value);
  }
  return parts;
}

/** The one keyword that `values` consist of, or an empty string. */
export function soleWord(values: Values): string {
  return values.length === 1 ? values[0].word : "";
}

/** Undefined unless `read` accepts every item. */
export function each<From, To>(items: readonly From[], read: (item: From) => To | undefined): To[] | undefined {
  const results: To[] = [];
  for (const item of items) {
    const result = read(item);
    if (result === undefined) return undefined;
    results.push(result);
  }
  return results;
}
