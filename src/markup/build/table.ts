import type { Block, Column, Row, Table } from "../../model/blocks.ts";
import { bordersOf, marginOf, SIDES, type Style } from "../css/style.ts";
import { createElement, type Element, isElement, NO_ATTRIBUTES } from "../html/elements.ts";
import { MAX_COLUMNS } from "../limits.ts";
import type { Section } from "../table-look.ts";
import { alignmentOf, boxAround, withoutUnset } from "./box.ts";
import { CellStyles, type Dress } from "./cell-styles.ts";
import { Flow } from "./flow.ts";
import { rowsOf, settleSpans } from "./table-rows.ts";
import { sectionsOf, type SourceRow } from "./table-sections.ts";
import type { Walker } from "./walker.ts";

export function tableOf(element: Element, style: Style, flow: Flow, walker: Walker): Block {
  const options = flow.options.compact ? undefined : walker.parts.tableOptions;
  const sections = sectionsOf(element, style, options?.footerRows ?? 0, walker);
  const dress = dressOf(element, style, sections, options !== undefined, walker);
  const [head, body, foot] = (["head", "body", "foot"] as const).map((name) => {
    const styles = new CellStyles(element, style, name, dress);
    return rowsOf(
      sections[name],
      { styles, bold: dress === "full" && name !== "body", isHead: name === "head" },
      flow,
      walker,
    );
  });
  const caption = captionOf(element, style, walker);
  const rows = [...head, ...body, ...foot];
  if (!rows.length) return { kind: "box", blocks: caption ?? [] };
  settleSpans(rows);

  const fills = options !== undefined || (dress === "full" && style.width === undefined);
  const table = withoutUnset<Table>({
    kind: "table",
    head,
    body,
    foot,
    caption,
    columns: columnsOf(element, style, head.at(-1), options?.columns, walker),
    width: style.width ?? (fills ? undefined : "fit"),
    align: alignmentOf(style) ??
      (element.parent?.tag === "center" || element.parent?.attributes.align === "center" ? "center" : undefined),
    direction: style.direction,
  });
  return framed(table, style, rows[0]);
}

/** Our rules go only on a table of data whose author drew none, judged by its first rows. */
function dressOf(
  table: Element,
  style: Style,
  { head, body }: Record<Section, SourceRow[]>,
  askedFor: boolean,
  walker: Walker,
): Dress {
  const rows = [...head.slice(0, 1), ...body.slice(0, 1)];
  const cells = rows.flatMap(({ element, style }) =>
    element.children.map((cell) => walker.styleOf(isElement(cell) ? cell : createElement("td", element), style))
  );
  const styles = [style, ...rows.flatMap((row) => [row.group, row.style]), ...cells];
  const { border, role = "" } = table.attributes;
  if ((border !== undefined && border !== "0") || styles.slice(1).some(bordersOf)) return "padding";
  const declinesRules = border === "0" || /^(presentation|none)$/.test(role) ||
    styles.some((each) => each.authored.has("border") && !bordersOf(each));
  if (askedFor || head.length) return declinesRules ? "padding" : "full";
  const holdsBlocks = rows.some(({ element }) =>
    element.children.some((cell) =>
      isElement(cell) && cell.children.some((child) => isElement(child) && /^(p|div|h\d|table|img|br)$/.test(child.tag))
    )
  );
  const isStyled = table.attributes !== NO_ATTRIBUTES || styles.some(({ authored }) => authored.size > 0);
  return declinesRules || isStyled || holdsBlocks ? "bare" : "full";
}

function captionOf(table: Element, style: Style, walker: Walker): Block[] | undefined {
  const flow = new Flow(style);
  walker.nodes(table.children.filter((child) => isElement(child) && child.tag === "caption"), style, flow);
  const blocks = flow.finish();
  return blocks.length ? blocks : undefined;
}

/** From `col` elements and the header, with what the caller gave on top. */
function columnsOf(
  table: Element,
  style: Style,
  header: Row | undefined,
  given: Column[] = [],
  walker: Walker,
): Column[] | undefined {
  const columns: Column[] = [];
  const visit = (parent: Element, parentStyle: Style): void => {
    for (const child of parent.children) {
      if (!isElement(child) || !child.tag.startsWith("col")) continue;
      const own = walker.styleOf(child, parentStyle);
      if (own.background !== undefined) walker.parts.notices.ignore(`background on <${child.tag}>`);
      if (child.children.length) visit(child, own);
      const span = child.children.length ? 0 : parseInt(child.attributes.span ?? "") || 1;
      for (let count = 0; count < span && columns.length < MAX_COLUMNS; count++) {
        columns.push({
          width: own.width === "fit" ? undefined : own.width,
          align: own.align === style.align ? undefined : own.align,
        });
      }
    }
  };
  visit(table, style);
  // Numbers would otherwise move right, away from a heading that the author put on the left.
  if (header?.cells.every((cell) => typeof cell === "string" || !cell.colSpan)) {
    header.cells.forEach((cell, index) => {
      const { align } = typeof cell === "string" ? header.style : cell.style;
      if (align === "left") columns[index] = { ...columns[index], align: columns[index]?.align ?? align };
    });
  }
  given.forEach((column, index) => columns[index] = { ...columns[index], ...withoutUnset(column) });
  return columns.length ? Array.from(columns, (column) => withoutUnset(column ?? {})) : undefined;
}

/** In a box, where the table has side margins, a greatest width, or a border that its cells do not already draw. */
function framed(table: Table, style: Style, firstRow: Row): Block {
  const outline = bordersOf(style);
  const drawnByCells = SIDES.every((side) =>
    (outline?.[side]?.width ?? 0) <= (firstRow.style.border?.[side]?.width ?? 0)
  );
  const isLimited = typeof style.maxWidth === "number" || marginOf(style, "left") + marginOf(style, "right") > 0;
  if (drawnByCells && !isLimited && !style.keepTogether) return table;
  const width = table.width === "fit" ? "fit" : undefined;
  const box = boxAround([{ ...table, width }], { ...style, width: table.width, borderBox: true, height: undefined });
  if (drawnByCells) delete box.border;
  return box;
}
