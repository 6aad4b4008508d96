// Two quick questions about a content stream, neither of which needs its operands parsed.
import { Buffer } from "node:buffer";
import type { PDFName } from "pdf-lib";
import { nameFrom } from "../core/object-parser.ts";

const SLASH = 0x2f, OPEN = 0x28, CLOSE = 0x29, BACKSLASH = 0x5c, PERCENT = 0x25, CR = 0x0d, LF = 0x0a;
export const SPACE = 1;
const DELIMITER = 2;
export const KIND = new Uint8Array(256);
for (const char of "\0\t\n\f\r ") KIND[char.charCodeAt(0)] = SPACE;
for (const char of "()<>[]{}/%") KIND[char.charCodeAt(0)] = DELIMITER;

/** An operator of up to three letters, as one number. */
const code = (operator: string): number => [...operator].reduce((sum, char) => sum << 8 | char.charCodeAt(0), 0);
const [SAVE, RESTORE, BEGIN_TEXT, END_TEXT, BEGIN_MARK, BEGIN_DICT_MARK, END_MARK, IMAGE_DATA] =
  "q Q BT ET BMC BDC EMC ID"
    .split(" ").map(code);

export function endOfWord(content: Uint8Array, at: number): number {
  while (at < content.length && !KIND[content[at]]) at++;
  return at;
}

export function endOfString(content: Uint8Array, at: number): number {
  for (let depth = 1; depth > 0 && at < content.length; at++) {
    if (content[at] === BACKSLASH) at++;
    else if (content[at] === OPEN) depth++;
    else if (content[at] === CLOSE) depth--;
  }
  return at;
}

/** An inline image ends at an `EI` that stands alone and is followed by text. */
export function endOfImage(content: Buffer, at: number): number {
  while ((at = content.indexOf("EI", at)) >= 0) {
    at += 2;
    const after = content.subarray(at, at + 10);
    const isText = after.every((byte) => byte < 0x7f && (byte >= 0x20 || byte === LF || byte === CR || byte === 9));
    if (isText && (after.length === 0 || KIND[after[0]] === SPACE)) return at;
  }
  return content.length;
}

/** Visits each name and each short operator, passing over strings, comments and image data. */
function scan(
  bytes: Uint8Array,
  visit: { name?(text: string): void; operator?(operator: number, at: number): void },
): void {
  const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < content.length;) {
    const start = at, byte = content[at++];
    if (byte === OPEN) at = endOfString(content, at);
    else if (byte === PERCENT) {
      while (at < content.length && content[at] !== LF && content[at] !== CR) at++;
    } else if (byte === SLASH) {
      at = endOfWord(content, at);
      visit.name?.(content.toString("latin1", start + 1, at));
    } else if (!KIND[byte]) {
      at = endOfWord(content, at);
      if (at - start > 3 || byte < 0x41) continue;
      let operator = 0;
      for (let i = start; i < at; i++) operator = operator << 8 | content[i];
      if (operator === IMAGE_DATA) at = endOfImage(content, at);
      else visit.operator?.(operator, start);
    }
  }
}

export function namesIn(content: Uint8Array): PDFName[] {
  const names = new Set<string>();
  scan(content, { name: (text) => names.add(text) });
  return [...names].map(nameFrom);
}

export interface Imbalance {
  /** The operators that close what the content leaves open. */
  closing: string;
  /** The offsets of each `Q` that has no `q`. Viewers ignore these. */
  strayRestores: number[];
}

export function imbalanceOf(content: Uint8Array): Imbalance {
  const strayRestores: number[] = [];
  let saves = 0, marks = 0, inText = false;
  scan(content, {
    operator(operator, at) {
      if (operator === SAVE) saves++;
      else if (operator === RESTORE && saves === 0) strayRestores.push(at);
      else if (operator === RESTORE) saves--;
      else if (operator === BEGIN_TEXT || operator === END_TEXT) inText = operator === BEGIN_TEXT;
      else if (operator === BEGIN_MARK || operator === BEGIN_DICT_MARK) marks++;
      else if (operator === END_MARK && marks > 0) marks--;
    },
  });
  return { closing: (inText ? "ET\n" : "") + "EMC\n".repeat(marks) + "Q\n".repeat(saves), strayRestores };
}
