/** One font file, loaded. */
export interface Face {
  id: string;
  unitsPerEm: number;
}

/** Glyphs of one face and size, shaped and in visual order. */
export interface GlyphRun {
  face: Face;
  size: number;
  /** The source text, in logical order. */
  text: string;
  /** In points, with kerning and justification. */
  width: number;
}
