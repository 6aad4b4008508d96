import * as css from "css-tree/tokenizer";
import { limitExceeded, MAX_CSS_TOKENS } from "../../markup/limits.ts";
import { createValue, type Value } from "./value.ts";

/** Brackets inside brackets. What lies deeper is invalid. */
const MAX_NESTING = 64;
const ESCAPE = /\\(?:([\da-f]{1,6})\s?|\n|$|([^]))/gi;
const MAX_CODE_POINT = 0x10ffff;
const CLOSERS = new Map([
  [css.Function, css.RightParenthesis],
  [css.LeftParenthesis, css.RightParenthesis],
  [css.LeftSquareBracket, css.RightSquareBracket],
  [css.LeftCurlyBracket, css.RightCurlyBracket],
]);

/** `file` is where the source was read, for the sake of relative URLs. */
export function parseValues(source: string, file = ""): Value[] {
  const top: Value[] = [];
  const open: { value: Value; closer: number; outer: Value[] }[] = [];
  let list = top, closer = -1, count = 0;

  const close = (end: number): void => {
    const { value, closer: outerCloser, outer } = open.pop()!;
    value.end = end;
    if (open.length >= MAX_NESTING) Object.assign(value, { type: "bad", args: [] });
    else if (value.name === "url" && list[0]?.type === "string") {
      Object.assign(value, { type: "url", name: file, text: list[0].text, args: [] });
    }
    list = outer;
    closer = outerCloser;
  };

  css.tokenize(source, (type: number, start: number, end: number) => {
    if (type === css.WhiteSpace || type === css.Comment || type === css.CDO || type === css.CDC) return;
    if (type === closer) return close(end);
    if (++count > MAX_CSS_TOKENS) throw limitExceeded("The CSS", MAX_CSS_TOKENS, "tokens", "Leave out unused rules.");
    const value = valueOf(type, source, start, end, file);
    value.start = start;
    value.end = end;
    list.push(value);
    if (value.type !== "function" && value.type !== "block") return;
    open.push({ value, closer, outer: list });
    value.args = list = [];
    closer = CLOSERS.get(type)!;
  });
  while (open.length) close(source.length);
  return top;
}

function valueOf(type: number, source: string, start: number, end: number, file: string): Value {
  switch (type) {
    case css.Ident: {
      const text = unescaped(source.slice(start, end)), word = text.toLowerCase();
      // An escaped comma is no comma.
      return createValue("ident", word.length === 1 && !/[a-z]/.test(word) ? `\\${word}` : word, "", text);
    }
    case css.Number:
    case css.Percentage:
    case css.Dimension: {
      const unit = css.consumeNumber(source, start);
      return createValue("number", "", source.slice(unit, end).toLowerCase(), "", Number(source.slice(start, unit)));
    }
    case css.Colon:
    case css.Semicolon:
    case css.Comma:
    case css.Delim:
      return createValue("delim", source[start]);
    case css.Function:
      return createValue("function", "", source.slice(start, end - 1).toLowerCase());
    case css.LeftParenthesis:
    case css.LeftSquareBracket:
    case css.LeftCurlyBracket:
      return createValue("block", "", source[start]);
    case css.Hash:
      return createValue("hash", "", "", unescaped(source.slice(start + 1, end)));
    case css.AtKeyword:
      return createValue("at", "", source.slice(start + 1, end).toLowerCase());
    case css.String: {
      const isClosed = end - start > 1 && source[end - 1] === source[start];
      return createValue("string", "", file, unescaped(source.slice(start + 1, isClosed ? end - 1 : end)));
    }
    case css.Url: {
      const inside = source.slice(source.indexOf("(", start) + 1, source[end - 1] === ")" ? end - 1 : end);
      return createValue("url", "", file, unescaped(inside.trim()));
    }
    default:
      return createValue("bad");
  }
}

function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (_, digits: string | undefined, character = "") => {
    if (!digits) return character;
    const code = parseInt(digits, 16);
    return code === 0 || code > MAX_CODE_POINT ? "\ufffd" : String.fromCodePoint(code).toWellFormed();
  });
}
