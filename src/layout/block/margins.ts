// Collapsing margins: CSS 2, section 8.3.1. Those above a box are found before it is laid out, so that it knows where
// it stands among the floats.
import { type Box, isAbsolute, isFloat } from "../../boxes/box.ts";
import { definite, resolve } from "../../style/length.ts";
import type { Fragment } from "../fragment.ts";
import { hasLineBoxes } from "../inline/lines.ts";
import { memoOf } from "../memo.ts";
import { edgesOf, marginsOf, orZero } from "../sizes.ts";
import { hasFloats, isFormattingRoot } from "./formatting-root.ts";

/** Adjoining margins: the largest, and the most negative. */
export interface Margins {
  readonly positive: number;
  readonly negative: number;
}

export const NO_MARGINS: Margins = { positive: 0, negative: 0 };

export function sumOf({ positive, negative }: Margins): number {
  return positive + negative;
}

export function joined(a: Margins, b: Margins): Margins {
  if (b.positive <= a.positive && b.negative >= a.negative) return a;
  if (a.positive <= b.positive && a.negative >= b.negative) return b;
  return { positive: Math.max(a.positive, b.positive), negative: Math.min(a.negative, b.negative) };
}

function marginsFrom(margin: number): Margins {
  return margin === 0 ? NO_MARGINS : { positive: Math.max(0, margin), negative: Math.min(0, margin) };
}

/** Whether the box's top margin adjoins its first child's. */
export function isOpenAbove(box: Box): boolean {
  const { border, padding } = box.style;
  return border.top.width === 0 && resolve(padding.top, 1) === 0 && !isFormattingRoot(box);
}

export function isOpenBelow(box: Box): boolean {
  const { border, padding } = box.style;
  return border.bottom.width === 0 && resolve(padding.bottom, 1) === 0 && !isFormattingRoot(box);
}

/** The box's top margin with those of its descendants that adjoin it. */
export function marginsAbove(box: Box, containingWidth: number): Margins {
  let margins = marginsFrom(orZero(box.style.margin.top, containingWidth));
  if (box.kind !== "block" || !isOpenAbove(box)) return margins;
  const width = roughContentWidth(box, containingWidth);
  let afterFloat = false;
  for (const child of box.children) {
    if (isAbsolute(child)) continue;
    if (isFloat(child)) {
      afterFloat = true;
      continue;
    }
    if (afterFloat && child.style.clear !== "none") break;
    margins = joined(margins, marginsAbove(child, width));
    if (!isSelfCollapsing(child)) break;
    afterFloat ||= hasFloats(child);
    margins = joined(margins, marginsFrom(orZero(child.style.margin.bottom, width)));
  }
  return margins;
}

export function marginsBelow({ box, marginsBelow }: Fragment, containingWidth: number): Margins {
  const own = marginsFrom(orZero(box.style.margin.bottom, containingWidth));
  return marginsBelow ? joined(own, marginsBelow) : own;
}

/** For the percentages in a first child's margin, which are needed before its parent's width is settled. */
function roughContentWidth({ style }: Box, containingWidth: number): number {
  const margins = marginsOf(style, containingWidth), edges = edgesOf(style, containingWidth);
  const inner = style.boxSizing === "border-box" ? edges.left + edges.right : 0;
  const filled = containingWidth - margins.left - margins.right - edges.left - edges.right + inner;
  const width = definite(style.width, containingWidth) ?? filled;
  return Math.min(width, definite(style.maxWidth, containingWidth) ?? Infinity) - inner;
}

/** Whether the box is so empty that margins collapse through it. */
export function isSelfCollapsing(box: Box): boolean {
  if (box.kind !== "block" && box.kind !== "lines") return false;
  return memoOf(box).selfCollapsing ??= isEmpty(box);
}

function isEmpty(box: Box): boolean {
  const { style } = box;
  const basis = mayHavePercentHeight(box) ? 1 : undefined;
  if (definite(style.height, basis) || definite(style.minHeight, basis) || style.aspectRatio || box.extras?.marker) {
    return false;
  }
  if (!isOpenAbove(box) || !isOpenBelow(box)) return false;
  if (box.kind === "lines") return !hasLineBoxes(box);
  return box.children.every((child) =>
    isAbsolute(child) || isFloat(child) || (child.style.clear === "none" && isSelfCollapsing(child))
  );
}

/** False where its parent's height plainly depends on the content. */
function mayHavePercentHeight({ parent }: Box): boolean {
  if (!parent?.element) return true;
  const { height, aspectRatio, display } = parent.style;
  return height !== "auto" || aspectRatio !== undefined || isAbsolute(parent) || display === "table-cell" ||
    parent.parent?.kind === "flex" || parent.parent?.kind === "grid";
}
