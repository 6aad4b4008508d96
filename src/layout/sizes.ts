// A box's margins, edges and sizes, as CSS Sizing resolves them against a containing block.
import type { Box } from "../boxes/box.ts";
import type { Sides } from "../model/style.ts";
import { definite, type Length, resolve } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import type { Size } from "../style/values.ts";
import { isRow, isStretch, selfAlignment } from "./alignment.ts";
import { NO_SIDES } from "./fragment.ts";
import { contentWidths } from "./intrinsic.ts";
import type { Space } from "./space.ts";

/** A containing block. While intrinsic widths are measured, its width is not known either. */
export type Basis = Pick<Space, "height" | "available" | "border"> & { width: number | undefined };

/** The least and the most that a border box may be, along one axis. */
export interface Limits {
  min: number;
  max: number;
}

export function clamp(size: number, { min, max }: Limits): number {
  return Math.max(min, Math.min(max, size));
}

function resolveSides(sides: Sides<Length | "auto">, basis: number): Sides {
  const { top, right, bottom, left } = sides;
  if (typeof top === "number" && typeof right === "number" && typeof bottom === "number" && typeof left === "number") {
    return sides as Sides;
  }
  return {
    top: orZero(top, basis),
    right: orZero(right, basis),
    bottom: orZero(bottom, basis),
    left: orZero(left, basis),
  };
}

export function orZero(length: Length | "auto", basis: number): number {
  return length === "auto" ? 0 : resolve(length, basis);
}

/** `auto` counts as 0. */
export function marginsOf(style: Style, containingWidth: number): Sides {
  return resolveSides(style.margin, containingWidth);
}

export function paddingOf(style: Style, containingWidth: number): Sides {
  return resolveSides(style.padding, containingWidth);
}

export function borderOf({ border: { top, right, bottom, left } }: Style): Sides {
  if (top.width + right.width + bottom.width + left.width === 0) return NO_SIDES;
  return { top: top.width, right: right.width, bottom: bottom.width, left: left.width };
}

/** Padding and border together. */
export function edgesOf(style: Style, containingWidth: number, border = borderOf(style)): Sides {
  const padding = paddingOf(style, containingWidth);
  return border === NO_SIDES ? padding : {
    top: padding.top + border.top,
    right: padding.right + border.right,
    bottom: padding.bottom + border.bottom,
    left: padding.left + border.left,
  };
}

function edgesIn({ style }: Box, basis: Basis): Sides {
  return edgesOf(style, basis.width ?? 0, basis.border);
}

/** What fills the room that the box is offered. */
export function stretchedWidth({ style }: Box, basis: Basis & { width: number }): number {
  const { left, right } = marginsOf(style, basis.width);
  return (basis.available ?? basis.width) - left - right;
}

/** `width`, `min-width`, `max-width` or `flex-basis` as a border-box length. Undefined when it is `auto` or indefinite. */
export function borderBoxWidth(box: Box, size: Size, basis: Basis): number | undefined {
  if (size === "auto") return undefined;
  const { left, right } = edgesIn(box, basis), edges = left + right;
  if (typeof size !== "string") {
    const length = definite(size, basis.width);
    if (length === undefined) return undefined;
    return box.style.boxSizing === "border-box" ? Math.max(length, edges) : Math.max(length, 0) + edges;
  }
  if (size === "min-content") return contentWidths(box).min + edges;
  if (size === "max-content") return contentWidths(box).max + edges;
  if (basis.width === undefined) return undefined;
  const room = Math.max(edges, stretchedWidth(box, basis as Space));
  if (size === "stretch") return room;
  const { min, max } = contentWidths(box);
  return Math.min(max + edges, Math.max(min + edges, room));
}

/** The same for heights. Those that the content decides are undefined too. */
export function borderBoxHeight(box: Box, size: Size, basis: Basis): number | undefined {
  const stretches = size === "stretch", length = stretches ? basis.height : definite(size, basis.height);
  if (length === undefined) return undefined;
  const { top, bottom } = edgesIn(box, basis), edges = top + bottom;
  if (stretches) {
    const margins = marginsOf(box.style, basis.width ?? 0);
    return Math.max(length - margins.top - margins.bottom, edges);
  }
  return box.style.boxSizing === "border-box" ? Math.max(length, edges) : Math.max(length, 0) + edges;
}

export function isContentSize(size: Size): boolean {
  return size === "min-content" || size === "max-content" || size === "fit-content";
}

export function widthLimits(box: Box, basis: Basis): Limits {
  const { minWidth, maxWidth } = box.style, { left, right } = edgesIn(box, basis);
  const min = borderBoxWidth(box, minWidth, basis) ?? left + right;
  return { min, max: Math.max(min, borderBoxWidth(box, maxWidth, basis) ?? Infinity) };
}

export function heightLimits(box: Box, basis: Basis): Limits {
  const { minHeight, maxHeight } = box.style, { top, bottom } = edgesIn(box, basis);
  const min = borderBoxHeight(box, minHeight, basis) ?? top + bottom;
  return { min, max: Math.max(min, borderBoxHeight(box, maxHeight, basis) ?? Infinity) };
}

/** The preferred aspect ratio: width over height. */
export function ratioOf({ style: { aspectRatio }, replaced }: Box): number | undefined {
  return (aspectRatio && !aspectRatio.auto ? aspectRatio.ratio : replaced?.ratio ?? aspectRatio?.ratio) || undefined;
}

/** The edges that stand outside the box to which the ratio applies. */
function outsideRatio(box: Box, basis: Basis): Sides {
  const { aspectRatio, boxSizing } = box.style;
  return aspectRatio && !aspectRatio.auto && boxSizing === "border-box" ? NO_SIDES : edgesIn(box, basis);
}

/** From one side of the border box to the other, for a box that has a ratio. */
export function widthForHeight(box: Box, height: number, basis: Basis): number {
  const { top, right, bottom, left } = outsideRatio(box, basis);
  return Math.max(0, height - top - bottom) * ratioOf(box)! + left + right;
}

export function heightForWidth(box: Box, width: number, basis: Basis): number {
  const { top, right, bottom, left } = outsideRatio(box, basis);
  return Math.max(0, width - left - right) / ratioOf(box)! + top + bottom;
}

/** What `min-height` and `max-height` ask of the width, through the ratio. */
export function transferredLimits(box: Box, basis: Basis): Limits {
  const { min, max } = heightLimits(box, basis);
  return { min: widthForHeight(box, min, basis), max: widthForHeight(box, max, basis) };
}

export function scrolls({ overflowX }: Style): boolean {
  return overflowX !== "visible" && overflowX !== "clip";
}

/** The width that the ratio gives a box whose height is definite. Its content may ask for more. */
export function widthFromRatio(box: Box, basis: Basis, fixedHeight?: number): number | undefined {
  if (!ratioOf(box)) return undefined;
  const { style } = box, height = fixedHeight ?? borderBoxHeight(box, style.height, basis);
  if (height === undefined) return undefined;
  const width = widthForHeight(box, fixedHeight ?? clamp(height, heightLimits(box, basis)), basis);
  const grows = style.minWidth === "auto" && !scrolls(style);
  return grows ? Math.max(width, borderBoxWidth(box, "min-content", basis)!) : width;
}

/** The border box's width, for a box that is neither replaced nor a table. */
export function usedWidth(box: Box, space: Space): number {
  if (space.fixedWidth !== undefined) return space.fixedWidth;
  const size = box.style.width, fromContent = typeof size === "string" && size !== "stretch";
  let width = (fromContent ? widthFromRatio(box, space, space.fixedHeight) : undefined) ??
    borderBoxWidth(box, size, space);
  if (width === undefined) {
    width = space.shrink || box.style.writingMode !== "horizontal-tb"
      ? borderBoxWidth(box, "fit-content", space)!
      : stretchedWidth(box, space);
    if (ratioOf(box)) width = clamp(width, transferredLimits(box, space));
  }
  return clamp(width, widthLimits(box, space));
}

/** The basis for the children's percentage heights, as far as it is known before layout. */
export function definiteContentHeight(box: Box): number | undefined {
  const { style, parent } = box;
  const size = style.height === "auto" && isStretchedInRow(box) ? "stretch" : style.height;
  if (size === "auto") return undefined;
  const outer = typeof size !== "number" && parent ? definiteContentHeight(parent) : undefined;
  const basis = { width: undefined, height: outer }, height = borderBoxHeight(box, size, basis);
  const { top, bottom } = edgesOf(style, 0);
  return height === undefined ? undefined : clamp(height, heightLimits(box, basis)) - top - bottom;
}

function isStretchedInRow({ style: { alignSelf }, parent }: Box): boolean {
  if (parent?.kind !== "flex") return false;
  const { flexWrap, alignItems } = parent.style;
  return isRow(parent) && flexWrap === "nowrap" && isStretch(selfAlignment(alignSelf, alignItems));
}
