// Much that stands in rows and columns is no table: contents, lists, formulas, charts, columns of prose.
import { centreX } from "../bounds.ts";
import { MIN_SCALE_MARKS, scaleLength } from "../figures.ts";
import { isLongLine } from "../gutters.ts";
import { countOf, median, shareOf, sumOf } from "../lists.ts";
import { isFixedPitch, type Line } from "../text/line.ts";
import {
  isIndexEntry,
  isValue,
  isYear,
  LEADER,
  MARKER,
  PAGE_NUMBER,
  SECTION_NUMBER,
  startsInLowerCase,
} from "../wording.ts";
import type { TableGrid } from "./grid.ts";
import { type Cell, filledRows, isRecordRow } from "./table.ts";

/** A longer cell, in a grid of few rows, is a column of the page. */
export const MAX_CELL_LINES = 22;

/** Of the rows, those with several cells. */
const MIN_FULL_SHARE = 0.4;

/** Of the cells. */
const MAX_CHART_SHARE = 0.85;

const textOf = (cell: Cell): string => cell.lines[0].text;

export function filledShare(grid: TableGrid): number {
  return shareOf(grid.cells, ({ lines }) => lines.length > 0);
}

/** For a grid with rules around or through it. */
export function isRuledTable(grid: TableGrid): boolean {
  const rows = filledRows(grid), full = rows.filter((row) => row.length > 1);
  if (grid.columnCount === 1) {
    return grid.cells.length > 3 && grid.cells.every(({ lines }) => lines.length > 0 && /\p{L}/u.test(lines[0].text));
  }
  if (grid.rowCount < 2 || full.length === 0 || isChart(grid)) return false;
  if (grid.rowCount <= 3 && !isHeading(rows[0]) && grid.cells.some(({ lines }) => lines.length > MAX_CELL_LINES)) {
    return false;
  }
  // A form to fill in has its headings, and little else.
  const isBlank = rows[0].length >= Math.max(2, grid.columnCount - 1) && isHeading(rows[0]) &&
    rows.slice(1).every((row) => row.length === 0 || row[0].column === 0);
  if (full.length < 2) return isBlank && (grid.columns.ruled || grid.rowCount > 2);
  if (grid.columns.ruled) return filledShare(grid) > 0.25 || isBlank;
  // The rules of a page's header and footer enclose all its text.
  if (full.length < rows.length * MIN_FULL_SHARE && !hasHeadings(grid) && !full.some(isRecordRow)) return false;
  if (grid.headerRows === 0 && grid.rowCount > MAX_CELL_LINES && !full.some(isRecordRow) && isDrawnByColumn(grid)) {
    return false;
  }
  if (isIndex(grid)) return false;
  return (hasHeadings(grid) || (!isContents(full) && !isList(full))) && !isProse(grid) && filledShare(grid) > 0.3 &&
    alignedShare(grid) > 0.6 &&
    !isCrossed(grid);
}

/** For text that only its alignment marks out. */
export function isAlignedTable(grid: TableGrid, isTypewritten: boolean): boolean {
  const rows = filledRows(grid), full = rows.filter((row) => row.length > 1);
  if (full.length < 2 || full.length < rows.length * MIN_FULL_SHARE || filledShare(grid) < 0.4) return false;
  if (!(hasHeadings(grid) && rows[0][0]?.lines[0].bold) && (isContents(full) || isList(full))) return false;
  if (isChart(grid)) return false;
  if (isProse(grid) || isIndex(grid) || isFormula(grid) || isCrossed(grid) || alignedShare(grid) < 0.75) return false;
  const records = countOf(full, (row) => row.slice(1).some((cell) => /\d/.test(textOf(cell)) && isValue(textOf(cell))));
  if (!isTypewritten && isListing(full)) return false;
  if (records >= (grid.columnCount > 2 ? 2 : 3)) return full.length >= 3 || grid.columnCount > 3;
  if (isDrawnByColumn(grid) || shareOf(full, ([first]) => textOf(first).endsWith(":")) > 0.5) return false;
  const isHeaded = rows[0].length === grid.columnCount && rows[0].every(({ lines }) => lines[0].bold) &&
    !full.slice(1).every((row) => row.every(({ lines }) => lines[0].bold));
  return full.length >= (grid.columnCount > 2 || isHeaded || hasWrappedLabels(full) ? 3 : 5);
}

/** Both cells of some row wrap, and the first is drawn whole before the second, which a tab between them would not give. */
function hasWrappedLabels(rows: Cell[][]): boolean {
  return rows.some(([label, { lines }]) =>
    label.lines.length > 1 && lines.length > 1 && label.lines.at(-1)!.order < lines[0].order
  );
}

/** Two rows are too few to tell a table by, unless a page break explains why there are no more. */
export function isRemnant(grid: TableGrid): boolean {
  const [upper, lower, more] = filledRows(grid);
  if (more || !lower || upper.length !== grid.columnCount || lower.length !== grid.columnCount) return false;
  if (!isRecordRow(lower) || isFormula(grid) || isListing([upper, lower])) return false;
  const isAligned = lower.every(({ lines: [line] }, at) => {
    const [above] = upper[at].lines, shifts = [line.left - above.left, line.right - above.right];
    return [...shifts, centreX(line) - centreX(above)].some((shift) => Math.abs(shift) < 1);
  });
  // With two columns it could be the end of the contents, or numbered equations.
  const isAmount = (row: Cell[]): boolean => /\d[.,]\d|[%$€£]/.test(textOf(row[1])) && !textOf(row[1]).startsWith("(");
  if (grid.columnCount === 2) return isAligned && isAmount(lower) && (isAmount(upper) || upper[1].lines[0].bold);
  return isAligned && (isRecordRow(upper) || isHeading(upper));
}

/** Code or its output, unless that is mostly figures in clear columns. */
export function isListing(rows: Cell[][]): boolean {
  return rows.every((row) => row.slice(0, 2).every(({ lines }) => isFixedPitch(lines[0]))) &&
    (shareOf(rows.slice(1).flatMap((row) => row.slice(1)), (cell) => isValue(textOf(cell))) < 0.7 ||
      rows.slice(1).some((row) => row.length > 1 && row.some(({ columnSpan }) => columnSpan > 1)));
}

function isHeading(row: Cell[]): boolean {
  return row.length > 1 &&
    row.every(({ lines }) => lines.length <= 4 && sumOf(lines, ({ words }) => words.length) <= 12) &&
    row.some((cell) => /\p{L}/u.test(textOf(cell)));
}

/** A word heads each column, and the last is not that of page numbers. */
function hasHeadings(grid: TableGrid): boolean {
  const [head] = filledRows(grid);
  return grid.headerRows > 0 && head.length === grid.columnCount && isHeading(head) &&
    head.every((cell) =>
      /\p{L}{2}/u.test(textOf(cell)) && !PAGE_NUMBER.test(textOf(cell)) && !/^pages?\b/i.test(textOf(cell))
    );
}

/** Titles, perhaps numbered, with page numbers that rise. */
function isContents(rows: Cell[][]): boolean {
  const isNumbered = (row: Cell[]): boolean => row.length > 2 && /^\w{1,2}\.\d/.test(textOf(row[0]));
  const entries = rows.filter((row) =>
    PAGE_NUMBER.test(row.at(-1)!.lines.at(-1)!.text) &&
    (row.length === 2 || (row.length === 3 && row[0].lines[0].words.length <= 2) ||
      (row.length === 4 && isNumbered(row) && !row.slice(1, -1).some((cell) => isValue(textOf(cell)))))
  );
  const isWorded = (row: Cell[]): boolean => /\p{L}/u.test(textOf(row.at(-2)!));
  const titled = entries.some(isNumbered) && entries.some(isWorded) ? entries.length : countOf(entries, isWorded);
  if (titled < rows.length * 0.7) return false;
  // Front matter is numbered in Roman numerals, and comes first.
  const pages = entries.map((row) => Number(row.at(-1)!.lines.at(-1)!.text) || 0);
  return pages.length > (entries.every(isNumbered) ? 1 : 2) &&
    shareOf(pages.slice(1), (page, at) => page >= pages[at]) > 0.9;
}

/** A scale that falls in even steps down the left, with labels scattered beside it. */
function isChart(grid: TableGrid): boolean {
  if (filledShare(grid) > MAX_CHART_SHARE || hasHeadings(grid)) return false;
  const marks = grid.columns.lines.flatMap(([line]) => line.first === 0 && !isYear(line.text) ? line : []);
  return marks.length >= MIN_SCALE_MARKS && scaleLength(marks.toReversed()) === marks.length;
}

function isIndex({ phrases }: TableGrid): boolean {
  return shareOf(phrases, (it) => isIndexEntry(it) && !LEADER.test(it.text)) > 0.4;
}

function isList(rows: Cell[][]): boolean {
  const isMarker = (text: string): boolean =>
    MARKER.test(text) || SECTION_NUMBER.test(text) || /^(?:[\d⁰-⁹¹²³]{1,3}|[a-z*†‡§])$/.test(text);
  const isItem = (row: Cell[]): boolean =>
    row.length % 2 === 0 && row.every((cell, at) => at % 2 === 0 ? isMarker(textOf(cell)) : !isValue(textOf(cell))) &&
    (row.length === 2 || MARKER.test(textOf(row[2])));
  // A symbol font's bullet may read as any sign or letter.
  if (rows.every((row) => row.length === 2 && textOf(row[0]).length === 1 && textOf(row[0]) === textOf(rows[0][0]))) {
    return true;
  }
  return shareOf(rows, isItem) > 0.7;
}

function linesByColumn(grid: TableGrid): Line[][] {
  const body = grid.cells.filter(({ columnSpan, row }) => columnSpan === 1 && row >= grid.headerRows);
  return [...Map.groupBy(body, ({ column }) => column).values()].map((cells) => cells.flatMap(({ lines }) => lines))
    .filter((lines) => lines.length > 0);
}

/** Every column has long lines, and its sentences run on across the rows. */
function isProse(grid: TableGrid): boolean {
  const filled = grid.cells.filter(({ lines }) => lines.length > 0);
  const columns = linesByColumn(grid).filter((lines) => !lines.every(({ text }) => MARKER.test(text)));
  if (!columns.every((lines) => shareOf(lines, isLongLine) > 0.5)) return false;
  return grid.rowCount < 3 || (grid.headerRows === 0 && isDrawnByColumn(grid)) ||
    shareOf(filled, (cell) => startsInLowerCase(textOf(cell))) > 0.25;
}

/** So much text runs across the columns that they are an accident. */
function isCrossed(grid: TableGrid): boolean {
  const body = filledRows(grid).slice(grid.headerRows);
  return shareOf(body, (row) => row.some(({ columnSpan }) => columnSpan > 1)) > 0.5;
}

function isFormula(grid: TableGrid): boolean {
  const lines = grid.cells.flatMap((cell) => cell.lines);
  return shareOf(
    lines,
    ({ text, run }) => /[=∑∫∂√]/.test(text) || (/^CM(?:MI|SY|EX)|math/i.test(run.font.name) && !isValue(text)),
  ) > 0.3;
}

/** The share of lines that keep to their column's left edge, right edge or middle, or to an indent that others have. */
function alignedShare(grid: TableGrid): number {
  const columns = linesByColumn(grid), slack = grid.columns.em * 0.3;
  const aligned = sumOf(columns, (lines) => {
    if (lines.every(({ text }) => isValue(text))) return lines.length;
    const counts = [(it: Line) => it.left, (it: Line) => it.right, centreX].map((edge) => {
      const places = lines.map(edge).sort((a, b) => a - b);
      return countOf(places, (x, at) => x - places[at - 1] < slack || places[at + 1] - x < slack);
    });
    return lines.length === 1 ? 1 : Math.max(...counts);
  });
  return aligned / sumOf(columns, (lines) => lines.length);
}

/** Producers draw a table row by row, and text in columns one column after the other. */
function isDrawnByColumn(grid: TableGrid): boolean {
  const orders = linesByColumn(grid).map((lines) => lines.map(({ order }) => order).sort((a, b) => a - b));
  return orders.slice(1).some((column, at) => column[0] > orders[at].at(-1)! || median(column)! < orders[at][0]);
}
