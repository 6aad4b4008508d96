// Most producers draw a table cell by cell, so the order of drawing tells which lines make a row.
import { runsOf } from "../lists.ts";
import { isValue } from "../wording.ts";
import type { TextLine } from "./table.ts";

/** A table that is drawn column by column goes back to the left once at most, after its headings. */
const MIN_ROWS = 3;

/** Both sets are empty unless the drawing somewhere climbs from the last line of a cell to the first of the next. */
export interface DrawnRows {
  /** The lines that are in one row with the line above. */
  joined: Set<TextLine>;
  /** The lines that are not. */
  parted: Set<TextLine>;
}

export function drawnRowsOf(lines: TextLine[]): DrawnRows {
  const joined = new Set<TextLine>(), parted = new Set<TextLine>();
  if (lines.every((line, at) => at === 0 || line.every(({ order }) => order >= lines[at - 1].at(-1)!.order))) {
    return { joined, parted };
  }
  // Recognised words come in the order in which they were found.
  if (lines[0][0].words[0].glyphs[0].recognised) return { joined, parted };
  const drawn = lines.flatMap((line, at) => line.map(({ order, first, text }) => ({ order, column: first, text, at })))
    .sort((a, b) => a.order - b.order);
  const rows = runsOf(drawn, (entry, previous) => entry.column < previous.column);
  if (rows.length < MIN_ROWS) return { joined, parted };
  const tops = rows.map((row) => row.reduce((top, { at }) => Math.min(top, at), Infinity)), starts = new Set(tops);
  for (const row of rows) {
    // Typists also put a whole group of records into one row, line under line.
    const figures = row.filter(({ column, text }) => column > 0 && isValue(text));
    if (figures.some(({ column }, index) => column === figures[index - 1]?.column)) continue;
    row.forEach(({ at, column }, index) => {
      const previous = row[index - 1];
      // A label that serves several rows is drawn with the first, and may stand lower.
      for (let line = at + 1; column > previous?.column && line <= previous.at && !starts.has(line); line++) {
        joined.add(lines[line]);
      }
    });
  }
  rows.forEach((row, index) => {
    const next = tops[index + 1];
    if (joined.size > 0 && row.every(({ at }) => at < next)) parted.add(lines[next]);
  });
  return { joined, parted };
}
