import type { Color } from "./style.ts";

/** Glyph widths and offsets are whole thousandths of an em, as PDF readers keep them. */
export const EM = 1000;

/** One font file, in one style. */
export interface Face {
  /** Set for the core fonts. */
  readonly metrics?: SimpleMetrics;
  /** Reads the file on first use. */
  outlines(): Outlines;
  /** Set for a font whose glyphs have colours of their own. */
  readonly layers?: (glyph: number) => GlyphLayer[];
}

/** A point of a quadratic outline. One that is off the curve lies between two that are on it. */
export interface OutlinePoint {
  x: number;
  y: number;
  onCurve: boolean;
}

/** One shape of a colour glyph, in thousandths of an em. With no colour it takes the text's. */
export interface GlyphLayer {
  color: Color | undefined;
  contours: OutlinePoint[][];
}

/** All that it takes to set common European text without a shaper. Each array is indexed by slot. */
export interface SimpleMetrics {
  /** From a UTF-16 unit to its slot; 0 for a character that needs the shaper. */
  slots: Uint16Array;
  glyphs: Int16Array;
  advances: Int16Array;
  /** `kerning[kerningRows[left] + right]` is added between two slots. */
  kerningRows: Int32Array;
  kerning: Int16Array;
}

/** What embedding needs to know of a face. Lengths are in its own units. */
export interface Outlines {
  postScriptName: string;
  unitsPerEm: number;
  box: number[];
  ascent: number;
  descent: number;
  capHeight: number;
  italicAngle: number;
  /** How many glyphs it has, where its licence forbids embedding only some of them. */
  allGlyphs?: number;
  /** A glyph as an entry of a TrueType `glyf` table, whatever the file's own format. Empty for a blank. */
  glyph(id: number): Uint8Array;
}

/** The least piece of text that has glyphs of its own: a letter with its marks, a ligature, a syllable. Shared. */
export interface Cluster {
  /** How many UTF-16 units of the source it stands for. */
  length: number;
  /** What a reader should copy, in the order in which it is drawn. */
  text: string;
  /** Glyph id, x and y, for each glyph. */
  glyphs: number[];
  /** Before and after kerning. */
  width: number;
  advance: number;
  /** Set when it is drawn with a box: the code points that no font has. */
  missing?: number[];
}

/** Text of one face and size, ready to draw. */
export interface GlyphRun {
  face: Face;
  size: number;
  /** The source text, in logical order. A space that ends a line is kept here, and is not part of `width`. */
  text: string;
  /** In points, with kerning and justification. */
  width: number;
  /** From left to right. Unset when `text` is set from the face's simple metrics. */
  clusters?: Cluster[];
  /** Points added after every cluster, and after every space. */
  letterSpacing: number;
  wordSpacing: number;
  /** The face lacks the style, so the writer imitates it. */
  embolden: boolean;
  slant: boolean;
}

export function sameGlyphs(a: number[], b: number[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
