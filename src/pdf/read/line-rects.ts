import type { Point } from "../../model/matrix.ts";
import { boundsOf, centreOf, cornersOf, grown, overlaps, type Rect } from "./geometry.ts";
import type { Character } from "./page-text.ts";

/** Rectangles that cover the characters line by line, and say nothing of the width of each. */
export function lineRects(characters: readonly Character[]): Rect[] {
  const lines: Character[][] = [];
  for (const [at, character] of characters.entries()) {
    if (at > 0 && areNeighbours(characters[at - 1], character)) lines.at(-1)!.push(character);
    else lines.push([character]);
  }
  return lines.flatMap((line) => {
    const slanted = Math.min(...line[0].direction.map(Math.abs)) > 0.01;
    return slanted ? evenSteps(line) : boundsOf(line.flatMap(({ box }) => cornersOf(box)));
  });
}

/** In a row along the baseline, or in a column as East Asian text may be. */
function areNeighbours(a: Character, b: Character): boolean {
  const size = Math.max(a.box.right - a.box.left, a.box.top - a.box.bottom);
  const [x, y] = [b.origin[0] - a.origin[0], b.origin[1] - a.origin[1]];
  const [along, across] = [x * a.direction[0] + y * a.direction[1], x * a.direction[1] - y * a.direction[0]];
  if (Math.abs(across) < size / 20) return overlaps(grown(a.box, size), b.box);
  return Math.abs(along) < size / 50 && overlaps(grown(a.box, size / 4), b.box);
}

/** Equal boxes at equal distances along a slanted line. */
function evenSteps(line: Character[]): Rect[] {
  const [dx, dy] = line[0].direction;
  const place = ([x, y]: Point): number => x * dx + y * dy;
  const centres = line.map(({ box }) => centreOf(box)).sort((a, b) => place(a) - place(b));
  const [[x1, y1], [x2, y2]] = [centres[0], centres.at(-1)!];
  const width = line.reduce((most, { box }) => Math.max(most, box.right - box.left), 1);
  const height = line.reduce((most, { box }) => Math.max(most, box.top - box.bottom), 1);
  const steps = Math.ceil(2 * Math.hypot(x2 - x1, y2 - y1) / Math.min(width, height)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const [x, y] = [x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps];
    return { left: x - width / 2, bottom: y - height / 2, right: x + width / 2, top: y + height / 2 };
  });
}
