import type { Buffer } from "node:buffer";
import { type PDFContext, PDFDict, type PDFName, type PDFObject } from "pdf-lib";
import { endOfImage, endOfString, endOfWord, KIND, SPACE } from "./scan.ts";
import { nameFrom, ObjectParser } from "../core/object-parser.ts";

/** An operator of up to three letters, as one number. */
export function operatorCode(operator: string): number {
  return [...operator].reduce((code, letter) => code << 8 | letter.charCodeAt(0), 0);
}

const COMMENT = operatorCode("%");
const INLINE_IMAGE = operatorCode("BI");
const UNKNOWN = operatorCode("?");

export const [NUMBER, STRING, OBJECT] = [0, 1, 2];

const [SLASH, OPEN, LESS, GREATER, BACKSLASH, PLUS, MINUS, POINT, ZERO, CR, LF] = [..."/(<>\\+-.0\r\n"].map(
  operatorCode,
);
const ESCAPES = new Map([..."nrtbf"].map((letter, at) => [operatorCode(letter), operatorCode("\n\r\t\b\f"[at])]));
const HEX = Int8Array.from(
  { length: 256 },
  (_, byte) => "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

/**
 * Reads a content stream one operation at a time, as leniently as viewers do, and allocates nothing for numbers and
 * strings. An array's items count as operands. A comment's operand is its text; an inline image's are its dictionary
 * and its data.
 */
export class ContentReader {
  /** Where the current operation lies. */
  start = 0;
  end = 0;
  count = 0;
  readonly kinds: number[] = [];
  /** For each operand: a number's value, or where a string starts in `strings`. */
  readonly values: number[] = [];
  readonly stringEnds: number[] = [];
  readonly objects: PDFObject[] = [];
  readonly strings: Uint8Array;
  #stringsUsed = 0;
  readonly #parser: ObjectParser;
  readonly #data: Buffer;

  constructor(content: Uint8Array, private readonly context: PDFContext) {
    this.#parser = new ObjectParser(content, context);
    this.#data = this.#parser.data;
    this.strings = new Uint8Array(content.length);
  }

  /** The next operator's code, or 0 at the end. */
  next(): number {
    const data = this.#data;
    let at = this.end;
    while (KIND[data[at]] === SPACE) at++;
    this.start = at;
    this.count = this.#stringsUsed = 0;
    while (at < data.length) {
      const first = at, byte = data[at++];
      if (KIND[byte] === SPACE) continue;
      if ((byte >= ZERO && byte <= ZERO + 9) || byte === MINUS || byte === POINT || byte === PLUS) {
        at = this.#number(first);
      } else if (byte === OPEN) this.#literal(at, (at = endOfString(data, at)) - 1);
      else if (byte === SLASH) this.#object(nameFrom(data.toString("latin1", at, at = endOfWord(data, at))));
      else if (byte === LESS && data[at] !== LESS) at = this.#hex(at);
      else if (byte === LESS) {
        this.#object(this.#parser.at(first).parseObject());
        at = this.#parser.offset;
      } else if (byte === COMMENT) {
        while (at < data.length && data[at] !== LF && data[at] !== CR) at++;
        if (first > this.start) continue;
        this.#raw(first + 1, this.end = at);
        return COMMENT;
      } else if (!KIND[byte]) {
        let code = byte;
        for (; at < data.length && !KIND[data[at]]; at++) code = code << 8 | data[at];
        this.end = code === INLINE_IMAGE ? this.#inlineImage(at) : at;
        return at - first > 3 ? UNKNOWN : code;
      }
    }
    return 0;
  }

  /** An operand counted from the last, which is 0, as viewers take them: one that is missing or no number is 0. */
  number(fromLast: number): number {
    const at = this.count - 1 - fromLast;
    return at >= 0 && this.kinds[at] === NUMBER ? this.values[at] : 0;
  }

  object(fromLast: number): PDFObject | undefined {
    const at = this.count - 1 - fromLast;
    return at >= 0 && this.kinds[at] === OBJECT ? this.objects[at] : undefined;
  }

  #number(at: number): number {
    const data = this.#data, sign = data[at] === MINUS ? -1 : 1;
    let value = 0, scale = 0;
    if (data[at] === MINUS || data[at] === PLUS) at++;
    for (;; at++) {
      const digit = data[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        scale *= 10;
      } else if (data[at] === POINT && scale === 0) scale = 1;
      else break;
    }
    this.kinds[this.count] = NUMBER;
    this.values[this.count++] = sign * value / (scale || 1);
    return endOfWord(data, at);
  }

  #object(object: PDFObject): void {
    this.kinds[this.count] = OBJECT;
    this.values[this.count] = 0;
    this.objects[this.count++] = object;
  }

  /** Ends the string that was written to `strings`. */
  #string(end: number): void {
    this.kinds[this.count] = STRING;
    this.values[this.count] = this.#stringsUsed;
    this.stringEnds[this.count++] = this.#stringsUsed = end;
  }

  #raw(at: number, end: number): void {
    this.#string(this.#stringsUsed + this.#data.copy(this.strings, this.#stringsUsed, at, Math.max(at, end)));
  }

  #literal(at: number, end: number): void {
    const data = this.#data, { strings } = this;
    let to = this.#stringsUsed;
    while (at < end) {
      let byte = data[at++];
      if (byte === BACKSLASH) {
        const escape = at;
        for (byte = 0; at < escape + 3 && data[at] >= ZERO && data[at] <= ZERO + 7; at++) {
          byte = byte * 8 + data[at] - ZERO;
        }
        if (at === escape) byte = ESCAPES.get(data[at++]) ?? data[escape];
        if (data[escape] === CR && data[at] === LF) at++;
        if (data[escape] === CR || data[escape] === LF) continue;
      }
      strings[to++] = byte;
    }
    this.#string(to);
  }

  #hex(at: number): number {
    const data = this.#data, { strings } = this;
    let to = this.#stringsUsed, high = true;
    for (; at < data.length && data[at] !== GREATER; at++) {
      const digit = HEX[data[at]];
      if (digit < 0) continue;
      if (high) strings[to++] = digit << 4;
      else strings[to - 1] |= digit;
      high = !high;
    }
    this.#string(to);
    return at + 1;
  }

  #inlineImage(at: number): number {
    const parser = this.#parser.at(at), dict = PDFDict.withContext(this.context);
    while (!parser.accept("ID")) dict.set(parser.parseObject() as PDFName, parser.parseObject());
    const end = endOfImage(this.#data, parser.offset + 1);
    this.count = this.#stringsUsed = 0;
    this.#object(dict);
    this.#raw(parser.offset + 1, end - "EI".length);
    return end;
  }
}
