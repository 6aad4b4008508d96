// Rows that keep their cells as strings, so that a long table stays small and quick.
import type { Element } from "../markup/html/elements.ts";
import { deriveStyle } from "../style/derive.ts";
import type { Style } from "../style/style.ts";
import { Box } from "./box.ts";
import { restyled } from "./restyle.ts";

/** In a shorter group, the boxes that were built cost less than dropping them. */
const LONG_GROUP = 32;
/** How many of the latest lists of styles a row is compared with. */
const KEPT_LISTS = 12;

/** A row whose cells are text alone, and so need no boxes. Like rows share one list of styles. */
export class PlainRow extends Box {
  /** How many of its cells, from the first on, are headers. */
  headers = 0;

  constructor(style: Style, readonly texts: readonly string[], public cellStyles: readonly Style[], element?: Element) {
    super("table-part", style, element);
    this.role = "TR";
  }
}

export function holdsTextAlone(cell: Box): boolean {
  return isBlockContainer(cell) && isTextAlone(cell);
}

function isBlockContainer({ kind }: Box): boolean {
  return kind === "lines" || kind === "block";
}

function isTextAlone({ children, style }: Box): boolean {
  return children.length === 0 || (children.length === 1 && children[0].kind === "text" && children[0].style === style);
}

export function plainRow(element: Element, style: Style, cellStyles: readonly Style[]): Box {
  return new PlainRow(style, element.children as string[], cellStyles, element);
}

/** Cells with a class, a style or emphasis have boxes. In a long group, a row in which they hold only text drops them. */
export class RowSimplifier {
  private readonly lists: Style[][] = [];

  simplified(row: Element, rowStyle: Style, cells: Box[]): Box | undefined {
    const headers = cells.findIndex(({ role }) => role !== "TH"),
      texts: string[] = [],
      own: Style[] = [],
      { lists } = this;
    if (row.parent!.children.length < LONG_GROUP || headers < 0) return undefined;
    for (const cell of cells) {
      let inner = cell, style: Style | undefined = cell.style;
      while (style && isBareInline(inner.children)) style = emphasized(style, (inner = inner.children[0]).style);
      const isCell = (texts.length < headers || cell.role === "TD") && cell.style.display === "table-cell";
      if (!style || !isCell || cell.extras || !isBlockContainer(cell) || !isTextAlone(inner)) return undefined;
      texts.push(inner.children[0]?.text ?? "");
      own.push(style);
    }
    let styles = lists.findLast((list) => list.length === own.length && own.every((style, i) => style === list[i]));
    if (!styles && lists.push(styles = own) > KEPT_LISTS) lists.shift();
    const plain = new PlainRow(rowStyle, texts, styles, row);
    plain.headers = headers;
    return plain;
  }
}

function isBareInline(boxes: readonly Box[]): boolean {
  return boxes.length === 1 && boxes[0].kind === "inline" && !boxes[0].role && !boxes[0].extras;
}

/** These change nothing in an inline box that has no border or outline. */
const UNSEEN = new Set<keyof Style>(["cascaded", "wasInline", "boxSizing", "border", "outline", "columnRule"]);
const emphases = new WeakMap<Style, Map<Style, Style | undefined>>();

/** A cell's style with that of the inline box around all its text, where that changes no more than weight, slant or colour. */
function emphasized(cell: Style, inline: Style): Style | undefined {
  let known = emphases.get(cell);
  if (!known) emphases.set(cell, known = new Map());
  if (known.has(inline)) return known.get(inline);
  const { fontWeight, italic, color } = inline, changes = { fontWeight, italic, color };
  const bare = deriveStyle(cell, changes), lines = [...Object.values(inline.border), inline.outline];
  const isEmphasis = lines.every(({ width }) => width === 0) &&
    (Object.keys(bare) as (keyof Style)[]).every((key) =>
      bare[key] === inline[key] || UNSEEN.has(key) || isAlike(bare[key], inline[key])
    );
  return known.set(inline, isEmphasis ? restyled(cell, changes) : undefined).get(inline);
}

/** A reset such as `* { margin: 0 }` gives equal sides in another object. */
function isAlike(a: unknown, b: unknown): boolean {
  return typeof a === "object" && JSON.stringify(a) === JSON.stringify(b);
}
