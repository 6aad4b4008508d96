// Lines of headings that each stand over several columns, such as years over a number and a share.
import { centreX } from "../bounds.ts";
import { startsInLowerCase } from "../wording.ts";
import type { Range, TableEntry } from "./table.ts";

/** Of the way between the middles of a group's outer columns: a heading nearer to either belongs to that column. */
const OFF_CENTRE = 0.15;
/** In points. */
const SAME_EDGE = 1;
/** In ems. */
const MAX_PADDING = 2;

/** The columns of each heading of the line, if the headings below repeat from group to group, or there are none. */
export function evenGroups(
  line: TableEntry[],
  below: TableEntry[],
  extents: { left: number; right: number }[],
): Map<TableEntry, Range> | undefined {
  const headings = line.filter(({ first }) => first > 0), count = headings.length;
  if (count < 2) return undefined;
  const byColumn = Map.groupBy(below.filter(({ first, last }) => first === last), ({ first }) => first);
  const names = extents.map((_, at) => byColumn.get(at)?.map(({ text }) => text).join(" "));
  const middle = (column: number): number => (extents[column].left + extents[column].right) / 2;
  const isBetween = (heading: TableEntry, { first, last }: Range): boolean =>
    Math.abs((centreX(heading) - middle(first)) / (middle(last) - middle(first)) - 0.5) < 0.5 - OFF_CENTRE;
  /** As many groups as there are from this column on, each with one heading of its own. */
  const groupsFrom = (start: number, width: number): Map<TableEntry, Range> => {
    const groups = new Map<TableEntry, Range>();
    for (let first = start, last; (last = first + width - 1) < extents.length; first += width) {
      const [heading, other] = headings.filter((it) => it.last >= first && it.first <= last);
      if (!heading || other || heading.first < first || heading.last > last) break;
      const fits = below.length === 0
        ? isBetween(heading, { first, last })
        : names.slice(first, last + 1).every((name, at) => name && name === names[start + at]);
      if (!fits) break;
      groups.set(heading, { first, last });
    }
    return groups;
  };
  for (let width = (extents.length - 1) >> 1; width >= 2; width--) {
    for (let start = 1; start + width * 2 <= extents.length; start++) {
      const groups = groupsFrom(start, width), { size } = groups;
      if (size < 2 || new Set(groups.keys().map(({ text }) => text)).size < size) continue;
      if (below.length === 0 ? size * width === extents.length - 1 : names[start] !== names[start + 1]) return groups;
    }
  }
  return undefined;
}

/** The columns of each heading of the line, if all are set at the left edge of a column and reach to the next heading. */
export function flushGroups(
  line: TableEntry[],
  below: TableEntry[],
  extents: { left: number; right: number }[],
): Map<TableEntry, Range> | undefined {
  const headings = line.filter(({ left }) => left > extents[0].right), named = new Set(below.map(({ first }) => first));
  if (headings.length < 2) return undefined;
  const starts = headings.map(({ left }) => extents.findIndex(({ right }) => right > left));
  const ranges = starts.map((first, at) => ({ first, last: (starts[at + 1] ?? extents.length) - 1 }));
  if (!ranges.every(({ first, last }) => first > 0 && last > first && named.has(first) && named.has(last))) {
    return undefined;
  }
  // A cell's left edge shows only where the column before ends: the padding of both lies between.
  const paddings = headings.flatMap(({ left }, at) => starts[at] > 1 ? left - extents[starts[at] - 1].right : []);
  const areFlush = headings.every(({ left }, at) => left < extents[starts[at]].left + SAME_EDGE) &&
    paddings.every((it) => Math.abs(it - paddings[0]) < SAME_EDGE && it < headings[0].size * MAX_PADDING);
  const isFirstLine = (heading: TableEntry): boolean =>
    below.some((it) => it.first === heading.first && startsInLowerCase(it.text));
  if (!areFlush || headings.some(isFirstLine)) return undefined;
  return new Map(headings.map((heading, at) => [heading, ranges[at]]));
}
