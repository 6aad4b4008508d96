// Writes the TrueType file of one subset: a glyph for each cluster, with no hinting and no layout tables.
import { type Cluster, EM, type Outlines } from "../../../model/glyphs.ts";

export type Shape = Pick<Cluster, "glyphs" | "width">;

/** The flags of one component of a composite glyph. */
const WORD_ARGUMENTS = 0x1, OFFSET_ARGUMENTS = 0x2, ONE_SCALE = 0x8, MORE_COMPONENTS = 0x20;
const TWO_SCALES = 0x40, MATRIX = 0x80, HAS_INSTRUCTIONS = 0x100, LENDS_METRICS = 0x200;
const GLYPH_HEADER = 10;
const CHECKSUM_TARGET = 0xb1b0afba;
/** Room enough for the points, contours, components and nesting of any glyph. It declares no instructions. */
const MAXIMA = [4096, 512, 16_384, 2048, 1, 0, 0, 0, 0, 0, 0, 128, 8];

/** Big-endian bytes in a growing buffer. */
class Bytes {
  bytes: Uint8Array;
  length = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
  }

  word(value: number): this {
    this.#reserve(2);
    this.bytes[this.length++] = value >> 8;
    this.bytes[this.length++] = value;
    return this;
  }

  long(value: number): this {
    return this.word(value >>> 16).word(value);
  }

  words(values: number[]): this {
    for (const value of values) this.word(value);
    return this;
  }

  copy(source: Uint8Array): this {
    this.#reserve(source.length);
    this.bytes.set(source, this.length);
    this.length += source.length;
    return this;
  }

  align(): this {
    this.#reserve(3);
    this.length += -this.length & 3;
    return this;
  }

  view(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const grown = new Uint8Array((this.length + count) * 2);
    grown.set(this.bytes);
    this.bytes = grown;
  }
}

function wordAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 24 >> 16) | bytes[at + 1];
}

/** The `glyf`, `loca` and `hmtx` tables, which grow together. */
class GlyphTables {
  readonly glyf: Bytes;
  readonly loca: Bytes;
  readonly hmtx: Bytes;
  count = 0;
  widest = 0;
  /** From the face's glyph ids to ours. */
  readonly #ids = new Map<number, number>();
  /** The face's glyphs that only serve as components. They follow the shapes. */
  readonly #parts: number[] = [];

  constructor(private readonly outlines: Outlines, private readonly shapes: Shape[]) {
    this.glyf = new Bytes(shapes.length * 160);
    this.loca = new Bytes(shapes.length * 8).long(0);
    this.hmtx = new Bytes(shapes.length * 8);
    shapes.forEach(({ glyphs }, id) => {
      if (isOneGlyph(glyphs) && !this.#ids.has(glyphs[0])) this.#ids.set(glyphs[0], id);
    });
    shapes.forEach(({ glyphs, width }, id) => {
      const start = this.glyf.length;
      if (isOneGlyph(glyphs) && this.#ids.get(glyphs[0]) === id) this.#copy(glyphs[0]);
      else this.#compose(glyphs);
      this.#close(start, Math.min(0xffff, this.#toUnits(width)));
    });
    for (const part of this.#parts) {
      const start = this.glyf.length;
      this.#copy(part);
      this.#close(start, 0);
    }
  }

  #toUnits(length: number): number {
    return Math.round(length * this.outlines.unitsPerEm / EM);
  }

  #idOf(glyph: number): number {
    if (!this.#ids.has(glyph)) this.#ids.set(glyph, this.shapes.length + this.#parts.push(glyph) - 1);
    return this.#ids.get(glyph)!;
  }

  /** The left bearing must equal the outline's left edge, or a reader shifts the glyph. */
  #close(start: number, advance: number): void {
    this.hmtx.word(advance).word(this.glyf.length > start ? wordAt(this.glyf.bytes, start + 2) : 0);
    this.loca.long(this.glyf.align().length);
    this.widest = Math.max(this.widest, advance);
    this.count++;
  }

  #copy(glyph: number): void {
    const source = this.outlines.glyph(glyph);
    if (source.length === 0) return;
    const contourCount = wordAt(source, 0);
    if (contourCount >= 0) {
      const instructions = GLYPH_HEADER + contourCount * 2;
      const points = instructions + 2 + wordAt(source, instructions);
      this.glyf.copy(source.subarray(0, instructions)).word(0).copy(source.subarray(points));
      return;
    }
    this.glyf.copy(source.subarray(0, GLYPH_HEADER));
    for (let at = GLYPH_HEADER, flags = MORE_COMPONENTS; flags & MORE_COMPONENTS;) {
      flags = wordAt(source, at);
      const placement = (flags & WORD_ARGUMENTS ? 4 : 2) +
        (flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0);
      this.glyf.word(flags & ~(HAS_INSTRUCTIONS | LENDS_METRICS)).word(this.#idOf(wordAt(source, at + 2) & 0xffff));
      this.glyf.copy(source.subarray(at + 4, at += 4 + placement));
    }
  }

  #compose(glyphs: number[]): void {
    const components: number[][] = [];
    const box = [0x7fff, 0x7fff, -0x8000, -0x8000];
    for (let i = 0; i < glyphs.length; i += 3) {
      const source = this.outlines.glyph(glyphs[i]);
      if (source.length === 0) continue;
      const offset = [this.#toUnits(glyphs[i + 1]), this.#toUnits(glyphs[i + 2])];
      for (let side = 0; side < 4; side++) {
        box[side] = (side < 2 ? Math.min : Math.max)(box[side], wordAt(source, 2 + side * 2) + offset[side & 1]);
      }
      components.push([this.#idOf(glyphs[i]), ...offset]);
    }
    if (components.length > 0) this.glyf.word(-1).words(box);
    components.forEach((component, i) => {
      const more = i < components.length - 1 ? MORE_COMPONENTS : 0;
      this.glyf.word(WORD_ARGUMENTS | OFFSET_ARGUMENTS | more).words(component);
    });
  }
}

function isOneGlyph(glyphs: number[]): boolean {
  return glyphs.length === 3 && glyphs[1] === 0 && glyphs[2] === 0;
}

/**
 * Shape `i` becomes glyph `i`. `glyphOfCode` gives the file the character map that a one-byte font needs.
 * The checksum tells one subset from another.
 */
export function writeTrueType(
  outlines: Outlines,
  shapes: Shape[],
  glyphOfCode?: Uint8Array,
): { bytes: Uint8Array; checksum: number } {
  const { glyf, loca, hmtx, count, widest } = new GlyphTables(outlines, shapes);
  const { unitsPerEm, box, ascent, descent } = outlines;
  const version = (): Bytes => new Bytes(64).long(0x10000);
  const noDates = new Array(8).fill(0), longOffsets = 1;
  const head = version().long(0x10000).long(0).long(0x5f0f3cf5).words([3, unitsPerEm, ...noDates, ...box]);
  const tables: [string, Bytes][] = [
    ["glyf", glyf],
    ["head", head.words([0, 8, 2, longOffsets, 0])],
    ["hhea", version().words([ascent, descent, 0, widest, box[0], 0, box[2], 1, 0, 0, 0, 0, 0, 0, 0, count])],
    ["hmtx", hmtx],
    ["loca", loca],
    ["maxp", version().word(count).words(MAXIMA)],
  ];
  // One subtable: Macintosh, Roman, format 0.
  if (glyphOfCode) tables.unshift(["cmap", new Bytes(280).words([0, 1, 1, 0, 0, 12, 0, 262, 0]).copy(glyphOfCode)]);
  return assemble(tables);
}

function assemble(tables: [string, Bytes][]): { bytes: Uint8Array; checksum: number } {
  let offset = 12 + tables.length * 16, headOffset = 0, checksum = 0;
  const file = new Bytes(tables.reduce((size, [, table]) => size + table.length + 8, offset));
  const depth = Math.floor(Math.log2(tables.length));
  file.long(0x10000).words([tables.length, 16 << depth, depth, tables.length * 16 - (16 << depth)]);
  for (const [tag, table] of tables) {
    const { length } = table, sum = checksumOf(table.align());
    file.words([0, 2].map((i) => tag.charCodeAt(i) << 8 | tag.charCodeAt(i + 1))).long(sum).long(offset).long(length);
    if (tag === "head") headOffset = offset;
    offset += table.length;
    checksum += sum;
  }
  checksum = (checksum + checksumOf(file)) >>> 0;
  for (const [, table] of tables) file.copy(table.view());
  new DataView(file.bytes.buffer).setUint32(headOffset + 8, CHECKSUM_TARGET - checksum);
  return { bytes: file.view(), checksum };
}

function checksumOf({ bytes, length }: Bytes): number {
  let sum = 0;
  for (let at = 0; at < length; at += 4) {
    sum = sum + (bytes[at] << 24 | bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3]) | 0;
  }
  return sum;
}
