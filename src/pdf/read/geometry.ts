import { apply, type Matrix, type Point } from "../../model/matrix.ts";

/** In PDF's own space, where y runs upward. */
export interface Rect {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** On the page as it is shown, from its top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What an image fills, before it is transformed. */
export const UNIT_SQUARE: Rect = { left: 0, bottom: 0, right: 1, top: 1 };

export function boundsOf(points: readonly Point[]): Rect {
  const bounds = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const [x, y] of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  }
  return bounds;
}

export function cornersOf({ left, bottom, right, top }: Rect): Point[] {
  return [[left, bottom], [right, bottom], [right, top], [left, top]];
}

export function transformed(rect: Rect, matrix: Matrix): Rect {
  return boundsOf(cornersOf(rect).map((corner) => apply(matrix, corner)));
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

export function contains(rect: Rect, [x, y]: Point): boolean {
  return x >= rect.left && x <= rect.right && y >= rect.bottom && y <= rect.top;
}

export function centreOf(rect: Rect): Point {
  return [(rect.left + rect.right) / 2, (rect.bottom + rect.top) / 2];
}

export function areaOf(rect: Rect): number {
  return (rect.right - rect.left) * (rect.top - rect.bottom);
}

export function grown({ left, bottom, right, top }: Rect, by: number): Rect {
  return { left: left - by, bottom: bottom - by, right: right + by, top: top + by };
}
