import { type Matrix, multiply, translation } from "../model/matrix.ts";
import { resolve } from "./length.ts";
import type { Style } from "./style.ts";

/** A box's `transform` about its origin, from the top left corner of a border box of this size. */
export function transformOf({ transform = [], transformOrigin }: Style, width: number, height: number): Matrix {
  const x = resolve(transformOrigin[0], width), y = resolve(transformOrigin[1], height);
  const about = transform.reduceRight((inner: Matrix, step) => {
    const own = step.kind === "matrix"
      ? step.matrix
      : translation(resolve(step.by[0], width), resolve(step.by[1], height));
    return multiply(inner, own);
  }, translation(-x, -y));
  return multiply(about, translation(x, y));
}
