import { readAsset, readJsonAsset } from "../assets/read.ts";
import { EM, type Face, type Outlines } from "../model/glyphs.ts";
import { rangeReader, Sfnt } from "../text/sfnt.ts";
import { CODE_POINTS, FIELDS, MATH_ASSETS, type MathTables, RECORD_WORDS } from "./font-tables.ts";

const bytes = readAsset(MATH_ASSETS.glyphs), words = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);

export const TABLES: MathTables = readJsonAsset(MATH_ASSETS.tables);
export const MATH = TABLES.constants;

let outlines: Outlines | undefined;

export const MATH_FACE: Face = {
  outlines: () => outlines ??= new Sfnt(rangeReader(readAsset(MATH_ASSETS.font))).storedOutlines(),
};

/** 0 where the font has none. */
export function glyphOf(codePoint: number): number {
  return codePoint < CODE_POINTS ? words[codePoint] : 0;
}

/** One of `FIELDS`, in thousandths of an em. */
export function measure(glyph: number, field: number): number {
  return words[CODE_POINTS + glyph * RECORD_WORDS + field];
}

/** The form that is drawn for small sizes. */
export function scriptForm(glyph: number, level: number): number {
  return level <= 0 ? glyph : measure(glyph, FIELDS.script + (level > 1 ? 1 : 0));
}

/** How far a script may move in at one of a glyph's `CORNERS`. Both lengths are in its ems. */
export function cornerKern(glyph: number, corner: number, height: number): number {
  const steps = TABLES.kerns[glyph]?.[corner];
  if (!steps) return 0;
  let step = 0;
  while (step < steps[0].length && height * EM >= steps[0][step]) step++;
  return steps[1][step] / EM;
}
