// Where the columns, and so the cells, stand across a table of a known width.
import type { Sides, TextStyle } from "../../model/style.ts";
import { strutOf, textStyleOf } from "../../style/font.ts";
import { edgesOf, paddingOf } from "../sizes.ts";
import type { Grid, GridCell, RowShape } from "./grid.ts";
import type { ColumnGroup } from "./too-wide.ts";

/** A cell across its columns. `x` counts from the left of the rows. */
export interface PlacedCell {
  cell: GridCell;
  x: number;
  width: number;
  padding: Sides;
  /** Padding and border. */
  edges: Sides;
  /** The height of one line in its style, and that line's baseline. */
  line: { height: number; baseline: number };
  font: TextStyle;
  align: "top" | "middle" | "bottom" | "baseline";
  /** What its own `height` asks of the border box. */
  least: number;
  /** An earlier group of columns had it. Only a header or a row's name shows its content again. */
  repeated: boolean;
}

export class Across {
  /** Of the table's border box. */
  readonly width: number;
  /** The rows' left edge and width, which leave out the spacing at their ends. */
  readonly left: number;
  readonly rowWidth: number;
  /** By column, from the start of the rows. A column that is not shown starts and ends where its neighbours do. */
  private readonly starts: Float64Array;
  private readonly ends: Float64Array;
  private readonly placed = new Map<RowShape, PlacedCell[]>();

  /** A table with no columns is `least` wide. */
  constructor(
    readonly grid: Grid,
    readonly group: ColumnGroup,
    readonly edges: Sides,
    readonly spacing: number,
    least: number,
  ) {
    const { columns, widths } = group;
    this.starts = new Float64Array(grid.columnCount);
    this.ends = new Float64Array(grid.columnCount);
    let end = -spacing;
    for (let column = 0, next = 0; column < grid.columnCount; column++) {
      this.starts[column] = end + spacing;
      if (columns[next] === column) end += spacing + widths[next++];
      this.ends[column] = end;
    }
    const around = edges.left + edges.right + (columns.length > 0 ? 2 * spacing : 0);
    this.rowWidth = columns.length > 0 ? end : Math.max(0, least - around);
    this.width = this.rowWidth + around;
    this.left = edges.left + (columns.length > 0 ? spacing : 0);
  }

  /** From the left of the rows. Undefined where none of the columns is shown. */
  rangeOf(column: number, count: number): { x: number; width: number } | undefined {
    const start = this.starts[column], end = this.ends[column + count - 1], { columns } = this.group;
    if (end <= start && !columns.some((shown) => shown >= column && shown < column + count)) return undefined;
    return { x: this.grid.rtl ? this.rowWidth - end : start, width: end - start };
  }

  cellsOf(shape: RowShape): PlacedCell[] {
    let cells = this.placed.get(shape);
    if (cells) return cells;
    this.placed.set(shape, cells = []);
    const last = this.group.columns.at(-1) ?? -1;
    for (const cell of shape.cells) {
      if (cell.column > last) break;
      const range = this.rangeOf(cell.column, cell.colSpan);
      if (range) cells.push(this.place(cell, range.x, range.width));
    }
    return cells;
  }

  private place(cell: GridCell, x: number, width: number): PlacedCell {
    const { style } = cell, edges = edgesOf(style, this.rowWidth, cell.border), down = edges.top + edges.bottom;
    const height = typeof style.height === "number" ? style.height : 0;
    return {
      cell,
      x,
      width,
      padding: paddingOf(style, this.rowWidth),
      edges,
      line: strutOf(style),
      font: textStyleOf(style),
      align: alignmentOf(cell),
      least: style.boxSizing === "border-box" ? height : height + down,
      repeated: cell.column < this.group.firstNew,
    };
  }
}

function alignmentOf({ style: { verticalAlign, alignContent: { value } } }: GridCell): PlacedCell["align"] {
  if (value === "center") return "middle";
  if (value !== "normal") return value.endsWith("end") ? "bottom" : value === "baseline" ? value : "top";
  return verticalAlign === "top" || verticalAlign === "middle" || verticalAlign === "bottom"
    ? verticalAlign
    : "baseline";
}
