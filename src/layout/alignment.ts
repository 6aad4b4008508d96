// CSS Box Alignment, as flex and grid containers use it. A share is a place along an axis: 0 at the left or top, to 1.
import type { Box } from "../boxes/box.ts";
import type { Length } from "../style/length.ts";
import type { Alignment } from "../style/values.ts";

/** The shares at which an axis starts. */
export interface Axis {
  horizontal: boolean;
  start: number;
  flexStart: number;
}

export const DOWN: Axis = { horizontal: false, start: 0, flexStart: 0 };
const RIGHTWARD: Axis = { horizontal: true, start: 0, flexStart: 0 };
const LEFTWARD: Axis = { horizontal: true, start: 1, flexStart: 1 };

export function horizontalAxisOf({ style }: Box): Axis {
  const { writingMode, direction } = style;
  return (writingMode === "horizontal-tb" ? direction === "rtl" : writingMode === "vertical-rl") ? LEFTWARD : RIGHTWARD;
}

/** Whether a flex container's main axis is horizontal, which in vertical writing is that of a column. */
export function isRow({ style: { flexDirection, writingMode } }: Box): boolean {
  return flexDirection.startsWith("row") === (writingMode === "horizontal-tb");
}

/** An item's own alignment, or else what its container gives its items. */
export function selfAlignment(own: Alignment, items: Alignment): Alignment {
  return own.value === "auto" ? items : own;
}

export function isStretch({ value }: Alignment): boolean {
  return value === "normal" || value === "stretch" || value === "auto";
}

/** Where something goes that leaves `free` space. For a value that does more than place it, this is the fallback. */
export function shareOf({ value, safe }: Alignment, axis: Axis, free: number, subject?: Box): number {
  if (safe && free < 0) return axis.start;
  switch (value) {
    case "center":
      return 0.5;
    case "space-around":
    case "space-evenly":
      return free < 0 ? axis.start : 0.5;
    case "start":
    case "baseline":
      return axis.start;
    case "end":
    case "last baseline":
      return 1 - axis.start;
    case "flex-end":
      return 1 - axis.flexStart;
    case "left":
    case "right":
      return axis.horizontal ? Number(value === "right") : axis.start;
    case "self-start":
    case "self-end": {
      const start = axis.horizontal && subject ? horizontalAxisOf(subject).start : axis.start;
      return value === "self-start" ? start : 1 - start;
    }
    default:
      return axis.flexStart;
  }
}

/** Undefined when neither margin is `auto`. Such margins are never negative, so what overflows starts at the start. */
export function autoMarginShare(
  first: Length | "auto",
  second: Length | "auto",
  axis: Axis,
  free: number,
): number | undefined {
  if (first !== "auto" && second !== "auto") return undefined;
  return free < 0 ? axis.start : first !== "auto" ? 0 : second === "auto" ? 0.5 : 1;
}

/** How `free` space is spread around `count` things: before the leftmost or topmost, and between each two. */
export function distribute(
  alignment: Alignment,
  axis: Axis,
  free: number,
  count: number,
): { before: number; between: number } {
  if (free > 0 && count > 1) {
    if (alignment.value === "space-between") return { before: 0, between: free / (count - 1) };
    if (alignment.value === "space-around") return { before: free / count / 2, between: free / count };
    if (alignment.value === "space-evenly") return { before: free / (count + 1), between: free / (count + 1) };
  }
  return { before: free * shareOf(alignment, axis, free), between: 0 };
}
