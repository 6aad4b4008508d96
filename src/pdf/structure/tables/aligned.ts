// Tables that only white space marks out: lines, one under another, whose gaps fall in the same places.
import { type Bounds, grown, overlapX, unionOf, widthOf } from "../bounds.ts";
import { isLongLine } from "../gutters.ts";
import { countOf, runsOf, shareOf } from "../lists.ts";
import { TYPED_RULE } from "../rulings.ts";
import { type Line, rowsOf } from "../text/line.ts";
import {
  areFigures,
  breaksOff,
  isCaption,
  isHeadnote,
  isNote,
  LEADER,
  namesPage,
  SECTION_NUMBER,
  startsInLowerCase,
} from "../wording.ts";
import { partsOf } from "./entries.ts";
import { gridOf, type TableGrid } from "./grid.ts";
import { isAlignedTable, isRemnant } from "./plausibility.ts";
import { splitApart } from "./splitting.ts";
import {
  continuesCaption,
  freeIn,
  isAtPageBreak,
  isFootnote,
  isHangingNote,
  isRunningLine,
  isSectionTitle,
  MIN_TITLE_SCALE,
  type Surroundings,
} from "./surroundings.ts";
import { filledRows } from "./table.ts";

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
const MAX_SPANNING_LINES = 3;
/** Of the rows. */
const MAX_ASIDE_SHARE = 0.25;
/** In points. */
const SAME_EDGE = 0.3;

export function alignedTables(page: Surroundings): TableGrid[] {
  const strips = rowsOf([...page.free]).flatMap((row) =>
    runsOf(row, (next, previous) => page.gutters.part(previous, next))
  )
    .flatMap((phrases): Strip[] => {
      const isCut = phrases.length > 1 || LEADER.test(phrases[0].text) || TYPED_RULE.test(phrases[0].text);
      const parts = isCut ? phrases.flatMap((phrase) => partsOf(phrase, page.rulings)) : phrases;
      return parts.length > 0 ? [{ ...unionOf(parts), parts, size: parts[0].size }] : [];
    });
  const tables: TableGrid[] = [];
  for (const candidate of candidatesAmong(strips, page)) {
    const rows = withEnds(candidate, strips, page);
    const columnCount = rows.reduce((most, { parts }) => Math.max(most, parts.length), 0);
    if (rows.length > 1 && isRunningLine(rows[0].parts, rows[1].top, columnCount, page)) rows.shift();
    if (rows.length > 1 && isRunningLine(rows.at(-1)!.parts, rows.at(-2)!.bottom, columnCount, page)) rows.pop();
    if (countOf(rows, (it, at) => it.parts.length > 1 || (at > 0 && areStaggered(rows[at - 1], it))) < 2) continue;
    const region = grown(unionOf(rows), 0.5), whole = gridOf(region, freeIn(region, page), page.rulings);
    if (!whole) continue;
    const grid = withoutAsides(whole, page);
    // Two tables that touch may look like none.
    const isTable = (it: TableGrid): boolean =>
      isAlignedTable(it, page.isTypewritten) || (isRemnant(it) && isAtPageBreak(it, page));
    for (const table of isTable(grid) ? [grid] : splitApart(grid, page).filter((it) => it !== grid && isTable(it))) {
      for (const line of table.phrases) page.free.delete(line);
      tables.push(table);
    }
  }
  return tables;
}

/** Notes to the right of a table may stand level with a few of its rows, but under none of its headings. */
function withoutAsides(grid: TableGrid, page: Surroundings): TableGrid {
  const rows = filledRows(grid), headings = rows.slice(0, grid.headerRows).flat();
  const end = headings.reduce((end, { column, columnSpan }) => Math.max(end, column + columnSpan), 0);
  if (end < 2 || end === grid.columnCount) return grid;
  const edge = grid.columns.dividers[end - 1].at, own = grid.phrases.filter(({ left }) => left < edge);
  const areAsides = shareOf(rows, (row) => row.some(({ column }) => column >= end)) < MAX_ASIDE_SHARE &&
    grid.phrases.some((it) => it.left >= edge && isLongLine(it));
  return areAsides && gridOf(grown(unionOf(own), 0.5), own, page.rulings) || grid;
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
      if (areStaggered(candidate.strips.at(-1)!, strip)) candidate.lastRow = candidate.strips.length;
      candidate.strips.push(strip);
      candidate.bottom = strip.bottom;
      if (strip.parts.length > 1) {
        Object.assign(candidate, unionOf([candidate, strip]), { model: strip, lastRow: candidate.strips.length - 1 });
      }
      return taken = true;
    });
    if (taken || strip.parts.length < 2 || isCaption(strip.parts[0].text)) continue;
    if (at === 0 && titlesPage(strip)) continue;
    const candidate = { ...unionOf([strip]), strips: [strip], model: strip, lastRow: 0 };
    open.push(candidate);
    all.push(candidate);
  }
  return all.filter(({ lastRow }) => lastRow > 0);
}

/** Cells that are centred on each other make a row without sharing a line. */
function areStaggered(above: Strip, strip: Strip): boolean {
  return strip.top < above.bottom - strip.size * 0.2 && overlapX(above, strip) < 0;
}

/** Report generators set the page's number beside its title, close over the table. */
function titlesPage({ parts }: Strip): boolean {
  return parts.length <= 3 && parts.some(({ text }) => namesPage(text));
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
  const isNumberedTitle = model.parts.length === 2 && SECTION_NUMBER.test(model.parts[0].text);
  if (isNumberedTitle && model.size > strip.size * MIN_TITLE_SCALE) return false;
  const gaps = gapsOf(model);
  if (strip.parts.length === 1) {
    if (isSectionTitle(first, candidate.strips.at(-1)!.parts[0])) return false;
    const isInStub = first.left < gaps[0].left && candidate.lastRow > 0;
    if (isInStub && isFootnote(first, model.size) && !startsInLowerCase(first.text) && hasFigures(model)) return false;
    if (page.gutters.prose.has(first) && gaps.some((gap) => first.left < gap.left && first.right > gap.right)) {
      return false;
    }
    const crosses = first.left < gaps[0].left && first.right > gaps[0].right + first.size;
    return candidate.strips.length - candidate.lastRow <= MAX_SINGLES &&
      !(crosses && widthOf(first) > widthOf(candidate) * 0.7 && !isLabel());
  }
  const isInColumn = model.parts.some(({ left }, at) => at > 0 && Math.abs(left - strip.parts[1].left) < 1);
  if (!isInColumn && isHangingNote(strip.parts, model.size)) return false;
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

/** Headings that nearly touch make one phrase, in which a word starts or ends where each column does. */
function headsColumns({ parts }: Strip, row: Strip): boolean {
  const words = parts.flatMap(({ words }) => words);
  const startsColumn = ({ left, bold }: Line): boolean =>
    bold && row.parts.some((it) => Math.abs(it.left - left) < SAME_EDGE);
  if (parts.length > 1 && parts.every(startsColumn)) return true;
  return row.parts.length > 2 &&
    row.parts.slice(1).every((part) =>
      words.some(({ left, right }) =>
        Math.abs(left - part.left) < SAME_EDGE || Math.abs(right - part.right) < SAME_EDGE
      )
    );
}

function isDrawnWithin({ parts: [{ order }] }: Strip, { parts }: Strip): boolean {
  return order > parts[0].order && order < parts.at(-1)!.order;
}

/** Adds headings above that span columns, and keeps below the last row only the lines into which its cells wrap. */
function withEnds({ strips, model, lastRow, left, right }: Candidate, all: Strip[], page: Surroundings): Strip[] {
  let end = lastRow + 1;
  const padding = model.top - (strips[strips.indexOf(model) - 1] ?? model).bottom;
  const gaps = gapsOf(model),
    wraps = (strip: Strip, above: Strip): boolean =>
      strip.top - above.bottom < strip.size * 0.45 &&
      (strip.top < above.bottom || isDrawnWithin(strip, model) || strip.left > model.left + 1 ||
        startsInLowerCase(strip.parts[0].text) ||
        strip.top - above.bottom < padding - strip.size * 0.1) &&
      Math.abs(strip.size - model.size) < 0.3 && !isFootnote(strip.parts[0], model.size) &&
      !gaps.some((gap) => strip.left < gap.left && strip.right > gap.right);
  while (end < strips.length && wraps(strips[end], strips[end - 1])) end++;
  const rows = strips.slice(0, end);
  return [...headingsOver(rows, all, { left, right, size: model.size, padding }, page), ...rows];
}

/** The lines above the rows that head their columns, with the label of the first group if it stands between. */
function headingsOver(
  rows: Strip[],
  all: Strip[],
  { left, right, size, padding }: { left: number; right: number; size: number; padding: number },
  page: Surroundings,
): Strip[] {
  const fullest = rows.reduce((a, b) => b.parts.length > a.parts.length ? b : a), [stub, next] = fullest.parts;
  const above: Strip[] = [];
  let headings = 0, kept = 0;
  for (let at = all.indexOf(rows[0]) - 1; at >= 0 && headings < MAX_SPANNING_LINES; at--) {
    const strip = all[at], [{ text, bold }] = strip.parts, gap = (above.at(-1) ?? rows[0]).top - strip.bottom;
    if (gap > Math.max(strip.size * 1.1, headings === 0 && bold ? padding * 1.1 : 0)) break;
    if (strip.right < left || strip.left > right) continue;
    if (strip.right > right + strip.size * 2 || strip.size > size * 1.15 || isCaption(text) || isHeadnote(text)) break;
    if (titlesPage(strip) || (strip.parts.length === 1 && continuesCaption(strip.parts[0], page))) break;
    // The heading of the stub stands level with the highest of the others.
    const isUpperTier = strip.parts.length > 1 && (above.at(-1) ?? rows[0]).left >= stub.right && !hasFigures(strip);
    const [below] = (above.at(-1) ?? rows[0]).parts;
    const isBetweenTiers = gap < 0 && strip.right < next.left && !hasFigures(rows[0]);
    const startsStubHeading = strip.right < next.left && gap < strip.size * 0.45 && !hasFigures(rows[0]) &&
      bold === below.bold && below.left < stub.right && (breaksOff(text) || startsInLowerCase(below.text));
    if (
      strip.left >= stub.right || isUpperTier || startsStubHeading || isBetweenTiers ||
      (headings === 0 && headsColumns(strip, fullest))
    ) {
      headings++;
      kept = above.length + 1;
    } else if (headings > 0 || above.length >= MAX_LABEL_LINES || strip.right > next.left || !hasFigures(rows[0])) {
      break;
    }
    above.push(strip);
  }
  return above.slice(0, kept).reverse();
}
