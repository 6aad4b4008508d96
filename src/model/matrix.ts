export type Point = [x: number, y: number];

/** An affine transform, as PDF and SVG both write it. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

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

/** The transform that applies each of these in turn. */
export function chain(...matrices: Matrix[]): Matrix {
  return matrices.reduce(multiply);
}

/** Undefined for a transform that flattens everything to a line. */
export function invert([a, b, c, d, e, f]: Matrix): Matrix | undefined {
  const det = a * d - b * c;
  return det ? [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det] : undefined;
}

export function translation(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

export function scaling(x: number, y: number): Matrix {
  return [x, 0, 0, y, 0, 0];
}

/** Anticlockwise, where y runs upward. */
export function rotation(degrees: number): Matrix {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => Number(of(degrees * Math.PI / 180).toFixed(9)));
  return [cos, sin, -sin, cos, 0, 0];
}
