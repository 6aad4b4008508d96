// A table's width and those of its columns, by a browser's rules or by our own.
import type { Box } from "../../boxes/box.ts";
import type { Sides } from "../../model/style.ts";
import type { Warning } from "../../model/warning.ts";
import { definite } from "../../style/length.ts";
import type { Size } from "../../style/values.ts";
import { contribution } from "../box.ts";
import { clamp, edgesOf, ratioOf, stretchedWidth, widthForHeight } from "../sizes.ts";
import type { Space, Widths } from "../space.ts";
import { collapseBorders } from "./borders.ts";
import { BOUNDLESS, type Column, measureColumns, widthsOfColumns } from "./columns.ts";
import { CellContents } from "./contents.ts";
import { distributeAutomatic, distributeFixed } from "./distribute.ts";
import { asking, fitColumns, totalOf } from "./fit.ts";
import { Grid } from "./grid.ts";
import {
  alignCells,
  findNumbers,
  partFacingColumns,
  runsFromRight,
  useTabularFigures,
  wrapLongLines,
} from "./reading.ts";
import { ColumnSurvey } from "./survey.ts";
import { type ColumnGroup, narrowed, overAsked } from "./too-wide.ts";

/** How a table is set across. */
interface TableFit {
  groups: ColumnGroup[];
  scale: number;
  /** For a table with no columns. */
  width: number;
  warning?: Warning;
}

/** What is known of a table whatever its width. */
export class SizedTable {
  readonly grid: Grid;
  readonly contents: CellContents;
  readonly spacing: readonly [x: number, y: number];
  /** Our own rules share the width of a table of data. One that is there for layout is set as a browser sets it. */
  readonly fitted: boolean;
  private readonly numeric: (boolean | undefined)[] = [];
  #survey?: ColumnSurvey;
  #columns?: Column[];

  constructor(readonly box: Box) {
    const parts = box.table!, { style } = parts.grid, { width } = box.style;
    const grid = this.grid = new Grid(
      parts,
      style.tableLayout === "fixed" && width !== "auto" && width !== "max-content",
    );
    if (grid.ours && grid.rows.length > 0) {
      grid.rtl ||= !style.directionGiven && runsFromRight(grid, 0, grid.shapes[0].cells);
      wrapLongLines(grid);
      alignCells(grid, this.numeric = findNumbers(grid));
      partFacingColumns(grid);
      useTabularFigures(grid, this.numeric);
    }
    if (style.borderCollapse === "collapse") collapseBorders(grid);
    this.spacing = style.borderCollapse === "collapse" || grid.columnCount === 0 ? [0, 0] : style.borderSpacing;
    this.contents = new CellContents(grid);
    this.fitted = grid.ours && !grid.fixed && grid.columnCount > 0 &&
      (style.dataTable || grid.headEnd > 0 || parts.columnOptions.length > 0);
  }

  get survey(): ColumnSurvey {
    return this.#survey ??= new ColumnSurvey(this.contents, this.numeric);
  }

  get columns(): Column[] {
    return this.#columns ??= measureColumns(this.contents, this.spacing[0]);
  }

  edgesIn(containingWidth: number): Sides {
    return edgesOf(this.grid.style, containingWidth, this.grid.border);
  }

  /** What borders, padding and spacing take, around so many columns. */
  around(count: number, { left, right }: Sides): number {
    return left + right + (count > 0 ? (count + 1) * this.spacing[0] : 0);
  }

  /** Of the border box, whatever its own `width`. */
  widths(edges: Sides, percentages: boolean): Widths {
    let min: number, max: number, count = this.grid.columnCount;
    if (this.fitted) {
      const extents = this.survey.findWords().map((own) =>
        typeof own.width === "number" ? asking(own, own.width) : own
      );
      [min, max] = [totalOf(extents, "least"), totalOf(extents, "max")];
    } else {
      ({ min, max } = widthsOfColumns(
        this.columns,
        this.grid.fixed,
        percentages && this.box.style.width !== "max-content",
      ));
      count = this.columns.filter(({ merged }) => !merged).length;
    }
    const around = this.around(count, edges),
      captions = this.box.children.filter((child) => child !== this.grid.parts.grid);
    min = captions.reduce((widest, caption) => Math.max(widest, contribution(caption).min), min + around);
    return { min, max: Math.max(min, max + around) };
  }

  /** One of the table's own sizes as a border-box length. */
  outer(size: Size, basis: number | undefined, edges: number): number | undefined {
    const length = definite(size, basis);
    return length === undefined || this.box.style.boxSizing === "border-box" ? length : length + edges;
  }

  /** `auto` comes to `automatic`. The table's own limits are applied. */
  usedWidth(
    widths: () => Widths,
    edges: Sides,
    basis: number | undefined,
    room: number,
    automatic: () => number,
  ): number {
    const { width, minWidth, maxWidth } = this.box.style;
    const resolved = (size: Size): number | undefined => {
      if (typeof size !== "string") return this.outer(size, basis, edges.left + edges.right);
      if (size === "min-content" || size === "max-content") return widths()[size === "min-content" ? "min" : "max"];
      return basis === undefined || size === "auto" ? undefined : size === "stretch" ? room : clamp(room, widths());
    };
    const height = ratioOf(this.box) && this.outer(this.box.style.height, undefined, edges.top + edges.bottom);
    const byRatio = height ? widthForHeight(this.box, height, { width: basis, height: undefined }) : undefined;
    return clamp(resolved(width) ?? byRatio ?? automatic(), {
      min: resolved(minWidth) ?? 0,
      max: resolved(maxWidth) ?? Infinity,
    });
  }
}

export function tableOf(box: Box): SizedTable {
  return (box.prepared ??= new SizedTable(box)) as SizedTable;
}

/** Of the border box. With `sized`, the table's own width and its limits apply. */
export function tableWidths(box: Box, sized = true): Widths {
  const table = tableOf(box), edges = table.edgesIn(0), widths = table.widths(edges, !isInItemOrCell(box));
  if (table.grid.fixed && typeof box.style.width === "object") widths.max = BOUNDLESS;
  if (!sized) return widths;
  const used = (automatic: number): number =>
    Math.max(widths.min, table.usedWidth(() => widths, edges, undefined, 0, () => automatic));
  return { min: used(widths.min), max: used(widths.max) };
}

/** There, Chromium does not let the columns' percentages widen a table's max-content width. */
function isInItemOrCell({ parent }: Box): boolean {
  return parent !== undefined &&
    (parent.kind === "flex" || parent.kind === "grid" || parent.style.display === "table-cell" ||
      isInItemOrCell(parent));
}

export function settingOf(table: SizedTable, space: Space, edges: Sides): TableFit {
  return (table.fitted ? fittedSetting : browserSetting)(table, space, edges);
}

function browserSetting(table: SizedTable, space: Space, edges: Sides): TableFit {
  const { box, grid, columns } = table, widths = table.widths(edges, true), room = stretchedWidth(box, space);
  const width = space.fixedWidth ?? table.usedWidth(() => widths, edges, space.width, room, () => clamp(room, widths));
  if (grid.ours && columns.length > 0 && Math.max(widths.min, width) > (space.fixedWidth ?? room) + 1) {
    return fittedSetting(table, space, edges);
  }
  const shown = columns.flatMap(({ merged }, i) => merged ? [] : [i]), own = shown.map((i) => columns[i]);
  const assignable = Math.max(width, widths.min) - table.around(shown.length, edges);
  const sizes = grid.fixed ? distributeFixed(own, assignable) : distributeAutomatic(own, assignable, true);
  const isKept = (i: number): boolean => grid.parts.columns[shown[i]]?.box.style.visibility !== "collapse";
  const group = { columns: shown.filter((_, i) => isKept(i)), widths: sizes.filter((_, i) => isKept(i)), firstNew: 0 };
  return { groups: [group], scale: 1, width: Math.max(width, widths.min) };
}

function fittedSetting(table: SizedTable, space: Space, edges: Sides): TableFit {
  const { box, grid, survey } = table, { columns } = survey, around = table.around(columns.length, edges);
  const room = space.fixedWidth ?? stretchedWidth(box, space);
  const asked = space.fixedWidth ??
    table.usedWidth(() => table.widths(edges, true), edges, space.width, room, () => room);
  const fills = space.fixedWidth !== undefined || box.style.width !== "auto" ||
    (grid.style.dataTable && !space.shrink && columns.some(({ width }) => typeof width !== "number"));
  const target = { width: Math.min(room, asked) - around, available: room - around, fills };
  const widths = fitColumns(columns, target, () => survey.findWords());
  if (!widths) return { ...narrowed(grid, columns, room, (count) => table.around(count, edges)), width: room };
  const group = { columns: columns.map((_, i) => i), widths, firstNew: 0 };
  return { groups: [group], scale: 1, width: room, warning: overAsked(grid, room) };
}
