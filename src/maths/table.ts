// Matrices, cases and aligned equations.
import { type Context, contextOf, lengthOf } from "./context.ts";
import { decorated, isFramed, paddingOf } from "./enclose.ts";
import { MATH } from "./font.ts";
import { shareOf, upright } from "./fractions.ts";
import { type MathNode, mathNode } from "./node.ts";
import { MathBox } from "./math-box.ts";
import { layoutRow } from "./row.ts";

/** All rows are of one width, and touch when they are stacked. */
export interface TableRow {
  box: MathBox;
  /** An equation's number. */
  label: MathBox | undefined;
}

interface Cell {
  node: MathNode;
  box: MathBox;
  column: number;
  columns: number;
  rows: number;
  padding: (number | undefined)[];
  align: string | undefined;
}

/** In ems: the room of an ordinary row, the least between two rows' ink, and the usual space between columns. */
const STRUT = { ascent: 0.85, descent: 0.35 }, CLEARANCE = 0.14, COLUMN_GAP = 0.8;
const SIDE_MARGIN = 0.1;
export const LABEL_GAP = 1;
const MAX_SPAN = 100;

/** The nth of a list of values, whose last repeats. */
function nth(list: string | undefined, index: number): string | undefined {
  const values = list?.trim().split(/\s+/, index + 1);
  return values?.at(-1);
}

function spanOf(text: string | undefined): number {
  return Math.max(1, Math.min(MAX_SPAN, Math.floor(Number(text)) || 1));
}

export function isTableRow({ tag }: MathNode): boolean {
  return tag === "mtr" || tag === "mlabeledtr";
}

/** `outer` has the table's own attributes. */
export function tableRows(table: MathNode, outer: Context): TableRow[] {
  const { attributes } = table, context = { ...outer, display: attributes.displaystyle === "true", cramped: false };
  const { size } = context, rowNodes = table.children.map((row) => isTableRow(row) ? row : mathNode("mtr", [row]));
  const grid = layoutCells(table, rowNodes, context), edges = columnEdges(grid);
  const extents = grid.map((cells, i) => {
    const strut = context.level > 0 ? 0 : size;
    const spacing = (row: number): number =>
      row < 0 || row >= grid.length - 1 ? 0 : (lengthOf(nth(attributes.rowspacing, row), context) ?? 0) / 2;
    let ascent = STRUT.ascent * strut, descent = STRUT.descent * strut;
    for (const { box, rows, padding } of cells) {
      const below = rows > 1 ? 0 : box.descent + CLEARANCE * size;
      ascent = Math.max(ascent, Math.max(box.ascent + CLEARANCE * size, STRUT.ascent * strut) + (padding[0] ?? 0));
      descent = Math.max(descent, Math.max(below, STRUT.descent * strut) + (padding[2] ?? 0));
    }
    return { ascent: ascent + spacing(i - 1), descent: descent + spacing(i) };
  });
  return grid.map((cells, i) => {
    const { ascent, descent } = extents[i], row = new MathBox(edges.at(-1), ascent, descent), node = rowNodes[i];
    if (isFramed(node)) decorated(row, node.attributes, context);
    for (const { node, box, column, columns, rows, padding, align } of cells) {
      const left = edges[column], width = edges[column + columns] - left;
      const below = extents.slice(i + 1, i + rows).reduce((sum, extent) => sum + extent.ascent + extent.descent, 0);
      const lines = linesOf(table, i + rows >= grid.length, column + columns === edges.length - 1, i, column);
      if (lines || isFramed(node)) {
        row.overlay(
          decorated(new MathBox(width, ascent, descent + below), { ...lines, ...node.attributes }, context),
          left,
        );
      }
      row.overlay(
        box,
        left + padding[3]! + (width - padding[3]! - padding[1]! - box.width) * shareOf(align),
        -below / 2,
      );
    }
    const label = node.tag === "mlabeledtr" && node.children[0];
    return { box: row, label: label ? layoutRow([label], context) : undefined };
  });
}

function layoutCells({ attributes }: MathNode, rows: MathNode[], context: Context): Cell[][] {
  /** By column, the first row that a cell from above leaves free. */
  const taken: number[] = [];
  const gap = (column: number): number =>
    (lengthOf(nth(attributes.columnspacing, column), context) ?? COLUMN_GAP * context.size) / 2;
  return rows.map((row, i) => {
    const rowContext = contextOf(row, context), nodes = row.children.slice(row.tag === "mlabeledtr" ? 1 : 0);
    let next = 0;
    return nodes.map((given) => {
      const node = given.tag === "mtd" ? given : mathNode("mtd", [given]), own = node.attributes;
      while (taken[next] > i) next++;
      const column = next,
        columns = spanOf(own.columnspan),
        rows = spanOf(own.rowspan),
        padding = paddingOf(node, context);
      for (; next < column + columns; next++) taken[next] = i + rows;
      padding[1] ??= gap(next - 1);
      padding[3] ??= gap(Math.max(0, column - 1));
      const box = upright(layoutRow(node.children, contextOf(node, rowContext)));
      const align = own.columnalign ?? nth(row.attributes.columnalign ?? attributes.columnalign, column);
      return { node, box, column, columns, rows, padding, align };
    });
  });
}

/** From the left edge of the first column to the right edge of the last. */
function columnEdges(grid: Cell[][]): number[] {
  const edges = [0];
  for (
    const { box, column, columns, padding } of grid.flat().sort((a, b) => a.column + a.columns - b.column - b.columns)
  ) {
    const end = column + columns;
    while (edges.length <= end) edges.push(edges.at(-1)!);
    edges[end] = Math.max(edges[end], edges[column] + padding[3]! + box.width + padding[1]!);
  }
  return edges;
}

/** A cell's borders, from the table's `frame`, `rowlines` and `columnlines`. */
function linesOf(
  table: MathNode,
  lastRow: boolean,
  lastColumn: boolean,
  row: number,
  column: number,
): MathNode["attributes"] | undefined {
  const { frame, rowlines, columnlines } = table.attributes;
  if (!(frame || rowlines || columnlines)) return undefined;
  return {
    "border-top": row === 0 ? frame : undefined,
    "border-left": column === 0 ? frame : undefined,
    "border-bottom": lastRow ? frame : nth(rowlines, row),
    "border-right": lastColumn ? frame : nth(columnlines, column),
  };
}

/** Centred on the axis. */
export function layoutTable(table: MathNode, context: Context): MathBox {
  const rows = tableRows(table, context), whole = new MathBox(), { size } = context, margin = SIDE_MARGIN * size;
  let y = rows.reduce((sum, { box }) => sum + box.height, 0) / 2 + MATH.axisHeight * size;
  for (const { box, label } of rows) {
    whole.add(box, margin, y -= box.ascent);
    if (label) whole.overlay(label, margin + box.width + LABEL_GAP * size, y);
    whole.width = Math.max(whole.width, 2 * margin + box.width + (label ? LABEL_GAP * size + label.width : 0));
    y -= box.descent;
  }
  return whole;
}
