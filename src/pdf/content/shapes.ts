import { encloses } from "../../model/bounds.ts";
import type { Rect } from "../../model/frames.ts";
import { grown, intersectionOf } from "../core/geometry.ts";
import { isExact } from "./colors.ts";
import type { GraphicsState } from "./graphics-state.ts";
import {
  type ContentMark,
  type Fill,
  MAX_RULE_THICKNESS,
  type PaintedDrawing,
  type PaintedRule,
} from "./page-content.ts";
import { CLOSE, CURVE_POINT, LINE, MOVE, type Path } from "./path.ts";
import type { Coat } from "./visibility.ts";

/** In points. Page layout programs shade a row, and charts draw a bar, with one stroke. */
const MIN_BAND_THICKNESS = 7;
const MAX_BORDER_POINTS = 8;
const HAIRLINE = 0.25;
/** How far a line may stray from the horizontal or the vertical, in points. */
const SLANT = 0.5;
/** Finding the holes among rectangles takes each with each. */
const MAX_NESTING_CHECKED = 64;

/** Sorts painted paths into rules, filled rectangles and other drawings. */
export class Shapes {
  readonly rules: PaintedRule[] = [];
  readonly fills: Fill[] = [];
  readonly drawings: PaintedDrawing[] = [];
  readonly coats: Coat[] = [];
  /** Of what is painted next. */
  order = 0;
  mark: ContentMark | undefined = undefined;

  fill(path: Path, state: GraphicsState): void {
    if (state.fill.space === "pattern") return this.area("pattern", path.bounds(), state);
    const rectangles: Rect[] = [];
    for (let start = 0, end; start < path.length; start = end) {
      end = path.endOfSubpath(start);
      if (path.isRectangle(start, end)) rectangles.push(path.bounds(start, end));
      else if (end - start > 1) return this.#fillOutline(path, state);
    }
    const nested = rectangles.length > 1 && (rectangles.length > MAX_NESTING_CHECKED ||
      rectangles.some((outer) => rectangles.some((inner) => inner !== outer && encloses(outer, inner))));
    if (nested && rectangles.length === 2 && this.#frame(rectangles[0], rectangles[1], state)) return;
    for (const rectangle of rectangles) this.#fillRectangle(rectangle, state, state.fillsOpaquely && !nested);
  }

  stroke(path: Path, state: GraphicsState): void {
    const [a, b, c, d] = state.ctm, { verbs, xs, ys } = path;
    const thickness = Math.max(state.lineWidth * Math.sqrt(Math.abs(a * d - b * c)), HAIRLINE);
    let others = path.curves;
    for (let at = 1; at < path.length; at++) {
      if (verbs[at] !== LINE && verbs[at] !== CLOSE) continue;
      const flat = Math.abs(ys[at] - ys[at - 1]) <= SLANT, upright = Math.abs(xs[at] - xs[at - 1]) <= SLANT;
      if (!flat && !upright) others++;
      if (flat === upright) continue;
      const across = flat ? 0 : thickness, down = flat ? thickness : 0;
      const x = Math.min(xs[at], xs[at - 1]) - across / 2, y = Math.min(ys[at], ys[at - 1]) - down / 2;
      const width = Math.abs(xs[at] - xs[at - 1]) + across, height = Math.abs(ys[at] - ys[at - 1]) + down;
      this.#list(
        thickness < MIN_BAND_THICKNESS ? this.rules : this.fills,
        { x, y, width, height },
        state,
        state.stroke.color,
      );
    }
    if (others === 0 && thickness <= MAX_RULE_THICKNESS) return;
    const bounds = clipped(grown(path.bounds(), thickness / 2), state);
    if (bounds && others > 0) this.#draw("path", bounds, false, path);
    if (bounds && thickness > MAX_RULE_THICKNESS) this.coat(bounds, false);
  }

  /** A gradient or a pattern. */
  area(kind: PaintedDrawing["kind"], area: Rect, state: GraphicsState): void {
    const bounds = clipped(area, state);
    if (!bounds) return;
    this.#draw(kind, bounds, true);
    this.coat(bounds, false);
  }

  coat({ x, y, width, height }: Rect, opaque: boolean, color?: number, depicts?: Coat["depicts"]): void {
    this.coats.push({ x, y, width, height, order: this.order, opaque, color, depicts });
  }

  #fillOutline(path: Path, state: GraphicsState): void {
    const whole = path.bounds(), bounds = clipped(whole, state);
    if (!bounds) return;
    // Browsers draw each border as a trapezium, and office programs with both ends pointed.
    const [thickness, length] = [Math.min(whole.width, whole.height), Math.max(whole.width, whole.height)];
    const isBorder = path.curves === 0 && path.length <= MAX_BORDER_POINTS && thickness <= MAX_RULE_THICKNESS &&
      length > 4 * thickness;
    if (isBorder) return this.#list(this.rules, bounds, state, state.fill.color);
    this.#draw("path", bounds, true, path);
    this.coat(bounds, false, undefined, "outline");
  }

  #fillRectangle(rectangle: Rect, state: GraphicsState, opaque: boolean): void {
    const isRule = Math.min(rectangle.width, rectangle.height) <= MAX_RULE_THICKNESS;
    // Viewers draw a rectangle with no thickness as a hairline.
    const inked = grown(rectangle, rectangle.width ? 0 : HAIRLINE / 2, rectangle.height ? 0 : HAIRLINE / 2);
    this.#list(isRule ? this.rules : this.fills, inked, state, state.fill.color);
    const bounds = clipped(rectangle, state);
    if (!bounds || Math.min(bounds.width, bounds.height) < 1) return;
    this.coat(bounds, opaque && !isRule, opaque && !isRule && isExact(state.fill) ? state.fill.color : undefined);
  }

  /** A rectangle with a slightly smaller hole is four rules. */
  #frame(one: Rect, other: Rect, state: GraphicsState): boolean {
    const [outer, inner] = encloses(one, other) ? [one, other] : [other, one];
    if (!encloses(grown(inner, MAX_RULE_THICKNESS), outer)) return false;
    const right = inner.x + inner.width, bottom = inner.y + inner.height;
    const sides = [
      { ...outer, height: inner.y - outer.y },
      { ...outer, y: bottom, height: outer.y + outer.height - bottom },
      { ...outer, width: inner.x - outer.x },
      { ...outer, x: right, width: outer.x + outer.width - right },
    ];
    for (const side of sides) this.#list(this.rules, side, state, state.fill.color);
    return true;
  }

  #list(list: (PaintedRule | Fill)[], rect: Rect, state: GraphicsState, color: number): void {
    const bounds = clipped(rect, state);
    if (!bounds) return;
    const { x, y, width, height } = bounds;
    list.push({ x, y, width, height, order: this.order, mark: this.mark, color });
  }

  #draw(kind: PaintedDrawing["kind"], { x, y, width, height }: Rect, filled: boolean, path?: Path): void {
    let segments = 0;
    for (let at = 0; path && at < path.length; at++) {
      if (path.verbs[at] !== MOVE && path.verbs[at] !== CURVE_POINT) segments++;
    }
    const { order, mark } = this;
    this.drawings.push({ x, y, width, height, order, mark, kind, filled, segments, curves: path?.curves ?? 0 });
  }
}

export function clipped(rect: Rect, { clip }: GraphicsState): Rect | undefined {
  return clip && intersectionOf(rect, clip);
}
