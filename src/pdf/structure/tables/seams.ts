// Figures that are set to the right, before words that are set to the left, may leave no white between their columns.
import { median, runsOf } from "../lists.ts";
import { cutWord, type Line, lineOf, type Word } from "../text/line.ts";

/** Unlike a unit, the word is a name or starts a sentence. */
const FIGURE_AND_WORD = /[\d%] ?\p{Lu}\p{Ll}{2}/u;
const MIN_ROWS = 4;
/** In points: how far apart the starts of one column may be, and the white that is opened before it. */
const [SAME_EDGE, CHANNEL] = [0.5, 0.6];

/** Cuts entries where, in most rows, a word is drawn apart from the figure before it and starts at the same place. */
export function cutAtSeams(rows: Line[][]): Line[][] {
  const joined = rows.flatMap((row) => row.filter(({ text }) => FIGURE_AND_WORD.test(text)));
  const least = Math.max(MIN_ROWS, rows.length / 2);
  if (joined.length < least) return rows;
  const starts = joined.flatMap((entry) =>
    piecesOf(entry).filter((piece, at, all) =>
      at > 0 && isDrawnApart(piece, all[at - 1]) && /[\d%]$/.test(all[at - 1].text) && /^\p{Lu}/u.test(piece.text)
    ).map(({ left }) => left)
  );
  const seams = runsOf(starts.sort((a, b) => a - b), (x, _, [first]) => x - first > SAME_EDGE)
    .filter(({ length }) => length >= least).map((places) => median(places)!);
  return seams.reduce((rows, x) => rows.map((row) => row.flatMap((entry) => cutAt(entry, x))), rows);
}

/** Its words, cut where one run of glyphs ends and another starts. */
function piecesOf({ words }: Line): Word[] {
  return words.flatMap((word) => cutWord(word, (at) => word.glyphs[at].run !== word.glyphs[at - 1].run));
}

function isDrawnApart(piece: Word, previous: Word): boolean {
  return !previous.spaced && piece.glyphs[0].run !== previous.glyphs.at(-1)!.run;
}

function cutAt(entry: Line, x: number): Line[] {
  const startsThere = (piece: Word, at: number, all: Word[]): boolean =>
    at > 0 && Math.abs(piece.left - x) < SAME_EDGE && isDrawnApart(piece, all[at - 1]);
  const first = entry.left < x && entry.right > x ? piecesOf(entry).find(startsThere)?.glyphs[0] : undefined;
  if (!first) return [entry];
  const words = entry.words.flatMap((word) => cutWord(word, (at) => word.glyphs[at] === first));
  const [before, after] = runsOf(words, ({ glyphs }) => glyphs[0] === first).map(lineOf);
  before.right = Math.min(before.right, x - CHANNEL);
  return [before, after];
}
