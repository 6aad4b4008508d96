// What stands in and around a line, and stays where it is when the text moves.
import type { Rect } from "../../../model/frames.ts";
import { type Fill, type Glyph, glyphBox, type PageContent, type TextRun } from "../../content/page-content.ts";
import { overlaps, unionOf } from "../../core/geometry.ts";
import { along } from "./alignment.ts";

/** In ems. A taller shape is the ground of more than one line. */
const MAX_INLINE_HEIGHT = 3;
/** Of 255. Text on a darker ground is light, and cannot be read beside it. */
const MAX_DARK_LEVEL = 140;
/** In points. */
const SLIVER = 0.01;

/** Says whether the edge of a picture, a border or a dark ground lies between two neighbours among the glyphs. */
export function partingOf(page: PageContent, glyphs: Glyph[], run: TextRun): (before: Glyph, after: Glyph) => boolean {
  const band = glyphs.map(inkOf).reduce(unionOf);
  const shapes = [
    ...[...page.images, ...page.drawings, ...page.fills.filter(isDark)].filter((shape) => isInline(shape, run)),
    ...page.rules.filter((rule) => isAcross(rule, run)),
  ].filter((shape) => overlaps(shape, band));
  return (before, after) => {
    if (shapes.length === 0) return false;
    const from = before.advance / 2, to = along(after, run) - along(before, run) + after.advance / 2;
    const ends = [from, to].map((place) => bandOf(before, run, place, place + SLIVER));
    return shapes.some((shape) =>
      overlaps(shape, bandOf(before, run, from, to)) && !ends.every((end) => overlaps(shape, end))
    );
  };
}

export function isDark({ color }: Fill): boolean {
  return 0.3 * (color >> 16) + 0.59 * (color >> 8 & 0xff) + 0.11 * (color & 0xff) <= MAX_DARK_LEVEL;
}

export function isInline({ width, height }: Rect, { dx, dy, size }: TextRun): boolean {
  return Math.abs(height * dx) + Math.abs(width * dy) <= size * MAX_INLINE_HEIGHT;
}

/** The body of the letters, over a stretch of the line that is measured from a glyph's origin. */
export function bandOf(origin: Glyph, run: TextRun, from: number, to: number): Rect {
  return inkOf({
    ...origin,
    run,
    x: origin.x + from * run.dx,
    y: origin.y + from * run.dy,
    advance: Math.max(0, to - from),
  });
}

/** From the baseline to the height of most letters, since the boxes of neighbouring lines touch. */
export function inkOf(glyph: Glyph): Rect {
  return glyphBox({ ...glyph, run: { ...glyph.run, font: { ...glyph.run.font, ascent: 0.6, descent: 0 } } });
}

export function isAcross({ width, height }: Rect, { dx, dy }: TextRun): boolean {
  return height > width === Math.abs(dx) > Math.abs(dy);
}
