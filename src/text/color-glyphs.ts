// Glyphs that are stacks of coloured shapes: version 0 of the `COLR` table, with the first palette of `CPAL`.
import type { GlyphLayer } from "../model/glyphs.ts";
import { withAlpha } from "../model/style.ts";
import type { HarfBuzzFont } from "./harfbuzz.ts";
import type { Sfnt } from "./sfnt.ts";
import { traceContours } from "./trace.ts";

const BASE_RECORD = 6, LAYER_RECORD = 4, COLOR_RECORD = 4;
const TEXT_COLOR = 0xffff;

/** The lowest first. A glyph that has none is its own outline, in the text's colour. */
export function layersOf(sfnt: Sfnt, font: HarfBuzzFont, glyph: number): GlyphLayer[] {
  const colr = sfnt.table("COLR"), cpal = sfnt.table("CPAL");
  const colorOf = (index: number): number | undefined => {
    if (index === TEXT_COLOR) return undefined;
    const at = cpal.getUint32(8) + (cpal.getUint16(12) + index) * COLOR_RECORD;
    return withAlpha(cpal.getUint32(at, true), cpal.getUint8(at + 3) / 0xff);
  };
  for (let i = 0, base = colr.getUint32(4); i < colr.getUint16(2); i++, base += BASE_RECORD) {
    if (colr.getUint16(base) !== glyph) continue;
    return Array.from({ length: colr.getUint16(base + 4) }, (_, layer) => {
      const at = colr.getUint32(8) + (colr.getUint16(base + 2) + layer) * LAYER_RECORD;
      return { color: colorOf(colr.getUint16(at + 2)), contours: traceContours(font, colr.getUint16(at)) };
    });
  }
  return [{ color: undefined, contours: traceContours(font, glyph) }];
}
