import type { Block, Cell, CellStyle, RichCell, Row, Table } from "../../model/blocks.ts";
import { UserError } from "../../model/errors.ts";

/** Columns times rows, spans included. */
export const MAX_SLOTS = 4_000_000;

/** A cell and the slots that it covers. */
export interface Slot {
  content: string | Block[];
  style: CellStyle;
  row: number;
  column: number;
  rowSpan: number;
  colSpan: number;
  width?: RichCell["width"];
}

/** A table's cells on their grid, with the sections joined. Every slot is covered: gaps get empty cells. */
export class Grid {
  readonly rows: Row[];
  readonly headEnd: number;
  readonly footStart: number;
  columnCount = 0;
  /** Only for rows that a span touches. In any other, a cell's index is its column. */
  private readonly spanned = new Map<number, Slot[]>();

  constructor({ head, body, foot }: Table) {
    this.rows = [...head, ...body, ...foot];
    this.headEnd = head.length;
    this.footStart = head.length + body.length;
    /** For each column, the first row that no span from above covers. */
    const freeFrom: number[] = [];
    this.placeSection(0, this.headEnd, freeFrom);
    this.placeSection(this.headEnd, this.footStart, freeFrom);
    this.placeSection(this.footStart, this.rows.length, freeFrom);
    this.fillGaps();
  }

  hasSpans(row: number): boolean {
    return this.spanned.has(row);
  }

  /** The cells that start in a row. They are made anew for plain rows, which keeps a large table small. */
  slotsIn(row: number): Slot[] {
    const known = this.spanned.get(row);
    if (known) return known;
    const { cells, style } = this.rows[row], slots = new Array<Slot>(this.columnCount);
    for (let column = 0; column < slots.length; column++) {
      slots[column] = slotOf(cells[column] ?? "", style, row, column, 1);
    }
    return slots;
  }

  private placeSection(start: number, end: number, freeFrom: number[]): void {
    let coveredUntil = start;
    for (let row = start; row < end; row++) {
      const { cells, style } = this.rows[row];
      if (row >= coveredUntil && !cells.some(spans)) {
        this.widenTo(cells.length);
        continue;
      }
      let column = 0;
      const slots = cells.map((cell) => {
        while (freeFrom[column] > row) column++;
        const slot = slotOf(cell, style, row, column, end - row);
        // A span that would run into one from above stops short of it.
        for (const last = column + slot.colSpan; column < last && !(freeFrom[column] > row); column++) {
          freeFrom[column] = row + slot.rowSpan;
        }
        slot.colSpan = column - slot.column;
        coveredUntil = Math.max(coveredUntil, row + slot.rowSpan);
        this.widenTo(column);
        return slot;
      });
      this.spanned.set(row, slots);
    }
  }

  private widenTo(columnCount: number): void {
    if (columnCount <= this.columnCount) return;
    this.columnCount = columnCount;
    if (columnCount * this.rows.length <= MAX_SLOTS) return;
    throw new UserError(
      "limit_exceeded",
      `The table has ${this.rows.length} rows and at least ${columnCount} columns, spans included; ` +
        `the limit is ${MAX_SLOTS} cells. Split it into several tables.`,
    );
  }

  private fillGaps(): void {
    const freeFrom = new Array<number>(this.columnCount).fill(0);
    for (const [row, slots] of this.spanned) {
      for (const { column, colSpan, rowSpan } of slots) freeFrom.fill(row + rowSpan, column, column + colSpan);
      freeFrom.forEach((free, column) => {
        if (free <= row) slots.push(slotOf("", this.rows[row].style, row, column, 1));
      });
      slots.sort((a, b) => a.column - b.column);
    }
  }
}

function spans(cell: Cell): boolean {
  return typeof cell !== "string" && ((cell.colSpan ?? 1) > 1 || (cell.rowSpan ?? 1) > 1);
}

function slotOf(cell: Cell, rowStyle: CellStyle, row: number, column: number, rowsLeft: number): Slot {
  if (typeof cell === "string") {
    return { content: cell, style: rowStyle, row, column, rowSpan: 1, colSpan: 1, width: undefined };
  }
  const { content, style, width, rowSpan = 1, colSpan = 1 } = cell;
  return { content, style, row, column, rowSpan: Math.min(rowSpan, rowsLeft), colSpan, width };
}
