import { type Bounds, holdsCentre, unionOf } from "../bounds.ts";
import type { Figure } from "../figures.ts";
import type { Gutters } from "../gutters.ts";
import type { Rulings } from "../rulings.ts";
import type { SpatialIndex } from "../spatial-index.ts";
import type { Line } from "../text/line.ts";
import { isYear, PAGE_NUMBER } from "../wording.ts";

/** In points. */
const [TOP_MARGIN, SAME_SIZE] = [60, 0.3];
const NOTE_SIGN = /^(?:[*†‡⁰-⁹¹²³ᵃ-ᶻ]+|\d\/) ?\p{L}/u;

/** What the search for tables knows of a page. */
export interface Surroundings {
  text: SpatialIndex<Line>;
  /** The phrases that no table or figure has taken yet. */
  free: Set<Line>;
  rulings: Rulings;
  gutters: Gutters;
  figures: Figure[];
  /** Nearly all of its text is of fixed pitch, which then marks no code. */
  isTypewritten: boolean;
}

export function freeIn(area: Bounds, { text, free }: Surroundings): Line[] {
  return text.touching(area).filter((line) => free.has(line) && holdsCentre(area, line));
}

/** A lone line that explains the table above it, whose type has the given size. */
export function isFootnote({ text, size }: Line, em: number): boolean {
  const isSmaller = size < em - SAME_SIZE;
  return text.endsWith(".") ? isSmaller || NOTE_SIGN.test(text) : isSmaller && NOTE_SIGN.test(text);
}

/** The page's first line, well above a table that starts at `below`: it holds a page number, or names too few columns. */
export function isRunningHeader(row: Line[], below: number, columnCount: number, { text }: Surroundings): boolean {
  const { top, bottom } = unionOf(row);
  if (row.length !== 2 || below - bottom < row[0].size || text.items.some((it) => it.bottom < top)) return false;
  return row.some(({ text }) => PAGE_NUMBER.test(text) && !isYear(text)) || (columnCount > 3 && top < TOP_MARGIN);
}
