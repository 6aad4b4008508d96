import type { Bounds } from "../bounds.ts";
import type { Line } from "../text/line.ts";
import { areFigures } from "../wording.ts";

export interface Cell {
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
  lines: Line[];
}

export interface Table extends Bounds {
  rowCount: number;
  columnCount: number;
  headerRows: number;
  /** Row by row. Together they cover the grid once, so empty ones are here too. */
  cells: Cell[];
}

/** Columns, with both ends. */
export interface Range {
  first: number;
  last: number;
}

/** A piece of a table's text, with the columns that it takes. */
export type TableEntry = Line & Range;

/** The entries that stand level with each other, from the left. */
export type TextLine = TableEntry[];

/** A boundary between columns or rows. */
export interface Divider {
  at: number;
  /** The stretches along it that are ruled, in order, as pairs of a start and an end. Empty if it is only white. */
  ruled: [number, number][];
}

export function isRuledAt({ ruled }: Divider, place: number): boolean {
  return ruled.some(([from, to]) => from <= place && place <= to);
}

export function ruledLength({ ruled }: Divider): number {
  return ruled.reduce((sum, [from, to]) => sum + to - from, 0);
}

/** Its filled cells, but for the first, are mostly figures. */
export function isRecordRow(row: Cell[]): boolean {
  return areFigures(row.filter(({ column }) => column > 0).map(({ lines }) => lines[0].text));
}

/** The cells that hold text, for each row. */
export function filledRows(table: Table): Cell[][] {
  const rows = Array.from({ length: table.rowCount }, (): Cell[] => []);
  for (const cell of table.cells) if (cell.lines.length > 0) rows[cell.row].push(cell);
  return rows;
}
