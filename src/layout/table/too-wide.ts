import type { Cell, Row, Table } from "../../model/blocks.ts";
import { sum } from "../share-width.ts";
import type { Slot } from "./grid.ts";
import type { Survey } from "./survey.ts";

/** Smaller type than this is hard to read in print. */
export const SMALLEST_TYPE = 6.5;
/** The first column is repeated in every group when it names the rows and takes no more than this. */
const KEY_SHARE = 1 / 3;

/** The size of the table's ordinary text. */
export function typeSizeOf({ grid }: Survey): number {
  return grid.slotsIn(Math.min(grid.headEnd, grid.rows.length - 1))[0]?.style.text.size ?? SMALLEST_TYPE;
}

export function leastWidths(survey: Survey): number[] {
  survey.findWords();
  return survey.columns.map(({ extent }) => extent.least);
}

/** Cuts a table into tables of neighbouring columns, each of which fits `available` where one column does. */
export function columnGroups(survey: Survey, available: number): Table[] {
  const widths = leastWidths(survey), { grid, table } = survey;
  const keyed = survey.columns[0].numeric === false && widths[0] <= available * KEY_SHARE &&
    widths.every((width) => widths[0] + width <= available) &&
    grid.rows.every((_, row) => grid.slotsIn(row).every((slot) => slot.column > 0 || slot.colSpan === 1));
  const first = keyed ? 1 : 0, room = available - (keyed ? widths[0] : 0);
  const ranges = evenRanges(widths, first, room);

  const rowsOf = ranges.map((): Row[] => []);
  grid.rows.forEach(({ style }, row) => {
    const slots = grid.slotsIn(row);
    let next = keyed && slots[0]?.column === 0 ? 1 : 0;
    const key = slots.slice(0, next);
    ranges.forEach(([from, to], group) => {
      const cells = key.map((slot) => partOf(slot, 0, 1, row < grid.headEnd, style));
      for (; next < slots.length && slots[next].column < to; next++) {
        cells.push(partOf(slots[next], from, to, row < grid.headEnd, style));
        if (slots[next].column + slots[next].colSpan > to) break;
      }
      rowsOf[group].push({ cells, style });
    });
  });

  return ranges.map(([from, to], group) => ({
    ...table,
    caption: undefined,
    width: undefined,
    head: rowsOf[group].slice(0, grid.headEnd),
    body: rowsOf[group].slice(grid.headEnd, grid.footStart),
    foot: rowsOf[group].slice(grid.footStart),
    columns: table.columns && widths.map((_, i) => ({ align: table.columns![i]?.align }))
      .filter((_, i) => i < first || (i >= from && i < to)),
  }));
}

/** As few ranges as possible, and about equally full, so that the last is not left with one column. */
function evenRanges(widths: number[], first: number, room: number): [number, number][] {
  const pack = (limit: number): [number, number][] => {
    const ranges: [number, number][] = [];
    let used = Infinity;
    for (let column = first; column < widths.length; column++) {
      used += widths[column];
      if (used > limit) {
        ranges.push([column, column]);
        used = widths[column];
      }
      ranges.at(-1)![1]++;
    }
    return ranges;
  };
  const fewest = pack(room);
  for (let limit = sum(widths.slice(first)) / fewest.length; limit < room; limit += room / 50) {
    const ranges = pack(limit);
    if (ranges.length === fewest.length) return ranges;
  }
  return fewest;
}

/** A cell that spans several groups shows its content in the first; a header shows it in each. */
function partOf(slot: Slot, from: number, to: number, isHeader: boolean, rowStyle: Row["style"]): Cell {
  const { column, style, rowSpan } = slot;
  const colSpan = Math.min(to, column + slot.colSpan) - Math.max(from, column);
  const content = column >= from || isHeader ? slot.content : "";
  const bare = typeof content === "string" && style === rowStyle && colSpan === 1 && rowSpan === 1;
  return bare ? content : { content, style, colSpan, rowSpan };
}
