// Shares a table's width among its columns by our own rules: short columns stay on one line, and prose wraps.
import { sum } from "../../model/sums.ts";
import { resolve } from "../../style/length.ts";
import { EPSILON } from "../space.ts";
import { grow } from "./distribute.ts";
import type { ColumnFacts, WidthRange } from "./survey.ts";

/** Spare width goes to fields, or else mostly to text, so that figures stay close enough to read across. */
const NUMBERS_SHARE = 0.4;
const BISECTIONS = 40;

export interface TargetWidth {
  /** What the columns should come to, and the most that they may. */
  width: number;
  available: number;
  /** They take all of `width` even where their content needs less. */
  fills: boolean;
}

/** Undefined where words or numbers would have to break. `findWords` completes the columns' facts. */
export function fitColumns(
  columns: ColumnFacts[],
  target: TargetWidth,
  findWords: () => unknown,
): number[] | undefined {
  const given = columns.map(({ width }) => width === undefined ? undefined : resolve(width, target.width));
  const unwrapped = columns.map(({ max }, i) => given[i] ?? max);
  const roomy = sum(unwrapped) <= target.width + EPSILON && columns.every(({ max }, i) => unwrapped[i] >= max);
  if (!roomy) findWords();
  const widths = roomy ? unwrapped : squeeze(columns, given, target);
  if (!widths || !target.fills) return widths;
  const hasFields = columns.some(({ elastic }, i) => elastic && given[i] === undefined);
  const shareOf = ({ elastic, numeric }: ColumnFacts): number => hasFields ? +elastic : numeric ? NUMBERS_SHARE : 1;
  const free = widths.map((width, i) => given[i] === undefined ? (width + EPSILON) * shareOf(columns[i]) : 0);
  return grow(widths, sum(free) > 0 ? free : widths, target.width);
}

/** A column's extent once it asks for a width, as far as its words allow. */
export function asking({ least, min }: WidthRange, width: number): WidthRange {
  const max = Math.max(least, width);
  return { least, min: Math.min(min, max), max };
}

export function totalOf(extents: readonly WidthRange[], measure: keyof WidthRange): number {
  return sum(extents.map((extent) => extent[measure]));
}

function exactly({ max }: WidthRange): WidthRange {
  return { least: max, min: max, max };
}

function squeeze(
  columns: ColumnFacts[],
  given: (number | undefined)[],
  { width, available }: TargetWidth,
): number[] | undefined {
  const extents = columns.map((column, i) => given[i] === undefined ? column : asking(column, given[i]));
  const least = totalOf(extents, "least");
  if (least > available + EPSILON) return undefined;
  // Given widths stand, and then short columns stay on one line, while the others can still hold their words.
  const fixed = extents.map((extent, i) => given[i] === undefined ? extent : exactly(extent));
  const tidy = fixed.map((extent) => extent.max <= width / columns.length ? exactly(extent) : extent);
  const chosen = totalOf(tidy, "min") <= width ? tidy : totalOf(fixed, "least") <= width ? fixed : extents;
  const lightest = columns.reduce((bulk, column) => Math.min(bulk, Math.max(1, column.bulk)), Infinity);
  return shareWidth(chosen, Math.max(width, least), columns.map(({ bulk }) => Math.sqrt(Math.max(1, bulk) / lightest)));
}

/** Each gets at least its `least`, and narrow ones are satisfied first. `weights` favour some. */
function shareWidth(extents: readonly WidthRange[], width: number, weights: readonly number[]): number[] {
  if (totalOf(extents, "max") <= width) return extents.map(({ max }) => max);
  const [floor, ceiling] = totalOf(extents, "min") <= width ? ["min", "max"] as const : ["least", "min"] as const;
  const widthsAt = (level: number): number[] =>
    extents.map((extent, i) => Math.max(extent[floor], Math.min(extent[ceiling], level * weights[i])));
  let low = 0, high = width;
  for (let step = 0; step < BISECTIONS; step++) {
    const level = (low + high) / 2;
    if (sum(widthsAt(level)) > width) high = level;
    else low = level;
  }
  return widthsAt(low);
}
