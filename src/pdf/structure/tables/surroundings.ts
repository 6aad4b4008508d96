import { type Bounds, centreX, holdsCentre, unionOf } from "../bounds.ts";
import type { Figure } from "../figures.ts";
import type { Gutters } from "../gutters.ts";
import type { Rulings } from "../rulings.ts";
import type { SpatialIndex } from "../spatial-index.ts";
import { type Line, rowsOf } from "../text/line.ts";
import { isCaption, isYear, namesPage, PAGE_NUMBER } from "../wording.ts";

/** In points. */
const [MARGIN, SAME_SIZE] = [60, 0.3];
/** Of the size of a table's text. */
export const MIN_TITLE_SCALE = 1.13;
const NOTE_SIGN = /^(?:[*†‡#!⁰-⁹¹²³ᵃ-ᶻ]+ ?|\d\/ ?|(?:[\d—–:]|\.{2,3}) (?:= |(?=\p{Lu}))|\(\w{1,2}\) )\p{L}/u;

const NOTE_MARK = /^(?:[*†‡#!⁰-⁹¹²³ᵃ-ᶻ]+|\(?(?:\d{1,2}|[a-z])[)/.]?)$/u;
/** In ems. */
const MAX_NOTE_HANG = 3;
const MAX_CAPTION_LINES = 5;

/** What the search for tables knows of a page. */
export interface Surroundings {
  paper: Bounds;
  text: SpatialIndex<Line>;
  /** The phrases that no table or figure has taken yet. */
  free: Set<Line>;
  /** The phrases that run in another direction. */
  turned: Set<Line>;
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
  return text.endsWith(".")
    ? isSmaller || NOTE_SIGN.test(text)
    : (isSmaller || /^[*†‡]+ ?\p{Lu}/u.test(text)) && NOTE_SIGN.test(text);
}

/** A further line of a caption that is centred. Headings that span are centred on their columns, and so to its right. */
export function continuesCaption(line: Line, page: Surroundings, lines = MAX_CAPTION_LINES): boolean {
  const { top, size } = line;
  return lines > 1 &&
    page.text.touching({ ...line, top: top - size, bottom: top }).some((above) =>
      above.baseline < top + size * 0.2 && Math.abs(centreX(line) - centreX(above)) < size * 0.3 &&
      (isCaption(above.text) || continuesCaption(above, page, lines - 1))
    );
}

/** A note that hangs from its mark, under a table whose type has the given size. */
export function isHangingNote([mark, note, more]: Line[], em: number): boolean {
  return !!note && !more && NOTE_MARK.test(mark.text) && note.left - mark.right < em * MAX_NOTE_HANG &&
    note.words.length > 1 && (note.size < em - SAME_SIZE || note.text.endsWith("."));
}

/** Larger than the table's text above it, and well clear of that. The label of a group of rows is seldom both. */
export function isSectionTitle(line: Line, above: Line): boolean {
  return line.size > above.size * MIN_TITLE_SCALE && line.top - above.bottom > above.size * 1.2;
}

/** A line in the page's margin, well clear of the table's edge: it holds a page number, or fills too few columns. */
export function isRunningLine(row: Line[], edge: number, columnCount: number, { text, paper }: Surroundings): boolean {
  const { top, bottom } = unionOf(row), { size } = row[0], isAbove = top < edge;
  if (row.length > 3 || (isAbove ? edge - bottom : top - edge) < size * (isAbove ? 1 : 0.6)) return false;
  if (text.items.some((it) => isAbove ? it.bottom < top : it.top > bottom + size * 1.5)) return false;
  if (row.some(({ text }) => namesPage(text))) return true;
  const isInMargin = (isAbove ? top - paper.top : paper.bottom - bottom) < MARGIN;
  // A section's number may stand apart from its title.
  const isTitled = row.length === 3 && row.slice(0, 2).some(({ text }) => /\d\.$|^\d+\.\d/.test(text)) &&
    row.some(({ words }) => words.length > 2);
  if ((row.length !== 2 && !isTitled) || !(isAbove || isInMargin)) return false;
  return row.some(({ text }) => PAGE_NUMBER.test(text) && !isYear(text)) ||
    (isInMargin && columnCount > (isAbove ? 3 : 2));
}

/** It is the first or the last thing on the page, but for a running line and a caption. */
export function isAtPageBreak({ top, bottom }: Bounds, { text }: Surroundings): boolean {
  return [text.items.filter((it) => it.bottom < top), text.items.filter((it) => it.top > bottom)]
    .some((lines) => rowsOf(lines).filter(([first]) => !isCaption(first.text)).length <= 1);
}
