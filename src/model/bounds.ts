import type { Rect } from "./frames.ts";
import { IDENTITY, type Matrix } from "./matrix.ts";

export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

export const NOTHING: Bounds = [Infinity, Infinity, -Infinity, -Infinity];

export function boundsFrom(x: number, y: number, width: number, height: number): Bounds {
  return [x, y, x + width, y + height];
}

export function rectOf([left, top, right, bottom]: Bounds): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function encloses(outer: Rect, { x, y, width, height }: Rect): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

export function hasArea([left, top, right, bottom]: Bounds): boolean {
  return right > left && bottom > top;
}

export function union(a: Bounds, b: Bounds): Bounds {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function intersection(a: Bounds, b: Bounds): Bounds {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function grown([left, top, right, bottom]: Bounds, by: number): Bounds {
  return [left - by, top - by, right + by, bottom + by];
}

export function transformed(bounds: Bounds, matrix: Matrix): Bounds {
  const [left, top, right, bottom] = bounds;
  if (matrix === IDENTITY || left > right || top > bottom) return bounds;
  const [a, b, c, d, e, f] = matrix, x = (left + right) / 2, y = (top + bottom) / 2;
  const middleX = a * x + c * y + e, across = Math.abs(a) * (right - x) + Math.abs(c) * (bottom - y);
  const middleY = b * x + d * y + f, down = Math.abs(b) * (right - x) + Math.abs(d) * (bottom - y);
  return [middleX - across, middleY - down, middleX + across, middleY + down];
}

/** Maps the unit square to `bounds`. */
export function filling([left, top, right, bottom]: Bounds): Matrix {
  return [right - left, 0, 0, bottom - top, left, top];
}

/** The same for a unit square whose y points up, as an XObject's does. */
export function standingIn([left, top, right, bottom]: Bounds): Matrix {
  return [right - left, 0, 0, top - bottom, left, bottom];
}

/** Where content of a given shape goes in a viewport, by SVG's `preserveAspectRatio`. */
export function fitted(width: number, height: number, viewport: Bounds, rule = "xMidYMid"): Bounds {
  if (rule.includes("none")) return viewport;
  const [across, , , down, left, top] = filling(viewport);
  const scale = (rule.includes("slice") ? Math.max : Math.min)(across / width, down / height);
  const share = (axis: string): number => rule.includes(`${axis}Min`) ? 0 : rule.includes(`${axis}Max`) ? 1 : 0.5;
  const x = left + (across - width * scale) * share("x"), y = top + (down - height * scale) * share("Y");
  return boundsFrom(x, y, width * scale, height * scale);
}
