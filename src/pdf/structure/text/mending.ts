// Phrases end at every wide gap. Some of those gaps lie inside a line.
import { overlapX } from "../bounds.ts";
import { countOf, runsOf, shareOf } from "../lists.ts";
import type { Rulings } from "../rulings.ts";
import { SpatialIndex } from "../spatial-index.ts";
import { isCaption, MARKER, PAGE_NUMBER, SECTION_NUMBER } from "../wording.ts";
import { type Gutters, isLongLine } from "../gutters.ts";
import { isInField, joinLines, type Line, rowsOf } from "./line.ts";

/** In ems: the widest that justification makes a space, and the farthest that an item stands from its marker. */
const [MAX_SPACE, MAX_HANG] = [4, 5];
const MAX_BULLET_HANG = 3;
/** In ems: how far away the next line of a paragraph may be. */
const NEXT_LINE = 1.3;
/** In ems: how far before a form field its label may end. */
const MAX_LABEL_GAP = 15;

/** In ems: the dots of an open leader stand closer than those that fill empty cells. */
const MAX_LEADER_GAP = 1.6;
const MIN_LEADER_DOTS = 4;

/** Joins dots that stand far apart into one leader, with the text that it leads from. */
export function withLeadersJoined(phrases: Line[]): Line[] {
  const isDot = ({ text }: Line): boolean => text === "." || text === "·";
  if (countOf(phrases, isDot) < MIN_LEADER_DOTS) return phrases;
  return rowsOf(phrases)
    .flatMap((row) => runsOf(row, (it, previous) => !isDot(it) || it.left - previous.right > it.size * MAX_LEADER_GAP))
    .flatMap((run) => countOf(run, isDot) >= MIN_LEADER_DOTS ? joinLines(run) : run);
}

/** Joins the words of loosely justified lines: evenly spaced, and flush at both ends with a line next to them. */
export function withJustifiedLinesJoined(phrases: Line[]): Line[] {
  let index: SpatialIndex<Line> | undefined;
  const isFlush = (parts: Line[]): boolean => {
    const [first] = parts, { right } = parts.at(-1)!, { size } = first;
    if (shareOf(parts, ({ text }) => /\p{L}/u.test(text)) < 0.6) return false;
    const area = { left: first.left, right, top: first.top - size * 2.5, bottom: first.bottom + size * 2.5 };
    return (index ??= new SpatialIndex(phrases)).touching(area).some((other) =>
      other.words.length > 2 && Math.abs(other.right - right) < size * 0.3 &&
      Math.abs(other.left - first.left) < size * 3 &&
      Math.abs(other.baseline - first.baseline) > size / 2
    );
  };
  return rowsOf(phrases).flatMap((row) => {
    if (row.length === 1) return row;
    const even = runsOf(row, (phrase, previous, run) => {
      const gap = phrase.left - previous.right, usual = run.length > 1 ? run[1].left - run[0].right : gap;
      return gap > phrase.size * MAX_SPACE || Math.abs(phrase.size - previous.size) > phrase.size * 0.3 ||
        Math.abs(gap - usual) > usual * 0.15 || !isSpacedBy(phrase, gap) ||
        !isSpacedBy(previous, gap);
    });
    return even.flatMap((parts) => parts.length > 1 && isFlush(parts) ? [joinLines(parts)] : parts);
  });
}

function isSpacedBy({ words }: Line, gap: number): boolean {
  return words.length === 1 || words.at(-1)!.left - words.at(-2)!.right > gap * 0.7 || MARKER.test(words.at(-2)!.text);
}

/** Joins what a reader takes as one line, once tables and figures are set aside. */
export function textLinesOf(phrases: Line[], gutters: Gutters, rulings: Rulings): Line[] {
  const index = new SpatialIndex(phrases);
  const drawn = new Map(phrases.toSorted((a, b) => a.order - b.order).map((phrase, at) => [phrase.words, at]));
  const near = (a: Line, b: Line, left: number, right: number, ems = NEXT_LINE): Line[] => {
    const reach = a.size * ems;
    return index.touching({ left, right, top: a.top - reach, bottom: b.bottom + reach })
      .filter((other) => Math.abs(other.baseline - a.baseline) > a.size / 2);
  };
  const isOneLine = (a: Line, b: Line): boolean => {
    const gap = (b.left - a.right) / Math.max(a.size, b.size),
      ratio = Math.min(a.size, b.size) / Math.max(a.size, b.size);
    // The gutter before a column's text also runs between its bullets and their items.
    if (ratio < 0.45 || (gutters.part(a, b) && !(MARKER.test(a.text) && gap < MAX_BULLET_HANG))) return false;
    // A field is drawn after the page and inside a frame, yet reads with its label.
    const [isFieldValue, isTick] = [isInField(b.words[0]), isInField(a.words[0]) && a.text.length === 1];
    if (isFieldValue ? !isInField(a.words[0]) && gap < MAX_LABEL_GAP : isTick && gap < MAX_HANG) {
      return true;
    }
    if (rulings.partsAcross(a, b)) return false;
    if (isLabel(a) && gap < MAX_HANG) return true;
    const follows = Math.abs(drawn.get(b.words)! - drawn.get(a.words)!) === 1;
    if (isReference(b) && (follows || !isLongLine(a) || gap < MAX_HANG * 6)) return true;
    // A label and its value, set with a tab: the file goes across before it goes down.
    if (follows && ratio > 0.8 && Math.abs(a.baseline - b.baseline) < 0.5 && !(isLongLine(a) && isLongLine(b))) {
      const isLater = (it: Line): boolean => (it.baseline > a.baseline) === (it.order > a.order);
      if (near(a, b, a.left, b.right, NEXT_LINE * 2).every(isLater)) return true;
    }
    if (gap > MAX_SPACE) return false;
    // A gap that goes on through the lines above or below parts two blocks.
    const space = { ...a, left: a.right + a.size * 0.2, right: b.left - a.size * 0.2 };
    const others = near(a, b, a.right - a.size, b.left + a.size),
      open = others.filter((it) => overlapX(it, space) <= 0);
    const isChannel = open.some((it) => Math.abs(it.left - b.left) < a.size) &&
      open.some((it) => it.right <= space.left);
    return !isChannel && (gap < 2 || others.length > open.length);
  };
  return rowsOf(withNoteMarksJoined(phrases, index))
    .flatMap((row) => runsOf(row, (b, a) => !isOneLine(a, b)).map(joinLines));
}

/** A note's raised number may hang some way before it, and is then too high to be in its row. */
function withNoteMarksJoined(phrases: Line[], index: SpatialIndex<Line>): Line[] {
  const lowered = (mark: Line): Line => {
    const [note] = index.touching({ ...mark, left: mark.right, right: mark.right + mark.size * 3, top: mark.baseline })
      .filter((it) =>
        it.size > mark.size * 1.1 && it.left > mark.right && it.top < mark.baseline && it.baseline > mark.baseline &&
        isLongLine(it)
      );
    return note ? { ...mark, baseline: note.baseline } : mark;
  };
  return phrases.map((phrase) => /^\d{1,3}$/.test(phrase.text) ? lowered(phrase) : phrase);
}

/** A marker, or the number of a section, a note or a figure. */
function isLabel({ text, words }: Line): boolean {
  if (words.length > 1) return words.length === 2 && isCaption(text);
  return MARKER.test(text) || SECTION_NUMBER.test(text) || /^(?:[\d⁰-⁹¹²³]{1,3}|[A-Zo§*†‡])$/.test(text);
}

/** The page number of an entry in the contents, or the number of an equation. */
function isReference({ text }: Line): boolean {
  return PAGE_NUMBER.test(text) || /^\([A-Z]?[\d.]{1,6}[a-z]?\)$/.test(text);
}
