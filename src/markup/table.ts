import type { Row, Table } from "../model/blocks.ts";
import { UserError } from "../model/errors.ts";
import type { TextStyle } from "../model/style.ts";
import type { MarkupContext, Parsed, TableOptions } from "./context.ts";
import { checkTableSize } from "./limits.ts";
import { cellPadding, type Section, SECTION_LOOK, TABLE_GAP } from "./table-look.ts";

/** The first row is the header. Values are text, never markup. */
export function tableFromRows(rows: string[][], font: TextStyle, options: TableOptions = {}): Table {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) throw new UserError("invalid_argument", "The table has no cells. Give at least a header row.");
  checkTableSize(rows.length, width);

  const section = (name: Section, start: number, end: number): Row[] => {
    const text = name === "body" ? font : { ...font, bold: true };
    const style = { ...SECTION_LOOK[name], text, padding: cellPadding(font.size) };
    return rows.slice(start, end).map((cells) => ({ cells, style }));
  };
  const footStart = Math.max(1, rows.length - (options.footerRows ?? 0));
  return {
    kind: "table",
    head: section("head", 0, 1),
    body: section("body", 1, footStart),
    foot: section("foot", footStart, rows.length),
    columns: options.columns,
    spaceBefore: font.size * TABLE_GAP,
    spaceAfter: font.size * TABLE_GAP,
  };
}

/** `options` apply to the outermost tables. Whatever stands around them is kept. */
export async function tableFromHtml(html: string, context: MarkupContext, options: TableOptions = {}): Promise<Parsed> {
  if (!/<(table|tr|td|th)[\s>]/i.test(html)) {
    throw new UserError(
      "invalid_argument",
      "html holds no <table>. Pass a table, or use rows, add_html or add_markdown for other content.",
    );
  }
  const { parseHtml } = await import("./html.ts");
  return parseHtml(html, context, options);
}
