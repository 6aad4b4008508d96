// What ends a line: arrowheads, UML's signs and crow's feet.
import type { PathStep, Pen } from "../model/frames.ts";
import { ellipsePath, polygonPath, transformedPath } from "../model/path.ts";
import type { Color } from "../model/style.ts";
import type { Sketch, SketchPoint } from "./sketch.ts";

interface Stroke {
  steps: PathStep[];
  fill?: "ink" | "paper";
}

const open = (...points: number[]): Stroke => ({ steps: polygonPath(points, false) });
const closed = (fill: Stroke["fill"], ...points: number[]): Stroke => ({ steps: polygonPath(points), fill });
const ring = (fill: Stroke["fill"], at: number, size: number): Stroke => ({
  steps: ellipsePath(at, 0, size, size),
  fill,
});
const bar = (at: number): Stroke => open(at, -4, at, 4);
const FOOT = open(0, -4.5, 8, 0, 0, 4.5);

/** Each has its tip at the origin, and its line leaves along the x axis. */
const MARKS = {
  "arrow": [closed("ink", 0.6, 0, 6, -2.5, 6, 2.5)],
  "open arrow": [open(6.5, -3.2, 0.5, 0, 6.5, 3.2)],
  "circle": [ring("ink", 3, 2.5)],
  "cross": [open(1.5, -3, 7.5, 3), open(1.5, 3, 7.5, -3)],
  "triangle": [closed("paper", 0.5, 0, 9.5, -5, 9.5, 5)],
  "diamond": [closed("ink", 0.5, 0, 6, -3.5, 11.5, 0, 6, 3.5)],
  "open diamond": [closed("paper", 0.5, 0, 6, -3.5, 11.5, 0, 6, 3.5)],
  "lollipop": [ring("paper", 4.5, 4)],
  "exactly one": [bar(5), bar(8)],
  "zero or one": [bar(5), ring("paper", 11, 2.7)],
  "one or more": [FOOT, bar(9.5)],
  "zero or more": [FOOT, ring("paper", 11, 2.7)],
} satisfies Record<string, Stroke[]>;

export type EndMark = keyof typeof MARKS;

/** How much of its line must be straight. */
export function markLength(mark: EndMark | undefined): number {
  return !mark ? 0 : /one|more/.test(mark) ? 14 : /diamond|triangle|lollipop/.test(mark) ? 12 : 7;
}

/** The line comes to `tip` from `from`. */
export function drawMark(
  sketch: Sketch,
  mark: EndMark | undefined,
  tip: SketchPoint,
  from: SketchPoint,
  pen: Pen,
): void {
  if (!mark) return;
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x), cos = Math.cos(angle), sin = Math.sin(angle);
  for (const { steps, fill } of MARKS[mark]) {
    sketch.path(
      transformedPath(steps, [cos, sin, -sin, cos, tip.x, tip.y]),
      fill && (fill === "ink" ? pen.color as Color : sketch.colors.paper),
      { ...pen, dashes: undefined },
    );
  }
}
