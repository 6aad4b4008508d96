// The edges of a box, with their corners.
import type { Fragment } from "../layout/fragment.ts";
import type { Rect } from "../model/frames.ts";
import type { RoundedRect } from "../model/path.ts";
import { evenSides, type Sides } from "../model/style.ts";
import { fittedRadii, radiiIn } from "../style/basic-shapes.ts";
import { PX } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import type { BoxEdge } from "../style/values.ts";

/** Keeps a sum that should be half a pixel from rounding down. */
const NUDGE = 1e-3;
/** Stands for no limit, in a direction in which a box does not clip. */
export const FAR = 14_400;

/** A fragment at its place on the page. */
export interface BoxShape {
  style: Style;
  /** Its border box. Corners at which it is cut are square. */
  outer: RoundedRect;
  /** The border box of all its fragments together. */
  whole: RoundedRect;
  border: Sides;
  padding: Sides;
  /** What a fixed background is placed in. */
  viewport?: Rect;
}

/** The part of the page that is being painted. Pixels are counted from its `x` and `y`. */
export interface PaintArea {
  x: number;
  y: number;
  viewport: Rect;
}

/** Chromium paints edges on whole pixels, counted from the area's corner. */
export function snapped(rect: Rect, pageArea: PaintArea): Rect {
  const x = snap(rect.x, pageArea.x), y = snap(rect.y, pageArea.y);
  const side = (length: number, exact: number): number => length < PX / 2 && exact > PX / 16 ? PX : length;
  const width = side(snap(rect.x + rect.width, pageArea.x) - x, rect.width);
  return { x, y, width, height: side(snap(rect.y + rect.height, pageArea.y) - y, rect.height) };
}

export function snap(value: number, origin: number): number {
  return origin + Math.round((value - origin) / PX + NUDGE) * PX;
}

export function shapeOf(fragment: Fragment, x: number, y: number, pageArea: PaintArea): BoxShape {
  const { box: { style }, width, height, border, padding, whole: all } = fragment;
  const placed = (rect: Rect): Rect => style.browser ? snapped(rect, pageArea) : rect;
  const own = placed({ x, y, width, height }), { viewport } = pageArea;
  const whole: RoundedRect = all ? placed({ ...all, x: x + all.x, y: y + all.y }) : own;
  whole.radii = radiiIn(style.borderRadius, whole);
  if (!all || !whole.radii) return { style, outer: own, whole, border, padding, viewport };
  const left = all.x > -NUDGE, right = all.x + all.width < width + NUDGE;
  const top = all.y > -NUDGE, bottom = all.y + all.height < height + NUDGE;
  const kept = [left && top, right && top, right && bottom, left && bottom];
  const radii = fittedRadii(whole.radii.map((radius, i) => kept[i >> 1] ? radius : 0), own);
  return { style, outer: { ...own, radii }, whole, border, padding, viewport };
}

/** Moves each side inward by a share of `by`. */
export function inset(rect: RoundedRect, by: Sides, share = 1): RoundedRect {
  const top = by.top * share, right = by.right * share, bottom = by.bottom * share, left = by.left * share;
  if (!(top || right || bottom || left)) return rect;
  const width = Math.max(0, rect.width - left - right), height = Math.max(0, rect.height - top - bottom);
  const inner: RoundedRect = { x: rect.x + left, y: rect.y + top, width, height };
  const cuts = [left, top, right, top, right, bottom, left, bottom];
  inner.radii = rect.radii && fittedRadii(rect.radii.map((radius, i) => radius > 0 ? radius - cuts[i] : 0), inner);
  return inner;
}

export function outset(rect: RoundedRect, by: number): RoundedRect {
  return inset(rect, evenSides(-by));
}

export function edgeOf({ border, padding }: BoxShape, outer: RoundedRect, edge: BoxEdge | "text"): RoundedRect {
  if (edge === "border-box" || edge === "text") return outer;
  return edge === "padding-box" ? inset(outer, border) : inset(inset(outer, border), padding);
}

export function sticksOut(inner: Rect, outer: Rect): boolean {
  return inner.x < outer.x - NUDGE || inner.x + inner.width > outer.x + outer.width + NUDGE ||
    inner.y < outer.y - NUDGE || inner.y + inner.height > outer.y + outer.height + NUDGE;
}
