// The strips of white between columns of running text, or between tables. Neither a line nor a table without rules crosses one.
import { type Bounds, byTop, centreY, overlapX, overlapY, unionOf, widthOf } from "./bounds.ts";
import { countOf, median, rankIn, runsOf, shareOf } from "./lists.ts";
import { SpatialIndex } from "./spatial-index.ts";
import { areLevel, inDrawingOrder, type Line, rowsOf } from "./text/line.ts";
import { UNSPACED } from "./text/words.ts";
import { areFigures, endsSentence, isCaption, isIndexEntry, isValue, LEADER, startsInLowerCase } from "./wording.ts";

/** With just so many lines, it must also be this many ems wide. */
const [MIN_PASSAGE_LINES, MIN_SHORT_PASSAGE_WIDTH] = [3, 20];
/** A passage no longer than this may be one cell. */
const MAX_CELL_LINES = 8;
/** In ems: the white between two lines of a cell. */
const MAX_LINE_GAP = 0.7;
const [MIN_TABLE_ROWS, MIN_INDEX_ENTRIES] = [3, 6];
/** Only the highest are tried, since the drawing also climbs after each cell of several lines. */
const MAX_CLIMBS = 6;
/** In ems, and as a share of the width of all the text. */
const [MIN_COLUMN_WIDTH, MIN_COLUMN_SHARE] = [9, 0.17];

export function isLongLine(line: Line): boolean {
  return widthOf(line) >= line.size * MIN_COLUMN_WIDTH && (line.words.length >= 3 || UNSPACED.test(line.text));
}

export class Gutters {
  readonly #strips: SpatialIndex<Bounds>;
  /** The lines of running text. */
  readonly prose = new Set<Line>();

  constructor(text: SpatialIndex<Line>) {
    const drawn = inDrawingOrder(text.items);
    const all = unionOf(drawn), strips = stripsAtClimbs(drawn), orders = drawn.map(({ order }) => order);
    const drawnAt = ({ order }: Line): number => rankIn(orders, order);
    let links: Link[] | undefined, cells: Map<Line, Bounds> | undefined;
    for (const passage of passagesIn(text)) {
      const bounds = unionOf(passage);
      if (widthOf(bounds) < widthOf(all) * MIN_COLUMN_SHARE) continue;
      const { size } = passage[0];
      const neighbours = text.touching({ ...bounds, left: all.left, right: all.right });
      const sides = [
        { x: bounds.left - size * 0.4, lines: neighbours.filter(({ right }) => right < bounds.left) },
        { x: bounds.right + size * 0.4, lines: neighbours.filter(({ left }) => left > bounds.right) },
      ];
      if (sides.some(({ lines }) => areCellsBeside(lines, passage, drawnAt))) continue;
      const table = sides.some(({ lines }) => lines.length > 0) && (cells ??= proseCellsIn(drawn)).get(passage[1]);
      if (!table) { for (const line of passage) this.prose.add(line); }
      for (const { x } of sides) {
        if (x < all.left || x > all.right || (table && x > table.left && x < table.right)) continue;
        if (!strips.some((it) => Math.abs(it.left - x) < 1 && it.top <= bounds.top && it.bottom >= bounds.bottom)) {
          strips.push(endedByTables(stripAt(x, centreY(bounds), text, all), bounds, links ??= linksIn(drawn)));
        }
      }
    }
    this.#strips = new SpatialIndex(strips);
  }

  /** Whether one lies between two things side by side. */
  part(left: Bounds, right: Bounds): boolean {
    const y = centreY(left);
    return this.#strips.touching({ left: left.right, right: right.left, top: y, bottom: y }).length > 0;
  }
}

/** Runs of long lines, each under the last and about as wide, whose sentences go on from line to line. */
function passagesIn(text: SpatialIndex<Line>): Line[][] {
  const taken = new Set<Line>(), passages: Line[][] = [];
  for (const first of text.items.filter(isLongLine).sort(byTop)) {
    if (taken.has(first)) continue;
    const passage: Line[] = [];
    for (let line: Line | undefined = first; line; line = nextLine(line)) {
      passage.push(line);
      taken.add(line);
    }
    const isShort = passage.length === MIN_PASSAGE_LINES && widthOf(first) < first.size * MIN_SHORT_PASSAGE_WIDTH;
    if (passage.length >= MIN_PASSAGE_LINES && !isShort && runsOn(passage)) passages.push(passage);
  }
  return passages;

  function nextLine(line: Line): Line | undefined {
    const { size, left, right, bottom } = line;
    return text.touching({ left, right: left + size * 4, top: bottom + size * 0.4, bottom: bottom + size * 1.2 }).find((
      it,
    ) =>
      !taken.has(it) && isLongLine(it) && Math.abs(it.left - left) < size * 3 &&
      Math.abs(it.right - right) < widthOf(line) * 0.3 && Math.abs(it.size - size) < size * 0.1
    );
  }
}

function runsOn(lines: Line[]): boolean {
  if (lines.some(({ text }) => LEADER.test(text))) return false;
  const isCased = /\p{Ll}/u.test(lines[0].text + lines[1].text);
  if (!isCased) return shareOf(lines, ({ text }) => /\p{Lo}/u.test(text)) > 0.5;
  return shareOf(lines.slice(1), ({ text }, at) => startsInLowerCase(text) && !endsSentence(lines[at].text)) >= 0.3;
}

/** Short entries make the passage a column of their table, if they are drawn among its lines or stand level with them. */
function areCellsBeside(others: Line[], passage: Line[], drawnAt: (line: Line) => number): boolean {
  if (others.length === 0 || median(others.map(({ words }) => words.length))! > 3) return false;
  const [first] = passage, last = passage.at(-1)!;
  const isCellLike = passage.length <= MAX_CELL_LINES;
  const keepToLines = others.length <= passage.length * 8 &&
    others.every((it) => passage.some((line) => areLevel(line, it)));
  // A table that text flows around is drawn next to it too, but keeps to lines of its own.
  const reach =
    isCellLike && (keepToLines || rowsOf(others).length < passage.length || others.length <= passage.length * 2)
      ? 1
      : -1;
  if (others.some((it) => drawnAt(it) >= drawnAt(first) - reach && drawnAt(it) <= drawnAt(last) + reach)) return true;
  return keepToLines && !others.some(isLongLine) && others.some((it) => areLevel(first, it));
}

/** Each line of a table of prose, with that table. In its rows, one cell is drawn whole, and then the next beside it. */
function proseCellsIn(drawn: readonly Line[]): Map<Line, Bounds> {
  const cells = runsOf(
    drawn,
    (line, above) =>
      overlapX(line, above) < 0 || line.top < above.top || line.top - above.bottom > line.size * MAX_LINE_GAP,
  ).map((lines) => ({ ...unionOf(lines), lines }));
  const rows = cells.slice(1).flatMap((cell, at) => {
    const label = cells[at], [{ text, size }] = label.lines;
    const isLevel = [label.top - cell.top, centreY(label) - centreY(cell), label.bottom - cell.bottom]
      .some((shift) => Math.abs(shift) < size * 0.2);
    const height = Math.max(label.lines.length, cell.lines.length);
    return label.right < cell.left && isLevel && height <= MAX_CELL_LINES && /\p{L}{3}/u.test(text)
      ? { at, x: cell.left, wraps: height > 1, lines: [...label.lines, ...cell.lines] }
      : [];
  });
  const tables = runsOf(rows, (row, above) => row.at > above.at + 2 || Math.abs(row.x - above.x) > 1)
    .filter((run) => run.length >= MIN_TABLE_ROWS && shareOf(run, ({ wraps }) => wraps) >= 0.5);
  return new Map(tables.flatMap((run) => {
    const lines = run.flatMap(({ lines }) => lines), bounds = unionOf(lines);
    return lines.map((line) => [line, bounds] as const);
  }));
}

/** Up and down from a point, until text crosses. */
function stripAt(x: number, y: number, text: SpatialIndex<Line>, all: Bounds): Bounds {
  const strip = { left: x, right: x, top: all.top, bottom: all.bottom };
  for (const line of text.touching(strip)) {
    if (overlapX(line, strip) < 0) continue;
    if (centreY(line) < y) strip.top = Math.max(strip.top, line.bottom);
    else strip.bottom = Math.min(strip.bottom, line.top);
  }
  return strip;
}

/** The white between two short texts that stand level and are drawn one after the other, as cells of a row are. */
interface Link extends Bounds {
  leadsToValue: boolean;
}

function linksIn(drawn: readonly Line[]): Link[] {
  return drawn.slice(1).flatMap((line, at) => {
    const before = drawn[at];
    if (!areLevel(line, before) || before.right > line.left || isLongLine(line)) return [];
    return {
      left: before.right,
      right: line.left,
      top: line.top,
      bottom: line.bottom,
      leadsToValue: isValue(line.text),
    };
  });
}

/** Of two tables or columns of an index, the left is drawn whole before the drawing climbs to the top of the right. */
function stripsAtClimbs(drawn: Line[]): Bounds[] {
  const rise = (at: number): number =>
    at > 0 && drawn[at].left > drawn[at - 1].right ? drawn[at - 1].top - drawn[at].top : 0;
  const climbs = [...drawn.keys()].filter((at) => rise(at) > drawn[at].size * MIN_TABLE_ROWS);
  return climbs.sort((a, b) => rise(b) - rise(a)).slice(0, MAX_CLIMBS).flatMap((at) => {
    const before = drawn.slice(0, at), after = drawn.slice(at);
    // The left one starts about level with the right, or under a line that crosses.
    const [head] = after, reach = head.top - head.size * MIN_TABLE_ROWS;
    const left = before.slice(before.findLastIndex((it) => it.right > head.left || it.bottom < reach) + 1);
    const upper = unionOf(left), end = after.findIndex((it) => it.left < upper.right);
    const right = end < 0 ? after : after.slice(0, end), other = unionOf(right);
    if (!areTables(left, right) && ![left, right].every(isIndexColumn)) return [];
    const x = (upper.right + other.left) / 2;
    return { ...unionOf([upper, other]), left: x, right: x };
  });
}

/** Each is drawn row by row, and the right one has a caption or a stub, which more columns of the left would lack. */
function areTables(left: Line[], right: Line[]): boolean {
  const [own, others] = [left, right].map((lines) =>
    runsOf(lines, (it, previous) => !areLevel(it, previous)).filter((row) => row.length > 1)
  );
  if (Math.min(own.length, others.length) < MIN_TABLE_ROWS) return false;
  const isFigure = ([{ text }]: Line[]): boolean => areFigures([text]) && !/^\d+–\d+$/.test(text);
  return isCaption(right[0].text) || shareOf(others, isFigure) < 0.5;
}

/** Its page numbers may follow a mere space. */
function isIndexColumn(lines: Line[]): boolean {
  const entries = lines.filter((line) => isIndexEntry(line) || /\p{L} \d{1,3}(?:, \d{1,3})*$/u.test(line.text));
  return entries.length >= Math.max(MIN_INDEX_ENTRIES, lines.length * 0.3);
}

/** A table above or below the columns may have white just where they do. Its rows go across. */
function endedByTables(strip: Bounds, passage: Bounds, links: Link[]): Bounds {
  const across = links.filter((link) => overlapX(link, strip) >= 0 && overlapY(link, strip) > 0);
  const [above, below] = [
    across.filter((it) => it.bottom < passage.top),
    across.filter((it) => it.top > passage.bottom),
  ]
    .map((rows) => countOf(rows, (it) => it.leadsToValue) >= MIN_TABLE_ROWS ? unionOf(rows) : undefined);
  return { ...strip, top: above?.bottom ?? strip.top, bottom: below?.top ?? strip.bottom };
}
