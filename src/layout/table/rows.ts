// A table's rows at known column widths: their cells laid out, and their heights. CSS Tables, section 3.10.
import type { Style } from "../../style/style.ts";
import { checkLineCount } from "../../text/limits.ts";
import { checkpoint } from "../../workers/task.ts";
import { layout } from "../box.ts";
import { type Fragment, HOLDS, holdsOf } from "../fragment.ts";
import { breaksAsUsual } from "../inline/opportunities.ts";
import { fillSimpleLines, type SimpleLines } from "../inline/simple-lines.ts";
import { EPSILON, type Space } from "../space.ts";
import type { Across, PlacedCell } from "./across.ts";
import { percentOf } from "./columns.ts";
import type { CellContents } from "./contents.ts";
import type { Grid, Section } from "./grid.ts";
import { enlargeRows, enlargeSections, type RowBand } from "./heights.ts";

/** Under our own rules, a spanning cell's extra height is shared among its rows while each gets this share of a page. */
const EVEN_SHARE_OF_PAGE = 1 / 3;

/** A cell, and the row in which it starts. */
export interface CellAt {
  row: number;
  placed: PlacedCell;
  /** Among the row's placed cells. */
  index: number;
}

function wrapsPlainly(style: Style): boolean {
  return style.textWrap === "wrap" && breaksAsUsual(style) && style.lineClamp === undefined &&
    style.textAlign !== "justify" && style.textAlignLast === "auto";
}

export class Rows {
  readonly grid: Grid;
  readonly heights: Float64Array;
  /** Before spanning cells and the table's own height made them taller. */
  readonly bareHeights: Float64Array;
  /** From the row's top. NaN where no cell is aligned by its baseline. */
  readonly baselines: Float64Array;
  /** By row, and then as its placed cells. A line of plain text is not laid out: painting it is cheaper than holding it. */
  readonly laidOut: ((Fragment | undefined)[] | undefined)[];
  /** By slot: where a cell of simple text wraps. It too is not laid out, unless a page break cuts it. */
  private readonly wrapped = new Map<number, SimpleLines>();
  private lineCount = 0;
  /** By row: the cells that start there and go on below. */
  readonly spans = new Map<number, CellAt[]>();
  /** By row: the `HOLDS` bits of it and its cells. */
  readonly holds: Uint8Array;
  /** How far the cells reach, from the left of the rows. */
  right = 0;
  hasOutOfFlow = false;

  constructor(
    readonly contents: CellContents,
    readonly across: Across,
    readonly spacing: number,
    readonly pageHeight: number,
  ) {
    const grid = this.grid = contents.grid, count = grid.rows.length;
    this.heights = new Float64Array(count);
    this.baselines = new Float64Array(count);
    this.holds = new Uint8Array(count);
    this.laidOut = new Array(count).fill(undefined);
    for (let row = 0, lines = false; row < count; row++) {
      const likeAbove = lines && grid.shapes[row] === grid.shapes[row - 1];
      lines = this.isAllLines(row);
      this.holds[row] = holdsOf(grid.rows[row]);
      // Most rows of a large table are lines of simple text, and as tall as the like row above.
      if (!likeAbove || !lines) this.measureRow(row);
      else {
        this.heights[row] = this.heights[row - 1];
        this.baselines[row] = this.baselines[row - 1];
      }
    }
    this.bareHeights = grid.hasRowSpans ? this.heights.slice() : this.heights;
    this.makeRoomForSpans();
    for (const section of grid.sections) {
      const { height } = section.box.style;
      if (typeof height === "number") this.enlargeSection(section, height);
      if (section.end > section.start) this.holds[section.start] |= holdsOf(section.box);
    }
  }

  cellsOf(row: number): PlacedCell[] {
    return this.across.cellsOf(this.grid.shapes[row]);
  }

  /** `visibility: collapse` takes a row out, with its spacing. */
  isShown(row: number): boolean {
    return this.grid.shapes[row].rowStyle.visibility !== "collapse";
  }

  /** Of some rows, each with the spacing below it. */
  heightOf(start: number, end: number): number {
    let height = 0;
    for (let row = start; row < end; row++) if (this.isShown(row)) height += this.heights[row] + this.spacing;
    return height;
  }

  /** Whether a cell shows nothing here. */
  isBlank(row: number, { cell, repeated }: PlacedCell): boolean {
    return cell.index < 0 || (repeated && cell.colSpan > 1 && row >= this.grid.headEnd);
  }

  /** The height of a cell's border box around its content alone. */
  naturalHeight(row: number, placed: PlacedCell, index: number): number {
    const laidOut = this.laidOut[row]?.[index];
    if (laidOut) return laidOut.naturalHeight ?? laidOut.height;
    const { edges, line } = placed;
    const lines = this.linesOf(row, placed), count = lines ? lines.length / 2 : Number(this.hasLine(row, placed));
    return edges.top + edges.bottom + count * line.height;
  }

  /** Unset for a cell of one line, or one that had to be laid out. */
  linesOf(row: number, { cell }: PlacedCell): SimpleLines | undefined {
    return this.wrapped.size > 0 ? this.wrapped.get(this.contents.slotOf(row, cell)) : undefined;
  }

  /** Unset for one line of simple text, which no break can cut. */
  breakableFragment({ row, placed, index }: CellAt): Fragment | undefined {
    if (!this.laidOut[row]?.[index] && this.linesOf(row, placed)) this.layoutCell(row, this.cellsOf(row), index);
    return this.laidOut[row]?.[index];
  }

  /** From the cell's top. An empty cell has none, and one with no lines stands on its content's bottom edge. */
  baselineOf(row: number, placed: PlacedCell, index: number): number | undefined {
    const laidOut = this.laidOut[row]?.[index], { edges, line } = placed;
    if (!laidOut) return this.hasLine(row, placed) ? edges.top + line.baseline : undefined;
    if (laidOut.children.length === 0) return undefined;
    return laidOut.baseline ?? this.naturalHeight(row, placed, index) - edges.bottom;
  }

  /** From the row's top. With no cell that is aligned by its baseline, that is the lowest bottom of a content box. */
  baselineOfRow(row: number): number {
    if (!Number.isNaN(this.baselines[row])) return this.baselines[row];
    const cells = this.cellsOf(row).filter(({ cell }) => cell.index >= 0);
    return cells.length > 0 ? Math.max(0, this.heights[row] - Math.min(...cells.map(({ edges }) => edges.bottom))) : 0;
  }

  /** How far down a cell's content moves in a border box of this height. */
  dropOf(row: number, placed: PlacedCell, index: number, height: number): number {
    const { align } = placed;
    if (align === "top") return 0;
    if (align === "baseline") return (this.baselines[row] - (this.baselineOf(row, placed, index) ?? NaN)) || 0;
    return Math.max(0, height - this.naturalHeight(row, placed, index)) * (align === "middle" ? 0.5 : 1);
  }

  /** What a cell needs from the top of its row. */
  neededBy({ row, placed, index }: CellAt): number {
    const drop = placed.align === "baseline" ? this.dropOf(row, placed, index, 0) : 0;
    return Math.max(placed.least, drop + this.naturalHeight(row, placed, index));
  }

  spaceFor({ width, cell }: PlacedCell): Space {
    const { pageHeight, across: { rowWidth } } = this;
    return { width: rowWidth, height: undefined, pageHeight, fixedWidth: width, border: cell.border, measure: true };
  }

  /** Makes the rows, with the spacing below each, come to at least `height`. */
  enlargeTo(height: number): void {
    const { parts: { head, foot }, sections } = this.grid, filled = sections.filter(({ start, end }) => end > start);
    const bands = filled.map(({ box, start, end }) => ({
      height: this.heightOf(start, end) - this.spacing,
      constrained: typeof box.style.height !== "string",
      percent: percentOf(box.style.height),
      isBody: box !== head && box !== foot,
    }));
    enlargeSections(bands, height - this.spacing * bands.length);
    filled.forEach((section, i) => this.enlargeSection(section, bands[i].height));
  }

  /** Under our own look an empty row is still one line tall. */
  private hasLine(row: number, placed: PlacedCell): boolean {
    return this.grid.style.dataTable || (!this.isBlank(row, placed) && this.contents.lineWidth(row, placed.cell) > 0);
  }

  private fits(row: number, { cell, width, edges }: PlacedCell): boolean {
    return this.contents.lineWidth(row, cell) <= Math.max(0, width - edges.left - edges.right) + EPSILON;
  }

  private isAllLines(row: number): boolean {
    const cells = this.cellsOf(row);
    for (let i = 0; i < cells.length; i++) if (!this.fits(row, cells[i]) || !this.hasLine(row, cells[i])) return false;
    return true;
  }

  private measureRow(row: number): void {
    const cells = this.cellsOf(row), box = this.grid.rows[row];
    let height = typeof box.style.height === "number" ? box.style.height : 0, ascent = -Infinity, descent = -Infinity;
    checkpoint();
    for (let index = 0; index < cells.length; index++) {
      const placed = cells[index], { cell } = placed;
      if (cell.index < 0 && !this.grid.style.dataTable) continue;
      if (!this.fits(row, placed) && !this.isBlank(row, placed) && !this.wrap(row, placed)) {
        this.layoutCell(row, cells, index);
      }
      const natural = this.naturalHeight(row, placed, index);
      if (cell.rowSpan === 1) height = Math.max(height, natural, placed.least);
      else this.spans.get(row)?.push({ row, placed, index }) ?? this.spans.set(row, [{ row, placed, index }]);

      const baseline = placed.align === "baseline" ? this.baselineOf(row, placed, index) : undefined;
      if (baseline === undefined) continue;
      ascent = Math.max(ascent, baseline);
      descent = Math.max(descent, cell.rowSpan === 1 ? natural - baseline : 0);
    }
    this.heights[row] = Math.max(height, ascent + descent);
    this.baselines[row] = ascent > -Infinity ? ascent : NaN;
  }

  /** False where the cell needs layout. */
  private wrap(row: number, { cell, width, edges }: PlacedCell): boolean {
    const { contents } = this, { style } = cell;
    if (!contents.isOneRun(row, cell) || !wrapsPlainly(style)) return false;
    const lines = fillSimpleLines(contents.lineOf(row, cell), style, width - edges.left - edges.right, 0);
    if (!lines) return false;
    checkLineCount(lines.length / 2);
    contents.countLines(this.lineCount += lines.length / 2);
    this.wrapped.set(contents.slotOf(row, cell), lines.slice());
    return true;
  }

  private layoutCell(row: number, cells: PlacedCell[], index: number): void {
    const placed = cells[index], fragment = layout(this.contents.boxOf(row, placed.cell), this.spaceFor(placed));
    (this.laidOut[row] ??= new Array(cells.length).fill(undefined))[index] = fragment;
    if (!placed.repeated) this.holds[row] |= fragment.holds | (fragment.shiftY === 0 ? 0 : HOLDS.overflow);
    this.right = Math.max(this.right, placed.x + fragment.shiftX + fragment.right);
    this.hasOutOfFlow ||= fragment.outOfFlow !== undefined;
  }

  /** A span that lies inside another comes first, and otherwise the higher. */
  private makeRoomForSpans(): void {
    const endOf = ({ row, placed }: CellAt): number => row + placed.cell.rowSpan;
    const spans = [...this.spans.values()].flat();
    spans.sort((a, b) => endOf(a) - endOf(b) || b.row - a.row || this.neededBy(b) - this.neededBy(a));
    for (const span of spans) {
      const start = span.row, end = endOf(span), lack = this.neededBy(span) + this.spacing - this.heightOf(start, end);
      if (lack <= 0) continue;
      if (!this.grid.ours) this.enlarge(start, end, lack, undefined);
      else if (lack / (end - start) > this.pageHeight * EVEN_SHARE_OF_PAGE) this.heights[end - 1] += lack;
      else for (let row = start; row < end; row++) this.heights[row] += lack / (end - start);
    }
  }

  private enlargeSection({ start, end }: Section, height: number): void {
    const lack = height + this.spacing - this.heightOf(start, end);
    if (lack > EPSILON) this.enlarge(start, end, lack, height);
  }

  private enlarge(start: number, end: number, extra: number, basis: number | undefined): void {
    let percentLeft = 100;
    const bands = Array.from({ length: end - start }, (_, i): RowBand => {
      const { rowStyle, cells } = this.grid.shapes[start + i];
      const sizes = [rowStyle.height, ...cells.filter(({ rowSpan }) => rowSpan === 1).map(({ style }) => style.height)];
      const percent = Math.min(percentLeft, Math.max(...sizes.map((size) => percentOf(size) ?? 0))) || undefined;
      percentLeft -= percent ?? 0;
      const constrained = sizes.some((size) => typeof size !== "string");
      return { height: this.heights[start + i], constrained, percent, startsSpan: this.spans.has(start + i) };
    });
    enlargeRows(bands, extra, basis);
    this.heights.set(bands.map(({ height }) => height), start);
  }
}
