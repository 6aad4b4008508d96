// Decides how much of our own look a table gets: see "How tables look" in `docs/internals/composing.md`.
import {
  childElements,
  createElement,
  type Element,
  isBlank,
  isElement,
  type Node,
  placeOf,
  ROW_GROUPS,
} from "../markup/html/elements.ts";
import { WHITE } from "./color.ts";
import { NO_BORDER } from "./derive.ts";
import { borderAttributeOf } from "./hints.ts";
import type { Style } from "./style.ts";

/** Attributes that our default sheet selects by. */
export const LOOK = "pdf-look";
const [HEAD, TINT] = ["pdf-head", "pdf-tint"];
const BORDERS = ["border-top-style", "border-bottom-style", "border-bottom-width"];

type Look = "data" | "grid" | "padded" | "bare";
type Styler = (element: Element, parent: Style) => Style;

interface Sample {
  element: Element;
  style: Style;
}

/** Marks the table and its header rows. `style` is what it has before that, and `askedFor` says that it holds data. */
export function dressTable(table: Element, style: Style, askedFor: boolean, styleOf: Styler): void {
  const groups = childElements(table).filter(({ tag }) => ROW_GROUPS.has(tag));
  const body = groups.find(({ tag }) => tag === "tbody");
  let head = groups.find(({ tag }) => tag !== "tfoot");
  if (head && head === body) head = impliedHead(table, body);

  const samples: Sample[] = [head, body].flatMap((group) => {
    const row = group?.children.find(isElement);
    if (!group || !row) return [];
    const groupStyle = styleOf(group, style), rowStyle = styleOf(row, groupStyle);
    const cells = childElements(row).map((element) => ({ element, style: styleOf(element, rowStyle) }));
    return [{ element: group, style: groupStyle }, { element: row, style: rowStyle }, ...cells];
  });
  const look = lookOf({ element: table, style }, samples, askedFor || head !== undefined);
  mark(table, LOOK, look);
  if (look !== "data" || !head) return;
  const mayTint = ({ style: { cascaded } }: Sample): boolean =>
    cascaded!.backdrop === WHITE && !cascaded!.values.has("background-color");
  const [group, row] = samples, tinted = !group || (mayTint(group) && mayTint(row));
  for (const row of head.children.filter(isElement)) {
    mark(row, HEAD, "");
    if (tinted) mark(row, TINT, "");
  }
}

/** Our rules go only on a table of data whose author drew none, judged by its first rows. */
function lookOf(table: Sample, samples: Sample[], holdsData: boolean): Look {
  const { attributes } = table.element;
  if (borderAttributeOf(table.element) > 0) return "grid";
  if (samples.some(({ style }) => style.border !== NO_BORDER)) return "padded";
  const declinesRules = attributes.border !== undefined || /^(presentation|none)$/.test(attributes.role ?? "") ||
    [table, ...samples].some(({ style }) =>
      style.border === NO_BORDER && BORDERS.some((name) => style.cascaded!.values.has(name))
    );
  if (holdsData) return declinesRules ? "padded" : "data";
  const holdsBlocks = samples.some(({ element }) =>
    element.children.some((child) => isElement(child) && /^(p|div|h\d|table|img|br)$/.test(child.tag))
  );
  const isStyled = Object.keys(attributes).some((name) => name !== "id") ||
    [table, ...samples].some(({ style }) => style.cascaded!.authored);
  return declinesRules || isStyled || holdsBlocks ? "bare" : "data";
}

function mark(element: Element, name: string, value: string): void {
  element.attributes = { ...element.attributes, [name]: value };
}

/** Leading rows of `th` move to a `thead`. To the author's selectors they stay where they were written. */
function impliedHead(table: Element, body: Element): Element | undefined {
  const isHeader = (cell: Node): boolean => isElement(cell) && cell.tag === "th";
  const isEmpty = (cell: Node): boolean => isElement(cell) ? cell.children.every(isBlank) : isBlank(cell);
  const rows = body.children as Element[];
  const firstOther = rows.findIndex(({ children }) =>
    !children.some(isHeader) || !children.every((cell, index) => isHeader(cell) || (index === 0 && isEmpty(cell)))
  );
  // The header ends where no row span crosses.
  let [length, reach] = [0, 0];
  for (let row = 0; row < (firstOther < 0 ? Math.min(1, rows.length) : firstOther); row++) {
    for (const cell of rows[row].children.filter(isElement)) {
      const span = parseInt(cell.attributes.rowspan ?? "1");
      reach = Math.max(reach, span === 0 ? rows.length : row + (span || 1));
    }
    if (reach <= row + 1) length = row + 1;
  }
  if (!length) return undefined;
  placeOf(rows[0]);
  const head = createElement("tbody", table, { ...body.attributes, [HEAD]: "" }, rows.splice(0, length));
  head.place = placeOf(body);
  table.children.splice(table.children.indexOf(body), 0, head);
  return head;
}
