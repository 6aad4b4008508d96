// Tables: the way in to this folder. The table's box holds its captions and its grid.
import type { Box } from "../../boxes/box.ts";
import type { Sides } from "../../model/style.ts";
import type { Warning } from "../../model/warning.ts";
import { definite } from "../../style/length.ts";
import type { Size } from "../../style/values.ts";
import { autoMarginShare, DOWN } from "../alignment.ts";
import { contribution, layout } from "../box.ts";
import { type Child, Fragment } from "../fragment.ts";
import { containsAbsolute } from "../positioned.ts";
import { clamp, edgesOf, marginsOf, stretchedWidth } from "../sizes.ts";
import type { Space, Widths } from "../space.ts";
import { Across } from "./across.ts";
import { collapseBorders } from "./borders.ts";
import { BOUNDLESS, type Column, measureColumns, widthsOfColumns } from "./columns.ts";
import { Contents } from "./contents.ts";
import { distributeAutomatic, distributeFixed } from "./distribute.ts";
import { asking, fitColumns, totalOf } from "./fit.ts";
import { GridFragment, ScaledFragment } from "./fragment.ts";
import { Grid } from "./grid.ts";
import { alignCells, findNumbers, runsFromRight, wrapLongLines } from "./reading.ts";
import { Rows } from "./rows.ts";
import { Survey } from "./survey.ts";
import { type ColumnGroup, narrowed, overAsked } from "./too-wide.ts";

/** Between the groups of columns of a table that is too wide. */
const GROUP_GAP = 16;

/** How a table is set across. */
interface Setting {
  groups: ColumnGroup[];
  scale: number;
  /** For a table with no columns. */
  width: number;
  warning?: Warning;
}

/** What is known of a table whatever its width. */
class Table {
  readonly grid: Grid;
  readonly contents: Contents;
  readonly spacing: readonly [x: number, y: number];
  /** Our own rules share the width of a table of data. One that is there for layout is set as a browser sets it. */
  readonly fitted: boolean;
  private readonly numeric: (boolean | undefined)[] = [];
  #survey?: Survey;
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
    }
    if (style.borderCollapse === "collapse") collapseBorders(grid);
    this.spacing = style.borderCollapse === "collapse" || grid.columnCount === 0 ? [0, 0] : style.borderSpacing;
    this.contents = new Contents(grid);
    this.fitted = grid.ours && !grid.fixed && grid.columnCount > 0 &&
      (style.dataTable || grid.headEnd > 0 || parts.columnOptions.length > 0);
  }

  get survey(): Survey {
    return this.#survey ??= new Survey(this.contents, this.numeric);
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
    return clamp(resolved(width) ?? automatic(), { min: resolved(minWidth) ?? 0, max: resolved(maxWidth) ?? Infinity });
  }
}

function tableOf(box: Box): Table {
  return (box.prepared ??= new Table(box)) as Table;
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

function browserSetting(table: Table, space: Space, edges: Sides): Setting {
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

function fittedSetting(table: Table, space: Space, edges: Sides): Setting {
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

export function layoutTable(box: Box, space: Space): Fragment {
  const table = tableOf(box), edges = table.edgesIn(space.width), { grid, spacing } = table;
  const { groups, scale, width: least, warning } = (table.fitted ? fittedSetting : browserSetting)(table, space, edges);
  const settings = groups.map((group) => new Across(grid, group, edges, spacing[0], least));
  const width = Math.max(...settings.map((across) => across.width)) * scale;

  const inside: Space = { width, height: undefined, pageHeight: space.pageHeight };
  const captions = new Map(
    box.children.filter((child) => child !== grid.parts.grid).map((child) => [child, layout(child, inside)]),
  );
  let captionsHeight = 0;
  for (const [{ style }, { height }] of captions) {
    captionsHeight += height + marginsOf(style, width).top + marginsOf(style, width).bottom;
  }
  const asked = groups.length > 1 ? 0 : askedHeight(table, space, edges, captionsHeight) / scale;

  const children: Child[] = [];
  let y = 0, baselines: Child | undefined;
  for (const child of box.children) {
    const caption = captions.get(child);
    if (caption) {
      const { top, bottom } = marginsOf(child.style, width);
      children.push({ fragment: caption, x: captionX(caption, width, grid.rtl), y: y + top });
      y += top + caption.height + bottom;
      continue;
    }
    settings.forEach((across, i) => {
      const rows = new Rows(table.contents, across, spacing[1], space.pageHeight / scale);
      const whole = layoutGrid(rows, asked);
      const fragment = scale < 1 ? new ScaledFragment(whole, scale) : whole;
      children.push({ fragment, x: 0, y: y += i > 0 ? GROUP_GAP : 0 });
      baselines ??= children.at(-1);
      y += fragment.height;
    });
  }

  // A table that reads from the right stands there, even where the page around it does not.
  const spare = grid.rtl && grid.style.direction === "ltr" && !space.shrink && space.fixedWidth === undefined &&
      box.style.margin.left !== "auto"
    ? Math.max(0, stretchedWidth(box, space) - width)
    : 0;
  const fragment = new Fragment("box", box, width + spare, y).warn(warning && [warning]);
  const { baseline, lastBaseline = baseline } = baselines!.fragment;
  fragment.baseline = baseline && baselines!.y + baseline;
  fragment.lastBaseline = lastBaseline && baselines!.y + lastBaseline;
  fragment.adopt(spare > 0 ? children.map((child) => ({ ...child, x: child.x + spare })) : children);
  const { top, right, bottom, left } = grid.border;
  const area = { x: left, y: top, width: fragment.width - left - right, height: y - top - bottom };
  fragment.outOfFlow = fragment.outOfFlow?.map((item) => containsAbsolute(box, item.box) ? { ...item, area } : item);
  return fragment;
}

/** Of the grid's border box. It is only ever a minimum. */
function askedHeight(table: Table, space: Space, { top, bottom }: Sides, captionsHeight: number): number {
  if (space.fixedHeight !== undefined) return space.fixedHeight - captionsHeight;
  if (space.measure) return 0;
  const { height, minHeight, maxHeight } = table.box.style;
  const [own = 0, min = 0, max = Infinity] = [height, minHeight, maxHeight].map((size) =>
    table.outer(size, space.height, top + bottom)
  );
  return clamp(own, { min, max });
}

function layoutGrid(rows: Rows, asked: number): Fragment {
  const { top, bottom } = rows.across.edges, count = rows.grid.rows.length;
  const around = top + bottom + (count > 0 ? rows.spacing : 0);
  if (asked > around + rows.heightOf(0, count)) rows.enlargeTo(asked - around);
  return new GridFragment(rows, Math.max(asked, around + rows.heightOf(0, count)));
}

function captionX({ box: { style }, width }: Fragment, room: number, rtl: boolean): number {
  const { left, right } = marginsOf(style, room), free = room - left - right - width;
  return left + free * (autoMarginShare(style.margin.left, style.margin.right, DOWN, free) ?? Number(rtl));
}
