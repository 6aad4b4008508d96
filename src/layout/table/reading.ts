// What our own rules read from a table's text: its direction, its columns of numbers, and so each cell's alignment.
import { restyleTree } from "../../boxes/box.ts";
import { PlainRow } from "../../boxes/table-plain-rows.ts";
import { resolve } from "../../style/length.ts";
import { restyler } from "../../style/restyle.ts";
import type { Style } from "../../style/style.ts";
import { dominantDirection, mayRunRightToLeft } from "../../text/bidi.ts";
import { headerScope, sourceText } from "./contents.ts";
import type { Grid, GridCell } from "./grid.ts";
import { isBlank, isNumber } from "./numbers.ts";

/** In characters: as much of a cell as decides its direction. */
const OPENING = 20;
/** In characters: about what a page holds across at the smallest type. */
const LONGEST_UNWRAPPED = 130;
/** In ems, added between columns that are aligned towards each other. A wider table has no room to spare. */
const FACING_GAP = 1, MOST_PARTED_COLUMNS = 8;

type ColumnAlignment = "left" | "center" | "right";

export function runsFromRight(grid: Grid, row: number, cells: GridCell[]): boolean {
  return dominantDirection(cells.map((cell) => sourceText(grid, row, cell)?.slice(0, OPENING) ?? "").join(" ")) ===
    "rtl";
}

/** By column. Unset where the body shows no value. */
export function findNumbers(grid: Grid): (boolean | undefined)[] {
  const numeric = new Array<boolean | undefined>(grid.columnCount).fill(undefined);
  for (let row = grid.headEnd; row < grid.footStart; row++) {
    for (const cell of grid.shapes[row].cells) {
      if (
        numeric[cell.column] === false || cell.colSpan > 1 || cell.box?.role === "TH" || headerScope(grid, row, cell)
      ) continue;
      const text = sourceText(grid, row, cell);
      if (text !== undefined && isNumber(text)) numeric[cell.column] = true;
      else if (text === undefined || !isBlank(text)) numeric[cell.column] = false;
    }
  }
  return numeric;
}

/** Gives each cell that was told no alignment that of its column. */
export function alignCells(grid: Grid, numeric: (boolean | undefined)[]): void {
  const { rows, shapes, headEnd, rtl } = grid, given = givenAlignments(grid);
  // A column keeps to one side, even where its cells read in different directions.
  const first = Math.min(headEnd, rows.length - 1), sides = new Array<ColumnAlignment>(grid.columnCount).fill("left");
  for (const cell of shapes[first]?.cells ?? []) if (runsFromRight(grid, first, [cell])) sides[cell.column] = "right";
  const aligner = (textAlign: ColumnAlignment): (style: Style) => Style =>
    restyler(({ textAlignGiven }) => textAlignGiven ? undefined : { textAlign, textAlignGiven: true });
  const aligners = { left: aligner("left"), center: aligner("center"), right: aligner("right") };

  const alignmentOf = (row: number, cell: GridCell): ColumnAlignment | undefined => {
    if (cell.colSpan > 1) return row < headEnd ? "center" : rtl ? "right" : undefined;
    const asked = given[cell.column] ?? (rtl || numeric[cell.column] ? "right" : undefined);
    if (asked || rows[row] instanceof PlainRow) return asked ?? sides[cell.column];
    // Blocks that have a direction of their own keep to it.
    const text = cell.style.directionGiven ? undefined : sourceText(grid, row, cell);
    return text !== undefined && (sides[cell.column] === "right" || mayRunRightToLeft(text))
      ? sides[cell.column]
      : undefined;
  };
  grid.distinctShapes().forEach((row, shape) => {
    for (const cell of shape.cells) {
      const align = cell.style.textAlignGiven ? undefined : alignmentOf(row, cell);
      if (!align) continue;
      cell.style = aligners[align](cell.style);
      if (cell.box) restyleTree(cell.box, aligners[align]);
    }
  });
}

/** Text that starts where figures end would run into them, however much room the table has. */
export function partFacingColumns(grid: Grid): void {
  if (!grid.style.dataTable) return;
  const [near, far] = grid.rtl ? ["right", "left"] as const : ["left", "right"] as const;
  const body = grid.shapes[grid.headEnd]?.cells ?? [];
  const facing = body.filter(({ style }, at) =>
    body[at - 1]?.style.textAlign === far && (style.textAlign === near || style.textAlign === "start")
  ).map(({ column }) => column);
  if (facing.length === 0 || grid.columnCount > MOST_PARTED_COLUMNS) return;
  const cells = [...grid.distinctShapes().keys()].flatMap(({ cells }) =>
    cells.filter(({ column }) => facing.includes(column))
  );
  if (cells.some(({ style }) => style.cascaded?.authored)) return;
  const indented = restyler(({ padding, fontSize }) => ({
    padding: { ...padding, [near]: resolve(padding[near], 0) + FACING_GAP * fontSize },
  }));
  for (const cell of cells) {
    const own = cell.box?.style;
    cell.style = indented(cell.style);
    if (cell.box) restyleTree(cell.box, (style) => style === own ? indented(style) : style);
  }
}

/** Where a theme asks. It cannot say so for the whole table, since Inter's `tnum` also widens the hyphens and spaces of text. */
export function useTabularFigures(grid: Grid, numeric: (boolean | undefined)[]): void {
  if (!grid.style.cascaded?.variables.get("--pdf-tabular-figures")) return;
  const tabular = restyler(({ fontFeatures }) => fontFeatures ? undefined : { fontFeatures: "tnum=1" });
  grid.distinctShapes().forEach((row, { cells }) => {
    for (const cell of cells) {
      if (!numeric[cell.column] || (row < grid.headEnd && cell.box?.role === "TH")) continue;
      cell.style = tabular(cell.style);
      if (cell.box) restyleTree(cell.box, tabular);
    }
  });
}

/** From the tool or a `col`. Numbers also stay under a heading that the author put on the left. */
function givenAlignments({ parts, shapes, headEnd, columnCount, style }: Grid): (ColumnAlignment | undefined)[] {
  const given = Array.from({ length: columnCount }, (_, i): ColumnAlignment | undefined => {
    const { textAlign, textAlignGiven } = parts.columns[i]?.box.style ?? style;
    const own = textAlignGiven && textAlign !== style.textAlign && ["left", "center", "right"].includes(textAlign);
    return parts.columnOptions[i]?.align ?? (own ? textAlign as ColumnAlignment : undefined);
  });
  for (const { style, column, colSpan } of shapes[headEnd - 1]?.cells ?? []) {
    if (colSpan === 1 && style.textAlignGiven && style.textAlign === "left") given[column] ??= "left";
  }
  return given;
}

/** Text that is told not to wrap still does where no page could hold it on one line. */
export function wrapLongLines(grid: Grid): void {
  const wrapping = restyler(({ textWrap }) => textWrap === "nowrap" ? { textWrap: "wrap" } : undefined);
  if (!grid.distinctShapes().keys().some(({ cells }) => cells.some(({ style }) => style.textWrap === "nowrap"))) return;
  grid.shapes.forEach(({ cells }, row) => {
    for (const cell of cells) {
      if (cell.style.textWrap !== "nowrap" || cell.style.overflowX !== "visible") continue;
      if ((sourceText(grid, row, cell)?.length ?? 0) <= LONGEST_UNWRAPPED) continue;
      cell.style = wrapping(cell.style);
      if (cell.box) restyleTree(cell.box, wrapping);
    }
  });
}
