// The collapsing border model: CSS 2, section 17.6.2.
import type { Sides } from "../../model/style.ts";
import type { Style } from "../../style/style.ts";
import type { LineStyle, Stroke } from "../../style/values.ts";
import type { Grid, GridBorders, GridCell, RowShape } from "./grid.ts";

/** From the weakest to the strongest. */
const STRENGTH: LineStyle[] = ["inset", "groove", "outset", "ridge", "dotted", "dashed", "solid", "double"];

/** Of equals, `first` wins. */
function stronger(first: Stroke | undefined, second: Stroke | undefined): Stroke | undefined {
  if (!second || second.style === "none" || first?.style === "hidden") return first;
  if (!first || second.style === "hidden") return second;
  const lead = first.width - second.width || STRENGTH.indexOf(first.style) - STRENGTH.indexOf(second.style);
  return lead >= 0 ? first : second;
}

function strongest(...strokes: (Stroke | undefined)[]): Stroke | undefined {
  return strokes.reduce(stronger, undefined);
}

function halfOfWidest(line: GridBorders, from: number, to: number): number {
  let widest = 0;
  for (let i = from; i < to; i++) widest = Math.max(widest, line[i]?.width ?? 0);
  return widest / 2;
}

/** A row with the cell that covers each of its slots. */
interface Slots {
  shape: RowShape;
  cells: GridCell[];
  upright: GridBorders;
  /** By the row above. */
  linesAbove: Map<Slots | undefined, GridBorders>;
  /** Its shape between different lines. */
  variants: RowShape[];
}

/** Finds the border of every edge, and gives each cell and the table half of those around it. */
export function collapseBorders(grid: Grid): void {
  const { shapes, columnCount } = grid, [start, end] = sidesOf(grid), known = new Map<RowShape, Slots>();
  if (shapes.length === 0 || columnCount === 0) return;
  const rows: Slots[] = [], levels: GridBorders[] = [];
  shapes.forEach((shape, row) => {
    const above = row > 0 ? rows[row - 1] : undefined;
    let slots = above?.shape === shape ? above : known.get(shape);
    if (!slots) {
      const cells = above ? above.cells.slice() : new Array<GridCell>(columnCount);
      for (const cell of shape.cells) cells.fill(cell, cell.column, cell.column + cell.colSpan);
      known.set(
        shape,
        slots = { shape, cells, upright: uprightLine(grid, shape, cells), linesAbove: new Map(), variants: [] },
      );
    }
    let line = row > 1 && slots === above && above === rows[row - 2] ? levels[row - 1] : slots.linesAbove.get(above);
    if (!line) slots.linesAbove.set(above, line = levelLine(grid, above, slots));
    levels.push(line);
    rows.push(slots);
  });
  levels.push(levelLine(grid, rows.at(-1), undefined));

  const borderAround = (row: number, rowSpan: number, column: number, colSpan: number): Sides => {
    const top = halfOfWidest(levels[row], column, column + colSpan);
    const border = { top, right: 0, bottom: halfOfWidest(levels[row + rowSpan], column, column + colSpan), left: 0 };
    for (let at = row; at < row + rowSpan; at++) {
      border[start] = Math.max(border[start], (rows[at].upright[column]?.width ?? 0) / 2);
      border[end] = Math.max(border[end], (rows[at].upright[column + colSpan]?.width ?? 0) / 2);
    }
    return border;
  };
  rows.forEach(({ shape, upright, variants }, row) => {
    const above = levels[row], below = levels[row + 1];
    const repeats = row > 0 && rows[row] === rows[row - 1] && above === below && above === levels[row - 1];
    let variant = repeats
      ? shapes[row - 1]
      : variants.findLast(({ lines }) => lines!.above === above && lines!.below === below);
    if (!variant) {
      const cells = shape.cells.map((cell) => (
        { ...cell, border: borderAround(row, cell.rowSpan, cell.column, cell.colSpan) }
      ));
      if (variants.push(variant = { ...shape, cells, lines: { above, below, upright } }) > KEPT_VARIANTS) {
        variants.shift();
      }
    }
    shapes[row] = variant;
  });
  grid.border = borderAround(0, rows.length, 0, columnCount);
}

/** Plain rows among others each have neighbours of their own, and a search of them all would be quadratic. */
const KEPT_VARIANTS = 8;

function sidesOf({ rtl }: Grid): ["left", "right"] | ["right", "left"] {
  return rtl ? ["right", "left"] : ["left", "right"];
}

function levelLine(
  { parts, style, columnCount }: Grid,
  above: Slots | undefined,
  below: Slots | undefined,
): GridBorders {
  const outer = !above ? "top" : !below ? "bottom" : undefined, parted = above?.shape.section !== below?.shape.section;
  const ofRows = strongest(
    above?.shape.rowStyle.border.bottom,
    below?.shape.rowStyle.border.top,
    parted ? above?.shape.section.box.style.border.bottom : undefined,
    parted ? below?.shape.section.box.style.border.top : undefined,
  );
  const line = new Array<Stroke | undefined>(columnCount);
  for (let column = 0; column < columnCount; column++) {
    const upper = above?.cells[column], lower = below?.cells[column], listed = parts.columns[column];
    if (upper === lower && upper!.rowSpan > 1) continue;
    const stroke = stronger(stronger(stronger(undefined, upper?.style.border.bottom), lower?.style.border.top), ofRows);
    line[column] = outer
      ? strongest(stroke, listed?.box.style.border[outer], listed?.group?.style.border[outer], style.border[outer])
      : stroke;
  }
  return line;
}

function uprightLine(grid: Grid, { rowStyle, section }: RowShape, cells: GridCell[]): GridBorders {
  const { parts: { columns }, style, columnCount } = grid, [start, end] = sidesOf(grid);
  const line = new Array<Stroke | undefined>(columnCount + 1);
  for (let at = 0; at <= columnCount; at++) {
    const before: GridCell | undefined = cells[at - 1], after: GridCell | undefined = cells[at];
    if (before === after) continue;
    const outer = at === 0 ? start : at === columnCount ? end : undefined;
    let stroke = stronger(stronger(undefined, before?.style.border[end]), after?.style.border[start]);
    if (outer) stroke = strongest(stroke, rowStyle.border[outer], section.box.style.border[outer]);
    if (columns.length > 0) {
      const [ending, starting] = [columns[at - 1], columns[at]];
      const between = (a: Style | undefined, b: Style | undefined, same: boolean): Stroke | undefined =>
        same ? undefined : strongest(a?.border[end], b?.border[start]);
      const oneGroup = ending?.box === starting?.box && ending?.box.style.display === "table-column-group";
      stroke = strongest(
        stroke,
        between(ending?.box.style, starting?.box.style, oneGroup),
        between(ending?.group?.style, starting?.group?.style, ending?.group === starting?.group),
      );
    }
    line[at] = outer ? stronger(stroke, style.border[outer]) : stroke;
  }
  return line;
}
