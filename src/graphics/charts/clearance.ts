// What keeps a label clear of the other things in a plot.
import type { Rect } from "../../model/frames.ts";
import { MARKER_REACH } from "./marks.ts";

export function markerArea(x: number, y: number): Rect {
  return { x: x - MARKER_REACH, y: y - MARKER_REACH, width: 2 * MARKER_REACH, height: 2 * MARKER_REACH };
}

/** Where a point's name may stand, from the best: at the right, the left, above, below, and at the corners. */
export function placesBeside(x: number, y: number, { width, height }: { width: number; height: number }): Rect[] {
  const gap = MARKER_REACH + 1.5;
  return [
    [gap, -height / 2],
    [-gap - width, -height / 2],
    [-width / 2, -gap - height],
    [-width / 2, gap],
    [gap, 0],
    [gap, -height],
    [-gap - width, 0],
    [-gap - width, -height],
  ].map(([dx, dy]) => ({ x: x + dx, y: y + dy, width, height }));
}

export function meets(other: Rect, { x, y, width, height }: Rect): boolean {
  return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
}
