import type { Rect } from "../../model/frames.ts";
import type { Matrix } from "../../model/matrix.ts";

/** A curve is followed by its two other points. */
export const [MOVE, LINE, CURVE, CURVE_POINT, CLOSE] = [0, 1, 2, 3, 4];

/** In points: an edge that strays no further is upright. */
const STRAIGHT = 0.05;

/** The path being built, on the page. One is reused for all, so its arrays hold more than `length`. */
export class Path {
  readonly verbs: number[] = [];
  readonly xs: number[] = [];
  readonly ys: number[] = [];
  length = 0;
  curves = 0;
  #subpathStart = 0;

  clear(): void {
    this.length = this.curves = this.#subpathStart = 0;
  }

  add(verb: number, x: number, y: number, m: Matrix): void {
    this.#push(verb, m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]);
  }

  /** Adds the current point again, as the short forms of a curve do. */
  repeat(verb: number): void {
    if (this.length > 0) this.#push(verb, this.xs[this.length - 1], this.ys[this.length - 1]);
  }

  close(): void {
    if (this.length > 0) this.#push(CLOSE, this.xs[this.#subpathStart], this.ys[this.#subpathStart]);
  }

  #push(verb: number, x: number, y: number): void {
    if (verb === MOVE) this.#subpathStart = this.length;
    if (verb === CURVE) this.curves++;
    this.verbs[this.length] = verb;
    this.xs[this.length] = x;
    this.ys[this.length++] = y;
  }

  /** Where the subpath that starts here ends. */
  endOfSubpath(start: number): number {
    let end = start + 1;
    while (end < this.length && this.verbs[end] !== MOVE) end++;
    return end;
  }

  bounds(start = 0, end = this.length): Rect {
    const { xs, ys } = this;
    let left = xs[start], right = left, top = ys[start], bottom = top;
    for (let at = start + 1; at < end; at++) {
      left = Math.min(left, xs[at]);
      right = Math.max(right, xs[at]);
      top = Math.min(top, ys[at]);
      bottom = Math.max(bottom, ys[at]);
    }
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** Whether these points go round the corners of one upright rectangle. */
  isRectangle(start = 0, end = this.length): boolean {
    const { verbs, xs, ys } = this;
    if (end - start < 4 || end - start > 6) return false;
    for (let at = start + 1; at < end; at++) if (verbs[at] !== LINE && verbs[at] !== CLOSE) return false;
    const same = (values: number[], a: number, b: number): boolean =>
      Math.abs(values[start + a] - values[start + b]) < STRAIGHT;
    for (let at = 4; at < end - start; at++) if (!same(xs, 0, at) || !same(ys, 0, at)) return false;
    return (same(ys, 0, 1) && same(xs, 1, 2) && same(ys, 2, 3) && same(xs, 3, 0)) ||
      (same(xs, 0, 1) && same(ys, 1, 2) && same(xs, 2, 3) && same(ys, 3, 0));
  }
}
