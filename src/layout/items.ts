// What the items of flex and grid containers have in common.
import { type Box, isAbsolute } from "../boxes/box.ts";
import { definite, type Length } from "../style/length.ts";
import type { Fragment } from "./fragment.ts";
import { scrolls } from "./sizes.ts";

/** The children that are in flow, in order-modified document order. */
export function itemsOf({ children }: Box): Box[] {
  const items = children.filter((child) => !isAbsolute(child));
  return items.some(({ style }) => style.order !== 0) ? items.sort((a, b) => a.style.order - b.style.order) : items;
}

/** A percentage of a size that is not known counts as 0. */
export function gapOf(gap: Length | "normal", basis: number | undefined): number {
  return Math.max(0, definite(gap, basis ?? 0) ?? 0);
}

/** From the top of the border box. A box with no baseline stands on its bottom edge. */
export function baselineOf(fragment: Fragment, last: boolean): number {
  const { height } = fragment, baseline = (last ? fragment.lastBaseline : fragment.baseline) ?? height;
  return scrolls(fragment.box.style) ? Math.max(0, Math.min(height, baseline)) : baseline;
}
