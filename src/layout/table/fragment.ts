import type { Canvas } from "../canvas.ts";
import { UNSPLIT_SHARE_OF_PAGE } from "../columns.ts";
import { EPSILON, NOTHING, type Piece, type Split, take } from "../piece.ts";
import { heightOf, type SetCell, type SetRow, type SetTable } from "./cells.ts";
import { paintRows, type ShownRow } from "./paint.ts";

/** Where a part of a table starts. */
interface Start {
  row: number;
  /** What is left of cells that began on an earlier page. */
  carried: SetRow[];
  /** The row itself began on an earlier page, so all its cells are among the carried. */
  midRow: boolean;
}

/** What one page shows of a fragment. Rows that no break touches are set when they are painted. */
interface Part {
  carried: SetRow[];
  cutRows?: Map<number, SetRow>;
  end: number;
  height: number;
}

/** A table from some point to its end, under its header. */
export class TableFragment implements Piece {
  readonly height: number;
  /** The rows that are repeated above. */
  private readonly headRows: number;
  /** From which row on, everything lies how much lower or higher than in the unbroken table. */
  private readonly shifts: [row: number, by: number][];

  constructor(
    private readonly table: SetTable,
    private readonly start: Start = { row: 0, carried: [], midRow: false },
  ) {
    const { tops, grid } = table;
    const repeats = start.row > 0 && start.row >= grid.headEnd &&
      table.repeatsHead;
    this.headRows = repeats ? grid.headEnd : 0;
    const top = tops[this.headRows];
    this.shifts = [[start.row, top - tops[start.row]]];
    if (start.midRow) this.shifts.push([start.row + 1, top - tops[start.row + 1]]);
    for (const cell of start.carried.flatMap((row) => row.cells).sort((a, b) => endOf(a) - endOf(b))) {
      const lack = top + heightOf(cell) - this.topOf(endOf(cell));
      if (lack > 0) this.shifts.push([endOf(cell), this.shifts.at(-1)![1] + lack]);
    }
    this.height = this.topOf(grid.rows.length);
  }

  split(room: number, force: boolean): Split | undefined {
    const { grid, pageHeight } = this.table, first = this.start.row;
    let row = first;
    while (this.topOf(row + 1) <= room + EPSILON) row++;
    /** A break above this row would leave the header alone, or nothing at all. */
    const earliest = Math.max(first, grid.headEnd) + 1, short = pageHeight * UNSPLIT_SHARE_OF_PAGE;
    const tall = this.topOf(row + 1) - this.topOf(row) > short;

    const inHead = row < grid.headEnd && this.table.repeatsHead;
    const within = tall && !inHead ? this.cutWithin(row, room, false) : undefined;
    if (within) return within;
    // Totals are not left alone under the header, and a short span is not cut.
    let cut = row >= grid.footStart && this.height - this.topOf(grid.footStart - 1) <= short ? grid.footStart - 1 : row;
    cut = this.aboveShortSpans(Math.max(cut, first), short);
    if (cut >= earliest) return this.cutAbove(cut);
    if (!force) return undefined;
    return row >= earliest || (row > first && !this.table.repeatsHead)
      ? this.cutAbove(row)
      : this.cutWithin(row, room, true);
  }

  paint(canvas: Canvas, x: number, y: number): void {
    this.paintPart(
      canvas,
      { carried: this.start.carried, end: this.table.grid.rows.length, height: this.height },
      x,
      y,
    );
  }

  private topOf(row: number): number {
    let shift = this.shifts.length - 1;
    while (shift > 0 && this.shifts[shift][0] > row) shift--;
    return this.table.tops[row] + this.shifts[shift][1];
  }

  private get firstWholeRow(): number {
    return this.start.row + Number(this.start.midRow);
  }

  private topOfCell({ slot }: SetCell): number {
    return this.topOf(Math.max(slot.row, this.start.row));
  }

  private aboveShortSpans(cut: number, short: number): number {
    let above = cut;
    for (let row = cut - 1; row >= this.start.row && this.topOf(cut) - this.topOf(row) <= short; row--) {
      const crossing = this.table.spansFrom(row).filter((cell) => endOf(cell) > above);
      if (crossing.some((cell) => this.topOf(endOf(cell)) - this.topOf(row) <= short)) above = row;
    }
    return above;
  }

  private cutAbove(row: number): Split {
    return this.cut({ row, midRow: false }, this.topOf(row), false).parts;
  }

  private cutWithin(row: number, room: number, force: boolean): Split | undefined {
    const { parts, progressed } = this.cut({ row, midRow: true }, Math.max(room, this.topOf(row)), force);
    return progressed || force ? parts : undefined;
  }

  /** Ends the page at `limit`. Each cell that reaches past it keeps what fits, and the rest is carried. */
  private cut(at: Omit<Start, "carried">, limit: number, force: boolean): { parts: Split; progressed: boolean } {
    const { start, table } = this, end = at.row + Number(at.midRow);
    const carried: SetRow[] = [];
    let height = limit, progressed = true, unfinished = false;
    const cutRow = (row: SetRow): SetRow => {
      const rest: SetCell[] = [];
      const cells = row.cells.map((cell) => {
        if (endOf(cell) <= at.row) return cell;
        const top = this.topOfCell(cell);
        const parts = take(cell.content, limit - top - cell.insets.top - cell.insets.bottom, force);
        const head = { ...cell, content: parts?.head ?? NOTHING };
        const tail = parts ? parts.tail : cell.content;
        if (!parts && (cell.slot.row === at.row || endOf(cell) === end) && cell.content !== NOTHING) progressed = false;
        if (tail || endOf(cell) > end) unfinished = true;
        if (parts) height = Math.max(height, top + heightOf(head));
        rest.push({ ...cell, content: tail ?? NOTHING });
        return head;
      });
      if (rest.length > 0) carried.push({ tag: row.tag, cells: rest });
      return { tag: row.tag, cells };
    };
    const shownCarried = start.carried.map(cutRow), cutRows = new Map<number, SetRow>();
    for (let row = this.firstWholeRow; row < end; row++) {
      if (row === at.row || table.spansFrom(row).length > 0) cutRows.set(row, cutRow(table.row(row)));
    }
    const head: Piece = {
      height,
      split: (room, forced) => this.split(room, forced),
      paint: (canvas, x, y) => this.paintPart(canvas, { carried: shownCarried, cutRows, end, height }, x, y),
    };
    // A row that is too tall for any page can be cut with nothing left of it.
    const next = at.midRow && !unfinished ? { row: end, midRow: false, carried: [] } : { ...at, carried };
    const tail = next.row < table.grid.rows.length ? new TableFragment(table, next) : undefined;
    return { parts: { head, tail }, progressed };
  }

  private paintPart(canvas: Canvas, { carried, cutRows, end, height }: Part, x: number, y: number): void {
    const { table, headRows } = this, { tops } = table;
    const bottomOf = (cell: SetCell): number => Math.min(height, this.topOf(endOf(cell)));
    const rows = carried.map(({ tag, cells }): ShownRow => ({ tag, cells, top: tops[headRows], bottomOf }));
    for (let row = this.firstWholeRow; row < end; row++) {
      const { tag, cells } = cutRows?.get(row) ?? table.row(row);
      rows.push({ tag, cells, top: this.topOf(row), bottomOf });
    }
    const header = Array.from({ length: headRows }, (_, row): ShownRow => {
      const { tag, cells } = table.row(row);
      return { tag, cells, top: tops[row], bottomOf: (cell) => tops[endOf(cell)] };
    });
    if (headRows > 0) canvas.artifact(() => paintRows(canvas, header, x, y));
    canvas.begin(table.tag);
    paintRows(canvas, rows, x, y);
    canvas.end();
  }
}

/** The first row that the cell does not cover. */
function endOf({ slot }: SetCell): number {
  return slot.row + slot.rowSpan;
}
