// Under our own rules, a table that is too wide is set smaller, down to a readable floor, and then in groups of columns.
import type { Warning } from "../../model/warning.ts";
import { sum } from "../../model/sums.ts";
import { EPSILON } from "../space.ts";
import { fitColumns, totalOf } from "./fit.ts";
import type { Grid } from "./grid.ts";
import type { ColumnFacts } from "./survey.ts";

/** Smaller type than this is hard to read in print. */
const SMALLEST_TYPE = 6.5;
/** The first column is repeated in every group when it names the rows and takes no more than this. */
const KEY_SHARE = 1 / 3;

/** Some columns of a table, with their widths. */
export interface ColumnGroup {
  columns: number[];
  widths: number[];
  /** The columns before this one were shown by an earlier group. */
  firstNew: number;
}

export interface Narrowed {
  scale: number;
  groups: ColumnGroup[];
  warning: Warning;
}

/** `around` gives the width of the borders and spacing around so many columns. Widths are those before scaling. */
export function narrowed(grid: Grid, facts: ColumnFacts[], width: number, around: (count: number) => number): Narrowed {
  const size = grid.shapes[Math.min(grid.headEnd, grid.rows.length - 1)]?.cells[0].style.fontSize ?? SMALLEST_TYPE;
  const needed = totalOf(facts, "least") + around(facts.length);
  const scale = Math.min(1, Math.max(SMALLEST_TYPE / size, width / needed)), room = width / scale;
  const spacing = around(2) - around(1), least = facts.map(({ least }) => least + spacing);
  const fits = needed <= room + EPSILON, inner = room - around(1) + spacing;
  const keyed = !fits && !facts[0].numeric && least[0] <= inner * KEY_SHARE &&
    least.every((own) => least[0] + own <= inner) &&
    grid.distinctShapes().keys().every(({ cells: [first] }) => !first || first.column > 0 || first.colSpan === 1);
  const ranges = fits ? [[0, facts.length]] : evenRanges(least, Number(keyed), inner - (keyed ? least[0] : 0));

  const groups = ranges.map(([from, to], group): ColumnGroup => {
    const columns = [...keyed ? [0] : [], ...Array.from({ length: to - from }, (_, i) => from + i)];
    const own = columns.map((i) => ({ ...facts[i], width: undefined })), available = room - around(columns.length);
    const widths = fitColumns(own, { width: available, available, fills: true }, () => {});
    return {
      columns,
      widths: widths ?? own.map(() => Math.max(0, available) / own.length),
      firstNew: group ? from : 0,
    };
  });
  const how = groups.length > 1 ? ` and continues in ${groups.length} groups of columns` : "";
  const message =
    `The table is wider than its ${Math.floor(width)} pt, so it is set at ${(size * scale).toFixed(1)} pt` +
    `${how}; nothing is left out. Use a landscape or larger page, or fewer columns.`;
  return { scale, groups, warning: { code: "table_too_wide", message } };
}

/** For columns whose given widths do not fit. */
export function overAsked({ parts }: Grid, width: number): Warning | undefined {
  const asked = sum(parts.columnOptions.map((column) => column.width ?? 0));
  return asked <= width + 1 ? undefined : {
    code: "table_too_wide",
    message: `The columns ask for ${Math.round(asked)} pt and have ${Math.floor(width)}, so they are narrower. ` +
      "Give smaller widths.",
  };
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
