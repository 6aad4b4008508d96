import { childElements, type StructureElement } from "./element.ts";

/**
 * Makes a table a full grid, as PDF/UA demands and HTML does not: spans stop at the last row and at each other,
 * and `addEmptyCell` is called for every slot that a short row leaves open.
 */
export function completeGrid(table: StructureElement, addEmptyCell: (row: StructureElement) => void): void {
  const rows = childElements(table).filter(({ role }) => role === "TR");
  /** For each column, the first row that no cell covers yet. */
  const freeFrom: number[] = [];
  const filled = rows.map((row, rowIndex) => {
    let column = 0;
    for (const cell of childElements(row)) {
      while (freeFrom[column] > rowIndex) column++;
      const { colSpan: askedColumns = 1, rowSpan: askedRows = 1 } = cell.tag ?? {};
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
  dropCoveredRows(table, rows);
}

/** A row that spans cover entirely has no cell, and checkers take it for a row of no columns. */
function dropCoveredRows(table: StructureElement, rows: StructureElement[]): void {
  const covered = new Set(rows.filter(({ kids }) => kids.length === 0));
  if (covered.size === 0) return;
  const keptAbove = [0];
  for (const row of rows) keptAbove.push(keptAbove.at(-1)! + Number(!covered.has(row)));
  rows.forEach((row, index) => {
    for (const cell of childElements(row)) {
      if (cell.tag?.rowSpan) {
        cell.tag = { ...cell.tag, rowSpan: keptAbove[index + cell.tag.rowSpan] - keptAbove[index] };
      }
    }
  });
  table.kids = table.kids.filter((kid) => !covered.has(kid as StructureElement));
}
