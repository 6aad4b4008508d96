// From a region's text and rules to its cells.
import { type Bounds, centreX, centreY, grown, heightOf, unionOf, widthOf } from "../bounds.ts";
import { countOf, median, rankIn, runsOf, shareOf, sumOf } from "../lists.ts";
import type { Ruling, Rulings } from "../rulings.ts";
import { type Line, linesOf } from "../text/line.ts";
import { isValue, startsInLowerCase } from "../wording.ts";
import { columnDividers, ruledDividers } from "./columns.ts";
import { drawnRowsOf } from "./drawn-rows.ts";
import { cutAtDividers, textRowsOf } from "./entries.ts";
import { headerLength } from "./header.ts";
import { type Row, tableRowsOf } from "./rows.ts";
import { cutAtSeams } from "./seams.ts";
import { ColumnBands } from "./spans.ts";
import { type Cell, isRuledAt, ruledLength, type Table, type TableEntry } from "./table.ts";

export interface TableGrid extends Table {
  columns: ColumnBands;
  /** The text that it was made from. */
  phrases: readonly Line[];
}

/** A larger grid is graph paper or a map. */
export const MAX_SLOTS = 250_000;
const MIN_BOXED_ROWS = 4;

/** Undefined if the text has no columns. */
export function gridOf(region: Bounds, phrases: readonly Line[], rulings: Rulings): TableGrid | undefined {
  const text = cutAtSeams(textRowsOf(phrases, rulings));
  if (text.length === 0) return undefined;
  const em = median(phrases.map(({ size }) => size))!, area = grown(region, 1);
  const [horizontal, vertical] = structural(rulings.horizontal.touching(area), rulings.vertical.touching(area), region);
  let dividers = columnDividers(text, vertical, region, em);
  if (
    (dividers.length === 0 && !isBoxedList(horizontal, vertical, region, text.length)) ||
    dividers.length * (text.length + horizontal.length) > MAX_SLOTS
  ) return undefined;
  const cut = cutAtDividers(text, dividers.map(({ at }) => at));
  if (cut.some((row, at) => row.length > text[at].length)) {
    // The cuts open narrow channels, which are where the columns really part.
    const closer = columnDividers(cut, vertical, region, em);
    if (closer.length === dividers.length) dividers = closer;
  }
  const columns = new ColumnBands(dividers, cut, region, em), rules = ruledDividers(horizontal, "y", em);
  const drawn = drawnRowsOf(columns.lines), header = headerLength(columns.lines, rules, widthOf(region), drawn);
  columns.spreadHeadings(header, rules);
  const rows = tableRowsOf(columns, header, rules, drawn);
  const cells = cellsOf(rows, columns), started = closeUpRows(cells);
  return {
    ...unionOf([region]),
    rowCount: started.length,
    columnCount: columns.count,
    headerRows: countOf(started, (row) => rows[row].header),
    cells,
    columns,
    phrases,
  };
}

/** One column, in a frame, with a rule under each short entry. */
function isBoxedList(horizontal: Ruling[], vertical: Ruling[], region: Bounds, lineCount: number): boolean {
  return countOf(vertical, (it) => it.drawn && heightOf(it) > heightOf(region) / 2) >= 2 &&
    horizontal.length >= MIN_BOXED_ROWS + 1 &&
    lineCount <= horizontal.length * 2;
}

/** In a grid of drawn lines, small shades are decoration. */
function structural(horizontal: Ruling[], vertical: Ruling[], region: Bounds): [Ruling[], Ruling[]] {
  const isDrawn = countOf(horizontal, (it) => it.drawn) > 2 && countOf(vertical, (it) => it.drawn) > 2;
  if (!isDrawn) return [horizontal, vertical];
  return [
    horizontal.filter((it) => it.drawn || widthOf(it) > widthOf(region) / 2),
    vertical.filter((it) => it.drawn || heightOf(it) > heightOf(region) / 2),
  ];
}

function cellsOf(rows: Row[], columns: ColumnBands): Cell[] {
  const byRow = rows.map((row, at) => cellsOfRow(row, at, columns));
  for (let at = rows.findLastIndex(({ header }) => header); at > 0; at--) {
    byRow[at - 1] = withBlanksJoined(byRow[at - 1], byRow[at]);
  }
  const cells = byRow.flat(), absorbed = new Set<Cell>();
  for (const stack of Map.groupBy(cells, ({ column, columnSpan }) => column * columns.count + columnSpan).values()) {
    const x = columns.middleOf(stack[0].column);
    const unparted = runsOf(stack, ({ row }, above) => {
      const { rule, header } = rows[row];
      return row !== above.row + 1 || (rule && isRuledAt(rule, x)) ||
        (header !== rows[above.row].header && !(rule && columns.ruled));
    });
    for (const run of unparted) {
      if (run.length === 1 || !isOneCell(run, rows, columns)) continue;
      Object.assign(run[0], { rowSpan: run.length, lines: run.flatMap(({ lines }) => lines) });
      for (const cell of run.slice(1)) absorbed.add(cell);
    }
  }
  for (const cell of cells) if (cell.lines.length > 1) cell.lines = linesOf(cell.lines);
  return cells.filter((cell) => !absorbed.has(cell));
}

/** Numbers the cells anew, without the rows in which none starts. Returns the former numbers of the others. */
function closeUpRows(cells: Cell[]): number[] {
  const started: number[] = [];
  for (const { row } of cells) if (row !== started.at(-1)) started.push(row);
  if (cells.every(({ rowSpan }) => rowSpan === 1)) return started;
  for (const cell of cells) {
    const row = rankIn(started, cell.row) - 1;
    Object.assign(cell, { row, rowSpan: rankIn(started, cell.row + cell.rowSpan - 1) - row });
  }
  return started;
}

/** The blanks over a heading that spans are as wide as it is, so that it can reach up through them. */
function withBlanksJoined(cells: Cell[], below: Cell[]): Cell[] {
  const headings = below.flatMap((cell) => Array<Cell>(cell.columnSpan).fill(cell));
  return runsOf(cells, (cell, previous) =>
    cell.lines.length + previous.lines.length > 0 ||
    headings[cell.column + cell.columnSpan - 1] !== headings[previous.column])
    .map((run) => ({ ...run[0], columnSpan: sumOf(run, ({ columnSpan }) => columnSpan) }));
}

function cellsOfRow({ entries, top, bottom, header, rule }: Row, row: number, columns: ColumnBands): Cell[] {
  // Most rows have one line in each column, and nothing else.
  if (entries.length === columns.count && entries.every(({ first, last }, at) => first === at && last === at)) {
    return entries.map((entry, column) => ({ row, column, rowSpan: 1, columnSpan: 1, lines: [entry] }));
  }
  const joined = new Uint8Array(columns.count), held = Map.groupBy(entries, ({ first }) => first);
  for (const { first, last } of entries) joined.fill(1, first, last);
  const y = entries.length > 0 ? centreY(entries[0]) : (top + bottom) / 2;
  const slots = Array.from({ length: columns.count }, (_, column) => column);
  // Where a rule is left out, the cells are one, unless each has its own text.
  // Headings that go on from the row above keep its division.
  const goesOn = (column: number): boolean => header && !!rule && !isRuledAt(rule, columns.middleOf(column));
  const isOpen = (column: number): boolean => columns.isOpenAt(column - 1, y, header && !goesOn(column));
  const unruled = runsOf(slots, (column) => !joined[column - 1] && !isOpen(column));
  for (const run of unruled) {
    const texts = runsOf(run, (column) => !joined[column - 1]).filter((part) =>
      part.some((column) => held.has(column))
    );
    if (texts.length <= 1) joined.fill(1, run[0], run.at(-1));
  }
  if (!header && !columns.ruled && isBanner(entries, columns)) joined.fill(1, entries[0].first === 0 ? 0 : 1);
  return runsOf(slots, (column) => !joined[column - 1]).map((run) => ({
    row,
    column: run[0],
    rowSpan: 1,
    columnSpan: run.length,
    lines: run.flatMap((column) => held.get(column) ?? []),
  }));
}

/** A lone text across columns, which heads the rows below. */
function isBanner(entries: TableEntry[], { extents, em }: ColumnBands): boolean {
  if (entries.length !== 1) return false;
  const [entry] = entries, middle = (extents[1]?.left + extents.at(-1)!.right) / 2;
  if (entry.first < entry.last) return true;
  // Figures that are set to the right leave their columns' spare room on the left.
  const isCentred = centreX(entry) < middle + em * 3 &&
    centreX(entry) > Math.min(middle - em * 3, (extents[0].right + extents.at(-1)!.right) / 2);
  return entry.first > 0 && extents.length > 2 && !isValue(entry.text) && !startsInLowerCase(entry.text) &&
    isCentred && entry.first < extents.length - 1;
}

/** For cells above each other with no rule between them. */
function isOneCell(run: Cell[], rows: Row[], columns: ColumnBands): boolean {
  if (rows[run.at(-1)!.row].header) return true;
  const filled = run.filter(({ lines }) => lines.length > 0), width = widthOf(columns.region);
  const isRuledBeside = ({ row }: Cell): boolean =>
    !!rows[row].rule && (columns.ruled || ruledLength(rows[row].rule!) > width * 0.4);
  if (run.slice(1).every(isRuledBeside)) {
    if (filled.length <= 1) return filled.length > 0 || columns.ruled;
    if (!columns.ruled) return false;
    const isLevelWithRow = ({ row, lines }: Cell): boolean =>
      rows[row].entries.some((it) => !lines.includes(it) && Math.abs(it.baseline - lines[0].baseline) < 0.5);
    const isOwnEntry = (cell: Cell, at: number): boolean =>
      at === 0 || isValue(cell.lines[0].text) || (isLevelWithRow(cell) && !startsInLowerCase(cell.lines[0].text)) ||
      cell.lines[0].baseline - filled[at - 1].lines.at(-1)!.baseline > columns.em * 1.35;
    const standsApart = (cell: Cell, at: number): boolean =>
      at === 0 || cell.lines[0].top - filled[at - 1].lines.at(-1)!.bottom > columns.em * 0.6;
    if (filled.length > 2 && shareOf(filled, standsApart) > 0.8) return false;
    return filled.length < run.length - 1 || !filled.every(isOwnEntry);
  }
  // A label in the middle of a ruled group of rows.
  if (filled.length !== 1 || run[0].column > 0 || !rows[run[0].row].rule) return false;
  const middle = (rows[run[0].row].top + rows[run.at(-1)!.row].bottom) / 2;
  return Math.abs(centreY(unionOf(filled[0].lines)) - middle) < columns.em * 0.4;
}
