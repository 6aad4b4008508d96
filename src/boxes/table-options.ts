// What `add_table` asks of a table beside its content.
import type { TableOptions } from "../model/source.ts";
import { NO_STROKE } from "../style/derive.ts";
import { type Box, restyleTree } from "./box.ts";
import { BOLD, STRONG_RULE } from "./table-look.ts";
import { PlainRow } from "./table-plain-rows.ts";
import { part, type TableParts } from "./table.ts";
import { restyler } from "../style/restyle.ts";

export function applyTableOptions(table: Box, { columns = [], footerRows = 0 }: TableOptions): void {
  const parts = table.table!;
  parts.columnOptions = columns;
  const totals = takeLastRows(parts, footerRows - (parts.foot?.children.length ?? 0));
  if (totals.length > 0) {
    if (parts.grid.style.dataTable) dressAsTotals(totals);
    if (!parts.foot) {
      parts.grid.adopt([...parts.grid.children, parts.foot = part(parts.grid.style, "table-footer-group")]);
    }
    parts.foot.adopt([...totals, ...parts.foot.children]);
  }
  parts.grid.changed();
}

/** More are taken where a span would otherwise be cut. */
function takeLastRows({ grid, head, foot }: TableParts, count: number): Box[] {
  let taken: Box[] = [];
  for (const group of grid.children.toReversed()) {
    if (group === head || group === foot || taken.length >= count) continue;
    const rows = group.children;
    let cut = 0, reach = 0;
    for (let row = 0; row < rows.length - (count - taken.length); row++) {
      for (const { extras } of rows[row].children) reach = Math.max(reach, row + ((extras?.rowSpan ?? 1) || Infinity));
      if (reach <= row + 1) cut = row + 1;
    }
    taken = [...rows.slice(cut), ...taken];
    group.adopt(rows.slice(0, cut));
  }
  return taken;
}

function dressAsTotals(rows: Box[]): void {
  const bold = restyler(({ fontWeight }) => fontWeight < BOLD ? { fontWeight: BOLD } : undefined);
  const ruled = restyler(({ border }) =>
    border.bottom.width > 0 ? { border: { ...border, top: STRONG_RULE, bottom: NO_STROKE } } : undefined
  );
  for (const row of rows) {
    if (row instanceof PlainRow) row.cellStyles = row.cellStyles.map((style) => ruled(bold(style)));
    for (const cell of row.children) {
      restyleTree(cell, bold);
      cell.style = ruled(cell.style);
    }
  }
}
