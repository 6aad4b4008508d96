// Accounts are often typed with each currency sign in a column of its own. A reader sees one column.
import { linesOf } from "../text/line.ts";
import type { Cell, Table } from "./table.ts";

export const CURRENCY_SIGN = /^[$€£¥]$/;

export function withSignColumnsJoined(table: Table): Table {
  const isSign = ({ lines }: Cell): boolean => lines.length === 1 && CURRENCY_SIGN.test(lines[0].text);
  if (!table.cells.some(isSign)) return table;
  const starts = Map.groupBy(table.cells, ({ column }) => column);
  const before = new Map(table.cells.map((cell, at) => [cell, table.cells[at - 1]]));
  const holdsSigns = (column: number): boolean => {
    const own = starts.get(column)?.filter(({ columnSpan }) => columnSpan === 1) ?? [];
    // Beside a column of words, the one for signs is left empty, under the same heading.
    const isSpare = own.length > 0 && starts.get(column)!.some(({ columnSpan }) => columnSpan === 2);
    return (isSpare || own.some(isSign)) && own.every((cell) => isSign(cell) || cell.lines.length === 0) &&
      (starts.get(column + 1) ?? []).every((cell) =>
        before.get(cell)?.row === cell.row && before.get(cell)!.rowSpan === cell.rowSpan
      );
  };
  const places = [0];
  for (let column = 1; column < table.columnCount; column++) {
    places.push(places[column - 1] + Number(!holdsSigns(column - 1)));
  }
  const cells: Cell[] = [];
  for (const cell of table.cells) {
    const column = places[cell.column], end = places[cell.column + cell.columnSpan - 1] + 1, sign = cells.at(-1);
    if (sign?.row === cell.row && sign.column + sign.columnSpan > column) {
      Object.assign(sign, { columnSpan: end - sign.column, lines: linesOf([...sign.lines, ...cell.lines]) });
    } else cells.push({ ...cell, column, columnSpan: end - column });
  }
  return { ...table, columnCount: places.at(-1)! + 1, cells };
}
