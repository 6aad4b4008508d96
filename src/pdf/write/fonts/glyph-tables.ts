import { type Cluster, EM, type Outlines } from "../../../model/glyphs.ts";
import { Bytes, wordAt } from "../../../text/bytes.ts";

export type GlyphShape = Pick<Cluster, "glyphs" | "width">;

/** The flags of one component of a composite glyph. */
const WORD_ARGUMENTS = 0x1, OFFSET_ARGUMENTS = 0x2, ONE_SCALE = 0x8, MORE_COMPONENTS = 0x20;
const TWO_SCALES = 0x40, MATRIX = 0x80, HAS_INSTRUCTIONS = 0x100, LENDS_METRICS = 0x200;
const GLYPH_HEADER = 10, MAX_GLYPHS = 0xffff;
/** The lean of an imitated italic. It is in the glyphs, because pdf.js starts a new line at a slanted text matrix. */
const SLANT = 0.2;
const SLANT_MATRIX = [1, 0, SLANT, 1].map((value) => Math.round(value * 0x4000));

/** The `glyf`, `loca` and `hmtx` tables, which grow together. */
export class GlyphTables {
  readonly glyf: Bytes;
  readonly loca: Bytes;
  readonly hmtx: Bytes;
  count = 0;
  widest = 0;
  /** From the face's glyph ids to ours. */
  readonly #ids = new Map<number, number>();
  /** The face's glyphs that only serve as components. They follow the shapes. */
  readonly #parts: number[] = [];

  constructor(
    private readonly outlines: Outlines,
    private readonly shapes: GlyphShape[],
    private readonly slanted: boolean,
  ) {
    this.glyf = new Bytes(shapes.length * 160);
    this.loca = new Bytes(shapes.length * 8).long(0);
    this.hmtx = new Bytes(shapes.length * 8);
    shapes.forEach(({ glyphs }, id) => {
      if (!slanted && isOneGlyph(glyphs) && !this.#ids.has(glyphs[0])) this.#ids.set(glyphs[0], id);
    });
    shapes.forEach(({ glyphs, width }, id) => {
      const start = this.glyf.length;
      if (isOneGlyph(glyphs) && this.#ids.get(glyphs[0]) === id) this.#copy(glyphs[0]);
      else this.#compose(glyphs);
      this.#close(start, Math.min(0xffff, this.#toUnits(width)));
    });
    for (let glyph = 0; glyph < (outlines.allGlyphs ?? 0) && shapes.length + this.#parts.length < MAX_GLYPHS; glyph++) {
      this.#idOf(glyph);
    }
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
    const lean = this.slanted ? SLANT : 0;
    const box = [0x7fff, 0x7fff, -0x8000, -0x8000];
    for (let i = 0; i < glyphs.length; i += 3) {
      const source = this.outlines.glyph(glyphs[i]);
      if (source.length === 0) continue;
      const offset = [this.#toUnits(glyphs[i + 1] + glyphs[i + 2] * lean), this.#toUnits(glyphs[i + 2])];
      for (let side = 0; side < 4; side++) {
        const shift = side & 1 ? offset[1] : offset[0] + Math.round(wordAt(source, 4 + side * 2) * lean);
        box[side] = (side < 2 ? Math.min : Math.max)(box[side], wordAt(source, 2 + side * 2) + shift);
      }
      components.push([this.#idOf(glyphs[i]), ...offset]);
    }
    if (components.length > 0) this.glyf.word(-1).words(box);
    components.forEach((component, i) => {
      const more = i < components.length - 1 ? MORE_COMPONENTS : 0;
      this.glyf.word(WORD_ARGUMENTS | OFFSET_ARGUMENTS | more | (this.slanted ? MATRIX : 0)).words(component);
      if (this.slanted) this.glyf.words(SLANT_MATRIX);
    });
  }
}

function isOneGlyph(glyphs: number[]): boolean {
  return glyphs.length === 3 && glyphs[1] === 0 && glyphs[2] === 0;
}
