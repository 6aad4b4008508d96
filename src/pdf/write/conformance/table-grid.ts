import { childElements, type Element } from "./element.ts";

/**
 * Makes a table a full grid, as PDF/UA demands and HTML does not: spans stop at the last row and at each other,
 * and `addEmptyCell` is called for every slot that a short row leaves open.
 */
export function completeGrid(table: Element, addEmptyCell: (row: Element) => void): void {
  const rows = childElements(table).filter(({ role }) => role === "TR");
  /** For each column, the first row that no cell covers yet. */
  const freeFrom: number[] = [];
  const filled = rows.map((row, rowIndex) => {
    let column = 0;
    for (const cell of childElements(row)) {
      while (freeFrom[column] > rowIndex) column++;
      const { colSpan: askedColumns = 1, rowSpan: askedRows = 1 } = cell.tag!;
      const rowSpan = Math.min(askedRows, rows.length - rowIndex);
      let colSpan = 0;
      for (; colSpan < askedColumns && !(freeFrom[column] > rowIndex); colSpan++) {
        freeFrom[column++] = rowIndex + rowSpan;
      }
      if (colSpan !== askedColumns || rowSpan !== askedRows) cell.tag = { ...cell.tag!, colSpan, rowSpan };
    }
    return freeFrom.reduce((count, free) => count + Number(free > rowIndex), 0);
  });
  rows.forEach((row, rowIndex) => {
    for (let slots = filled[rowIndex]; slots < freeFrom.length; slots++) addEmptyCell(row);
  });
}
