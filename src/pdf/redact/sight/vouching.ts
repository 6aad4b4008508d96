// Whether OCR has read enough of a picture to say that it holds no further needle.
import type { Rect } from "../../../model/frames.ts";
import { centreOf, overlaps } from "../../core/geometry.ts";
import { levelRow } from "../../ocr/reading.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Needles } from "../search/needles.ts";
import { FAIR } from "./misreadings.ts";
import { type GuessedRow, lengthOf, liesIn, type SeenWord } from "./rows.ts";

/** Lengths are as `lengthOf` gives them. */
const MIN_LETTER_WIDTH = { print: 0.35, hand: 0.2 };
/** Many things in a picture have the shape of a shorter line. OCR notices those that are Latin words. */
const MIN_INK_LINE = { latin: 4.5, other: 2.5 };
const SHORTEST_PATTERN = 6;
/** A row no longer is a logo if it stands in this share of the page at its head or foot. */
const [MAX_SHORT_LENGTH, MARGIN_SHARE] = [10, 0.15];
/** A picture that takes more of the page's height is a scan, and what stands at its head may be a name. */
const MAX_LOGO_SHARE = 0.3;
/** So many illegible rows may be the textures of a photograph or a chart. */
const MAX_TEXTURES = 8;
/** Guesses are enough for a few labels, but not for so much writing if it is also this share of all. */
const [MAX_GUESSED_LENGTH, MAX_GUESSED_SHARE] = [20, 0.5];

const FIGURES = { share: 0.65, confidence: 0.2 };
/** As a sine. */
const MIN_ASKEW = 0.4;

export class Vouching {
  /** The fewest letters in a row that a needle needs. */
  readonly #shortest: number;
  /** A guess made with a model for another script says nothing about these. */
  readonly #beyondLatin: boolean;
  readonly #lettersOnly: boolean;

  constructor(needles: Needles) {
    const longestWords = needles.terms.map((term) => Math.max(...term.split(/\s+/).map(({ length }) => length)));
    this.#shortest = Math.min(needles.hasPatterns ? SHORTEST_PATTERN : Infinity, ...longestWords);
    this.#beyondLatin = needles.terms.some((term) => /(?!\p{sc=Latin})\p{L}/u.test(term));
    this.#lettersOnly = !needles.hasPatterns && !this.#beyondLatin && !needles.terms.some((term) => /\d/.test(term));
  }

  /** The shortest line of ink that has to be accounted for. */
  get minLength(): number {
    return MIN_INK_LINE[this.#beyondLatin ? "other" : "latin"];
  }

  /** `words` are those that OCR read at first. `pageHeight` is unset for a canvas that is no page. */
  vouchesFor(rows: GuessedRow[], words: SeenWord[], pictures: Rect[], pageHeight?: number): boolean {
    const isDrawn = (rect: Rect): boolean => !pictures.some((picture) => overlaps(picture, rect));
    const isLogo = (row: GuessedRow): boolean =>
      !!pageHeight && lengthOf(row) <= MAX_SHORT_LENGTH &&
      Math.abs(centreOf(row)[1] / pageHeight - 0.5) > 0.5 - MARGIN_SHARE &&
      !pictures.some((picture) => overlaps(picture, row) && picture.height > MAX_LOGO_SHARE * pageHeight);
    // Among equations, a short row of outlines is one too, whatever it was read as.
    const hasEquations = [...words, ...rows.flatMap((row) => row.words)].some(({ text, box }) =>
      text.includes("=") && isDrawn(box)
    );
    const isMaths = (row: GuessedRow): boolean =>
      isDrawn(row) &&
      (isFormula(row, words) || (hasEquations && !this.#beyondLatin && lengthOf(row) <= MAX_SHORT_LENGTH));
    const open = rows.filter((row) =>
      (row.unlined ?? lengthOf(row)) >= this.#shortest * MIN_LETTER_WIDTH[row.byHand ? "hand" : "print"] &&
      (row.crosses || !(isDiagram(row, words) || isMaths(row) || (this.#lettersOnly && isFigures(row))))
    );
    const textures = open.filter(({ textured }) => textured);
    const writing = textures.length > MAX_TEXTURES ? open : open.filter((row) => !textures.includes(row));
    const needed = writing.filter((row) => !isLogo(row));
    if (this.#beyondLatin) return needed.length === 0 && writing.length <= 1;
    const guessed = totalLength(writing.filter(({ confidence }) => confidence < FAIR));
    const all = guessed +
      totalLength(words.filter(({ confidence }) => confidence >= FAIR).map(({ box }) => levelRow(box)));
    return needed.every(({ steady }) => steady) &&
      (guessed <= MAX_GUESSED_LENGTH || guessed <= MAX_GUESSED_SHARE * all);
  }
}

/** Outlines are sharp, so where OCR finds an equation's signs among them, it was the mathematics that it failed on. */
function isFormula(row: GuessedRow, words: SeenWord[]): boolean {
  const text = [...row.words, ...words.filter(({ box }) => overlaps(row, box))].map((word) => word.text).join(" ");
  return /[=+<>]|[\d(].*[)/]/.test(text) && !/\p{L}{5}/u.test(text);
}

/** The numbers along an axis or in an equation. Which they are does not matter to a term that has none. */
function isFigures({ words, confidence }: GuessedRow): boolean {
  const text = words.map((word) => word.text).join("");
  return confidence >= FIGURES.confidence && text.replace(/[^\d.,=+<>]/g, "").length >= FIGURES.share * text.length;
}

function totalLength(rows: UnreadRow[]): number {
  return rows.reduce((sum, row) => sum + lengthOf(row), 0);
}

/** Shapes side by side can pass for a row. Words among them that are far smaller, or run another way, show that they are none. */
function isDiagram(row: GuessedRow, words: SeenWord[]): boolean {
  // Handwriting runs over the captions of a form.
  return !row.byHand && words.some(({ text, box, size, confidence, ends: [[x, y], [endX, endY]] }) => {
    const isAskew = Math.abs(Math.sin(Math.atan2(endY - y, endX - x) - row.angle * Math.PI / 180)) > MIN_ASKEW;
    return text.length > 3 && confidence > FAIR && (2 * size < row.thickness || isAskew) && liesIn(box, row);
  });
}
