import type { Rect } from "../../../model/frames.ts";
import { centreOf, unionOf } from "../../core/geometry.ts";
import { type Glyph, glyphBox } from "../../content/page-content.ts";
import { runsOf } from "../../structure/lists.ts";
import { isInLine } from "./strips.ts";

/** In ems. Glyphs further apart get a box each, since other text may stand between them. */
const MAX_GAP = 1.5;
const SLANTED = 0.01;

/** Rectangles that cover the glyphs line by line, and say nothing of the width of each. */
export function coverOf(glyphs: readonly Glyph[]): Rect[] {
  const wide = glyphs.filter(({ advance, text }) => advance > 0 && text !== " ");
  return runsOf(wide.length > 0 ? wide : [...glyphs], (glyph, previous) => !areNeighbours(previous, glyph)).flatMap(
    (line) => {
      const { dx, dy } = line[0].run, boxes = line.map(glyphBox);
      return Math.min(Math.abs(dx), Math.abs(dy)) > SLANTED ? evenSteps(boxes) : boxes.reduce(unionOf);
    },
  );
}

function areNeighbours(a: Glyph, b: Glyph): boolean {
  const bend = a.run.dx * b.run.dx + a.run.dy * b.run.dy;
  return isInLine(a, b) && bend > 1 - SLANTED &&
    Math.hypot(b.x - a.x, b.y - a.y) < Math.max(a.advance, b.advance) + MAX_GAP * a.run.size;
}

/** Equal boxes at equal distances along a slanted line. */
function evenSteps(boxes: Rect[]): Rect[] {
  const [x1, y1] = centreOf(boxes[0]), [x2, y2] = centreOf(boxes.at(-1)!);
  const width = boxes.reduce((most, box) => Math.max(most, box.width), 1);
  const height = boxes.reduce((most, box) => Math.max(most, box.height), 1);
  const steps = Math.min(Math.ceil(2 * Math.hypot(x2 - x1, y2 - y1) / Math.min(width, height)) || 1, 8 * boxes.length);
  return Array.from({ length: steps + 1 }, (_, step) => (
    { x: x1 + (x2 - x1) * step / steps - width / 2, y: y1 + (y2 - y1) * step / steps - height / 2, width, height }
  ));
}
