// A table from rows of values, in our own look. It loads no CSS parser.
import { UserError } from "../model/errors.ts";
import type { TableOptions } from "../model/source.ts";
import { deriveStyle, ZERO_SIDES } from "../style/derive.ts";
import type { Style } from "../style/style.ts";
import { Box, textBox } from "./box.ts";
import { BOLD, CELL_LOOK, cellPadding, type SectionKind, TABLE_GAP } from "./table-look.ts";
import { PlainRow } from "./table-plain-rows.ts";
import { part, tableBox } from "./table.ts";

const GROUPS = { head: "table-header-group", body: "table-row-group", foot: "table-footer-group" } as const;

/** The first row is the header. Values are text, never markup. `titles` become the caption. */
export function tableFromRows(rows: string[][], titles: string[], parent: Style, options: TableOptions = {}): Box {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0), size = parent.fontSize;
  if (width === 0) throw new UserError("invalid_argument", "The table has no cells. Give at least a header row.");
  const style = deriveStyle(parent, {
    display: "table",
    dataTable: true,
    boxSizing: "border-box",
    borderCollapse: "collapse",
    whiteSpaceCollapse: "preserve",
    margin: { ...ZERO_SIDES, top: size * TABLE_GAP, bottom: size * TABLE_GAP },
  });

  const section = (name: SectionKind, start: number, end: number): Box[] => {
    if (start >= end) return [];
    const group = part(style, GROUPS[name]), rowStyle = deriveStyle(style, { display: "table-row" });
    const cell = deriveStyle(style, { display: "table-cell", padding: cellPadding(size), ...CELL_LOOK[name] });
    const cellStyles = new Array<Style>(width).fill(cell);
    return [group.adopt(
      rows.slice(start, end).map((texts) => {
        const row = new PlainRow(rowStyle, texts, cellStyles);
        row.headers = name === "head" ? width : 0;
        return row;
      }),
    )];
  };
  const footStart = Math.max(1, rows.length - (options.footerRows ?? 0));
  const children = [
    ...titles.length > 0 ? [captionOf(titles, style)] : [],
    ...section("head", 0, 1),
    ...section("body", 1, footStart),
    ...section("foot", footStart, rows.length),
  ];
  const table = tableBox(style, children, undefined, (style, children) => new Box("lines", style).adopt(children));
  table.role = "Table";
  table.table!.columnOptions = options.columns ?? [];
  return table;
}

function captionOf(titles: string[], table: Style): Box {
  const margin = { ...ZERO_SIDES, bottom: table.fontSize / 2 };
  const style = deriveStyle(table, { display: "table-caption", fontWeight: BOLD, margin, breakAfter: "avoid" });
  const caption = new Box("lines", style);
  caption.role = "Caption";
  return caption.adopt([textBox(titles.join("\n"), style)]);
}
