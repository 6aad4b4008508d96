import { type Matrix, multiply, translation } from "../model/matrix.ts";
import { resolve } from "./length.ts";
import type { Style } from "./style.ts";
import type { Transform } from "./values.ts";

/** A box whose far edge is this much smaller than its near one, for each point of its size, has a slant that shows. */
const VISIBLE_FORESHORTENING = 1e-4;
/** A box that keeps less than this share of its area is seen from its edge. */
const EDGE_ON = 1e-6;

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

/**
 * For a child of a box with `transform-style: preserve-3d`. It is painted in its parent's plane, so this step first puts
 * each of its points where the line of sight through it meets that plane.
 */
export function ontoPlaneOf({ transform = [] }: Style): Transform | undefined {
  if (!transform.some(isSpatial)) return undefined;
  const m = inSpace(transform, 0, 0), area = m[0] * m[5] - m[1] * m[4];
  if (Math.abs(area) < EDGE_ON || m[15] <= 0) return undefined;
  const across = (m[5] * m[8] - m[4] * m[9]) / area, down = (m[0] * m[9] - m[1] * m[8]) / area;
  const nearer = (m[11] - across * m[3] - down * m[7]) / m[15];
  return spatial([1, 0, 0, 0], [0, 1, 0, 0], [across, down, 1, nearer], [0, 0, 0, 1]);
}

/** Whether its own transform shows its back. A mirror image in the plane does not. */
export function isTurnedOver({ transform = [] }: Style): boolean {
  if (!transform.some(isSpatial)) return false;
  const [a, b, c, , d, e, f, , g, h, i] = inSpace(transform, 0, 0), area = a * e - b * d;
  return area * (g * (b * f - c * e) - h * (a * f - c * d) + i * area) < 0;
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
