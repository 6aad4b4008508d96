import type { Rect } from "../../model/frames.ts";
import type { Matrix } from "../../model/matrix.ts";

/** A rectangle by its edges, since layout analysis compares little else. y runs downward. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (bounds: Bounds): number => bounds.right - bounds.left;
export const heightOf = (bounds: Bounds): number => bounds.bottom - bounds.top;
export const areaOf = (bounds: Bounds): number => widthOf(bounds) * heightOf(bounds);
export const centreX = (bounds: Bounds): number => (bounds.left + bounds.right) / 2;
export const centreY = (bounds: Bounds): number => (bounds.top + bounds.bottom) / 2;

/** The length that two share along an axis; if negative, the gap between them. */
export const overlapX = (a: Bounds, b: Bounds): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapY = (a: Bounds, b: Bounds): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export function holdsCentre(outer: Bounds, inner: Bounds): boolean {
  const x = centreX(inner), y = centreY(inner);
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export function encloses(outer: Bounds, inner: Bounds, slack = 0): boolean {
  return inner.left >= outer.left - slack && inner.right <= outer.right + slack &&
    inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
}

export function unionOf(items: readonly Bounds[]): Bounds {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const item of items) {
    if (item.left < left) left = item.left;
    if (item.top < top) top = item.top;
    if (item.right > right) right = item.right;
    if (item.bottom > bottom) bottom = item.bottom;
  }
  return { left, top, right, bottom };
}

export function grown({ left, top, right, bottom }: Bounds, x: number, y = x): Bounds {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

/** The upright bounds around transformed ones. */
export function transformed({ left, top, right, bottom }: Bounds, [a, b, c, d, e, f]: Matrix): Bounds {
  return {
    left: Math.min(a * left, a * right) + Math.min(c * top, c * bottom) + e,
    top: Math.min(b * left, b * right) + Math.min(d * top, d * bottom) + f,
    right: Math.max(a * left, a * right) + Math.max(c * top, c * bottom) + e,
    bottom: Math.max(b * left, b * right) + Math.max(d * top, d * bottom) + f,
  };
}

export function edgesOf({ x, y, width, height }: Rect): Bounds {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

/** As replies give it: rounded outward to a tenth of a point, so that it still covers what it bounds. */
export function boxOf({ left, top, right, bottom }: Bounds): Rect {
  const x = Math.floor(left * 10 + 1e-6), y = Math.floor(top * 10 + 1e-6);
  const width = Math.ceil(right * 10 - x - 1e-6), height = Math.ceil(bottom * 10 - y - 1e-6);
  return { x: x / 10, y: y / 10, width: width / 10, height: height / 10 };
}

/** The groups that lie more than `gap` apart along an axis, in order. */
export function splitAtGaps<T extends Bounds>(items: readonly T[], axis: "x" | "y", gap = 0): T[][] {
  const across = axis === "x", groups: T[][] = [];
  let reach = -Infinity;
  for (const item of items.toSorted(across ? byLeft : byTop)) {
    if ((across ? item.left : item.top) - reach > gap || groups.length === 0) groups.push([item]);
    else groups[groups.length - 1].push(item);
    reach = Math.max(reach, across ? item.right : item.bottom);
  }
  return groups;
}

export const byLeft = (a: Bounds, b: Bounds): number => a.left - b.left;
export const byTop = (a: Bounds, b: Bounds): number => a.top - b.top;
