import type { Border } from "../../model/style.ts";
import type { Canvas } from "../canvas.ts";
import { verticalOffset } from "../scope.ts";
import { heightOf, type SetCell, type SetRow } from "./cells.ts";

/** A row on its page: where it starts, and where each of its cells ends. */
export interface ShownRow extends SetRow {
  top: number;
  bottomOf(cell: SetCell): number;
}

type Rule = [x1: number, y1: number, x2: number, y2: number, border: Border];

/** Backgrounds, then borders, then content, so that no cell covers part of its neighbour. */
export function paintRows(canvas: Canvas, rows: readonly ShownRow[], x: number, y: number): void {
  if (!canvas.options.probing) paintDecorations(canvas, rows, x, y);
  for (const row of rows) {
    canvas.begin(row.tag);
    for (const cell of row.cells) {
      const { slot: { style }, insets, content } = cell;
      const drop = style.verticalAlign
        ? verticalOffset(style.verticalAlign, row.bottomOf(cell) - row.top - heightOf(cell))
        : 0;
      canvas.begin(cell.tag);
      content.paint(canvas, x + cell.x + insets.left, y + row.top + insets.top + Math.max(0, drop));
      canvas.end();
    }
    canvas.end();
  }
}

function paintDecorations(canvas: Canvas, rows: readonly ShownRow[], x: number, y: number): void {
  const rules: Rule[] = [];
  for (const row of rows) {
    const { cells } = row, top = y + row.top;
    if (cells[0]?.slot.style.rowEnds) rules.push(...endRules(row, x, y));
    for (let first = 0, last = 0; first < cells.length; first = ++last) {
      // Like neighbours share one background and one rule.
      while (last + 1 < cells.length && continues(cells[last], cells[last + 1])) last++;
      const left = x + Math.min(cells[first].x, cells[last].x);
      const right = x + Math.max(cells[first].x + cells[first].width, cells[last].x + cells[last].width);
      const { background, border } = cells[first].slot.style, bottom = y + row.bottomOf(cells[first]);
      if (background !== undefined) canvas.rect(left, top, right - left, bottom - top, background);
      if (!border) continue;
      if (border.top) rules.push([left, top, right, top, border.top]);
      if (border.bottom) rules.push([left, bottom, right, bottom, border.bottom]);
      for (let i = first; i <= last; i++) {
        const start = x + cells[i].x, end = start + cells[i].width;
        if (border.left) rules.push([start, top, start, bottom, border.left]);
        if (border.right) rules.push([end, top, end, bottom, border.right]);
      }
    }
  }
  // Where two borders meet, the wider shows; of equals, the earlier cell's.
  rules.reverse().sort((a, b) => a[4].width - b[4].width);
  for (const [x1, y1, x2, y2, border] of rules) canvas.rule(x1, y1, x2, y2, border);
}

function endRules({ cells, top, bottomOf }: ShownRow, x: number, y: number): Rule[] {
  const ends = [cells[0], cells.at(-1)!].sort((a, b) => a.x - b.x), { left, right } = cells[0].slot.style.rowEnds!;
  const rule = (cell: SetCell, at: number, border?: Border): Rule[] =>
    border ? [[x + at, y + top, x + at, y + bottomOf(cell), border]] : [];
  return [...rule(ends[0], ends[0].x, left), ...rule(ends[1], ends[1].x + ends[1].width, right)];
}

function continues({ slot: a }: SetCell, { slot: b }: SetCell): boolean {
  return a.column + a.colSpan === b.column && a.rowSpan === b.rowSpan &&
    a.style.background === b.style.background && a.style.border === b.style.border;
}
