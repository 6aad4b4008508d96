// Shares a table's width among its columns as a browser does: CSS Tables, section 3.9.3.
import { sum } from "../../model/sums.ts";
import type { Column } from "./columns.ts";

/** Hands out what is left of `total`, in proportion to `shares`. */
export function grow(sizes: readonly number[], shares: readonly number[], total: number): number[] {
  const spare = Math.max(0, total - sum(sizes)), allShares = sum(shares);
  return sizes.map((own, i) => allShares > 0 ? own + spare * shares[i] / allShares : own);
}

function percentWidth({ min, percent, percentEdges }: Column, width: number): number {
  return Math.max(min, width * percent! / 100 + percentEdges);
}

/** Without `widensGiven`, columns that have a width in points keep to it. */
export function distributeAutomatic(columns: Column[], width: number, widensGiven: boolean): number[] {
  const guess = (other: (column: Column) => number): number[] =>
    columns.map((column) => column.percent === undefined ? other(column) : percentWidth(column, width));
  const guesses = [
    columns.map(({ min }) => min),
    guess(({ min }) => min),
    guess(({ min, max, constrained }) => constrained ? max : min),
    guess(({ max }) => max),
  ];
  const enough = guesses.findIndex((widths) => sum(widths) >= width);
  if (enough === 0) return guesses[0];
  if (enough > 0) {
    const below = guesses[enough - 1];
    return grow(below, guesses[enough].map((own, i) => own - below[i]), width);
  }

  const kinds: [(column: Column) => boolean, "max" | "percent"][] = [
    [({ percent, constrained }) => percent === undefined && !constrained, "max"],
    [({ percent }) => percent === undefined && widensGiven, "max"],
    [({ percent }) => percent !== undefined, "percent"],
  ];
  for (const [grows, by] of kinds) {
    const chosen = columns.map((column) => !column.merged && grows(column));
    if (!chosen.includes(true)) continue;
    const shares = columns.map((column, i) => chosen[i] ? column[by]! : 0);
    return grow(guesses[3], sum(shares) > 0 ? shares : chosen.map(Number), width);
  }
  return guesses[3];
}

/** Widths in points come first, then percentages, and the other columns share the rest evenly. */
export function distributeFixed(columns: Column[], width: number): number[] {
  const percents = columns.map((column) => column.percent === undefined ? 0 : percentWidth(column, width));
  const points = columns.map(({ percent, constrained, max }) => percent === undefined && constrained ? max : 0);
  const automatic = columns.map(({ percent, constrained }) => Number(percent === undefined && !constrained));
  const fills = sum(automatic) === 0, inPoints = sum(points), inPercents = sum(percents);

  const forPoints = Math.max(0, width - inPercents);
  const pointScale = inPoints > 0 && ((fills && inPoints < forPoints) || inPoints > width) ? forPoints / inPoints : 1;
  const left = Math.max(0, width - inPoints * pointScale);
  const percentScale = inPercents > 0 && (fills || inPercents > left) ? left / inPercents : 1;
  const widths = columns.map((_, i) => points[i] * pointScale + percents[i] * percentScale);
  return grow(widths, fills ? columns.map(() => 1) : automatic, width);
}
