// A table's cells in their slots: CSS Tables, section 3.3.
import type { Box } from "../../boxes/box.ts";
import { PlainRow } from "../../boxes/table-plain-rows.ts";
import type { TableParts } from "../../boxes/table.ts";
import { UserError } from "../../model/errors.ts";
import type { Sides } from "../../model/style.ts";
import { deriveStyle } from "../../style/derive.ts";
import type { Style } from "../../style/style.ts";
import type { Stroke } from "../../style/values.ts";
import { borderOf } from "../sizes.ts";

/** Columns times rows, spans included. */
export const MAX_SLOTS = 4_000_000;
/** As in HTML. */
const MAX_COL_SPAN = 1000;

export interface GridCell {
  style: Style;
  /** Unset in a plain row, and for a filler. */
  box: Box | undefined;
  /** Among its row's cells. -1 marks a filler, which stands in a slot that no cell covers. */
  index: number;
  column: number;
  colSpan: number;
  rowSpan: number;
  /** It was given more than one column, even if the table has too few for that. */
  spans: boolean;
  /** Used widths. */
  border: Sides;
  /** Its left and right padding and border, once `edgesAcross` has found them. */
  across: number;
}

/** The borders along a grid line, where they collapse: one for each column, or across a row one for each line. */
export type GridBorders = readonly (Stroke | undefined)[];

/** The cells that start in a row. Like plain rows share one, which keeps a large table small. */
export interface RowShape {
  cells: GridCell[];
  section: Section;
  rowStyle: Style;
  /** Set where borders collapse. */
  lines: { above: GridBorders; below: GridBorders; upright: GridBorders } | undefined;
}

/** A row group. */
export interface Section {
  box: Box;
  start: number;
  end: number;
}

export class Grid {
  readonly rows: Box[] = [];
  readonly shapes: RowShape[] = [];
  readonly sections: Section[] = [];
  readonly style: Style;
  /** Set by our own rules, and not only as a browser sets it: see "Tables" in `docs/internals/composing.md`. */
  readonly ours: boolean;
  readonly headEnd: number;
  readonly footStart: number;
  columnCount = 0;
  hasRowSpans = false;
  /** The table's own used widths. */
  border: Sides;
  rtl: boolean;

  constructor(readonly parts: TableParts, readonly fixed: boolean) {
    const style = this.style = parts.grid.style;
    this.ours = !style.browser || style.dataTable;
    this.border = borderOf(style);
    this.rtl = style.direction === "rtl";
    const rowCount = parts.grid.children.reduce((count, { children }) => count + children.length, 0);
    for (const group of parts.grid.children) this.addSection(group, rowCount);
    this.headEnd = parts.head?.children.length ?? 0;
    this.footStart = rowCount - (parts.foot?.children.length ?? 0);
    this.columnCount = Math.max(this.columnCount, listedColumns(parts, fixed));
    this.fillGaps();
  }

  /** Each shape, and the first row that has it. */
  distinctShapes(): Map<RowShape, number> {
    const { shapes } = this, first = new Map<RowShape, number>();
    for (let row = 0; row < shapes.length; row++) {
      if ((row === 0 || shapes[row] !== shapes[row - 1]) && !first.has(shapes[row])) first.set(shapes[row], row);
    }
    return first;
  }

  private addSection(box: Box, rowCount: number): void {
    const start = this.rows.length, section = { box, start, end: start + box.children.length };
    const like = new Map<readonly Style[], Map<Style, RowShape>>();
    /** For each column, the first row that no span from above covers. */
    const freeFrom: number[] = [];
    let coveredUntil = 0;
    this.sections.push(section);
    for (const row of box.children) {
      const index = this.rows.push(row) - 1, key = row instanceof PlainRow && index >= coveredUntil && row.cellStyles;
      let shape = key ? like.get(key)?.get(row.style) : undefined;
      if (!shape) {
        shape = { cells: cellsOf(row, section.end - index), section, rowStyle: row.style, lines: undefined };
        let column = 0;
        for (const cell of shape.cells) {
          while (freeFrom[column] > index) column++;
          cell.column = column;
          column += cell.colSpan;
          // Columns in which no cell starts are left off the end, so `colspan="100"` only means the whole row.
          this.widenTo(this.fixed ? column : cell.column + 1, rowCount);
          if (cell.rowSpan === 1) continue;
          for (let at = cell.column; at < column; at++) {
            freeFrom[at] = Math.max(freeFrom[at] ?? 0, index + cell.rowSpan);
          }
          coveredUntil = Math.max(coveredUntil, index + cell.rowSpan);
          this.hasRowSpans = true;
        }
        if (key) like.set(key, (like.get(key) ?? new Map()).set(row.style, shape));
      }
      this.shapes.push(shape);
    }
  }

  private widenTo(columnCount: number, rowCount: number): void {
    this.columnCount = Math.max(this.columnCount, columnCount);
    if (columnCount * rowCount <= MAX_SLOTS) return;
    throw new UserError(
      "limit_exceeded",
      `The table has ${rowCount} rows and at least ${columnCount} columns, spans included; ` +
        `the limit is ${MAX_SLOTS} cells. Split it into several tables.`,
    );
  }

  /** Tags need every slot covered, and so do the rules of our own look. */
  private fillGaps(): void {
    const { columnCount } = this, freeFrom = new Int32Array(columnCount);
    let blank: Style | undefined;
    this.distinctShapes().forEach((row, shape) => {
      const { cells } = shape, count = cells.length;
      for (const cell of cells) {
        const colSpan = cell.colSpan = Math.min(cell.colSpan, columnCount - cell.column), { box, rowSpan } = cell;
        // Tags give the spans that are used.
        if (box?.extras) box.with({ colSpan, rowSpan });
        for (let at = cell.column; at < cell.column + cell.colSpan; at++) {
          freeFrom[at] = Math.max(freeFrom[at], row + cell.rowSpan);
        }
      }
      for (let column = 0; column < columnCount; column++) {
        if (freeFrom[column] > row) continue;
        const last = this.style.dataTable ? cells[count - 1]?.style : undefined;
        const style = last?.width === "auto" ? last : blank ??= deriveStyle(this.style, { display: "table-cell" });
        cells.push({ ...newCell(style, undefined, -1, 1), column });
      }
      if (cells.length > count) cells.sort((a, b) => a.column - b.column);
    });
  }
}

/** Columns that are listed count even with no cells, in an automatic layout only where they ask for a width. */
function listedColumns({ columns }: TableParts, fixed: boolean): number {
  return fixed
    ? columns.length
    : columns.findLastIndex(({ box, group }) => box.style.width !== "auto" || (group && group.style.width !== "auto")) +
      1;
}

function cellsOf(row: Box, rowsLeft: number): GridCell[] {
  return row instanceof PlainRow
    ? row.cellStyles.map((style, index) => newCell(style, undefined, index, rowsLeft))
      .filter(({ style }) => style.display !== "none")
    : row.children.map((box, index) => newCell(box.style, box, index, rowsLeft));
}

/** `rowspan="0"` reaches the end of the group. */
function newCell(style: Style, box: Box | undefined, index: number, rowsLeft: number): GridCell {
  const colSpan = Math.min(MAX_COL_SPAN, box?.extras?.colSpan || 1);
  const rowSpan = Math.min(rowsLeft, (box?.extras?.rowSpan ?? 1) || rowsLeft);
  return { style, box, index, column: 0, colSpan, rowSpan, spans: colSpan > 1, border: borderOf(style), across: NaN };
}
