// Code and its output: fixed-pitch text whose lines and spacing are kept, and whose columns are no table's.
import { widthOf } from "./bounds.ts";
import { countOf, median, runsOf, shareOf } from "./lists.ts";
import type { Lattice } from "./rulings.ts";
import type { TableGrid } from "./tables/grid.ts";
import { freeIn, type Surroundings } from "./tables/surroundings.ts";
import { type Cell, filledRows } from "./tables/table.ts";
import { areLevel, inDrawingOrder, isFixedPitch, isInField, type Line, linesOf, runOf } from "./text/line.ts";

/** In points. A narrower box marks a word or a key. */
const MIN_BOX_WIDTH = 150;
/** In ems. A listing goes on over two blank lines. */
const MAX_STEP = 4;
/** In ems: three spaces. A typist leaves two after a sentence. */
const COLUMN_GAP = 1.4;
const MAX_COLUMNS = 200;
/** A prompt, an arrow of assignment or the end of a statement, which no table has in its title or notes. */
const COMMAND = /^\w*> +[\p{L}#]|<- |[{}]$|\w\(.*\);$/u;
/** A shell's prompt, a comment, an assignment, a call, an index or a tag. */
const CODE = /^(?:\$|#+) +\p{L}|^\/[/*]|\w=\S|[a-z_]\w\((?!s\))|\[[\d,]+\] |<\/\w/u;
const MIN_CODE_SHARE = 0.1;
const WORD = /^\p{L}+[.,;:]?$/u;
/** Of a plain table: its title and notes, and the share of its rows in which cells run together. */
const [MAX_TITLE_LINES, MAX_RUN_TOGETHER] = [4, 0.15];

/** Those in a frame or on a shade, on a page of other type. */
export function takeBoxedListings(lattices: Lattice[], page: Surroundings): Line[][] {
  if (!page.text.items.some(isFixedPitch) || page.text.items.every(isFixedPitch)) return [];
  const boxes = lattices.filter((it) =>
    it.vertical.length === 2 && it.horizontal.length === 2 && widthOf(it) >= MIN_BOX_WIDTH
  );
  return boxes.flatMap((box) => {
    const phrases = freeIn(box, page), lines = shareOf(phrases, isTyped) > 0.9 ? linesOf(phrases) : [];
    if (lines.length === 0) return [];
    for (const phrase of phrases) page.free.delete(phrase);
    return [lines];
  });
}

/** Those that only their type marks out. A grid that is just a part of one is taken out of `grids`. */
export function takeOpenListings(grids: Set<TableGrid>, page: Surroundings): Line[][] {
  if (!page.text.items.some(isFixedPitch)) return [];
  const holders = new Map<Line, TableGrid>();
  for (const grid of grids) {
    if (!grid.columns.ruled && grid.phrases.every(isTyped)) { for (const it of grid.phrases) holders.set(it, grid); }
  }
  const rows = runsOf(inDrawingOrder(page.text.items), (it, previous) => !areLevel(it, previous));
  const isOpen = (row: Line[]): boolean =>
    row.every((it, at) => (page.free.has(it) || holders.has(it)) && (isTyped(it) || isLineNumber(it, row[at + 1])));
  const follows = (line: Line, above: Line): boolean =>
    line.baseline > above.baseline && line.baseline - above.baseline < line.size * MAX_STEP &&
    Math.abs(line.size - above.size) < line.size * 0.2;
  const runs = runsOf(rows, (row, above) => !isOpen(row) || !isOpen(above) || !follows(row.at(-1)!, above.at(-1)!));
  return runs.filter((run) => run.length > 1 && run.some((row) => row.some(isFixedPitch))).flatMap((run) => {
    const phrases = run.flat(), loose = phrases.filter((it) => !holders.has(it));
    const tables = [...new Set(phrases.flatMap((it) => holders.get(it) ?? []))];
    if (!isPreformatted(loose, tables, page)) return [];
    for (const phrase of loose) page.free.delete(phrase);
    for (const table of tables) grids.delete(table);
    const held = tables.flatMap((table) => table.phrases);
    for (const phrase of held) holders.delete(phrase);
    return [linesOf([...loose, ...held])];
  });
}

/** Nearly all of its words are of fixed pitch, and not just a name in a sentence. */
function isTyped({ words }: Line): boolean {
  // TeX may take braces, and the arrow that marks a broken line, from a font for formulas.
  return shareOf(words, (word) => runOf(word).font.monospace || /^[{}←↩↪]+$/.test(word.text)) >= 0.8 &&
    !isInField(words[0]) &&
    !words[0].glyphs[0].recognised;
}

function isLineNumber({ text, size }: Line, next: Line | undefined): boolean {
  return !!next && size < next.size && /^\d+$/.test(text);
}

/** Typewritten prose is none, nor is a plain table with only its title and notes around it. */
function isPreformatted(loose: Line[], tables: TableGrid[], { gutters, isTypewritten }: Surroundings): boolean {
  const lines = linesOf(loose), words = loose.flatMap((it) => it.words);
  if (lines.some(({ text }) => COMMAND.test(text))) return true;
  if (shareOf(loose, (it) => gutters.prose.has(it)) > 0.5 && shareOf(words, ({ text }) => WORD.test(text)) > 0.7) {
    return false;
  }
  const spaced = countOf(
    lines,
    ({ words, size }) => words.some((word, at) => at > 0 && word.left - words[at - 1].right > size * COLUMN_GAP),
  );
  if (tables.length === 0) {
    const isAddress = words.length === lines.length && lines[0].text.includes("://");
    const isCode = shareOf(lines, ({ text }) => CODE.test(text)) >= MIN_CODE_SHARE;
    return lines.length > 1 && !isAddress && (!isTypewritten || isCode || spaced > lines.length / 2);
  }
  const rows = tables.flatMap((table) => filledRows(table).slice(table.headerRows));
  const runsTogether = (row: Cell[]): boolean => row.length > 1 && row.some(({ columnSpan }) => columnSpan > 1);
  if (!isTypewritten && tables.some((it) => it.headerRows === 1 && runsTogether(filledRows(it)[0]))) return true;
  return shareOf(rows, runsTogether) > MAX_RUN_TOGETHER ||
    (isTypewritten ? spaced : lines.length) > Math.max(MAX_TITLE_LINES * tables.length, rows.length / 2);
}

/** With its indents, gaps and blank lines. */
export function listingText(lines: readonly Line[]): string {
  const margin = lines.reduce((least, { left }) => Math.min(least, left), Infinity), { size } = lines[0];
  const pitch = median(lines.flatMap(({ words }) => words.map((word) => widthOf(word) / word.text.length))) || size;
  const steps = lines.map((line, at) => at > 0 ? line.baseline - lines[at - 1].baseline : 0);
  const leading = Math.max(size, steps.slice(1).sort((a, b) => a - b)[steps.length >> 2] ?? 0);
  return lines.map(({ words }, at) => {
    const breaks = at === 0 ? "" : steps[at] > leading * 1.45 ? "\n\n" : "\n";
    return breaks + words.reduce((text, word, place) => {
      // A single space stays one, even where letters are set wider than their pitch.
      const isNext = place > 0 && word.left - words[place - 1].right < pitch * 1.6;
      const column = isNext ? 0 : Math.min(MAX_COLUMNS, Math.round((word.left - margin) / pitch));
      return (text && text + " ").padEnd(column) + word.text;
    }, "");
  }).join("").replaceAll("\u00ad", "-");
}
