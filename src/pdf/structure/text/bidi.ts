// A file says only where each glyph stands. The bidirectional algorithm, run on that, leads back to the order of reading.
import { embeddingLevels, LEVEL_BITS, visualOrder } from "../../../text/bidi.ts";
import { runsOf } from "../lists.ts";
import { type GlyphCluster, glyphsOf, RIGHT_TO_LEFT } from "./clusters.ts";
import { type Line, lineOf, type Word } from "./line.ts";

/** A glyph of a word, or a gap between two words. */
interface Piece {
  text: string;
  glyph?: GlyphCluster;
  word?: Word;
  /** A gap so wide that it parts two cells or fields. */
  wide?: boolean;
}

const [LEFT, RIGHT] = ["a", "א"];
const [OPENING, CLOSING] = ["([{", ")]}"];
/** Numbers and brackets to the right of a Latin word belong to it, as in "Acme (UK) 2". */
const LATIN_PHRASE = /a(?:[ .,:/#-]{0,3}(?:[a\d]|[([][a\d .,-]{0,40}[)\]]))*/g;

/** Whether most letters are of scripts that run from right to left. */
export function runsMostlyRightToLeft(lines: readonly Line[]): boolean {
  return rightwardShare(shapeOf(lines.flatMap(({ words }) => words.flatMap(({ glyphs }) => glyphs)))) > 0.5;
}

/** Takes words from left to right, and gives a line whose words and glyphs are in the order of reading. */
export function inReadingOrder(words: Word[], mostlyRight: boolean): Line {
  const pieces = words.flatMap((word, at): Piece[] => {
    let offset = 0;
    const letters = word.glyphs.map((glyph) => ({
      text: word.text.slice(offset, offset += glyph.text.length),
      glyph,
      word,
    }));
    if (at === 0) return letters;
    const gap = Math.max(word.left - words[at - 1].right, words[at - 1].left - word.right);
    return [{ text: " ", wide: gap > word.size }, ...letters];
  });
  const cells = runsOf(pieces, (piece, previous) => piece.wide || previous.wide);
  if (startsAtRight(shapeOf(pieces), mostlyRight)) cells.reverse();
  const ordered = cells.flatMap((cell) => {
    const shape = shapeOf(cell);
    if (!RIGHT_TO_LEFT.test(shape)) return cell;
    const phrased = shape.replace(LATIN_PHRASE, (phrase) => LEFT.repeat(phrase.length));
    return reordered(cell, phrased, startsAtRight(shape, mostlyRight));
  });
  const spelt = runsOf(ordered, (piece, previous) => !piece.word || !previous.word).filter(([first]) => first.word);
  return lineOf(spelt.map((letters) => ({
    ...letters[0].word!,
    text: letters.map(({ text }) => text).join(""),
    glyphs: letters.map(({ text, glyph }) =>
      text === glyph!.text ? glyph! : { ...glyph!, text, parts: glyphsOf(glyph!) }
    ),
  })));
}

/** The file does not say. The letters at both ends decide if they agree on right to left, and else the majority. */
function startsAtRight(shape: string, mostlyRight: boolean): boolean {
  const letters = shape.replace(/[^aאا]/g, "");
  const leftEnds = [letters[0], letters.at(-1)].filter((letter) => letter === LEFT).length;
  if (letters === "") return mostlyRight;
  return leftEnds === 0 || rightwardShare(letters) > 0.5 || (mostlyRight && leftEnds === 1);
}

const standIns = new Map<string, string>();

function shapeOf(pieces: Piece[]): string {
  let shape = "";
  for (const { text } of pieces) {
    if (!standIns.has(text)) standIns.set(text, standIn(text));
    shape += standIns.get(text);
  }
  return shape;
}

/** One character that the algorithm treats as it would the whole piece. */
function standIn(text: string): string {
  const letter = text.match(/\p{L}/gu)?.at(-1);
  if (!letter) return /^[^\ud800-\udfff\p{Cf}]/u.test(text) && text.codePointAt(0)! <= 0xffff ? text[0] : "\u200c";
  return !RIGHT_TO_LEFT.test(letter) ? LEFT : /\p{sc=Hebrew}/u.test(letter) ? RIGHT : "ا";
}

function rightwardShare(shape: string): number {
  return shape.replace(/[^אا]/g, "").length / shape.replace(/[^aאا]/g, "").length;
}

function reordered(line: Piece[], shape: string, fromRight: boolean): Piece[] {
  const turned = <T>(items: T[]): T[] => fromRight ? items.toReversed() : items;
  // Whether a bracket opens or closes is not known yet, so none may be paired.
  const neutral = turned([...shape.replace(/[()[\]{}]/g, "!")]).join("");
  const levels = embeddingLevels(neutral, fromRight ? "rtl" : "ltr")!;
  const pieces = turned(visualOrder(turned(line).map((piece, at) => ({ ...piece, level: levels[at] & LEVEL_BITS }))));
  const isBracket = ({ text, level }: Piece & { level: number }): boolean =>
    level % 2 === 1 && /^[()[\]{}]$/.test(text);
  // Some producers name a mirrored bracket by its meaning, and others by its shape. One that opens follows a space.
  const isBlank = (at: number): number => Number(!/[\p{L}\p{N}]/u.test(pieces[at]?.text ?? ""));
  const soundness = pieces.reduce(
    (sum, piece, at) =>
      sum + (isBracket(piece) ? (isBlank(at - 1) - isBlank(at + 1)) * (OPENING.includes(piece.text) ? 1 : -1) : 0),
    0,
  );
  const mirrored = (bracket: string): string => (CLOSING + OPENING)[(OPENING + CLOSING).indexOf(bracket)];
  return pieces.map((piece) => soundness < 0 && isBracket(piece) ? { ...piece, text: mirrored(piece.text) } : piece);
}
