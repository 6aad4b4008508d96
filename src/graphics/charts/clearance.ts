// What keeps a label clear of the other things in a plot.
import type { Rect } from "../../model/frames.ts";
import { MARKER_REACH } from "./marks.ts";

export function markerArea(x: number, y: number): Rect {
  return { x: x - MARKER_REACH, y: y - MARKER_REACH, width: 2 * MARKER_REACH, height: 2 * MARKER_REACH };
}

export function holds(outer: Rect, { x, y, width, height }: Rect): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

export function meets(other: Rect, { x, y, width, height }: Rect): boolean {
  return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
}
