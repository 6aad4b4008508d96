// Tables as a file's tags give them, where the tags make a full grid and agree with the page.
import { centreX, grown, unionOf } from "../bounds.ts";
import { countOf, runsOf } from "../lists.ts";
import { closest, elementOf, type TaggedElement, type Tags } from "../tags.ts";
import { cutWord, type Line, lineOf, linesOf, type Word } from "../text/line.ts";
import { partsOf } from "./entries.ts";
import { MAX_SLOTS } from "./grid.ts";
import { MAX_CELL_LINES } from "./plausibility.ts";
import { withSignColumnsJoined } from "./signs.ts";
import { freeIn, type Surroundings } from "./surroundings.ts";
import { type Cell, filledRows, type Table } from "./table.ts";

interface Placement {
  columnCount: number;
  /** The cells that start in each row. */
  rows: { element: TaggedElement; column: number }[][];
  rowOf: Map<TaggedElement, number>;
}

const [CELL, TABLE, HEADING] = [/^T[DH]$/, /^Table$/, /^H\d*$/];
/** A long table is placed once, for all its pages. */
const placements = new WeakMap<TaggedElement, Placement | undefined>();

export function taggedTables(tags: Tags, page: Surroundings): Table[] {
  const tableOf = (phrase: Line): TaggedElement | undefined => closest(elementOf(phrase.words[0], tags), TABLE);
  const groups = Map.groupBy(page.free, tableOf), tables: Table[] = [];
  const outer = new Set([...groups.keys()].map((element) => closest(element?.parent, TABLE)));
  for (const [element, phrases] of groups) {
    if (!element || outer.has(element)) continue;
    // Headings that repeat on each page are left untagged, and only the page's look can place them.
    const bounds = unionOf(phrases), above = grown(bounds, 0, phrases[0].size * 2);
    const strays = freeIn({ ...above, bottom: bounds.bottom }, page).filter((it) => tableOf(it) !== element);
    if (countOf(strays, (it) => it.top > bounds.top || !elementOf(it.words[0], tags)) > 1) continue;
    const table = tableFrom(element, phrases, tags, page);
    if (!table) continue;
    for (const phrase of phrases) page.free.delete(phrase);
    tables.push(table);
  }
  return tables;
}

function tableFrom(element: TaggedElement, phrases: Line[], tags: Tags, page: Surroundings): Table | undefined {
  if (!placements.has(element)) placements.set(element, placed(element));
  const placement = placements.get(element);
  if (!placement || phrases.some(({ words }) => closest(elementOf(words[0], tags), HEADING))) return undefined;
  const cellOf = (word: Word): TaggedElement | undefined => closest(elementOf(word, tags), CELL);
  // The texts of two cells may touch.
  const inCells = (word: Word): Word[] => {
    const { glyphs } = word,
      cellAt = (at: number): TaggedElement | undefined => cellOf({ ...word, glyphs: [glyphs[at]] });
    return glyphs[0].run.mark === glyphs.at(-1)!.run.mark
      ? [word]
      : cutWord(word, (at) => cellAt(at) !== cellAt(at - 1));
  };
  const parts = phrases.flatMap((phrase) => partsOf(phrase, page.rulings))
    .flatMap(({ words }) =>
      runsOf(words.flatMap(inCells), (word, previous) => cellOf(word) !== cellOf(previous)).map(lineOf)
    );
  const texts = Map.groupBy(parts, ({ words }) => cellOf(words[0]));
  const numbers = [...new Set([...texts.keys()].map((cell) => placement.rowOf.get(cell!) ?? -1))].sort((a, b) => a - b);
  if (!(numbers[0] >= 0)) return undefined;
  const { columnCount } = placement, cells: Cell[] = [], freeFrom = Array<number>(columnCount).fill(0);
  numbers.forEach((number, row) => {
    const starts = new Map(placement.rows[number].map(({ column, element }) => [column, element]));
    for (let column = 0; column < columnCount; column++) {
      if (freeFrom[column] > row) continue;
      const start = starts.get(column), columnSpan = start?.columnSpan ?? 1;
      let rowSpan = 1;
      while (start && numbers[row + rowSpan] < number + start.rowSpan) rowSpan++;
      cells.push({ row, column, rowSpan, columnSpan, lines: linesOf(start && texts.get(start) || []) });
      freeFrom.fill(row + rowSpan, column, column + columnSpan);
    }
  });
  const isHeader = (number: number): boolean =>
    placement.rows[number].every(({ element }) => element.role === "TH" || !texts.has(element));
  const headerRows = Math.max(0, numbers.findIndex((number) => !isHeader(number)));
  const table = { ...unionOf(phrases), rowCount: numbers.length, columnCount, headerRows, cells };
  return agreesWithPage(table) ? withSignColumnsJoined(table) : undefined;
}

/** Undefined unless every row is as wide as the others. */
function placed(table: TaggedElement): Placement | undefined {
  const rows = table.children().flatMap((it) => /^T(?:Head|Body|Foot)$/.test(it.role) ? it.children() : it)
    .filter(({ role }) => role === "TR");
  const placement: Placement = { columnCount: 0, rows: [], rowOf: new Map() }, freeFrom: number[] = [];
  for (const [row, tr] of rows.entries()) {
    let column = 0;
    const skipSpanned = (): void => {
      while (freeFrom[column] > row) column++;
    };
    placement.rows.push([]);
    for (const element of tr.children().filter(({ role }) => CELL.test(role))) {
      skipSpanned();
      if ((column + element.columnSpan) * rows.length > MAX_SLOTS * 4) return undefined;
      placement.rows[row].push({ element, column });
      placement.rowOf.set(element, row);
      for (let step = 0; step < element.columnSpan; step++) freeFrom[column++] = row + element.rowSpan;
    }
    skipSpanned();
    if (row > 0 && column !== placement.columnCount) return undefined;
    placement.columnCount = column;
  }
  return rows.length > 1 && placement.columnCount > 1 ? placement : undefined;
}

/** Tables are also used to lay out pages, and tags can be plainly wrong. */
function agreesWithPage(table: Table): boolean {
  const rows = filledRows(table), middle = (cell: Cell): number => centreX(unionOf(cell.lines));
  return rows.some((row) => row.length > 1) &&
    (table.rowCount > 3 || table.cells.every(({ lines }) => lines.length <= MAX_CELL_LINES)) &&
    rows.every((row) => row.every((cell, at) => at === 0 || middle(cell) > middle(row[at - 1])));
}
