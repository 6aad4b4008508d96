// Which of a family's styles answers a request: CSS Fonts, section 5.2.
import type { TextStyle } from "../model/style.ts";

export const REGULAR = 400, MEDIUM = 500, SEMIBOLD = 600, BOLD = 700;
/** More than any two weights differ by. */
const FURTHER = 1000;

export type WeightRange = readonly [least: number, most: number];

export function weightOf({ weight, bold }: Pick<TextStyle, "weight" | "bold">): number {
  return weight ?? (bold ? BOLD : REGULAR);
}

export function clampWeight(weight: number, [least, most]: WeightRange): number {
  return Math.max(least, Math.min(most, weight));
}

/** Lower is better. A light request looks lighter first and a heavy one heavier; 400 looks as far up as 500 first. */
export function styleDistance(range: WeightRange, isItalic: boolean, weight: number, italic: boolean): number {
  const offered = clampWeight(weight, range),
    distance = Math.abs(offered - weight) + (isItalic === italic ? 0 : 3 * FURTHER);
  if (weight > MEDIUM) return offered >= weight ? distance : distance + FURTHER;
  if (weight < REGULAR) return offered <= weight ? distance : distance + FURTHER;
  return offered > MEDIUM ? distance + 2 * FURTHER : offered >= weight ? distance : distance + FURTHER;
}

export function nearest<T>(choices: readonly T[], distance: (choice: T) => number): T {
  return choices.reduce((best, choice) => distance(choice) < distance(best) ? choice : best);
}
