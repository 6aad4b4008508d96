import { bordersOf, type Style } from "../css/style.ts";
import { type Element, isBlank, isElement, type Node, ROW_GROUPS } from "../html/elements.ts";
import type { Section } from "../table-look.ts";
import type { Walker } from "./walker.ts";

export interface SourceRow {
  element: Element;
  style: Style;
  group: Style;
  /** How many rows its `thead`, `tbody` or `tfoot` has from this one on: a row span's furthest reach. */
  rowsLeft: number;
}

/** The rows that are shown, by where they go. Without a `thead`, leading rows of `th` are the header. */
export function sectionsOf(
  table: Element,
  style: Style,
  footerRows: number,
  walker: Walker,
): Record<Section, SourceRow[]> {
  const sections: Record<Section, SourceRow[]> = { head: [], body: [], foot: [] };
  for (const child of table.children) {
    if (!isElement(child) || !ROW_GROUPS.has(child.tag)) continue;
    const group = walker.styleOf(child, style);
    if (group.display === "none") continue;
    walker.report(group);
    const name = child.tag === "tfoot"
      ? "foot"
      : child.tag === "thead" && !sections.head.length && !sections.body.length
      ? "head"
      : "body";
    const { top, bottom } = name === "body" && bordersOf(group) || {};
    if (top || bottom) walker.parts.notices.ignore(`a top or bottom border on <${child.tag}> (put it on a row)`);
    const rows = (child.children as Element[])
      .map((element) => ({ element, style: walker.styleOf(element, group), group, rowsLeft: 0 }))
      .filter((row) => row.style.display !== "none");
    rows.forEach((row, index) => {
      row.rowsLeft = rows.length - index;
      sections[name].push(row);
    });
  }
  const { head, body } = sections;
  if (!head.length) sections.head = body.splice(0, impliedHeaderLength(body));
  if (footerRows > sections.foot.length) {
    const wanted = Math.max(0, body.length - footerRows + sections.foot.length);
    sections.foot = [...body.splice(cutAbove(body, wanted)), ...sections.foot];
  }
  return sections;
}

/** `rowspan="0"` reaches the end of the group. */
export function rowSpanOf(cell: Node, { rowsLeft }: SourceRow): number {
  const span = isElement(cell) && cell.attributes.rowspan ? parseInt(cell.attributes.rowspan) : 1;
  return span === 0 ? rowsLeft : span > 1 ? Math.min(span, rowsLeft) : 1;
}

function impliedHeaderLength(rows: SourceRow[]): number {
  const isHeader = (cell: Node): boolean => isElement(cell) && cell.tag === "th";
  const isEmpty = (cell: Node): boolean => isElement(cell) ? cell.children.every(isBlank) : isBlank(cell);
  const length = rows.findIndex(({ element: { children } }) =>
    !children.some(isHeader) || !children.every((cell, index) => isHeader(cell) || (index === 0 && isEmpty(cell)))
  );
  return cutAbove(rows, length < 0 ? Math.min(1, rows.length) : length);
}

/** The last place at or above row `index` that no row span crosses. */
function cutAbove(rows: SourceRow[], index: number): number {
  let [cut, reach] = [0, 0];
  for (let row = 0; row < index; row++) {
    for (const cell of rows[row].element.children) reach = Math.max(reach, row + rowSpanOf(cell, rows[row]));
    if (reach <= row + 1) cut = row + 1;
  }
  return cut;
}
