// TrueType and OpenType fonts, as far as they say which glyph is which character.
import { Buffer } from "node:buffer";
import { CffProgram } from "./cff.ts";
import { textOfGlyphName } from "./glyph-names.ts";
import { fontTables, namedEncoding } from "./tables.ts";

/** One subtable of `cmap`. */
export interface CharacterMap {
  platform: number;
  encoding: number;
  glyphs: Map<number, number>;
}

const [UNICODE, MACINTOSH, WINDOWS] = [0, 1, 3];
const WINDOWS_SYMBOL = 0;
/** Where a symbol font may keep its codes. */
const SYMBOL_PAGES = [0xf000, 0, 0xf100, 0xf200];
const MAX_SUBTABLES = 8;
const MAX_MAPPED = 0x20000;
const POST_WITH_NAMES = 0x20000;

export class TrueTypeProgram {
  readonly tables = new Map<string, Buffer>();
  #maps?: CharacterMap[];
  #names?: (string | undefined)[];
  #points?: Map<number, number>;

  constructor(readonly bytes: Buffer) {
    for (let entry = 12; entry < 12 + 16 * bytes.readUInt16BE(4); entry += 16) {
      const start = bytes.readUInt32BE(entry + 8), end = start + bytes.readUInt32BE(entry + 12);
      this.tables.set(bytes.toString("latin1", entry, entry + 4), bytes.subarray(start, end));
    }
  }

  table(tag: string): Buffer {
    return this.tables.get(tag) ?? Buffer.alloc(0);
  }

  /** The outlines of an OpenType font that has them in that form. */
  cff(): CffProgram | undefined {
    return this.tables.has("CFF ") ? new CffProgram(this.table("CFF ")) : undefined;
  }

  get characterMaps(): CharacterMap[] {
    const cmap = this.table("cmap"), count = cmap.length > 0 ? Math.min(cmap.readUInt16BE(2), MAX_SUBTABLES) : 0;
    return this.#maps ??= Array.from({ length: count }, (_, at) => ({
      platform: cmap.readUInt16BE(4 + 8 * at),
      encoding: cmap.readUInt16BE(6 + 8 * at),
      glyphs: readSubtable(cmap.subarray(cmap.readUInt32BE(8 + 8 * at))),
    }));
  }

  /** Every glyph that a viewer may draw for a simple font's code, given the code's name (ISO 32000-2, 9.6.5.4). */
  glyphsOf(code: number, name: string | undefined): number[] {
    const point = name && textOfGlyphName(name)?.codePointAt(0);
    const found = this.characterMaps.flatMap((map) => {
      if (isUnicode(map)) return map.glyphs.get(point || code);
      if (map.platform !== MACINTOSH) return SYMBOL_PAGES.map((page) => map.glyphs.get(page + code));
      return map.glyphs.get(name ? namedEncoding("MacRomanEncoding")!.indexOf(name) : code);
    }).filter((glyph): glyph is number => !!glyph);
    const named = found.length === 0 && name ? this.glyphNames.indexOf(name) : -1;
    return named > 0 ? [named] : found;
  }

  /** What the font itself says that a glyph shows. */
  textOf(glyph: number): string | undefined {
    if (!this.#points) {
      this.#points = new Map();
      for (const { glyphs } of this.characterMaps.filter(isUnicode)) {
        for (const [point, mapped] of glyphs) if (!this.#points.has(mapped)) this.#points.set(mapped, point);
      }
    }
    const point = this.#points.get(glyph);
    if (point && point <= 0x10ffff) return String.fromCodePoint(point);
    const name = this.glyphNames[glyph];
    return name && textOfGlyphName(name);
  }

  get glyphNames(): (string | undefined)[] {
    return this.#names ??= readNames(this.table("post"));
  }
}

function isUnicode({ platform, encoding }: CharacterMap): boolean {
  return platform === UNICODE || (platform === WINDOWS && encoding !== WINDOWS_SYMBOL);
}

function readSubtable(table: Buffer): Map<number, number> {
  const glyphs = new Map<number, number>(), format = table.readUInt16BE(0);
  let budget = MAX_MAPPED;
  const add = (first: number, last: number, glyphOf: (code: number) => number): void => {
    for (let code = first; code <= last && budget-- > 0; code++) {
      const glyph = glyphOf(code);
      if (glyph) glyphs.set(code, glyph);
    }
  };
  if (format === 0) add(0, 255, (code) => table[6 + code]);
  if (format === 6) {
    const first = table.readUInt16BE(6);
    add(first, first + table.readUInt16BE(8) - 1, (code) => table.readUInt16BE(10 + 2 * (code - first)));
  }
  for (let at = 0, size = format === 4 ? table.readUInt16BE(6) : 0; at < size; at += 2) {
    const first = table.readUInt16BE(16 + size + at), delta = table.readUInt16BE(16 + 2 * size + at);
    const place = 16 + 3 * size + at, offset = table.readUInt16BE(place);
    add(first, Math.min(table.readUInt16BE(14 + at), 0xfffe), (code) => {
      const listed = offset ? table.readUInt16BE(place + offset + 2 * (code - first)) : code;
      return offset && !listed ? 0 : listed + delta & 0xffff;
    });
  }
  for (let at = 16, left = format === 12 ? table.readUInt32BE(12) : 0; left > 0; left--, at += 12) {
    const first = table.readUInt32BE(at), glyph = table.readUInt32BE(at + 8);
    add(first, table.readUInt32BE(at + 4), (code) => glyph + code - first);
  }
  return glyphs;
}

function readNames(post: Buffer): (string | undefined)[] {
  if (post.length < 34 || post.readUInt32BE(0) !== POST_WITH_NAMES) return [];
  const count = post.readUInt16BE(32), names = [...fontTables().macGlyphs];
  for (let at = 34 + 2 * count; at < post.length; at += 1 + post[at]) {
    names.push(post.toString("latin1", at + 1, at + 1 + post[at]));
  }
  return Array.from({ length: count }, (_, glyph) => names[post.readUInt16BE(34 + 2 * glyph)]);
}
