import { Buffer } from "node:buffer";
import { PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { readAsset } from "../../../assets/read.ts";
import { numberAt, valueAt } from "../../core/objects.ts";
import { decodeRows } from "../../core/unpack.ts";
import { KEYWORD, Lexer, NUMBER, OBJECT, operatorCode, STRING } from "../lexer.ts";
import { textOfGlyphName } from "./glyph-names.ts";
import { cmapAsset, PREDEFINED_CMAPS } from "./tables.ts";

const DEFINE = operatorCode("def");
const MAX_CODE_BYTES = 4;
const MAX_CODE_SPACES = 100;
const MAX_BASES = 4;
const MAX_LISTED_RANGE = 0x10000;

/** Values for single codes, and for ranges of codes along which the value counts up. */
class CodeTable<Value> {
  readonly singles = new Map<number, Value>();
  readonly ranges: { low: number; high: number; first: Value }[] = [];

  constructor(private readonly plus: (first: Value, steps: number) => Value) {}

  get(code: number): Value | undefined {
    const single = this.singles.get(code);
    if (single !== undefined) return single;
    for (let at = this.ranges.length - 1; at >= 0; at--) {
      const { low, high, first } = this.ranges[at];
      if (code >= low && code <= high) return this.plus(first, code - low);
    }
    return undefined;
  }
}

/** Splits a string into codes, and maps them to glyphs' numbers (an encoding) or to text (a Unicode map). */
export class CMap {
  vertical = false;
  base?: CMap;
  readonly #spaces: { low: Uint8Array; high: Uint8Array }[] = [];
  readonly #cids = new CodeTable<number>((first, steps) => first + steps);
  readonly #texts = new CodeTable<string>((first, steps) =>
    first && first.slice(0, -1) + String.fromCharCode(first.charCodeAt(first.length - 1) + steps)
  );

  /** Without a source: the identity on two bytes. */
  constructor(private readonly source?: Uint8Array) {
    if (source) this.#parse(new Lexer(source));
  }

  get isIdentity(): boolean {
    return !this.source;
  }

  /** The ranges of valid codes, each as a CMap writes it. */
  get codeSpaceSyntax(): string[] {
    const own = this.#spaces.map(({ low, high }) =>
      [low, high].map((end) => `<${Buffer.from(end).toString("hex")}>`).join(" ")
    );
    return own.length > 0 ? own : this.base?.codeSpaceSyntax ?? ["<0000> <ffff>"];
  }

  /** How many bytes the code at this offset takes. */
  codeLength(bytes: Uint8Array, at: number): number {
    if (this.#spaces.length === 0) return this.base?.codeLength(bytes, at) ?? 2;
    // A code that fits no range takes the length of the one that it follows furthest.
    let length = 1, furthest = -1;
    for (const { low, high } of this.#spaces) {
      let fitting = 0;
      while (fitting < low.length && bytes[at + fitting] >= low[fitting] && bytes[at + fitting] <= high[fitting]) {
        fitting++;
      }
      if (fitting === low.length) return fitting;
      if (fitting > furthest) [length, furthest] = [low.length, fitting];
    }
    return length;
  }

  cidOf(code: number): number | undefined {
    return this.source ? this.#cids.get(code) ?? this.base?.cidOf(code) : code;
  }

  textOf(code: number): string | undefined {
    return this.#texts.get(code) ?? this.base?.textOf(code);
  }

  /** The codes that have a text. */
  codes(): Set<number> {
    const codes = new Set(this.#texts.singles.keys());
    for (const { low, high } of this.#texts.ranges) {
      for (let code = low; code <= high && codes.size < MAX_LISTED_RANGE; code++) codes.add(code);
    }
    return codes;
  }

  #parse(lexer: Lexer): void {
    for (let operator; (operator = lexer.next());) {
      if (operator === DEFINE && String(lexer.object(1)) === "/WMode") this.vertical = lexer.number(0) === 1;
      if (operator !== KEYWORD) continue;
      const keyword = lexer.operator;
      if (keyword === "usecmap") this.base = cmapOf(lexer.object(0));
      else if (keyword === "endcodespacerange") this.#readSpaces(lexer);
      else if (keyword === "endcidchar" || keyword === "endbfchar") this.#readSingles(lexer, keyword === "endcidchar");
      else if (keyword === "endcidrange" || keyword === "endbfrange") {
        this.#readRanges(lexer, keyword === "endcidrange");
      }
    }
  }

  #readSpaces(lexer: Lexer): void {
    for (let at = 0; at + 1 < lexer.count && this.#spaces.length < MAX_CODE_SPACES; at += 2) {
      if (lexer.kinds[at] !== STRING || lexer.kinds[at + 1] !== STRING) return;
      const low = lexer.string(at), high = lexer.string(at + 1);
      if (low.length > 0 && low.length <= MAX_CODE_BYTES) this.#spaces.push({ low, high });
    }
  }

  #readSingles(lexer: Lexer, toCids: boolean): void {
    for (let at = 0; at + 1 < lexer.count; at += 2) {
      if (toCids) this.#cids.singles.set(codeIn(lexer, at), codeIn(lexer, at + 1));
      else this.#texts.singles.set(codeIn(lexer, at), textIn(lexer, at + 1));
    }
  }

  #readRanges(lexer: Lexer, toCids: boolean): void {
    const isListed = (at: number): boolean => at < lexer.count && lexer.kinds[at] === STRING && lexer.inArray[at];
    for (let at = 0; at + 2 < lexer.count;) {
      const low = codeIn(lexer, at++), high = codeIn(lexer, at++);
      if (toCids) this.#cids.ranges.push({ low, high, first: codeIn(lexer, at++) });
      else if (!isListed(at)) this.#texts.ranges.push({ low, high, first: textIn(lexer, at++) });
      else for (let code = low; isListed(at); code++) this.#texts.singles.set(code, textIn(lexer, at++));
    }
  }
}

export function codeAt(bytes: Uint8Array, start: number, end: number): number {
  let code = 0;
  for (let at = start; at < end; at++) code = code * 256 + bytes[at];
  return code;
}

function codeIn({ kinds, values, strings, stringEnds }: Lexer, operand: number): number {
  const start = values[operand];
  return kinds[operand] === STRING
    ? codeAt(strings, start, Math.min(stringEnds[operand], start + MAX_CODE_BYTES))
    : start;
}

function textIn({ kinds, values, strings, stringEnds, objects }: Lexer, operand: number): string {
  if (kinds[operand] === NUMBER) return String.fromCharCode(values[operand]);
  if (kinds[operand] === OBJECT) return textOfGlyphName(String(objects[operand]).slice(1)) ?? "\ufffd";
  let at = values[operand];
  const end = stringEnds[operand];
  let text = (end - at) % 2 ? String.fromCharCode(strings[at++]) : "";
  for (; at < end; at += 2) text += String.fromCharCode(strings[at] << 8 | strings[at + 1]);
  return text;
}

const predefined = new Map<string, CMap>();

/** Undefined for a name that PDF does not define. */
export function predefinedCMap(name: string): CMap | undefined {
  if (name === "Identity-H" || name === "Identity-V") {
    return Object.assign(new CMap(), { vertical: name.endsWith("V") });
  }
  if (!predefined.has(name) && PREDEFINED_CMAPS.includes(name)) {
    predefined.set(name, new CMap(readAsset(cmapAsset(name))));
  }
  return predefined.get(name);
}

/** The CMap that a name or a stream stands for. */
export function cmapOf(object: PDFObject | undefined, depth = 0): CMap | undefined {
  if (object instanceof PDFName) return predefinedCMap(object.asString().slice(1));
  const source = object instanceof PDFRawStream && depth < MAX_BASES && decodeRows(object);
  if (!source) return undefined;
  const map = new CMap(source);
  map.base ??= cmapOf(valueAt(object.dict, "UseCMap"), depth + 1);
  map.vertical ||= numberAt(object.dict, "WMode") === 1;
  return map;
}
