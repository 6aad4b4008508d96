// Lays out a run of blocks against the page's area, which is its initial containing block.
import type { Box } from "../../boxes/box.ts";
import type { Rect } from "../../model/frames.ts";
import { PX } from "../../style/length.ts";
import { type Margins, marginsAbove, marginsBelow, sumOf } from "../block/margins.ts";
import { layout } from "../box.ts";
import { type Child, Fragment, type OutOfFlow } from "../fragment.ts";
import { layoutAbsolute } from "../positioned.ts";
import { EPSILON } from "../space.ts";
import { shiftSticky } from "../sticky.ts";
import type { Placed } from "./paginator.ts";

/** How much wider than its page a browser lays out content that does not fit, to print it smaller. */
const MOST_SHRINKING = 1.5;

export interface Root {
  /** With the boxes that are positioned against the page. */
  fragment: Fragment;
  /** Without them. */
  flow: Fragment;
  /** The boxes that stand on every page. */
  fixed: readonly OutOfFlow[];
  /** From its own lengths to the page's. */
  scale: number;
  above: Margins;
  below: Margins;
}

/** `area` is from the corner of the root's own place. */
export function layoutRoot(box: Box, area: Rect, mayShrink: boolean): Root {
  if (box.extras?.enlargement) return atScale(box, area, 1 / box.extras.enlargement);
  const root = atScale(box, area, 1), excess = root.fragment.right / area.width;
  if (!mayShrink || root.fragment.right <= area.width + PX / 2) return root;
  return atScale(box, area, 1 / Math.min(excess, MOST_SHRINKING));
}

/** Smaller, in the same width. `pictures` is the share of the area's height that one may take, before it shrinks too. */
export function shrunkRoot(box: Box, area: Rect, scale: number, pictures: number): Root {
  return atScale(box, { ...area, height: area.height * pictures * scale }, scale);
}

/** Chromium rounds a page's area up, which decides where lines and pages end. */
export function inWholePixels(area: Rect): Rect {
  const [width, height] = [area.width, area.height].map((length) => Math.ceil(length / PX - EPSILON) * PX);
  return { ...area, width, height };
}

function atScale(box: Box, area: Rect, scale: number): Root {
  const width = area.width / scale, height = area.height / scale, { browser } = box.style;
  const flow = layout(box, { width, height: browser ? height : undefined, pageHeight: height });
  const above = marginsAbove(box, width);
  if (browser) shiftSticky(flow, sumOf(above), height);
  const fixed: OutOfFlow[] = [], positioned: Child[] = [], block = { x: 0, y: area.y / scale, width, height };
  for (const item of flow.outOfFlow ?? []) {
    if (item.box.style.position === "fixed") fixed.push(item);
    else positioned.push(layoutAbsolute(item, block, isRightToLeft(box), height));
  }
  const fragment = positioned.length === 0
    ? flow
    : new Fragment("group", box, width, flow.height).adopt([{ fragment: flow, x: 0, y: 0 }]);
  if (positioned.length > 0) {
    fragment.outOfFlow = undefined;
    fixed.push(...fragment.append(positioned).outOfFlow as OutOfFlow[] | undefined ?? []);
  }
  return { fragment, flow, fixed, scale, above, below: marginsBelow(flow, width) };
}

/** From the corner of what its step has on the page. */
export function layoutFixed(
  { area, y, scale, fixed }: Pick<Placed, "area" | "y" | "scale" | "fixed">,
  root: Box,
): Child[] {
  const block: Rect = { x: 0, y: (area.y - y) / scale, width: area.width / scale, height: area.height / scale };
  const children: Child[] = [], pending = [...fixed];
  for (const item of pending) {
    // One that stands where the flow left it, past the first page, would never be seen.
    const child = layoutAbsolute({ ...item, y: item.y % block.height }, block, isRightToLeft(root), block.height);
    children.push(child);
    pending.push(...child.fragment.outOfFlow ?? []);
  }
  return children;
}

function isRightToLeft(root: Box): boolean {
  return root.children[0]?.style.direction === "rtl";
}
