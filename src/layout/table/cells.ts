import type { CellStyle } from "../../model/blocks.ts";
import type { Tag } from "../../model/frames.ts";
import type { Align, Sides } from "../../model/style.ts";
import { readsRightToLeft } from "../direction.ts";
import { measureBlocks } from "../measure.ts";
import { EPSILON, NOTHING, type Piece } from "../piece.ts";
import { alignOffset, type Space } from "../scope.ts";
import { sum } from "../share-width.ts";
import type { Grid, Slot } from "./grid.ts";
import { CellLine } from "./line.ts";
import { cellText } from "./numbers.ts";
import type { Survey } from "./survey.ts";

/** A cell with its content measured. `x` counts from the table's left edge. */
export interface SetCell {
  slot: Slot;
  x: number;
  width: number;
  insets: Sides;
  content: Piece;
  tag: Tag;
}

/** The cells that start in a row, or those of them that are carried to another page. */
export interface SetRow {
  tag: Tag;
  cells: SetCell[];
}

/** A spanning cell's extra height is shared among its rows only while each then stays this share of a page. */
const EVEN_SHARE_OF_PAGE = 1 / 3;

/** A taller header is set once, like any other rows. */
const REPEATED_SHARE_OF_PAGE = 0.4;
const NO_CELLS: readonly SetCell[] = [];

export function heightOf({ content, insets }: SetCell): number {
  return insets.top + content.height + insets.bottom;
}

/** A table measured at its column widths. */
export class SetTable {
  readonly grid: Grid;
  readonly tag: Tag = { role: "Table" };
  /** Each row's top, and then the table's height. */
  readonly tops: Float64Array;
  readonly repeatsHead: boolean;
  /** The room that a page has for rows, under the repeated header. */
  pageHeight: number;
  /** Rows of single simple lines are not kept: setting them again is cheaper than holding them. */
  private readonly kept: (SetRow | undefined)[];
  private readonly edges: number[] = [0];
  private readonly offset: number;
  private readonly rtl: boolean;
  /** A column keeps to one side, even where its cells read in different directions. */
  private readonly columnAligns: Align[];

  constructor(private readonly survey: Survey, widths: number[], private readonly space: Space) {
    const { grid, table } = survey;
    this.grid = grid;
    this.pageHeight = space.pageHeight;
    this.rtl = table.direction ? table.direction === "rtl" : runsFromRight(grid.slotsIn(0));
    const firstBodyRow = grid.slotsIn(Math.min(grid.headEnd, grid.rows.length - 1));
    this.columnAligns = survey.columns.map(({ numeric }, column) =>
      numeric || runsFromRight(firstBodyRow.filter((slot) => slot.column === column)) ? "right" : "left"
    );
    for (const width of widths) this.edges.push(this.edges.at(-1)! + width);
    this.offset = alignOffset(table.align ?? (this.rtl ? "right" : space.align), space.width - sum(widths));
    this.kept = new Array(grid.rows.length).fill(undefined);

    const heights = new Float64Array(grid.rows.length);
    const headHeight = this.setRows(0, grid.headEnd, heights);
    this.repeatsHead = headHeight <= this.pageHeight * REPEATED_SHARE_OF_PAGE;
    if (this.repeatsHead) this.pageHeight -= headHeight;
    this.setRows(grid.headEnd, heights.length, heights);
    this.tops = new Float64Array(heights.length + 1);
    heights.forEach((height, row) => this.tops[row + 1] = this.tops[row] + height);
  }

  row(index: number): SetRow {
    return this.kept[index] ??
      { tag: { role: "TR" }, cells: this.grid.slotsIn(index).map((slot) => this.setCell(slot)) };
  }

  /** The cells that start in a row and go on below it. */
  spansFrom(index: number): readonly SetCell[] {
    return this.kept[index]?.cells.filter((cell) => cell.slot.rowSpan > 1) ?? NO_CELLS;
  }

  /** Finds the heights of some rows, and returns their sum. */
  private setRows(from: number, to: number, heights: Float64Array): number {
    const spanning: SetCell[] = [];
    let lastPlain: { style: CellStyle; height: number } | undefined;
    for (let row = from; row < to; row++) {
      const { style } = this.grid.rows[row];
      // Most rows of a large table are lines of simple text, and as tall as the like row above.
      const plain = this.isPlain(row);
      if (plain && lastPlain?.style === style) {
        heights[row] = lastPlain.height;
        continue;
      }
      const set = this.row(row);
      for (const cell of set.cells) {
        if (cell.slot.rowSpan > 1) spanning.push(cell);
        else heights[row] = Math.max(heights[row], heightOf(cell));
        if (cell.slot.rowSpan > 1 || !(cell.content instanceof CellLine)) this.kept[row] = set;
      }
      if (plain) lastPlain = { style, height: heights[row] };
    }
    for (const cell of spanning.sort((a, b) => a.slot.rowSpan - b.slot.rowSpan)) this.makeRoom(cell, heights);
    return sum(heights.subarray(from, to));
  }

  /** Whether every cell of a row is one simple line in the row's own style. */
  private isPlain(row: number): boolean {
    const { grid, survey, edges } = this, { cells, style } = grid.rows[row], { left, right } = survey.insetsOf(style);
    return !grid.hasSpans(row) && cells.length === grid.columnCount && cells.every((cell, column) => {
      const place = { row, column };
      return typeof cell === "string" && !survey.labelOf(place) &&
        survey.lineWidth(place) + left + right <= edges[column + 1] - edges[column] + EPSILON;
    });
  }

  private makeRoom(cell: SetCell, heights: Float64Array): void {
    const { row, rowSpan } = cell.slot, spanned = heights.subarray(row, row + rowSpan);
    const lack = heightOf(cell) - sum(spanned);
    if (lack <= 0) return;
    if (lack / rowSpan > this.pageHeight * EVEN_SHARE_OF_PAGE) spanned[rowSpan - 1] += lack;
    else spanned.forEach((height, i) => spanned[i] = height + lack / rowSpan);
  }

  private setCell(slot: Slot): SetCell {
    const { survey, edges } = this, { style, column, colSpan, rowSpan } = slot;
    const width = edges[column + colSpan] - edges[column];
    const x = this.offset + (this.rtl ? edges.at(-1)! - edges[column + colSpan] : edges[column]);
    const insets = this.insetsWithin(survey.insetsOf(style), width), inner = width - insets.left - insets.right;
    const align = this.alignOf(slot), lineWidth = survey.lineWidth(slot);
    const content = slot.content === "" || lineWidth <= inner + EPSILON
      ? new CellLine(
        survey.labelOf(slot) ?? slot.content as string,
        style,
        lineWidth,
        alignOffset(align, inner - lineWidth),
      )
      : this.measureContent(slot, inner, insets, align);
    const scope = !style.header ? undefined : slot.row < this.grid.headEnd ? "Column" : "Row";
    const tag: Tag = { role: style.header ? "TH" : "TD", colSpan, rowSpan, scope, language: style.text.language };
    return { slot, x, width, insets, content, tag };
  }

  private measureContent(slot: Slot, width: number, insets: Sides, align?: Align): Piece {
    const blocks = this.survey.blocksOf(slot);
    const pageHeight = this.pageHeight - insets.top - insets.bottom;
    return blocks.length > 0
      ? measureBlocks(blocks, { ...this.space, width, pageHeight, align, paged: false })
      : NOTHING;
  }

  /** Padding gives way before it takes most of a narrow cell, or of the page. */
  private insetsWithin(insets: Sides, width: number): Sides {
    const { top, right, bottom, left } = insets;
    if (left + right <= width + EPSILON && top + bottom <= this.space.pageHeight / 4) return insets;
    const across = left + right > width ? width / 4 / (left + right) : 1,
      down = Math.min(1, this.space.pageHeight / 4 / (top + bottom));
    return { top: top * down, right: right * across, bottom: bottom * down, left: left * across };
  }

  private alignOf({ style, column, colSpan, content }: Slot): Align | undefined {
    const given = style.align ?? (colSpan === 1 ? this.survey.table.columns?.[column]?.align : undefined);
    if (given || this.rtl) return given ?? "right";
    if (colSpan > 1) return undefined;
    // Blocks that have a direction of their own keep to it.
    return typeof content === "string" || this.survey.columns[column].numeric ? this.columnAligns[column] : undefined;
  }
}

/** The direction of the first letters in some cells. */
function runsFromRight(slots: Slot[]): boolean {
  const text = slots.map(({ content }) => cellText(content)?.slice(0, 20) ?? "").join(" ").replace(/[\s\d.,]+/g, " ");
  return slots.length > 0 && readsRightToLeft(text, slots[0].style.text);
}
