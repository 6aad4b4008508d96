// Absolutely positioned boxes: CSS Positioned Layout, sections 3.5 and 4.
import type { Box } from "../boxes/box.ts";
import type { Rect } from "../model/frames.ts";
import { definite, type Length } from "../style/length.ts";
import type { Alignment } from "../style/values.ts";
import { layout } from "./box.ts";
import { type Child, type Fragment, NO_SIDES, type OutOfFlow } from "./fragment.ts";
import { borderBoxHeight, clamp, heightLimits, marginsOf, ratioOf } from "./sizes.ts";
import type { Space } from "./space.ts";

/** One axis of the inset-modified containing block. */
interface InsetSpan {
  start: number;
  length: number;
  /** Where in it the margin box goes, from 0 to 1. */
  align: number;
  /** Both insets are set, so that `auto` sizes stretch and `auto` margins share what is left. */
  pinned: boolean;
}

function containsFixed({ style }: Box): boolean {
  return style.transform !== undefined || style.filter !== undefined || style.containsPositioned;
}

/** Whether a box is the containing block of a positioned box that reaches it. */
export function containsAbsolute(box: Box, inner: Box): boolean {
  return containsFixed(box) || (inner.style.position === "absolute" && box.style.position !== "static");
}

function contains(box: Box, { box: inner, area }: OutOfFlow): boolean {
  return containsAbsolute(box, inner) || (inner.style.position === "absolute" && area !== undefined);
}

/** Lays out the boxes whose containing block this is, and leaves the rest to pass up. */
export function placeOutOfFlow(fragment: Fragment, pageHeight: number, gutters = NO_SIDES): void {
  const { box, border, width, height } = fragment;
  const paddingBox = {
    x: border.left + gutters.left,
    y: border.top,
    width: width - border.left - border.right - gutters.left - gutters.right,
    height: height - border.top - border.bottom - gutters.bottom,
  };
  // A box that is laid out here may bring fixed boxes of its own.
  for (let own; (own = fragment.outOfFlow?.filter((item) => contains(box, item)))?.length;) {
    const rest = fragment.outOfFlow!.filter((item) => !contains(box, item));
    fragment.outOfFlow = rest.length > 0 ? rest : undefined;
    const rtl = box.style.direction === "rtl";
    fragment.append(own.map((item) => layoutAbsolute(item, item.area ?? paddingBox, rtl, pageHeight)));
  }
}

export function layoutAbsolute(item: OutOfFlow, block: Rect, rtl: boolean, pageHeight: number): Child {
  const { box } = item, { style } = box, { inset, margin } = style, margins = marginsOf(style, block.width);
  const across = spanOf(inset.left, inset.right, block.x, block.width, item.x + item.width * item.alignX, item.alignX);
  const down = spanOf(inset.top, inset.bottom, block.y, block.height, item.y + item.height * item.alignY, item.alignY);
  const sizesItself = box.kind === "replaced" || box.kind === "table" || box.extras?.fitsContent === true;
  const stretches = ({ pinned }: InsetSpan, { value }: Alignment): boolean =>
    pinned && (value === "stretch" || (!sizesItself && (value === "auto" || value === "normal")));

  const space: Space = { width: block.width, height: block.height, pageHeight, available: across.length };
  space.shrink = !stretches(across, style.justifySelf);
  // With a ratio, a width that is known decides the height.
  const byRatio = ratioOf(box) !== undefined && (!space.shrink || style.width !== "auto");
  if (stretches(down, style.alignSelf) && !byRatio && style.height === "auto") {
    space.fixedHeight = clamp(down.length - margins.top - margins.bottom, heightLimits(box, space));
  } else if (style.height === "stretch") {
    space.fixedHeight = clamp(
      borderBoxHeight(box, "stretch", { ...space, height: down.length })!,
      heightLimits(box, space),
    );
  }
  const fragment = layout(box, space);

  const freeX = across.length - fragment.width - margins.left - margins.right;
  const freeY = down.length - fragment.height - margins.top - margins.bottom;
  const bothAuto = margin.left === "auto" && margin.right === "auto";
  const alignX = !across.pinned
    ? across.align
    : bothAuto && freeX < 0
    ? Number(rtl)
    : autoMargins(margin.left, margin.right) ?? selfAlignment(style.justifySelf, rtl);
  const alignY = down.pinned
    ? autoMargins(margin.top, margin.bottom) ?? selfAlignment(style.alignSelf, false)
    : down.align;
  const y = down.start + freeY * alignY;
  // `safe` keeps it from overflowing the top of its static position.
  const safe = style.alignSelf.safe && inset.top === "auto" && inset.bottom === "auto";
  return {
    fragment,
    x: across.start + margins.left + freeX * alignX,
    y: (safe ? Math.max(y, item.y) : y) + margins.top,
  };
}

function spanOf(
  first: Length | "auto",
  second: Length | "auto",
  origin: number,
  length: number,
  staticPoint: number,
  staticAlign: number,
): InsetSpan {
  const before = definite(first, length), after = definite(second, length), end = origin + length;
  if (before !== undefined || after !== undefined) {
    const pinned = before !== undefined && after !== undefined;
    return {
      start: origin + (before ?? 0),
      length: length - (before ?? 0) - (after ?? 0),
      align: before === undefined ? 1 : 0,
      pinned,
    };
  }
  const room = staticAlign === 0
    ? end - staticPoint
    : staticAlign === 1
    ? staticPoint - origin
    : 2 * Math.min(staticPoint - origin, end - staticPoint);
  return { start: staticPoint - room * staticAlign, length: room, align: staticAlign, pinned: false };
}

function autoMargins(first: Length | "auto", second: Length | "auto"): number | undefined {
  return first === "auto" ? second === "auto" ? 0.5 : 1 : second === "auto" ? 0 : undefined;
}

function selfAlignment({ value }: Alignment, reversed: boolean): number {
  if (value === "center") return 0.5;
  if (value === "left" || value === "right") return value === "left" ? 0 : 1;
  return value.endsWith("end") === reversed ? 0 : 1;
}
