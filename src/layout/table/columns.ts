// What cells and columns ask of each column's width, as Chromium reads CSS Tables, section 3.8.
import { sum } from "../../model/sums.ts";
import type { Style } from "../../style/style.ts";
import type { Size } from "../../style/values.ts";
import { edgesOf } from "../sizes.ts";
import type { Widths } from "../space.ts";
import type { CellContents } from "./contents.ts";
import { distributeAutomatic } from "./distribute.ts";
import type { Grid, GridCell } from "./grid.ts";

/** What a table comes to whose percentages leave no room for its other columns. */
export const BOUNDLESS = 750_000;

export interface Constraint extends Widths {
  percent: number | undefined;
  /** In a fixed layout, the padding and border that stand outside the percentage. */
  percentEdges: number;
  /** It has a width in points. */
  constrained: boolean;
}

export interface Column extends Constraint {
  /** No cell starts in it and it asks for nothing, so it has no width and no spacing. */
  merged: boolean;
}

export function percentOf(size: Size): number | undefined {
  return typeof size === "object" ? size.percent : undefined;
}

export function edgesAcross(cell: GridCell): number {
  if (!Number.isNaN(cell.across)) return cell.across;
  const { left, right } = edgesOf(cell.style, 0, cell.border);
  return cell.across = left + right;
}

/** A length in points as the width of a cell's border box. */
export function outerWidth({ boxSizing }: Style, size: Size, edges: number): number | undefined {
  if (typeof size !== "number") return undefined;
  return boxSizing === "border-box" ? Math.max(size, edges) : size + edges;
}

export function measureColumns(contents: CellContents, spacing: number): Column[] {
  const { grid } = contents, { fixed } = grid, columns = listedColumns(grid);
  const fromCells = new Array<Constraint | undefined>(columns.length),
    spanning: (Constraint & { cell: GridCell })[] = [];
  for (let row = 0; row < (fixed ? Math.min(1, grid.rows.length) : grid.rows.length); row++) {
    for (const cell of grid.shapes[row].cells) {
      if (cell.index < 0) continue;
      const known = fromCells[cell.column], single = !cell.spans;
      const own = constraintOf(contents, row, cell, single ? known?.min ?? 0 : 0);
      columns[cell.column].merged = false;
      if (!single) spanning.push({ ...own, cell });
      else if (known) joinCells(known, own);
      else fromCells[cell.column] = own;
    }
  }
  columns.forEach((column, i) => fromCells[i] && joinColumn(column, fromCells[i], fixed));

  spanning.sort((a, b) => a.cell.colSpan - b.cell.colSpan || a.cell.column - b.cell.column);
  const sized = new Set(columns.filter((column, i) => fromCells[i] || column.constrained));
  for (const span of spanning) {
    const spanned = columns.slice(span.cell.column, span.cell.column + span.cell.colSpan).filter(({ merged }) =>
      !merged
    );
    const inner = spacing * (spanned.length - 1),
      [min, max] = [span.min, span.max].map((own) => Math.max(0, own - inner));
    if (fixed) spreadEvenly({ ...span, min, max }, spanned, sized);
    else spread({ ...span, min, max }, spanned);
  }
  let left = 100;
  for (const column of columns) {
    if (!fixed && column.percent !== undefined) left -= column.percent = Math.min(column.percent, left);
  }
  return columns;
}

function listedColumns({ parts, columnCount, fixed }: Grid): Column[] {
  return Array.from({ length: columnCount }, (_, i) => {
    const { box, group } = parts.columns[i] ?? {},
      own = box?.style.width ?? "auto",
      asked = parts.columnOptions[i]?.width;
    const width = asked ?? (typeof own === "number" ? own : fixed ? undefined : group?.style.width);
    const min = typeof box?.style.minWidth === "number" ? box.style.minWidth : 0, percent = percentOf(own) || undefined;
    const constrained = typeof width === "number", max = constrained ? Math.max(min, width) : min;
    return { min, max, percent, percentEdges: 0, constrained, merged: !fixed && max === 0 && !percent };
  });
}

/** The content's minimum is not looked for where it cannot pass `enough`. */
function constraintOf(contents: CellContents, row: number, cell: GridCell, enough: number): Constraint {
  const { style } = cell, { fixed } = contents.grid, edges = edgesAcross(cell), percent = percentOf(style.width);
  const width = outerWidth(style, style.width, edges),
    least = fixed ? 0 : outerWidth(style, style.minWidth, edges) ?? 0;
  const most = outerWidth(style, style.maxWidth, edges) ?? Infinity, unwrapped = contents.maxContent(row, cell) + edges;
  const content = unwrapped <= enough ? 0 : contents.minContent(row, cell) + edges;
  const min = Math.max(least, fixed ? 0 : Math.min(content, most));
  return {
    min,
    max: Math.max(min, Math.min(width ?? unwrapped, most)),
    percent,
    percentEdges: fixed && percent !== undefined && style.boxSizing === "content-box" ? edges : 0,
    constrained: width !== undefined,
  };
}

function joinCells(into: Constraint, other: Constraint): void {
  const max = into.constrained === other.constrained
    ? Math.max(into.max, other.max)
    : into.constrained
    ? into.max
    : other.max;
  join(into, other, max);
}

function joinColumn(column: Column, cells: Constraint, fixed: boolean): void {
  if (column.constrained && fixed) return;
  join(column, cells, column.constrained && !cells.constrained ? column.max : Math.max(column.max, cells.max));
}

function join(into: Constraint, other: Constraint, max: number): void {
  into.min = Math.max(into.min, other.min);
  into.max = Math.max(into.min, max);
  into.constrained ||= other.constrained;
  if ((other.percent ?? -1) <= (into.percent ?? -1)) return;
  into.percent = other.percent;
  into.percentEdges = other.percentEdges;
}

/** A cell over several columns widens them as a table of its width would. */
function spread(cell: Constraint, columns: Column[]): void {
  const others = columns.filter(({ percent }) => percent === undefined), total = sum(others.map(({ max }) => max));
  const surplus = (cell.percent ?? 0) - sum(columns.map(({ percent }) => percent ?? 0));
  if (surplus > 0) {
    for (const column of others) column.percent = surplus * (total ? column.max / total : 1 / others.length);
  }

  const least = distributeAutomatic(columns, cell.min, true);
  columns.forEach((column, i) => column.min = Math.max(column.min, least[i]));
  const most = distributeAutomatic(columns, cell.max, cell.constrained);
  columns.forEach((column, i) => column.max = Math.max(column.min, column.max, most[i]));
}

function spreadEvenly(cell: Constraint, columns: Column[], sized: Set<Column>): void {
  for (const column of columns) {
    if (!sized.has(column)) {
      column.max = cell.max / columns.length;
      column.constrained = cell.constrained;
    }
    if (cell.percent !== undefined && !column.constrained) column.percent ??= cell.percent / columns.length;
  }
}

/** Of all the columns. With `percentages`, the maximum is such that each column's content fits its share. */
export function widthsOfColumns(columns: Column[], fixed: boolean, percentages: boolean): Widths {
  let min = 0, max = 0, percents = 0, others = 0, implied = 0;
  for (const column of columns) {
    const { percent = 0 } = column;
    min += fixed && column.constrained && column.percent === undefined ? column.max : column.min;
    max += column.max;
    percents += percent;
    if (percent === 0) others += column.max;
    else implied = Math.max(implied, (column.max - column.percentEdges) * 100 / percent);
  }
  if (percents > 0 && percentages) {
    max = Math.max(max, implied, others === 0 ? 0 : percents > 99.9999 ? BOUNDLESS : others * 100 / (100 - percents));
  }
  return { min, max: Math.max(min, max) };
}
