import { type Matrix, multiply, translation } from "../model/matrix.ts";
import { resolve } from "./length.ts";
import type { Style } from "./style.ts";
import type { Transform } from "./values.ts";

/** A box whose far edge is this much smaller than its near one, for each point of its size, has a slant that shows. */
const VISIBLE_FORESHORTENING = 1e-4;

/** A box's `transform` about its origin, from the top left corner of a border box of this size. */
export function transformOf({ transform = [], transformOrigin }: Style, width: number, height: number): Matrix {
  const x = resolve(transformOrigin[0], width), y = resolve(transformOrigin[1], height);
  const own = transform.some(isSpatial)
    ? flattened(inSpace(transform, width, height), width / 2 - x, height / 2 - y)
    : transform.map((step) => flat(step, width, height)).reduceRight(multiply, translation(0, 0));
  return multiply(multiply(translation(-x, -y), own), translation(x, y));
}

/** Each column is where one axis goes, and the last where the origin does. */
export function spatial(...columns: number[][]): Transform {
  return { kind: "spatial", matrix: columns.flat() };
}

export function perspective(distance: number): Transform {
  return spatial([1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, -1 / Math.max(1, distance)], [0, 0, 0, 1]);
}

/** PDF keeps parallel lines parallel, so such a box is drawn as its middle appears. */
export function isForeshortened({ transform = [] }: Style): boolean {
  if (!transform.some(isSpatial)) return false;
  const matrix = inSpace(transform, 0, 0);
  return Math.hypot(matrix[3], matrix[7]) > VISIBLE_FORESHORTENING;
}

function isSpatial({ kind }: Transform): boolean {
  return kind === "spatial";
}

function flat(step: Transform, width: number, height: number): Matrix {
  if (step.kind !== "translate") return step.matrix as Matrix;
  return translation(resolve(step.by[0], width), resolve(step.by[1], height));
}

function inSpace(steps: Transform[], width: number, height: number): readonly number[] {
  return steps.map((step) => {
    if (step.kind === "spatial") return step.matrix;
    const [a, b, c, d, e, f] = flat(step, width, height);
    return [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1];
  }).reduce((outer, inner) =>
    inner.map((_, at) => [0, 1, 2, 3].reduce((sum, k) => sum + outer[k * 4 + at % 4] * inner[at - at % 4 + k], 0))
  );
}

/** The flat transform that agrees with a spatial one around a point. What lies behind the viewer vanishes. */
function flattened(m: readonly number[], x: number, y: number): Matrix {
  const [across, down, w] = [0, 1, 3].map((row) => m[row] * x + m[4 + row] * y + m[12 + row]);
  if (!(w > 0)) return [0, 0, 0, 0, 0, 0];
  const toX = across / w, toY = down / w;
  const [a, b, c, d] = [m[0] - toX * m[3], m[1] - toY * m[3], m[4] - toX * m[7], m[5] - toY * m[7]].map((n) => n / w);
  return [a, b, c, d, toX - a * x - c * y, toY - b * x - d * y];
}
