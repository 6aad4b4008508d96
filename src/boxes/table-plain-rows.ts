// Rows that keep their cells as strings, so that a long table stays small and quick.
import type { Element } from "../markup/html/elements.ts";
import type { Style } from "../style/style.ts";
import { Box } from "./box.ts";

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

export function holdsTextAlone({ kind, children, style }: Box): boolean {
  return (kind === "lines" || kind === "block") &&
    (children.length === 0 || (children.length === 1 && children[0].kind === "text" && children[0].style === style));
}

/** Cells with a class or a style have boxes. In a long group, the rows in which those hold only text become plain. */
export function withPlainRows(rows: Box[]): Box[] {
  if (rows.length < LONG_GROUP) return rows;
  const lists: Style[][] = [];
  return rows.map((row) => {
    const cells = row.children, headers = cells.findIndex(({ role }) => role !== "TH");
    const isPlain = (cell: Box, i: number): boolean =>
      (i < headers || cell.role === "TD") && !cell.extras && holdsTextAlone(cell);
    if (row.role !== "TR" || headers < 0 || !cells.every(isPlain)) return row;
    let styles = lists.findLast((list) =>
      list.length === cells.length && cells.every(({ style }, i) => style === list[i])
    );
    if (!styles && lists.push(styles = cells.map(({ style }) => style)) > KEPT_LISTS) lists.shift();
    const plain = new PlainRow(row.style, cells.map(({ children }) => children[0]?.text ?? ""), styles, row.element);
    plain.headers = headers;
    plain.order = row.order;
    plain.extras = row.extras;
    return plain;
  });
}
