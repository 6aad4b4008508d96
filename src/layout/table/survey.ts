// What our own rules need to know of each column.
import type { Box } from "../../boxes/box.ts";
import { sum } from "../../model/sums.ts";
import type { Length } from "../../style/length.ts";
import { simpleWidth, widestSimpleWord } from "../../text/simple.ts";
import { textStyleOf } from "../../style/font.ts";
import { leastWidth } from "../least-width.ts";
import { edgesAcross, outerWidth } from "./columns.ts";
import { type CellContents, sourceText } from "./contents.ts";
import type { GridCell } from "./grid.ts";
import { isNumber } from "./numbers.ts";

/** A column is never narrower than this, in ems, so that its widest letter fits. */
const LEAST_COLUMN = 1.2;
/** In ems: what a field asks for whose width is a share of its cell. */
const FIELD_WIDTH = 10;
/** In characters. Outside a column of numbers, longer digits are a code that may break. */
const LONGEST_STRAY_NUMBER = 30;

/** The widths that something can be set at. */
export interface WidthRange {
  /** Below this, ordinary words or numbers would break. */
  least: number;
  /** Below this, a very long word such as a URL would break. */
  min: number;
  /** Above this, nothing wraps. */
  max: number;
}

/** Padding is included. `least` and `min` hold only after `findWords`. */
export interface ColumnFacts extends WidthRange {
  /** The sum of its cells' unwrapped widths: how much text it has to hold. */
  bulk: number;
  numeric: boolean;
  /** It holds a field that is as wide as it is let be. */
  elastic: boolean;
  width: Length | undefined;
}

export class ColumnSurvey {
  readonly columns: ColumnFacts[];
  private readonly spanning: { row: number; cell: GridCell }[] = [];
  private wordsFound = false;

  constructor(private readonly contents: CellContents, numeric: (boolean | undefined)[]) {
    const { grid } = contents, { columns, columnOptions } = grid.parts;
    this.columns = Array.from({ length: grid.columnCount }, (_, i) => {
      const listed = columns[i]?.box.style.width, width = typeof listed === "string" ? undefined : listed;
      return {
        least: 0,
        min: 0,
        max: 0,
        bulk: 0,
        numeric: numeric[i] === true,
        elastic: false,
        width: columnOptions[i]?.width ?? width,
      };
    });
    for (let row = 0; row < grid.rows.length; row++) for (const cell of grid.shapes[row].cells) this.note(row, cell);
    this.spanning.sort((a, b) => a.cell.colSpan - b.cell.colSpan);
    this.widenForSpans("max");
  }

  /** Finds each column's longest word. A table that fits unwrapped never needs to know. */
  findWords(): ColumnFacts[] {
    if (this.wordsFound) return this.columns;
    this.wordsFound = true;
    const { contents } = this, { grid } = contents;
    for (let row = 0; row < grid.rows.length; row++) {
      for (const cell of grid.shapes[row].cells) {
        const column = this.columns[cell.column];
        if (cell.colSpan > 1 || contents.lineWidth(row, cell) + edgesAcross(cell) <= column.least) continue;
        const { least, min } = this.extentOf(row, cell, column.numeric && row >= grid.headEnd);
        column.least = Math.max(column.least, least);
        column.min = Math.max(column.min, min);
      }
    }
    for (const column of this.columns) {
      column.min = Math.max(column.min, column.least);
      column.max = Math.max(column.max, column.min);
    }
    this.widenForSpans("least");
    this.widenForSpans("min");
    return this.columns;
  }

  private note(row: number, cell: GridCell): void {
    if (cell.colSpan > 1) return void this.spanning.push({ row, cell });
    const column = this.columns[cell.column], { style } = cell;
    const width = this.contents.maxContent(row, cell), edges = edgesAcross(cell);
    column.least = Math.max(column.least, Math.min(width, LEAST_COLUMN * style.fontSize) + edges);
    column.max = Math.max(column.max, width + edges);
    column.bulk += width;
    if (cell.box && holdsElasticField(cell.box)) {
      column.elastic = true;
      column.max = Math.max(column.max, FIELD_WIDTH * style.fontSize + edges);
    }
    if (typeof style.width !== "string") column.width ??= outerWidth(style, style.width, edges) ?? style.width;
  }

  private extentOf(row: number, cell: GridCell, amongNumbers: boolean): WidthRange {
    const { contents } = this, { style } = cell, edges = edgesAcross(cell), text = sourceText(contents.grid, row, cell);
    const max = contents.maxContent(row, cell);
    let min = max, least = max;
    const whole = text !== undefined && (amongNumbers || text.length < LONGEST_STRAY_NUMBER) && isNumber(text);
    if (!whole && style.textWrap !== "nowrap") {
      const plain = contents.isOneRun(row, cell), font = textStyleOf(style);
      // Words end at spaces alone here, so that a date or a part number is not broken at its hyphens.
      min = plain ? widestSimpleWord(contents.lineOf(row, cell), font) : contents.minContent(row, cell);
      if (!plain && text && simpleWidth(text.trim(), font) > 0) {
        min = Math.max(min, Math.min(max, widestSimpleWord(text.trim(), font)));
      }
      least = leastWidth(min, style, cell.box);
    }
    return { least: least + edges, min: Math.max(least, min) + edges, max: max + edges };
  }

  /** A cell over several columns widens them evenly where together they fall short. */
  private widenForSpans(measure: keyof WidthRange): void {
    for (const { row, cell } of this.spanning) {
      const columns = this.columns.slice(cell.column, cell.column + cell.colSpan);
      const lack = this.extentOf(row, cell, false)[measure] - sum(columns.map((column) => column[measure]));
      if (lack <= 0) continue;
      for (const column of columns) {
        column[measure] += lack / columns.length;
        column.min = Math.max(column.min, column.least);
        column.max = Math.max(column.max, column.min);
      }
    }
  }
}

function holdsElasticField({ extras, style, children }: Box): boolean {
  return extras?.field ? typeof style.width === "object" : children.some(holdsElasticField);
}
