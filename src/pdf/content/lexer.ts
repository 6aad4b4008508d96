import { Buffer } from "node:buffer";
import { PDFArray, PDFContext, PDFDict, PDFName, type PDFObject } from "pdf-lib";
import { endOfName, nameIn, ObjectParser } from "../core/object-parser.ts";
import { nameAt, numberAt, valueAt } from "../core/objects.ts";

/** An operator of up to three letters, as one number. */
export function operatorCode(operator: string): number {
  return [...operator].reduce((code, letter) => code << 8 | letter.charCodeAt(0), 0);
}

export const [COMMENT, INLINE_IMAGE, KEYWORD] = ["%", "BI", "?"].map(operatorCode);
export const [NUMBER, STRING, OBJECT] = [0, 1, 2];

const [SLASH, OPEN, CLOSE, LESS, GREATER, OPEN_ARRAY, CLOSE_ARRAY, BACKSLASH, PLUS, MINUS, POINT, ZERO, CR, LF, TAB] = [
  ..."/()<>[]\\+-.0\r\n\t",
].map(operatorCode);
const [REGULAR, SPACE, DELIMITER, NUMERIC] = [0, 1, 2, 4];
const KIND = new Uint8Array(256);
for (const byte of Buffer.from("\0\t\n\f\r ")) KIND[byte] = SPACE;
for (const byte of Buffer.from("()<>[]{}/%")) KIND[byte] = DELIMITER;
for (const byte of Buffer.from("0123456789+-.")) KIND[byte] = NUMERIC;
const ENDS_WORD = SPACE | DELIMITER;

const ESCAPES = new Map([..."nrtbf"].map((letter, at) => [operatorCode(letter), operatorCode("\n\r\t\b\f"[at])]));
const HEX = Int8Array.from(
  { length: 256 },
  (_, byte) => "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);
const TILDE = 0x7e;
const COMPONENTS: Record<string, number> = { RGB: 3, DeviceRGB: 3, CMYK: 4, DeviceCMYK: 4 };

/**
 * Reads a content stream or a CMap one operation at a time, as leniently as viewers do, and allocates nothing for
 * numbers and strings. An array's items count as operands. A comment's operand is its text; an inline image's are its
 * dictionary and its data. Any operator of more than three letters is `KEYWORD`.
 */
export class Lexer {
  /** Where the current operation lies, and where its operator starts. */
  start = 0;
  end = 0;
  operatorStart = 0;
  count = 0;
  /** A dictionary could not be read, so what followed may have been misread. */
  damaged = false;
  readonly kinds: number[] = [];
  /** For each operand: a number's value, or where a string starts in `strings`. */
  readonly values: number[] = [];
  readonly stringEnds: number[] = [];
  readonly inArray: boolean[] = [];
  readonly objects: PDFObject[] = [];
  readonly strings: Uint8Array;
  readonly data: Buffer;
  #stringsUsed = 0;
  #inArray = false;
  #parser?: ObjectParser;

  constructor(content: Uint8Array, private readonly context?: PDFContext) {
    this.data = Buffer.from(content.buffer, content.byteOffset, content.length);
    this.strings = new Uint8Array(content.length);
  }

  /** The next operator's code, or 0 at the end. */
  next(): number {
    const { data } = this, { length } = data;
    let at = this.end;
    while (at < length && KIND[data[at]] === SPACE) at++;
    this.start = at;
    this.count = this.#stringsUsed = 0;
    this.#inArray = false;
    while (at < length) {
      const first = at, byte = data[at++], kind = KIND[byte];
      if (kind === SPACE) continue;
      if (kind === NUMERIC) at = this.#number(first);
      else if (kind === REGULAR) {
        let code = byte;
        for (; at < length && !(KIND[data[at]] & ENDS_WORD); at++) code = code << 8 | data[at];
        this.operatorStart = first;
        this.end = at;
        if (at - first > 3) return KEYWORD;
        if (code === INLINE_IMAGE) this.#inlineImage(at);
        return code;
      } else if (byte === OPEN) at = this.#literal(at);
      else if (byte === SLASH) at = this.#name(at);
      else if (byte === LESS) at = data[at] === LESS ? this.#dictionary(first) : this.#hex(at);
      else if (byte === OPEN_ARRAY || byte === CLOSE_ARRAY) this.#inArray = byte === OPEN_ARRAY;
      else if (byte === COMMENT) {
        while (at < length && data[at] !== LF && data[at] !== CR) at++;
        if (first > this.start) continue;
        this.#raw(first + 1, this.end = at);
        return COMMENT;
      }
    }
    this.end = length;
    return 0;
  }

  get operator(): string {
    return this.data.toString("latin1", this.operatorStart, this.end);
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

  /** A copy of a string operand, counted from the first. */
  string(operand: number): Uint8Array {
    return this.strings.slice(this.values[operand], this.stringEnds[operand]);
  }

  #number(at: number): number {
    const { data } = this, { length } = data, sign = data[at] === MINUS ? -1 : 1;
    let value = 0, scale = 0;
    while (at < length && (data[at] === MINUS || data[at] === PLUS)) at++;
    for (; at < length; at++) {
      const digit = data[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        scale *= 10;
      } else if (data[at] === POINT && scale === 0) scale = 1;
      else break;
    }
    this.kinds[this.count] = NUMBER;
    this.values[this.count++] = sign * value / (scale || 1);
    // An operator may follow without a space.
    while (at < length && KIND[data[at]] === NUMERIC) at++;
    return at;
  }

  #name(at: number): number {
    const end = endOfName(this.data, at);
    this.#object(nameIn(this.data, at, end));
    return end;
  }

  #object(object: PDFObject): void {
    this.kinds[this.count] = OBJECT;
    this.values[this.count] = 0;
    this.objects[this.count++] = object;
  }

  /** Ends the string that was written to `strings`. */
  #string(end: number): void {
    this.kinds[this.count] = STRING;
    this.inArray[this.count] = this.#inArray;
    this.values[this.count] = this.#stringsUsed;
    this.stringEnds[this.count++] = this.#stringsUsed = end;
  }

  #raw(at: number, end: number): void {
    const bytes = this.data.subarray(at, end);
    this.strings.set(bytes, this.#stringsUsed);
    this.#string(this.#stringsUsed + bytes.length);
  }

  #literal(at: number): number {
    const { data, strings } = this;
    let to = this.#stringsUsed, depth = 1;
    while (at < data.length) {
      let byte = data[at++];
      if (byte === BACKSLASH) {
        const escape = at;
        for (byte = 0; at < escape + 3 && data[at] >= ZERO && data[at] <= ZERO + 7; at++) {
          byte = byte * 8 + data[at] - ZERO;
        }
        if (at === escape) byte = ESCAPES.get(data[at++]) ?? data[escape];
        if (data[escape] === CR && data[at] === LF) at++;
        if (data[escape] === CR || data[escape] === LF) continue;
      } else if (byte === OPEN) depth++;
      else if (byte === CLOSE && --depth === 0) break;
      strings[to++] = byte;
    }
    this.#string(to);
    return at;
  }

  #hex(at: number): number {
    const { data, strings } = this;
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

  #parserAt(at: number): ObjectParser {
    return (this.#parser ??= new ObjectParser(this.data, this.context ?? PDFContext.create())).at(at);
  }

  #dictionary(at: number): number {
    const parser = this.#parserAt(at);
    try {
      this.#object(parser.parseObject());
    } catch {
      this.damaged = true;
    }
    return Math.max(parser.offset, at + "<<".length);
  }

  #inlineImage(at: number): void {
    const parser = this.#parserAt(at), dict = PDFDict.withContext(this.context ?? PDFContext.create());
    this.count = this.#stringsUsed = 0;
    try {
      while (!parser.accept("ID")) {
        const name = parser.parseObject(), value = parser.parseObject();
        if (name instanceof PDFName) dict.set(name, value);
      }
    } catch {
      this.damaged = true;
      this.end = Math.max(at, parser.offset);
      return;
    }
    const start = parser.offset + 1, end = endOfImage(this.data, start + leastLength(dict, this.data, start));
    this.#object(dict);
    this.#raw(start, end < 0 ? this.data.length : end);
    this.damaged ||= end < 0;
    this.end = end < 0 ? this.data.length : end + "EI".length;
  }
}

/** Pixels may spell anything, so the search for their end starts after as many bytes as they are known to take. */
function leastLength(image: PDFDict, content: Buffer, start: number): number {
  const filter = valueAt(image, "F") ?? valueAt(image, "Filter");
  const outermost = filter instanceof PDFArray ? filter.get(0) : filter;
  if (/^\/A(?:85|SCII85Decode)$/.test(String(outermost))) return base85Length(content, start);
  if (outermost) return 0;
  const number = (short: string, long: string): number => numberAt(image, short) ?? numberAt(image, long) ?? 1;
  const components = COMPONENTS[nameAt(image, "CS") ?? nameAt(image, "ColorSpace") ?? ""] ?? 1;
  const row = Math.ceil(number("W", "Width") * number("BPC", "BitsPerComponent") * components / 8);
  return Math.max(0, Math.floor(row * number("H", "Height")));
}

/** Its lines may end with EI, so it runs to its end mark. Zero if that is missing: a later tilde is not the image's. */
function base85Length(content: Buffer, start: number): number {
  let at = start;
  while (content[at] === LF || content[at] === CR || (content[at] > 0x20 && content[at] < TILDE)) at++;
  return content[at] === TILDE ? at - start : 0;
}

/** An inline image ends at an `EI` that is followed by a space and text. Negative if there is none. */
function endOfImage(content: Buffer, at: number): number {
  for (; (at = content.indexOf("EI", at)) >= 0; at++) {
    // A string may hold any byte.
    const next = content.subarray(at + 2, at + 12), string = next.indexOf(OPEN);
    const after = string > 0 && KIND[content[at - 1]] === SPACE ? next.subarray(0, string) : next;
    const isText = after.every((byte) => byte < 0x7f && (byte >= 0x20 || byte === LF || byte === CR || byte === TAB));
    if (isText && (after.length === 0 || KIND[after[0]] === SPACE)) break;
  }
  return at;
}
