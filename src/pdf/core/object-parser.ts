import { Buffer } from "node:buffer";
import {
  type PDFContext,
  type PDFDict,
  PDFName,
  PDFNumber,
  type PDFObject,
  PDFObjectParser,
  PDFRawStream,
  PDFRef,
  PDFString,
} from "pdf-lib";
import { spellOutFilters } from "./filter-names.ts";

const ENDS_NAME = new Uint8Array(256);
for (const byte of Buffer.from("\0\t\n\f\r ()<>[]{}/%")) ENDS_NAME[byte] = 1;

const IS_SPACE = new Uint8Array(256);
for (const byte of Buffer.from("\0\t\n\f\r ")) IS_SPACE[byte] = 1;

const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;

const [OPEN, CLOSE, BACKSLASH, SLASH, PERCENT, POINT] = Buffer.from("()\\/%.");

const names = new Map<string, PDFName>();
/** The last name that had each hash, which saves spelling out most names. */
const recentNames = new Array<{ spelling: string; name: PDFName } | undefined>(4096).fill(undefined);

/** A name from its spelling in a file, without the slash. pdf-lib alone misreads an escape in lower case. */
export function nameFrom(spelling: string): PDFName {
  let name = names.get(spelling);
  if (!name) names.set(spelling, name = PDFName.of(spelling.replace(/#[\da-f]{2}/gi, (code) => code.toUpperCase())));
  return name;
}

/** In Deno 2.7, a `Buffer`'s own `lastIndexOf` copies the whole file. */
export function lastPlaceOf(word: string, data: Uint8Array): number {
  const wanted = Buffer.from(word),
    standsAt = (at: number): boolean => wanted.every((byte, i) => data[at + i] === byte);
  let at = data.length - wanted.length;
  while (at >= 0 && (data[at] !== wanted[0] || !standsAt(at))) at--;
  return Math.max(at, -1);
}

/** Where a name that starts here, after its slash, ends. */
export function endOfName(data: Buffer, at: number): number {
  while (at < data.length && !ENDS_NAME[data[at]]) at++;
  return at;
}

export function nameIn(data: Buffer, start: number, end: number): PDFName {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + data[at]) & (recentNames.length - 1);
  const recent = recentNames[hash];
  let isSame = recent?.spelling.length === end - start;
  for (let at = start; isSame && at < end; at++) isSame = recent!.spelling.charCodeAt(at - start) === data[at];
  if (isSame) return recent!.name;
  const spelling = data.toString("latin1", start, end);
  return (recentNames[hash] = { spelling, name: nameFrom(spelling) }).name;
}

/** Widths make up most of a file's numbers, and pdf-lib writes out each number that it makes. */
const smallNumbers = new Array<PDFNumber | undefined>(2048).fill(undefined);

const refs: PDFRef[] = [];

/** `PDFRef.of`, without the string that it builds to look each one up. */
export function refTo(number: number, generation = 0): PDFRef {
  return generation === 0 ? refs[number] ??= PDFRef.of(number) : PDFRef.of(number, generation);
}

type ByteStream = ConstructorParameters<typeof PDFObjectParser>[0];

/** pdf-lib's parser of single objects, able to start anywhere in the data. */
export class ObjectParser extends PDFObjectParser {
  readonly data: Buffer;

  /** `lengthOf` resolves a stream's length where that is an object of its own. */
  constructor(data: Uint8Array, context: PDFContext, private readonly lengthOf?: (ref: PDFRef) => unknown) {
    // pdf-lib does not export its byte stream.
    super(Reflect.get(PDFObjectParser.forBytes(data, context), "bytes") as ByteStream, context);
    this.data = Buffer.from(data.buffer, data.byteOffset, data.length);
  }

  get offset(): number {
    return this.bytes.offset();
  }

  at(offset: number): this {
    this.bytes.moveTo(offset);
    return this;
  }

  integer(): number {
    this.skipWhitespaceAndComments();
    const start = this.offset, value = this.#digits();
    if (this.offset === start) throw new SyntaxError(`No number at byte ${start}`);
    return value;
  }

  /** Moves past the keyword if it comes next. */
  accept(keyword: string): boolean {
    this.skipWhitespaceAndComments();
    const start = this.offset;
    for (let index = 0; index < keyword.length; index++) {
      if (this.data[start + index] !== keyword.charCodeAt(index)) return false;
    }
    this.at(start + keyword.length);
    return true;
  }

  /** Reads `7 0 obj`. */
  objectHeader(): PDFRef {
    const ref = refTo(this.integer(), this.integer());
    if (!this.accept("obj")) throw new SyntaxError(`No object at byte ${this.offset}`);
    return ref;
  }

  #digits(): number {
    const { data } = this;
    let value = 0, at = this.offset;
    for (; isDigit(data[at]); at++) value = value * 10 + data[at] - 0x30;
    this.at(at);
    return value;
  }

  protected override parseNumberOrRef(): PDFNumber | PDFRef {
    const start = this.offset, number = this.#digits();
    const end = this.offset;
    if (end === start || this.data[end] === POINT) return PDFNumber.of(this.at(start).parseRawNumber());
    this.skipWhitespaceAndComments();
    if (isDigit(this.data[this.offset])) {
      const generation = this.#digits();
      if (this.accept("R")) return refTo(number, generation);
    }
    this.at(end);
    return number < smallNumbers.length ? smallNumbers[number] ??= PDFNumber.of(number) : PDFNumber.of(number);
  }

  /** The commonest kinds first: pdf-lib tries three keywords on each. */
  override parseObject(): PDFObject {
    this.skipWhitespaceAndComments();
    const byte = this.data[this.offset];
    return isDigit(byte) ? this.parseNumberOrRef() : byte === SLASH ? this.parseName() : super.parseObject();
  }

  protected override skipWhitespaceAndComments(): void {
    const { data } = this;
    let at = this.offset;
    while (at < data.length && IS_SPACE[data[at]]) at++;
    this.at(at);
    if (data[at] === PERCENT) super.skipWhitespaceAndComments();
  }

  protected override parseString(): PDFString {
    const { data } = this, start = this.offset;
    for (let at = start, depth = 0; at < data.length; at++) {
      if (data[at] === BACKSLASH) at++;
      else if (data[at] === OPEN) depth++;
      else if (data[at] === CLOSE && --depth === 0) {
        this.at(at + 1);
        return PDFString.of(data.toString("latin1", start + 1, at));
      }
    }
    this.at(data.length);
    throw new SyntaxError(`The string at byte ${start} has no end`);
  }

  protected override parseName(): PDFName {
    this.bytes.assertNext(SLASH);
    const start = this.offset, end = endOfName(this.data, start);
    this.at(end);
    return nameIn(this.data, start, end);
  }

  protected override parseDictOrStream(): PDFDict | PDFRawStream {
    const dict = this.parseDict();
    if (!this.accept("stream")) return dict;
    let start = this.offset;
    while (this.data[start] === 0x20) start++;
    if (this.data[start] === 0x0d) start++;
    if (this.data[start] === 0x0a) start++;
    const stated: PDFObject | undefined = dict.get(PDFName.Length);
    const length = stated instanceof PDFRef ? this.lengthOf?.(stated) : stated;
    const end = length instanceof PDFNumber ? start + length.asNumber() : -1;
    if (end < start || !this.at(end).accept("endstream")) throw new SyntaxError(`Wrong length at byte ${start}`);
    dict.set(PDFName.Length, PDFNumber.of(end - start));
    spellOutFilters(dict);
    return PDFRawStream.of(dict, new Uint8Array(this.data.buffer, this.data.byteOffset + start, end - start));
  }
}
