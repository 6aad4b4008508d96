import type { Block, CellStyle, Paragraph, Table } from "../../model/blocks.ts";
import type { Length, Sides } from "../../model/style.ts";
import { LINE_ENDS } from "../../text/characters.ts";
import { type ShapedLine, shapeLine, simpleWidth, widestSimpleWord } from "../../text/typeset.ts";
import { insetsOf } from "../decoration.ts";
import { exactly, type Extent, extentOfBlocks, LONGEST_WHOLE_WORD, sumOfExtents, widened } from "../extent.ts";
import type { Scope } from "../scope.ts";
import { Grid, type Slot } from "./grid.ts";
import { cellText, isBlank, isNumber } from "./numbers.ts";

/** A column is never narrower than this, in ems, so that its widest letter fits. */
const LEAST_COLUMN = 1.2;
/** In characters. A longer cell is likely to wrap. */
const LONGEST_LABEL = 32;

type Place = Pick<Slot, "row" | "column">;

export interface ColumnFacts {
  /** Padding included. `least` and `min` hold only after `findWords`. */
  extent: Extent;
  /** The sum of its cells' unwrapped widths: how much text it has to hold. */
  bulk: number;
  /** Unset until its body shows a value. */
  numeric?: boolean;
  width?: Length;
}

/** What one pass over a table's cells finds, whatever width it is then set at. */
export class Survey {
  readonly grid: Grid;
  readonly columns: ColumnFacts[];
  /** By slot: the width of a cell that is one simple line or a label, else NaN. */
  private readonly lineWidths: Float64Array;
  /** By slot: a string that needs a paragraph, as one. */
  private readonly paragraphs = new Map<number, Block[]>();
  /** By slot: a short string that needs the shaper, as the one line that it most likely is. */
  private labels?: (ShapedLine | undefined)[];
  private readonly insets = new Map<CellStyle, Sides>();
  private readonly spanning: Slot[] = [];
  private wordsFound = false;

  constructor(readonly table: Table, private readonly scope: Scope) {
    const grid = this.grid = new Grid(table);
    this.columns = Array.from({ length: grid.columnCount }, (_, i) => ({
      extent: exactly(0),
      bulk: 0,
      numeric: undefined,
      width: table.columns?.[i]?.width,
    }));
    this.lineWidths = new Float64Array(grid.rows.length * grid.columnCount);
    for (let row = 0; row < grid.rows.length; row++) {
      const inBody = row >= grid.headEnd && row < grid.footStart;
      for (const slot of grid.slotsIn(row)) this.note(slot, inBody);
    }
    this.widenForSpans("max");
  }

  lineWidth(slot: Place): number {
    return this.lineWidths[this.indexOf(slot)];
  }

  labelOf(slot: Place): ShapedLine | undefined {
    return this.labels?.[this.indexOf(slot)];
  }

  blocksOf(slot: Slot): Block[] {
    const { content, style } = slot;
    if (typeof content !== "string") return content;
    return this.paragraphs.get(this.indexOf(slot)) ?? [paragraphOf(content, style)];
  }

  insetsOf(style: CellStyle): Sides {
    let insets = this.insets.get(style);
    if (!insets) this.insets.set(style, insets = insetsOf(style, 0.5));
    return insets;
  }

  /** Finds each column's longest word. A table that fits unwrapped never needs to know. */
  findWords(): void {
    if (this.wordsFound) return;
    this.wordsFound = true;
    for (let row = 0; row < this.grid.rows.length; row++) {
      for (const slot of this.grid.slotsIn(row)) {
        const { extent, numeric } = this.columns[slot.column], { left, right } = this.insetsOf(slot.style);
        if (slot.colSpan > 1 || this.lineWidth(slot) + left + right <= extent.least) continue;
        const own = this.extentOf(slot, numeric === true && row >= this.grid.headEnd);
        extent.least = Math.max(extent.least, own.least);
        extent.min = Math.max(extent.min, own.min);
      }
    }
    for (const { extent } of this.columns) extent.min = Math.max(extent.min, extent.least);
    this.widenForSpans("least");
    this.widenForSpans("min");
  }

  private indexOf({ row, column }: Place): number {
    return row * this.grid.columnCount + column;
  }

  private note(slot: Slot, inBody: boolean): void {
    const { content, style } = slot, index = this.indexOf(slot);
    let width = this.lineWidths[index] = typeof content === "string" ? simpleWidth(content, style.text) : NaN;
    if (Number.isNaN(width) && slot.colSpan === 1 && isLabel(content)) {
      const label = (this.labels ??= new Array(this.lineWidths.length).fill(undefined))[index] = shapeLine(
        content,
        style.text,
      );
      width = this.lineWidths[index] = label.width;
      this.scope.addMissing(label.missing);
    } else if (Number.isNaN(width)) {
      const blocks = this.blocksOf(slot);
      if (blocks !== content) this.paragraphs.set(index, blocks);
      width = extentOfBlocks(blocks, this.scope).max;
    }
    if (slot.colSpan > 1) return void this.spanning.push(slot);

    const column = this.columns[slot.column], { extent } = column, { left, right } = this.insetsOf(style);
    const floor = Math.min(width, LEAST_COLUMN * style.text.size) + left + right;
    if (floor > extent.least) extent.least = floor;
    if (width + left + right > extent.max) extent.max = width + left + right;
    column.bulk += width;
    if (slot.width !== undefined) column.width ??= slot.width;
    if (inBody && column.numeric !== false && !style.header) {
      const text = cellText(content);
      if (text !== undefined && isNumber(text)) column.numeric = true;
      else if (text === undefined || !isBlank(text)) column.numeric = false;
    }
  }

  private extentOf(slot: Slot, amongNumbers: boolean): Extent {
    const { content, style } = slot, { left, right } = this.insetsOf(style), max = this.lineWidth(slot);
    const simple = !Number.isNaN(max) && !this.labelOf(slot);
    let extent = simple ? exactly(max) : extentOfBlocks(this.blocksOf(slot), this.scope);
    const text = cellText(content);
    if (text !== undefined && (amongNumbers || text.length < 30) && isNumber(text)) extent = exactly(extent.max);
    else if (simple) {
      // Words end at spaces alone here, so that a date or a part number is not broken at its hyphens.
      const min = widestSimpleWord(content as string, style.text);
      extent = { least: Math.min(min, LONGEST_WHOLE_WORD * style.text.size), min, max };
    }
    return widened(extent, left + right);
  }

  /** A cell over several columns widens them evenly where together they fall short. */
  private widenForSpans(measure: keyof Extent): void {
    for (const slot of this.spanning.sort((a, b) => a.colSpan - b.colSpan)) {
      const extents = this.columns.slice(slot.column, slot.column + slot.colSpan).map((column) => column.extent);
      const lack = this.extentOf(slot, false)[measure] - sumOfExtents(extents)[measure];
      if (lack <= 0) continue;
      for (const extent of extents) {
        extent[measure] += lack / extents.length;
        extent.min = Math.max(extent.min, extent.least);
        extent.max = Math.max(extent.max, extent.min);
      }
    }
  }
}

function paragraphOf(text: string, { text: style, lineSpacing }: CellStyle): Paragraph {
  return { kind: "paragraph", spans: [{ text, style }], lineSpacing };
}

function isLabel(content: Slot["content"]): content is string {
  return typeof content === "string" && content.length <= LONGEST_LABEL && content.search(LINE_ENDS) < 0;
}
