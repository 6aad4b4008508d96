// The block formatting context: block-level boxes, one below the other.
import { type Box, isAbsolute, isFloat } from "../../boxes/box.ts";
import { contribution, layout } from "../box.ts";
import type { Floats } from "../floats.ts";
import { type Child, Fragment, NO_SIDES, type OutOfFlow } from "../fragment.ts";
import { baselineOf } from "../items.ts";
import { definiteContentHeight, marginsOf, scrolls, usedWidth } from "../sizes.ts";
import { EPSILON, type FormattedContent, type Inside, type Space, type Widths } from "../space.ts";
import { hasFloats, isFormattingRoot } from "./formatting-root.ts";
import {
  isOpenAbove,
  isOpenBelow,
  isSelfCollapsing,
  joined,
  marginsAbove,
  marginsBelow,
  NO_MARGINS,
  sumOf,
} from "./margins.ts";

export function layoutBlocks(box: Box, inside: Inside): FormattedContent {
  const { width, floats } = inside, children: Child[] = [];
  let space: Space = { width, height: inside.percentHeight, pageHeight: inside.pageHeight };
  let linesLeft = inside.lineClamp;
  let outOfFlow: OutOfFlow[] | undefined, baseline: number | undefined, lastBaseline: number | undefined;
  let y = inside.top, pending = NO_MARGINS;
  /** While this holds, the margins that are met lie above the box itself, and its parent has applied them. */
  let atTop = isOpenAbove(box), afterFloat = false;
  /** The pending margins are those of an empty box with clearance, which do not collapse through the bottom. */
  let cleared = false;

  for (const child of box.children) {
    if (linesLeft === 0) break;
    if (linesLeft) space = { ...space, lineClamp: isFormattingRoot(child) ? undefined : linesLeft };
    if (isAbsolute(child)) {
      (outOfFlow ??= []).push(staticPosition(child, atTop ? y : y + sumOf(pending), inside));
      continue;
    }
    if (isFloat(child)) {
      children.push(floats!.place(floats!.measure(child, inside), atTop ? y : y + sumOf(pending), inside));
      afterFloat = true;
      continue;
    }
    // Its margin would take down the floats that adjoin it, so it clears them however large that is.
    const adjoins = atTop && afterFloat && child.style.clear !== "none";
    if (adjoins) atTop = false;
    const above = marginsAbove(child, width), clearance = floats?.clearance(child.style.clear) ?? -Infinity;
    pending = joined(pending, above);
    const natural = atTop ? y : y + sumOf(pending);
    const top = adjoins && clearance >= y ? clearance : Math.max(natural, clearance);
    const placed = floats ? placeAmongFloats(child, top, space, inside, floats) : place(child, top, space, inside);
    const { fragment } = placed;
    children.push(placed);
    if (linesLeft) linesLeft = Math.max(0, linesLeft - lineCount(fragment));
    if (isSelfCollapsing(child)) {
      if (top !== natural) [y, pending, atTop, cleared] = [top - sumOf(above), above, false, true];
      pending = joined(pending, marginsBelow(fragment, width));
      afterFloat ||= hasFloats(child);
      continue;
    }
    atTop = cleared = false;
    y = placed.y + fragment.height;
    pending = marginsBelow(fragment, width);
    if (fragment.baseline !== undefined) baseline ??= placed.y + baselineOf(fragment, false);
    // For an inline block's baseline, a table has none, a flex or grid container offers its first, and a box that
    // scrolls its bottom margin.
    const { kind } = fragment.box;
    const last = kind === "table"
      ? undefined
      : kind === "flex" || kind === "grid"
      ? fragment.baseline
      : scrolls(child.style)
      ? fragment.height + marginsOf(child.style, width).bottom
      : fragment.lastBaseline;
    if (last !== undefined) lastBaseline = placed.y + last;
  }
  const open = isOpenBelow(box) && !cleared, height = y - inside.top + (open || atTop ? 0 : sumOf(pending));
  return { children, height, baseline, lastBaseline, outOfFlow, marginsBelow: open ? pending : undefined };
}

/** Of the lines that `line-clamp` counts. */
function lineCount({ kind, box, baseline, children }: Fragment): number {
  if (kind === "line") return Number(baseline !== undefined);
  return isFormattingRoot(box) ? 0 : children.reduce((sum, { fragment }) => sum + lineCount(fragment), 0);
}

function staticPosition(box: Box, y: number, inside: Inside): OutOfFlow {
  const { direction, textAlign } = box.parent!.style, start = direction === "rtl" ? 1 : 0;
  // What would have been inline stands in a line of its own.
  const inLine = textAlign === "center" ? 0.5 : textAlign === "right" ? 1 : textAlign === "left" ? 0 : start;
  const x = inside.left + inside.width * (box.style.wasInline ? inLine : start);
  return { box, x, y, width: 0, height: 0, alignX: start, alignY: 0 };
}

function place(box: Box, y: number, space: Space, inside: Inside): Child {
  const fragment = layout(box, shrinks(box) ? { ...space, shrink: true } : space);
  return { fragment, x: inside.left + offsetIn(box, inside.width - fragment.width, inside.width), y };
}

function placeAmongFloats(box: Box, top: number, space: Space, inside: Inside, floats: Floats): Child {
  if (!isFormattingRoot(box)) {
    const x = inside.left + offsetIn(box, inside.width - usedWidthIn(box, space), inside.width);
    return { fragment: layout(box, { ...space, shrink: shrinks(box), floats: floats.from(x, top) }), x, y: top };
  }
  // A formatting root goes beside the floats where it fits, and else below them. Its margins may lie under them.
  const margins = marginsOf(box.style, inside.width), start = inside.left, end = start + inside.width;
  for (let y: number | undefined = top, height = 0, last = top;;) {
    if (y === undefined) return place(box, last, space, inside);
    const band = floats.band(y, height, start, end);
    const left = band.left > start ? Math.max(start, band.left - margins.left) : start;
    const available = (band.right < end ? Math.min(end, band.right + margins.right) : end) - left;
    const fragment = layout(box, { ...space, available, shrink: shrinks(box) });
    const beside = floats.band(y, fragment.height, start, end);
    if (beside.left > band.left || beside.right < band.right) height = fragment.height;
    else if (Math.max(0, band.right - band.left) >= Math.min(inside.width, fragment.width) - EPSILON) {
      return { fragment, x: left + offsetIn(box, available - fragment.width, inside.width), y };
    } else {
      last = y;
      y = floats.nextEdge(y);
      height = 0;
    }
  }
}

/** A block must know where it stands before it can know which floats it meets. */
function usedWidthIn(box: Box, space: Space): number {
  return usedWidth(box, shrinks(box) ? { ...space, shrink: true } : space);
}

function selfAlignment({ style, parent, element }: Box): string {
  const { value } = style.justifySelf;
  return value === "auto" && element ? parent!.style.justifyItems.value : value;
}

function shrinks(box: Box): boolean {
  const alignment = selfAlignment(box);
  return box.extras?.fitsContent === true ||
    (alignment !== "auto" && alignment !== "normal" && alignment !== "stretch");
}

/** From the containing block's left edge, for a border box that leaves `spare` of its room. */
function offsetIn(box: Box, spare: number, containingWidth: number): number {
  const { margin } = box.style, { left, right } = marginsOf(box.style, containingWidth), free = spare - left - right;
  const { direction, alignBlocks, textAlign } = box.parent?.style ?? box.style, rtl = direction === "rtl";
  if (free > 0) {
    if (margin.left === "auto") return margin.right === "auto" ? free / 2 : free;
    if (margin.right === "auto") return left;
    const alignment = alignBlocks ? textAlign : selfAlignment(box);
    if (alignment === "center") return left + free / 2;
    if (alignment === "left" || alignment === "right") return alignment === "left" ? left : left + free;
    if (alignment.endsWith("end")) return rtl ? left : left + free;
  }
  return rtl ? left + free : left;
}

export function blockWidths(box: Box): Widths {
  const percentHeight = definiteContentHeight(box);
  let min = 0, max = 0, floatsLeft = 0, floatsRight = 0;
  for (const child of box.children) {
    if (isAbsolute(child)) continue;
    const widths = contribution(child, percentHeight), { float, clear } = child.style;
    min = Math.max(min, widths.min);
    const beside = float !== "none" || isFormattingRoot(child);
    if (!beside || clear === "left" || clear === "both") floatsLeft = 0;
    if (!beside || clear === "right" || clear === "both") floatsRight = 0;
    // The margins of a formatting root may lie under the floats beside it.
    const { left, right } = float === "none" ? marginsOf(child.style, 0) : NO_SIDES;
    const shared = Math.min(floatsLeft, Math.max(0, left)) + Math.min(floatsRight, Math.max(0, right));
    max = Math.max(max, floatsLeft + floatsRight + widths.max - shared);
    if (float === "left") floatsLeft += widths.max;
    else if (float === "right") floatsRight += widths.max;
    else floatsLeft = floatsRight = 0;
  }
  return { min, max: Math.max(min, max) };
}
