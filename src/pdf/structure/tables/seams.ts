// Where the texts of neighbouring cells leave no white between them.
import { median, rankIn, runsOf } from "../lists.ts";
import { cutWord, type Line, lineOf, runOf, type Word } from "../text/line.ts";
import { isValue, MARKER } from "../wording.ts";

/** Unlike a unit, the word is a name or starts a sentence. */
const FIGURE_AND_WORD = /[\d%] ?\p{Lu}\p{Ll}{2}/u;
const [MIN_ROWS, MIN_SHARING_ROWS] = [4, 3];
/** Of a space. */
const MIN_NARROW_GAP = 1.1;
/** In points: how far apart the starts of one column may be, and the white that is opened before it. */
const [SAME_EDGE, CHANNEL] = [0.5, 0.6];

/** One number as it is written: grouped in thousands or not, with a decimal point or comma. */
const NUMBER =
  /^[-−–+]?[$€£]?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,2}(?:,\d\d)+,\d{3}(?:\.\d+)?|\d{1,3}(?:[. ]\d{3})+(?:,\d+)?|\d{1,3}(?: \d{3})+\.\d+|\d+(?:[.,]\d+)?)%?$/;
const NUMBERS = /^[-−–+$€£\d][-−–+$€£\d.,% ]{2,}[\d%]$/;

export function cutAtSeams(rows: Line[][]): Line[][] {
  return cutBeforeWords(cutAtNarrowGaps(rows.map((row) => row.some(holdsNumbers) ? row.flatMap(numbersOf) : row)));
}

/** Cuts where a text is placed anew, a little more than a space from the last, at an edge that other rows have too. */
function cutAtNarrowGaps(rows: Line[][]): Line[][] {
  const hasGap = ({ words }: Line): boolean => words.some((word, at) => at > 0 && isNarrowGap(word, words[at - 1]));
  if (!rows.some((row) => row.some(hasGap))) return rows;
  const entries = rows.flat(), drawsSpaces = entries.some(({ words }) => words[0].spaced);
  // A file that draws no spaces places each word anew.
  const mayPart = (word: Word, previous: Word): boolean =>
    isNarrowGap(word, previous) && (drawsSpaces || (isValue(word.text) && isValue(previous.text)));
  const parts = entries.flatMap(({ words }) => runsOf(words, mayPart));
  const lefts = parts.map(([{ left }]) => left).sort((a, b) => a - b);
  const rights = parts.map((words) => words.at(-1)!.right).sort((a, b) => a - b);
  const isShared = (edges: number[], x: number): boolean =>
    rankIn(edges, x + SAME_EDGE) - rankIn(edges, x - SAME_EDGE) >= Math.min(MIN_SHARING_ROWS, rows.length);
  const ends = new Map(parts.map((words) => [words[0], words.at(-1)!.right]));
  const isSeam = (word: Word, previous: Word): boolean =>
    mayPart(word, previous) &&
    (isShared(lefts, word.left) || isShared(rights, previous.right) || isShared(rights, ends.get(word)!));
  return rows.map((row) => row.flatMap((entry) => hasGap(entry) ? runsOf(entry.words, isSeam).map(lineOf) : entry));
}

/** An item's marker, a currency sign and a note's mark are also placed on their own, within their cell. */
function isNarrowGap(word: Word, previous: Word): boolean {
  return isDrawnApart(word, previous) &&
    word.left - previous.right > word.size * runOf(word).font.spaceWidth * MIN_NARROW_GAP &&
    /^[-−–($€£]?[\p{Lu}\d]/u.test(word.text) && /[\p{L}\d]/u.test(previous.text) && !MARKER.test(previous.text);
}

/** It has only figures, which cannot be one number. */
function holdsNumbers({ text, words }: Line): boolean {
  const { glyphs } = words[0];
  return (words.length > 1 || glyphs[0].run !== glyphs[glyphs.length - 1].run) && NUMBERS.test(text) &&
    !NUMBER.test(text);
}

/** The numbers of an entry that is several. Whole ones with a space typed between them may be a date or a telephone's. */
function numbersOf(entry: Line): Line[] {
  if (!holdsNumbers(entry)) return [entry];
  const pieces = entry.words.flatMap((word) => NUMBER.test(word.text) ? word : piecesIfNumbers(word));
  const numbers = runsOf(pieces, (piece, previous, run) => {
    const joined = [...run, piece].map(({ text }) => text).join(" ");
    return !NUMBER.test(joined) && (isDrawnApart(piece, previous) || /[.,]/.test(joined));
  }).map(lineOf);
  return numbers.every(({ text }) => NUMBER.test(text)) ? withChannels(numbers) : [entry];
}

/** A range such as 1.5-2.5 is not two, and nor is what a file draws sign by sign. */
function piecesIfNumbers(word: Word): Word[] {
  const pieces = piecesOf(word);
  const isNumber = ({ text }: Word, at: number): boolean =>
    NUMBER.test(text) && /.[.,]./.test(text) && !(at > 0 && /^[-–]/.test(text));
  return pieces.every(isNumber) ? pieces : [word];
}

/** Opens some white between parts that touch, for a divider to run in. */
export function withChannels(parts: Line[]): Line[] {
  for (let at = 1; at < parts.length; at++) parts[at].left = Math.max(parts[at].left, parts[at - 1].right + CHANNEL);
  return parts;
}

/** A word that runs over two columns, cut where the second cell's text starts. `isSeam` says if columns have an edge there. */
export function cutAtEdge(word: Word, isSeam: (before: Word, after: Word) => boolean): Word[] {
  const pieces = piecesOf(word);
  if (pieces.length === 2 && isSeam(pieces[0], pieces[1])) return pieces;
  if (!NUMBERS.test(word.text) || NUMBER.test(word.text)) return [word];
  const cuts = word.glyphs.map((_, place) => cutWord(word, (at) => at === place));
  return cuts.find(([before, after]) =>
    after && NUMBER.test(before.text) && NUMBER.test(after.text) && isSeam(before, after)
  ) ?? [word];
}

/** Cuts entries where, in most rows, a word is drawn apart from the figure before it and starts at the same place. */
function cutBeforeWords(rows: Line[][]): Line[][] {
  const joined = rows.flatMap((row) => row.filter(({ text }) => FIGURE_AND_WORD.test(text)));
  const least = Math.max(MIN_ROWS, rows.length / 2);
  if (joined.length < least) return rows;
  const starts = joined.flatMap((entry) =>
    entry.words.flatMap(piecesOf).filter((piece, at, all) =>
      at > 0 && isDrawnApart(piece, all[at - 1]) && /[\d%]$/.test(all[at - 1].text) && /^\p{Lu}/u.test(piece.text)
    ).map(({ left }) => left)
  );
  const seams = runsOf(starts.sort((a, b) => a - b), (x, _, [first]) => x - first > SAME_EDGE)
    .filter(({ length }) => length >= least).map((places) => median(places)!);
  return seams.reduce((rows, x) => rows.map((row) => row.flatMap((entry) => cutAt(entry, x))), rows);
}

/** Cut where one run of glyphs ends and another starts. */
function piecesOf(word: Word): Word[] {
  return cutWord(word, (at) => word.glyphs[at].run !== word.glyphs[at - 1].run);
}

function isDrawnApart(piece: Word, previous: Word): boolean {
  return !previous.spaced && piece.glyphs[0].run !== previous.glyphs.at(-1)!.run;
}

function cutAt(entry: Line, x: number): Line[] {
  const startsThere = (piece: Word, at: number, all: Word[]): boolean =>
    at > 0 && Math.abs(piece.left - x) < SAME_EDGE && isDrawnApart(piece, all[at - 1]);
  const first = entry.left < x && entry.right > x
    ? entry.words.flatMap(piecesOf).find(startsThere)?.glyphs[0]
    : undefined;
  if (!first) return [entry];
  const words = entry.words.flatMap((word) => cutWord(word, (at) => word.glyphs[at] === first));
  const [before, after] = runsOf(words, ({ glyphs }) => glyphs[0] === first).map(lineOf);
  before.right = Math.min(before.right, x - CHANNEL);
  return [before, after];
}
