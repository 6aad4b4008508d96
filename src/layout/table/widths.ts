import { resolveLength } from "../../model/style.ts";
import { asking, exactly, sumOfExtents } from "../extent.ts";
import { EPSILON } from "../piece.ts";
import { grow, shareWidth, sum } from "../share-width.ts";
import type { Survey } from "./survey.ts";

/** Spare width goes mostly to text, so that figures stay close enough to read across. */
const NUMBERS_SHARE = 0.4;

/** The columns' widths, or nothing where words or numbers would have to break for them to fit in `available`. */
export function fitColumns(survey: Survey, available: number): number[] | undefined {
  const { table, columns } = survey;
  const target = typeof table.width === "string"
    ? available
    : Math.min(available, resolveLength(table.width ?? available, available));
  const given = columns.map(({ width }) => width === undefined ? undefined : resolveLength(width, target));
  const unwrapped = columns.map(({ extent }, i) => given[i] ?? extent.max);
  const roomy = sum(unwrapped) <= target + EPSILON && columns.every(({ extent }, i) => unwrapped[i] >= extent.max);
  const widths = roomy ? unwrapped : squeeze(survey, given, target, available);
  if (!widths) return undefined;

  const allInPoints = columns.every(({ width }) => typeof width === "number");
  if (table.width === "fit" || (table.width === undefined && allInPoints)) return widths;
  const free = widths.map((width, i) =>
    given[i] === undefined ? (width + EPSILON) * (columns[i].numeric ? NUMBERS_SHARE : 1) : 0
  );
  return grow(widths, sum(free) > 0 ? free : widths, target);
}

function squeeze(
  survey: Survey,
  given: (number | undefined)[],
  target: number,
  available: number,
): number[] | undefined {
  survey.findWords();
  const { columns } = survey;
  const extents = columns.map(({ extent }, i) => given[i] === undefined ? extent : asking(extent, given[i]));
  const { least } = sumOfExtents(extents);
  if (least > available + EPSILON) return undefined;
  // Given widths stand, and then short columns stay on one line, while the others can still hold their words.
  const fixed = extents.map((extent, i) => given[i] === undefined ? extent : exactly(extent.max));
  const tidy = fixed.map((extent) => extent.max <= target / columns.length ? exactly(extent.max) : extent);
  const chosen = sumOfExtents(tidy).min <= target ? tidy : sumOfExtents(fixed).least <= target ? fixed : extents;
  const lightest = columns.reduce((bulk, column) => Math.min(bulk, Math.max(1, column.bulk)), Infinity);
  const weights = columns.map(({ bulk }) => Math.sqrt(Math.max(1, bulk) / lightest));
  return shareWidth(chosen, Math.max(target, least), weights);
}
