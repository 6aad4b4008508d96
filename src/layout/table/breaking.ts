// As many of a table's rows as a page holds. The cost follows the page, and not the table.
import type { Break } from "../../style/values.ts";
import { type BreakToken, HOLDS, isForced, type Slice, type SliceRequest } from "../fragment.ts";
import { avoidsBreak } from "../fragmentation/break-rules.ts";
import { slice } from "../slice.ts";
import { EPSILON } from "../space.ts";
import { naturalFragment } from "./cells.ts";
import type { RowShape } from "./grid.ts";
import type { CellAt, Rows } from "./rows.ts";
import type { ShownRow } from "./shown.ts";

/** Under our own rules, a shorter row or span moves to the next page whole. */
const UNSPLIT_SHARE_OF_PAGE = 1 / 3;

const NO_CELLS: readonly CellAt[] = [];

/** A cell that began on an earlier page. With `done`, only its box goes on. */
interface Carried extends CellAt {
  resume: BreakToken | undefined;
  done: boolean;
}

/** Where some rows start. */
export interface RowStart {
  row: number;
  /** How much of that row earlier pages have. Unset at its top. */
  used: number | undefined;
  carried: Carried[];
}

/** The rows from `start` up to `end`, the first of them at `top`. */
interface RowRange {
  start: RowStart;
  end: number;
  top: number;
  /** Rows before this one are a header that must not be left alone. */
  headEnd: number;
}

export interface TakenRows {
  shown: ShownRow[];
  bottom: number;
  next: RowStart | undefined;
  forced?: Slice["forced"];
}

/** A cell that is open on this page. */
interface OpenCell extends Carried {
  top: number;
  begins: boolean;
}

function endOf({ row, placed }: CellAt): number {
  return row + placed.cell.rowSpan;
}

export class RowBreaker {
  private readonly shown: ShownRow[] = [];
  /** The cells that were carried here, and those that start here and span rows. */
  private readonly open: OpenCell[];
  private readonly short: number;

  /** `request.room` is where the rows must end. */
  constructor(private readonly rows: Rows, private readonly range: RowRange, private readonly request: SliceRequest) {
    const { start, top } = range;
    this.open = start.carried.map((cell) => ({ ...cell, top, begins: false }));
    this.short = rows.grid.ours ? request.pageHeight * UNSPLIT_SHARE_OF_PAGE : 0;
  }

  take(): TakenRows | undefined {
    const { rows, range: { start }, shown, request: { room } } = this;
    const carriedUntil = start.carried.reduce((last, cell) => Math.max(last, endOf(cell)), 0);
    let active = this.open.slice();
    for (let row = start.row, top = this.range.top; row < this.range.end; row++) {
      if (!rows.isShown(row)) continue;
      const forced = shown.length > 0 && row > this.range.headEnd ? this.forcedAbove(row) : undefined;
      if (forced) return { ...this.cutAbove(shown.length, row), forced };

      const used = row === start.row ? start.used : undefined;
      let height = row < carriedUntil ? Math.max(0, rows.bareHeights[row] - (used ?? 0)) : rows.heights[row];
      for (const cell of used === undefined ? rows.spans.get(row) ?? NO_CELLS : NO_CELLS) {
        active.push(this.open[this.open.push({ ...cell, resume: undefined, done: false, top, begins: true }) - 1]);
      }
      if (active.length > 0) {
        for (const cell of active) {
          if (endOf(cell) <= row + 1) height = Math.max(height, cell.top + this.needed(cell) - top);
        }
        active = active.filter((cell) => endOf(cell) > row + 1);
      }
      shown.push({ row, top, height, repeated: false, ghost: false, cut: undefined });
      if (top + height > room + EPSILON || (used === undefined && this.breaksInside(row))) return this.breakAtLast();
      top += height + rows.spacing;
    }
    return this.cutAbove(shown.length, this.range.end);
  }

  private forcedAbove(row: number): Slice["forced"] {
    const { holds, grid: { shapes } } = this.rows, above = shapes[row - 1], below = shapes[row];
    if (!((holds[row] | holds[above.section.start] | holds[row - 1]) & HOLDS.forcedBreak)) return undefined;
    const values = this.breakValuesBetween(above, below).filter(isForced);
    return values.includes("page") ? "page" : this.request.inColumns ? values[0] : undefined;
  }

  private breakValuesBetween(above: RowShape, below: RowShape): Break[] {
    const values = [above.rowStyle.breakAfter, below.rowStyle.breakBefore];
    if (above.section !== below.section) {
      values.push(above.section.box.style.breakAfter, below.section.box.style.breakBefore);
    }
    return values;
  }

  private breaksInside(row: number): boolean {
    if (!(this.rows.holds[row] & HOLDS.forcedBreak)) return false;
    const request = { ...this.request, room: this.request.room - this.shown.at(-1)!.top, force: true };
    return this.rows.laidOut[row]?.some((cell) => cell && slice(cell, request)!.forced) ?? false;
  }

  /** Infinite for a cell whose rest is more than this page holds. */
  private needed(cell: OpenCell): number {
    if (cell.begins) return this.rows.neededBy(cell);
    if (cell.done) return 0;
    const part = this.sliceOf(cell, this.request.room, this.request.force);
    return part && !part.resume ? part.fragment.height : Infinity;
  }

  private sliceOf(cell: OpenCell, limit: number, force: boolean): Slice | undefined {
    return slice(naturalFragment(this.rows, cell), {
      ...this.request,
      room: limit - cell.top,
      force,
      stretchTo: undefined,
    }, cell.resume);
  }

  /** The last row that was taken does not fit. */
  private breakAtLast(): TakenRows | undefined {
    const { shown, rows: { grid }, request } = this, at = shown.length - 1, { row, height } = shown[at];
    const { rowStyle, section, cells } = grid.shapes[row], resumed = at === 0 && this.range.start.used !== undefined;
    const avoided = [rowStyle, section.box.style, ...cells.map(({ style }) => style)]
      .some(({ breakInside }) => avoidsBreak(breakInside, request)) && (!grid.ours || height <= request.pageHeight);
    const splits = resumed || this.breaksInside(row) || (height > this.short && row >= this.range.headEnd && !avoided);
    const within = splits ? this.cutWithin(false) : undefined;
    if (within) return within;

    /** A break above this place would leave the header alone, or nothing at all. */
    const earliest = shown.findIndex((each) => each.row >= this.range.headEnd) + 1 || Infinity;
    let cut = at;
    while (cut >= earliest && this.avoidsBreakAbove(cut)) cut--;
    if (cut >= earliest) return this.cutAbove(cut, shown[cut].row);
    if (!request.force) return undefined;
    return at >= earliest ? this.cutAbove(at, row) : this.cutWithin(true);
  }

  private avoidsBreakAbove(at: number): boolean {
    const { shown, rows, request, short } = this, { row } = shown[at], { shapes, footStart, ours } = rows.grid;
    const above = shapes[shown[at - 1].row], below = shapes[row];
    if (this.breakValuesBetween(above, below).some((value) => avoidsBreak(value, request))) return true;
    if (above.section === below.section && avoidsBreak(below.section.box.style.breakInside, request)) return true;
    // Totals are not left alone under the header, and a short span is not cut.
    if (ours && row >= footStart && rows.heightOf(footStart - 1, shapes.length) <= short) return true;
    return ours &&
      this.open.some((cell) =>
        cell.begins && cell.row < row && endOf(cell) > row && rows.heightOf(cell.row, endOf(cell)) <= short
      );
  }

  /** Keeps `count` of the rows that were taken. `row` is the next. */
  private cutAbove(count: number, row: number): TakenRows {
    const shown = this.shown.slice(0, count),
      last = shown.at(-1),
      limit = last ? last.top + last.height : this.range.top;
    const cells = this.open.filter((cell) => cell.row < row && (!cell.begins || endOf(cell) > row));
    const parts = cells.map((cell) =>
      endOf(cell) <= row ? this.lastPartOf(cell, limit) : this.partOf(cell, limit, false)
    );
    const carried = this.record(shown, cells, parts, row);
    return { shown, bottom: limit, next: row < this.range.end ? { row, used: undefined, carried } : undefined };
  }

  private partOf(cell: OpenCell, limit: number, force: boolean): Slice | undefined {
    return cell.done ? undefined : this.sliceOf(cell, limit, force);
  }

  /** What overflows a cell goes on below its row. */
  private lastPartOf(cell: OpenCell, limit: number): Slice | undefined {
    const part = this.partOf(cell, limit, true);
    return part?.resume ? this.partOf(cell, this.request.room, true) : part;
  }

  /** Ends the page inside the last row. Each cell keeps what fits, and the rest is carried. */
  private cutWithin(force: boolean): TakenRows | undefined {
    const { rows, range: { start }, request: { room } } = this,
      shown = this.shown.slice(),
      last = shown.pop()!,
      { row, top } = last;
    const used = row === start.row ? start.used : undefined, limit = Math.max(room, top);
    const own = used !== undefined ? [] : rows.cellsOf(row)
      .map((placed, index): OpenCell => ({ row, placed, index, resume: undefined, done: false, top, begins: true }))
      .filter((cell) => endOf(cell) === row + 1);
    const cells = [...this.open.filter((cell) => !cell.begins || endOf(cell) > row), ...own];
    const parts = cells.map((cell) => this.partOf(cell, limit, force || endOf(cell) <= row));
    const stuck = cells.some((cell, i) => !parts[i] && !cell.done && (cell.row === row || endOf(cell) === row + 1));
    if (stuck || (!force && (limit - top < EPSILON || own.some((cell) => this.lacksOnlyEdge(cell))))) return undefined;

    const reach = cells.reduce((low, cell, i) => Math.max(low, cell.top + (parts[i]?.fragment.height ?? 0)), top);
    const contentGoesOn = parts.some((part, i) => part?.resume && endOf(cells[i]) === row + 1);
    const tight = rows.grid.ours && contentGoesOn, height = (tight ? reach : Math.max(reach, limit)) - top;
    // A row that is too tall for any page can be cut with nothing left of it.
    const ended = !contentGoesOn && (rows.bareHeights[row] - (used ?? 0) <= height + EPSILON || height < EPSILON);
    shown.push({ ...last, height });
    const carried = this.record(shown, cells, parts, row + Number(ended));
    const next = ended ? { row: row + 1, used: undefined, carried } : { row, used: (used ?? 0) + height, carried };
    return {
      shown,
      bottom: top + height,
      next: next.row < this.range.end ? next : undefined,
      forced: parts.find((part) => part?.forced)?.forced,
    };
  }

  /** A browser would rather move a row than break above a cell's bottom padding. */
  private lacksOnlyEdge(cell: OpenCell): boolean {
    const { height, children } = naturalFragment(this.rows, cell), room = this.request.room - cell.top + EPSILON;
    return !this.rows.grid.ours && height > room && children.every(({ y, fragment }) => y + fragment.height <= room);
  }

  /** Gives the rows their cells' parts, and returns the cells that cover the `next` row. */
  private record(shown: ShownRow[], cells: OpenCell[], parts: (Slice | undefined)[], next: number): Carried[] {
    const carried: Carried[] = [];
    cells.forEach((cell, i) => {
      const { row, placed, index, begins } = cell, part = parts[i], ends = endOf(cell) <= next;
      let at = shown.findIndex((each) => each.row >= row);
      if (at < 0) at = shown.length;
      if (shown[at]?.row !== row) {
        shown.splice(at, 0, { row, top: this.range.top, height: 0, repeated: false, ghost: true, cut: undefined });
      }
      (shown[at].cut ??= new Map()).set(index, {
        content: part?.fragment,

        begins,
        ends,
      });
      if (!ends) {
        carried.push({
          row,
          placed,
          index,
          resume: part ? part.resume : cell.resume,
          done: part ? !part.resume : cell.done,
        });
      }
    });
    return carried;
  }
}
