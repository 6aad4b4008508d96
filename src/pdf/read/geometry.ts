export type Point = [x: number, y: number];
export type Matrix = readonly [number, number, number, number, number, number];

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

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** What an image fills, before it is transformed. */
export const UNIT_SQUARE: Rect = { left: 0, bottom: 0, right: 1, top: 1 };

export function apply(m: Matrix, [x, y]: Point): Point {
  return [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];
}

/** `first`, then `second`. */
export function multiply(first: Matrix, second: Matrix): Matrix {
  const [a, b, c, d] = second;
  const [x, y] = apply(second, [first[4], first[5]]);
  return [
    first[0] * a + first[1] * c,
    first[0] * b + first[1] * d,
    first[2] * a + first[3] * c,
    first[2] * b + first[3] * d,
    x,
    y,
  ];
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix | undefined {
  const det = a * d - b * c;
  return det ? [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det] : undefined;
}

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
