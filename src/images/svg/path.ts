import type { Bounds } from "../../model/image.ts";
import { apply, type Matrix } from "../../model/matrix.ts";
import { operands } from "./canvas.ts";
import { NOTHING } from "./geometry.ts";

const OPERATORS: Record<number, string> = { 0: "h", 2: "l", 6: "c" };
const CURVE_SAMPLES = 16;

/** `from` is the current point. A move has none. */
type Visitor = (points: number[], from?: number[]) => void;

/** Visits a path as resvg writes it, with absolute M, L, Q, C and Z. Quadratic curves become cubic. */
function eachSegment(data: string, visit: Visitor): void {
  const words = data.split(" ");
  let current = [0, 0], start = current;
  for (let at = 0; at < words.length;) {
    const command = words[at++];
    let points: number[] = [];
    for (let count = "ZLQC".indexOf(command === "M" ? "L" : command) * 2; count > 0; count--) points.push(+words[at++]);
    if (command === "Q") {
      const [x, y, endX, endY] = points, third = (end: number, control: number): number => (end + 2 * control) / 3;
      points = [third(current[0], x), third(current[1], y), third(endX, x), third(endY, y), endX, endY];
    }
    visit(points, command === "M" ? undefined : current);
    current = command === "Z" ? start : points.slice(-2);
    if (command === "M") start = current;
  }
}

export function pathOperators(data: string, matrix?: Matrix): string {
  const lines: string[] = [];
  eachSegment(data, (points, from) => {
    const placed = matrix ? points.map((_, i) => apply(matrix, [points[i & ~1], points[i | 1]])[i & 1]) : points;
    lines.push(operands(placed) + (from ? OPERATORS[points.length] : "m"));
  });
  return lines.join(" ");
}

/** Of the outline itself, not of its control points. */
export function pathBounds(data: string): Bounds {
  const bounds = [...NOTHING] as [number, number, number, number];
  const include = (axis: number, value: number): void => {
    bounds[axis] = Math.min(bounds[axis], value);
    bounds[axis + 2] = Math.max(bounds[axis + 2], value);
  };
  eachSegment(data, (points, from) => {
    for (let axis = 0; axis < 2 && points.length > 0; axis++) {
      include(axis, points[points.length - 2 + axis]);
      for (let step = 1; step < CURVE_SAMPLES && points.length === 6; step++) {
        const t = step / CURVE_SAMPLES, u = 1 - t;
        const inner = 3 * u * t * (u * points[axis] + t * points[2 + axis]);
        include(axis, u * u * u * from![axis] + inner + t * t * t * points[4 + axis]);
      }
    }
  });
  return bounds;
}
