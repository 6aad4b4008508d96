// Tables that only white space marks out: lines, one under another, whose gaps fall in the same places.
import { type Bounds, grown, overlapX, unionOf, widthOf } from "../bounds.ts";
import { isLongLine } from "../gutters.ts";
import { countOf, runsOf } from "../lists.ts";
import { TYPED_RULE } from "../rulings.ts";
import { type Line, rowsOf } from "../text/line.ts";
import { areFigures, isCaption, isNote, LEADER, startsInLowerCase } from "../wording.ts";
import { partsOf } from "./entries.ts";
import { type Grid, gridOf } from "./grid.ts";
import { isAlignedTable } from "./plausibility.ts";
import { splitApart } from "./splitting.ts";
import { freeIn, isFootnote, isRunningHeader, type Surroundings } from "./surroundings.ts";

/** A line of one column of the page. */
interface Strip extends Bounds {
  parts: Line[];
  size: number;
}

interface Candidate extends Bounds {
  strips: Strip[];
  /** The last strip with several parts. */
  model: Strip;
  /** The place of the last strip that is surely part of a row. */
  lastRow: number;
}

/** In ems: a table goes on over a blank line, but not over two. */
const MAX_ROW_GAP = 2.3;
/** Under the rule of its heading. */
const MAX_RULED_ROW_GAP = 3.2;
/** So many lines with one part may stand between two rows: a cell that wraps, or the label of a group. */
const MAX_SINGLES = 8;
/** Of a label that runs across the columns. */
const MAX_LABEL_LINES = 2;
/** In points. */
const SAME_EDGE = 0.3;

export function alignedTables(page: Surroundings): Grid[] {
  const strips = rowsOf([...page.free]).flatMap((row) =>
    runsOf(row, (next, previous) => page.gutters.part(previous, next))
  )
    .flatMap((phrases): Strip[] => {
      const isCut = phrases.length > 1 || LEADER.test(phrases[0].text) || TYPED_RULE.test(phrases[0].text);
      const parts = isCut ? phrases.flatMap((phrase) => partsOf(phrase, page.rulings)) : phrases;
      return parts.length > 0 ? [{ ...unionOf(parts), parts, size: parts[0].size }] : [];
    });
  const tables: Grid[] = [];
  for (const candidate of candidatesAmong(strips, page)) {
    const rows = withEnds(candidate, strips);
    if (rows.length > 1 && isRunningHeader(rows[0].parts, rows[1].top, candidate.model.parts.length, page)) {
      rows.shift();
    }
    if (countOf(rows, ({ parts }) => parts.length > 1) < 2) continue;
    const region = grown(unionOf(rows), 0.5),
      phrases = freeIn(region, page),
      grid = gridOf(region, phrases, page.rulings);
    if (!grid) continue;
    // Two tables that touch may look like none.
    const isTable = (it: Grid): boolean => isAlignedTable(it, page.isTypewritten);
    for (const table of isTable(grid) ? [grid] : splitApart(grid, page).filter((it) => it !== grid && isTable(it))) {
      for (const line of table.phrases) page.free.delete(line);
      tables.push(table);
    }
  }
  return tables;
}

function candidatesAmong(strips: Strip[], page: Surroundings): Candidate[] {
  const all: Candidate[] = [];
  let open: Candidate[] = [];
  for (const [at, strip] of strips.entries()) {
    let taken = false;
    open = open.filter((candidate) => {
      const gap = (strip.top - candidate.bottom) / candidate.model.size;
      if (gap > MAX_RULED_ROW_GAP) return false;
      const [first, second] = candidate.left < strip.left ? [candidate, strip] : [strip, candidate];
      if (overlapX(candidate, strip) <= 0 && page.gutters.part({ ...strip, right: first.right }, second)) return true;
      const isRuled = (): boolean =>
        page.rulings.horizontal.touching({ ...candidate, top: candidate.bottom, bottom: strip.top }).length === 1;
      if (gap > MAX_ROW_GAP && !(candidate.strips.length <= 3 && isRuled())) return false;
      if (taken || !continues(candidate, strip, page, () => labelsGroup(strips, at))) return false;
      const above = candidate.strips.at(-1)!;
      // Cells that are centred on each other make a row without sharing a line.
      if (strip.top < above.bottom - strip.size * 0.2 && overlapX(above, strip) < 0) {
        candidate.lastRow = candidate.strips.length;
      }
      candidate.strips.push(strip);
      candidate.bottom = strip.bottom;
      if (strip.parts.length > 1) {
        Object.assign(candidate, unionOf([candidate, strip]), { model: strip, lastRow: candidate.strips.length - 1 });
      }
      return taken = true;
    });
    if (taken || strip.parts.length < 2 || isCaption(strip.parts[0].text)) continue;
    const candidate = { ...unionOf([strip]), strips: [strip], model: strip, lastRow: 0 };
    open.push(candidate);
    all.push(candidate);
  }
  return all.filter(({ lastRow }) => lastRow > 0);
}

function gapsOf({ parts }: Strip): Bounds[] {
  return parts.slice(1).map((part, at) => ({ ...parts[at], left: parts[at].right, right: part.left }));
}

/** It is no sentence, and a row of figures in the same type follows it, where another table would have headings. */
function labelsGroup(strips: Strip[], at: number): boolean {
  const next = strips.slice(at, at + MAX_LABEL_LINES + 1), row = next.findIndex(({ parts }) => parts.length > 1);
  return row > 0 && !next[row - 1].parts[0].text.endsWith(".") && next[0].size < next[row].size * 1.15 &&
    hasFigures(next[row]);
}

function hasFigures({ parts }: Strip): boolean {
  return areFigures(parts.slice(1).map(({ text }) => text));
}

function continues(candidate: Candidate, strip: Strip, page: Surroundings, isLabel: () => boolean): boolean {
  const { model } = candidate, [first] = strip.parts;
  if (isCaption(first.text) || isNote(first.text) || strip.size > model.size * 1.3) return false;
  const gaps = gapsOf(model);
  if (strip.parts.length === 1) {
    const isInStub = first.left < gaps[0].left && candidate.lastRow > 0;
    if (isInStub && isFootnote(first, model.size) && !startsInLowerCase(first.text) && hasFigures(model)) return false;
    if (page.gutters.prose.has(first) && gaps.some((gap) => first.left < gap.left && first.right > gap.right)) {
      return false;
    }
    const crosses = first.left < gaps[0].left && first.right > gaps[0].right + first.size;
    return candidate.strips.length - candidate.lastRow <= MAX_SINGLES &&
      !(crosses && widthOf(first) > widthOf(candidate) * 0.7 && !isLabel());
  }
  // Columns of prose may have their gutter where the table has a gap.
  const covers = (part: Line): boolean => gaps.some((gap) => part.left < gap.left && part.right > gap.right);
  if (strip.parts.every(isLongLine) && strip.left < gaps[0].left && strip.parts.some(covers) && hasFigures(model)) {
    return false;
  }
  const own = gapsOf(strip);
  let shared = 0;
  for (let a = 0, b = 0; a < gaps.length && b < own.length;) {
    if (overlapX(gaps[a], own[b]) > 0) shared++;
    if (gaps[a].right < own[b].right) a++;
    else b++;
  }
  return shared >= Math.min(gaps.length, own.length) * 0.6 || (shared === 0 && overlapX(model, own[0]) < 0);
}

/** Headings that nearly touch make one phrase, in which a word starts where each column does. */
function headsColumns({ parts }: Strip, row: Strip): boolean {
  const words = parts.flatMap(({ words }) => words);
  return row.parts.length > 2 &&
    row.parts.every((part) => words.some(({ left }) => Math.abs(left - part.left) < SAME_EDGE));
}

/** Adds headings above that span columns, and keeps below the last row only the lines into which its cells wrap. */
function withEnds({ strips, model, lastRow, left, right }: Candidate, all: Strip[]): Strip[] {
  let end = lastRow + 1;
  const padding = model.top - (strips[strips.indexOf(model) - 1] ?? model).bottom;
  const gaps = gapsOf(model),
    wraps = (strip: Strip, above: Strip): boolean =>
      strip.top - above.bottom < strip.size * 0.45 &&
      (strip.top < above.bottom || strip.left > model.left + 1 || startsInLowerCase(strip.parts[0].text) ||
        strip.top - above.bottom < padding - strip.size * 0.1) &&
      Math.abs(strip.size - model.size) < 0.3 &&
      !gaps.some((gap) => strip.left < gap.left && strip.right > gap.right);
  while (end < strips.length && wraps(strips[end], strips[end - 1])) end++;
  const rows = strips.slice(0, end),
    stubEnd = rows.reduce((a, b) => b.parts.length > a.parts.length ? b : a).parts[0].right;
  for (let at = all.indexOf(rows[0]) - 1, added = 0; at >= 0 && added < 3; at--) {
    const strip = all[at];
    if (
      rows[0].top - strip.bottom > Math.max(strip.size * 1.1, added === 0 && strip.parts[0].bold ? padding * 1.1 : 0)
    ) break;
    if (strip.right < left || strip.left > right) continue;
    if (
      (strip.left < stubEnd && !(added === 0 && headsColumns(strip, rows[0]))) ||
      strip.right > right + strip.size * 2 || strip.size > model.size * 1.15 ||
      isCaption(strip.parts[0].text)
    ) break;
    rows.unshift(strip);
    added++;
  }
  return rows;
}
