// A table's boxes, with the anonymous ones that CSS Tables, section 2.2, puts around whatever is out of place.
import type { Element } from "../markup/html/elements.ts";
import { checkTableSize, MAX_COLUMNS } from "../markup/limits.ts";
import type { TableOptions } from "../model/source.ts";
import { TRANSPARENT } from "../model/style.ts";
import { deriveStyle, NO_BORDER, NO_STROKE, ZERO_SIDES } from "../style/derive.ts";
import type { Display, Style } from "../style/style.ts";
import { Box, isAbsolute } from "./box.ts";
import { PlainRow } from "./table-plain-rows.ts";
import { restyled } from "../style/restyle.ts";

export interface TableColumn {
  /** A column, or a group that lists none. */
  box: Box;
  group?: Box;
}

/** The parts of a table. Its own box is the wrapper, which holds the captions and the grid. */
export interface TableParts {
  /** Has the table's border, padding and background. Its children are the row groups, from the top down. */
  grid: Box;
  head: Box | undefined;
  foot: Box | undefined;
  columns: TableColumn[];
  /** What a tool asks of each column. */
  columnOptions: NonNullable<TableOptions["columns"]>;
}

type Wrap = (style: Style, children: Box[]) => Box;

export function tableBox(style: Style, children: Box[], element: Element | undefined, wrap: Wrap): Box {
  const captions: Box[] = [], columns: TableColumn[] = [], rest: Box[] = [];
  for (const child of children) {
    if (is(child, "table-caption")) captions.push(child);
    else if (is(child, "table-column") || is(child, "table-column-group")) addColumns(child, columns);
    else rest.push(child);
  }
  const groups = wrapRuns(rest, isRowGroup, (run) => part(style, "table-row-group").adopt(run));
  for (const group of groups) fixGroup(group, wrap);
  checkTableSize(
    groups.reduce((count, { children }) => count + children.length, 0),
    groups.reduce((most, { children }) => children.reduce((most, row) => Math.max(most, cellCount(row)), most), 0),
  );

  const head = groups.find((group) => is(group, "table-header-group"));
  const foot = groups.find((group) => is(group, "table-footer-group"));
  const ordered = [head, ...groups.filter((group) => group !== head && group !== foot), foot];
  const [outer, inner] = splitStyle(style), table = new Box("table", outer, element);
  const grid = new Box("table", inner).adopt(ordered.filter((group) => group !== undefined));
  table.table = { grid, head, foot, columns, columnOptions: [] };
  const onSide = (side: Style["captionSide"]): Box[] => captions.filter(({ style }) => style.captionSide === side);
  return table.adopt([...onSide("top"), grid, ...onSide("bottom")]);
}

function is(box: Box, display: Display): boolean {
  return box.kind !== "text" && box.kind !== "replaced" && box.style.display === display;
}

function isRowGroup(box: Box): boolean {
  return is(box, "table-row-group") || is(box, "table-header-group") || is(box, "table-footer-group");
}

function cellCount(row: Box): number {
  return row instanceof PlainRow ? row.cellStyles.length : row.children.length;
}

export function part(parent: Style, display: Display): Box {
  return new Box("table-part", deriveStyle(parent, { display }));
}

/** Puts each run of boxes that do not belong into one that does. White space between proper parts is dropped. */
function wrapRuns(boxes: readonly Box[], belongs: (box: Box) => boolean, around: (run: Box[]) => Box): Box[] {
  if (boxes.every(belongs)) return boxes as Box[];
  const result: Box[] = [];
  let run: Box[] = [];
  const close = (): void => {
    if (run.some(({ kind, text }) => kind !== "text" || /[^ \t\n\f\r]/.test(text))) result.push(around(run));
    run = [];
  };
  for (const box of boxes) {
    if (!belongs(box)) run.push(box);
    else {
      close();
      result.push(box);
    }
  }
  close();
  return result;
}

function fixGroup(group: Box, wrap: Wrap): void {
  const rows = wrapRuns(
    group.children,
    (box) => is(box, "table-row"),
    (run) => part(group.style, "table-row").adopt(run),
  );
  for (const row of group.adopt(rows).children) {
    if (row.children.every(isCell)) continue;
    row.adopt(wrapRuns(row.children, isCell, (run) => {
      const cell = wrap(deriveStyle(row.style, { display: "table-cell" }), run);
      if (row.role && !run.every(isAbsolute)) cell.role = "TD";
      return cell;
    }));
  }
}

function isCell(box: Box): boolean {
  return is(box, "table-cell");
}

function addColumns(box: Box, columns: TableColumn[], group?: Box): void {
  const listed = box.children.filter((child) => is(child, "table-column"));
  if (listed.length > 0 && !group) return listed.forEach((column) => addColumns(column, columns, box));
  const span = Math.max(1, parseInt(box.element?.attributes.span ?? "") || 1);
  for (let i = 0; i < span && columns.length < MAX_COLUMNS; i++) columns.push({ box, group });
}

const splitStyles = new WeakMap<Style, [wrapper: Style, grid: Style]>();

/** CSS Tables, section 3.6.1: the wrapper takes what places the table, and the grid what decorates it. */
function splitStyle(style: Style): [wrapper: Style, grid: Style] {
  let split = splitStyles.get(style);
  if (split) return split;
  const collapsed = style.borderCollapse === "collapse";
  const grid = deriveStyle(style, {
    display: "table",
    dataTable: style.dataTable,
    tableLayout: style.tableLayout,
    border: style.border,
    padding: collapsed ? ZERO_SIDES : style.padding,
    overflowX: style.overflowX,
    overflowY: style.overflowY,
    backgroundColor: style.backgroundColor,
    backgroundColorClip: style.backgroundColorClip,
    backgroundLayers: style.backgroundLayers,
    borderRadius: style.borderRadius,
    boxShadow: style.boxShadow,
    outline: style.outline,
    outlineOffset: style.outlineOffset,
  });
  const wrapper = restyled(style, {
    border: NO_BORDER,
    padding: ZERO_SIDES,
    overflowX: "visible",
    overflowY: "visible",
    backgroundColor: TRANSPARENT,
    backgroundLayers: undefined,
    borderRadius: undefined,
    boxShadow: undefined,
    outline: NO_STROKE,
  });
  splitStyles.set(style, split = [wrapper, grid]);
  return split;
}
