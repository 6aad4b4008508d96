import type { Block, Cell, RichCell, Row, Span } from "../../model/blocks.ts";
import type { Style } from "../css/style.ts";
import { createElement, type Element, isElement, NO_ATTRIBUTES } from "../html/elements.ts";
import { checkTableSize, MAX_COLUMNS } from "../limits.ts";
import type { CellStyles } from "./cell-styles.ts";
import { Flow } from "./flow.ts";
import { plainLine } from "./line.ts";
import { rowSpanOf, type SourceRow } from "./table-sections.ts";
import type { Walker } from "./walker.ts";

export interface SectionLook {
  styles: CellStyles;
  /** Whether text is bold unless the author says otherwise. */
  bold: boolean;
  isHead: boolean;
}

export function rowsOf(sources: SourceRow[], look: SectionLook, flow: Flow, walker: Walker): Row[] {
  const cellsAreAlike = walker.parts.cascade.treatsCellsAlike;
  return sources.map((source) => {
    const { element } = source;
    if (element.attributes !== NO_ATTRIBUTES || source.style.ignored.length) walker.enter(element, source.style, flow);
    if (source.style.breakBefore || source.style.breakAfter) walker.pageBreak();
    const parent = look.bold ? walker.parts.cascade.emboldened(source.style) : source.style;
    return (cellsAreAlike && plainRow(source, parent, look, walker)) || richRow(source, parent, look, walker);
  });
}

/** A row of bare `td` needs one style and no elements. */
function plainRow(source: SourceRow, parent: Style, look: SectionLook, walker: Walker): Row | undefined {
  const { children } = source.element;
  if (!children.length || children.some(isElement)) return undefined;
  const style = walker.styleOf(createElement("td", source.element), parent);
  if (!showsTextAsTyped(style) || style.width || style.ignored.length) return undefined;
  return { cells: (children as string[]).map(plainLine), style: look.styles.of(style, source, look.isHead) };
}

function richRow(source: SourceRow, parent: Style, look: SectionLook, walker: Walker): Row {
  const { element: row } = source;
  row.children = row.children.map((cell) => isElement(cell) ? cell : createElement("td", row, NO_ATTRIBUTES, [cell]));
  const cells: RichCell[] = [];
  for (const element of row.children as Element[]) {
    const style = walker.styleOf(element, parent);
    if (style.display !== "none") cells.push(cellOf(element, style, source, look, walker));
  }
  // Nothing looks at these again, and a large table's cells would otherwise all be held twice.
  row.children = [];
  const { style } = cells[0] ??
    { style: look.styles.of(walker.styleOf(createElement("td", row), parent), source, look.isHead) };
  const isPlain = (cell: RichCell): boolean =>
    typeof cell.content === "string" && cell.style === style && !cell.colSpan && !cell.rowSpan && !cell.width;
  return { cells: cells.map((cell) => isPlain(cell) ? cell.content as string : cell), style };
}

function cellOf(
  element: Element,
  style: Style,
  row: SourceRow,
  { styles, isHead }: SectionLook,
  walker: Walker,
): RichCell {
  const cell: RichCell = { content: "", style: styles.of(style, row, isHead || element.tag === "th") };
  const children = walker.childrenOf(element);
  const [text = ""] = children;
  const height = style.height ?? row.style.height;
  if (children.length < 2 && !isElement(text) && showsTextAsTyped(style) && !element.attributes.id && !height) {
    walker.report(style);
    cell.content = plainLine(text);
  } else {
    const flow = new Flow(style, { compact: true });
    walker.enter(element, style, flow);
    walker.content(element, style, flow);
    const blocks = flow.finishInside();
    const span = soleSpan(blocks, style);
    if (height && !span) cell.content = [{ kind: "box", blocks, minHeight: height }];
    else if (span) Object.assign(cell, { content: span.text, style: styles.withText(cell.style, span.style) });
    else if (blocks.length) cell.content = blocks;
  }
  if (element.attributes !== NO_ATTRIBUTES) {
    const [colSpan, rowSpan] = [parseInt(element.attributes.colspan ?? "1"), rowSpanOf(element, row)];
    if (colSpan > 1) cell.colSpan = Math.min(colSpan, MAX_COLUMNS);
    if (colSpan > 1 && isHead && !cell.style.align) cell.style = { ...cell.style, align: "center" };
    if (rowSpan > 1) cell.rowSpan = rowSpan;
  }
  if (style.width && style.width !== "fit") cell.width = style.width;
  return cell;
}

/** Blocks that are no more than a string in some style. */
function soleSpan([block, ...others]: Block[], cell: Style): Span | undefined {
  if (others.length || block?.kind !== "paragraph" || block.spans.length > 1) return undefined;
  const [span] = block.spans;
  const isSpecial = block.level || block.code || block.indent || block.anchors || block.spaceBefore ||
    block.align !== cell.align ||
    span.picture || span.note || span.style.link || span.style.rise;
  return isSpecial ? undefined : span;
}

function showsTextAsTyped({ display, whiteSpace, transform, text, indent }: Style): boolean {
  return display !== "none" && whiteSpace === "normal" && transform === "none" && !text.link && !indent;
}

/** Checks the grid's size, and trims a `colspan="100"` that only means "the whole row". */
export function settleSpans(rows: Row[]): void {
  const widthOf = (cell: Cell): number => typeof cell === "string" ? 1 : cell.colSpan ?? 1;
  let [columns, slots] = [1, 0];
  for (const { cells } of rows) {
    let width = 0;
    for (const cell of cells) {
      width += widthOf(cell);
      if (typeof cell !== "string" && cell.rowSpan) slots += widthOf(cell) * cell.rowSpan;
    }
    if (cells.length > 1) columns = Math.max(columns, width);
  }
  checkTableSize(Math.max(rows.length, slots / columns), columns);
  if (slots) return;
  for (const { cells } of rows) {
    if (cells.length === 1 && widthOf(cells[0]) > columns) (cells[0] as RichCell).colSpan = columns;
  }
}
