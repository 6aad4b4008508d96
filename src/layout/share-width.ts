import { type Extent, sumOfExtents } from "./extent.ts";

const BISECTIONS = 40;

/**
 * Shares a width among neighbours that together want more. Each gets at least its `least`, and narrow ones are
 * satisfied first, so that a date stays on one line while the prose beside it wraps. `weights` favour some.
 */
export function shareWidth(extents: readonly Extent[], width: number, weights?: readonly number[]): number[] {
  const total = sumOfExtents(extents);
  if (total.max <= width) return extents.map((extent) => extent.max);
  if (total.least >= width) return extents.map((extent) => extent.least * width / total.least);

  const [floor, ceiling] = total.min <= width ? ["min", "max"] as const : ["least", "min"] as const;
  const widthsAt = (level: number): number[] =>
    extents.map((extent, i) => Math.max(extent[floor], Math.min(extent[ceiling], level * (weights?.[i] ?? 1))));
  let low = 0, high = width;
  for (let step = 0; step < BISECTIONS; step++) {
    const level = (low + high) / 2;
    if (sum(widthsAt(level)) > width) high = level;
    else low = level;
  }
  return widthsAt(low);
}

/** Hands out what is left of `width`, in proportion to `shares`. */
export function grow(widths: readonly number[], shares: readonly number[], width: number): number[] {
  const spare = Math.max(0, width - sum(widths)), allShares = sum(shares);
  return widths.map((own, i) => allShares > 0 ? own + spare * shares[i] / allShares : own);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
