// OCR takes some letters for others, so a word that is nearly a term may be that term.
import { grown, overlaps } from "../../core/geometry.ts";
import { fold } from "../../structure/search/terms.ts";
import type { SeenWord } from "./rows.ts";

/** Each letter or pair, and what it is most often read as. */
const LOOKALIKES: Record<string, string> = {
  RN: "M",
  VV: "W",
  CL: "D",
  0: "O",
  Q: "O",
  1: "I",
  L: "I",
  "|": "I",
  "!": "I",
  5: "S",
  8: "B",
};
const LOOKALIKE = /RN|VV|CL|[0Q1L|!58]/g;
/** Above the first confidence, a word is what it was read as. Below the second, it is a guess. */
export const [SURE, FAIR] = [0.88, 0.6];
/** OCR can be sure of a name that it has misread, but is seldom this sure. */
export const BEYOND_DOUBT = 0.93;
/** One wrong, missing or extra letter is allowed for each so many: in a fair reading, in a guess, and at the very most. */
const LETTERS_AN_ERROR = { fair: 5, guessed: 3.5, possible: 2.3 };
/** The mean number of letters in the pieces of a word that is spelt out. */
const MAX_PIECE = 1.5;
const MAX_ERRORS = 4;
const MIN_LENGTH = 4;
/** In letters: how much longer or shorter a misreading is. */
const MAX_SLIP = 2;
/** Below this confidence, a word may be misread by almost half. Any word is that like a shorter term. */
export const DOUBTFUL = 0.75;
const MIN_LENGTH_TO_RESEMBLE = 7;
/** In points, and in letters. */
const SMALL_PRINT = { size: 7.5, length: 5 };

export interface Misreading {
  needle: number;
  words: SeenWord[];
}

/** The shortest rows of words that each term could have been misread as. */
export function misreadingsOf(
  terms: readonly string[],
  words: SeenWord[],
  tolerance = errorsAllowed,
): Misreading[] {
  const shapes = words.map(({ text }) => shapeOf(text)), found = [];
  for (const [needle, written] of terms.entries()) {
    const term = shapeOf(written), most = written.split(/[\s-]+/).length + 1;
    for (let start = 0; start < words.length && term.length >= MIN_LENGTH; start++) {
      for (let end = start + 1, text = "", least = 1; end <= words.length; end++) {
        text += shapes[end - 1];
        least = Math.min(least, words[end - 1].confidence);
        // Letters that stand apart are read as a word each.
        const isSpeltOut = end - start > most;
        if (isSpeltOut && text.length - shapes[start].length > MAX_PIECE * (end - start - 1)) break;
        const allowed = tolerance(term, least), isSeveral = end - start > 1;
        if (text.length < term.length - allowed) continue;
        // Only a doubtful word may hold more than the term.
        if (
          (isSeveral || least >= SURE) && text.length > term.length + allowed + (isSpeltOut ? shapes[start].length : 0)
        ) break;
        const errors = errorsIn(text, term);
        if (errors > allowed) continue;
        const needsFirst = !isSeveral || errorsIn(text.slice(shapes[start].length), term) > errors;
        // A doubtful word from elsewhere that adds nothing casts no doubt on the one before it.
        const needsLast = !isSeveral || isBeside(words[end - 2], words[end - 1]) ||
          errorsIn(shapes.slice(start, end - 1).join(""), term) > errors;
        // The halves of one word stand together, or are hyphenated.
        const isTorn = end - start === 2 && !/[\s-]/.test(written) && !isBeside(words[start], words[start + 1]) &&
          !words[start].text.endsWith("-");
        if (needsFirst && needsLast && !isTorn) found.push({ needle, words: words.slice(start, end) });
        break;
      }
    }
  }
  return found;
}

/** The doubtful words that are too like a term to rule it out, though they may not be like enough to be taken for it. */
export function resemblancesOf(
  terms: readonly string[],
  words: SeenWord[],
): SeenWord[] {
  const tolerance = ({ length }: string, confidence: number): number =>
    confidence < DOUBTFUL && length >= MIN_LENGTH_TO_RESEMBLE ? Math.floor(length / LETTERS_AN_ERROR.possible) : 0;
  return misreadingsOf(terms, words, tolerance).flatMap(({ needle, words }) =>
    words.length <= terms[needle].split(/\s+/).length &&
      Math.abs(shapeOf(words.map(({ text }) => text).join("")).length - shapeOf(terms[needle]).length) <= MAX_SLIP
      ? words
      : []
  ).filter(({ confidence }) => confidence < DOUBTFUL);
}

/** Small print has so few pixels that half of a word's letters can be misread, while its length and its ends hold. */
export function blurredTermsAmong(terms: readonly string[], words: SeenWord[]): SeenWord[] {
  const mayBe = ({ text }: SeenWord, part: string): boolean => {
    const read = shapeOf(text);
    return Math.abs(read.length - part.length) <= 1 && read[0] === part[0] && read.at(-1) === part.at(-1) &&
      errorsIn(read, part) <= part.length / 2;
  };
  const small = words.filter(({ confidence, size }) => confidence < BEYOND_DOUBT && size <= SMALL_PRINT.size);
  return terms.flatMap((term) => {
    const parts = term.split(/\s+/).map(shapeOf).filter(Boolean);
    // One word of a phrase needs the next or the last beside it.
    const isConfirmed = (word: SeenWord, at: number): boolean =>
      parts.length === 1 ||
      words.some((other) =>
        other !== word && isBeside(word, other) &&
        [parts[at - 1], parts[at + 1]].some((part) => part && mayBe(other, part))
      );
    return small.filter((word) =>
      parts.some((part, at) => part.length >= SMALL_PRINT.length && mayBe(word, part) && isConfirmed(word, at))
    );
  });
}

/** Takes a reading for the word of a phrase that it is, or nearly is. The phrase's other words must confirm it. */
export function correctorFor(
  terms: readonly string[],
): (word: { text: string; confidence: number }) => { text: string; isPart: boolean } {
  const parts = new Set(terms.map((term) => term.trim().split(/\s+/)).filter(({ length }) => length > 1).flat());
  const shapes = [...parts].map((part) => ({ part, shape: shapeOf(part) })).filter(({ shape }) => shape.length > 1);
  return ({ text, confidence }) => {
    const read = shapeOf(text);
    const nearest = shapes.find(({ shape }) => shape === read) ?? shapes.find(({ shape }) => {
      const usual = confidence < FAIR
        ? Math.min(Math.floor(shape.length / LETTERS_AN_ERROR.possible), MAX_ERRORS)
        : errorsAllowed(shape, confidence);
      const allowed = Math.max(usual, Number(confidence < BEYOND_DOUBT && shape.length > 2));
      return allowed > 0 && Math.abs(shape.length - read.length) <= allowed && errorsIn(read, shape) <= allowed;
    });
    if (nearest && !fold(text).includes(fold(nearest.part))) return { text: nearest.part, isPart: true };
    // The border of a cell is read as a bar, which would part the words of a phrase.
    return { text: shapes.length > 0 ? text.replaceAll("|", " ") : text, isPart: nearest !== undefined };
  };
}

function isBeside({ box, size }: SeenWord, other: SeenWord): boolean {
  return overlaps(grown(box, size), other.box);
}

function errorsAllowed({ length }: string, confidence: number): number {
  const letters = confidence < FAIR ? LETTERS_AN_ERROR.guessed : LETTERS_AN_ERROR.fair;
  return confidence >= SURE ? 0 : Math.min(Math.floor(length / letters), MAX_ERRORS);
}

/** What is left of a text when the letters that look alike are one. */
export function shapeOf(text: string): string {
  return fold(text).replace(/\p{P}/gu, (sign) => sign === "!" ? sign : "").replace(
    LOOKALIKE,
    (letters) => LOOKALIKES[letters],
  );
}

/** The fewest letters to change, add or drop so that the text holds the term. */
export function errorsIn(text: string, term: string): number {
  const column = Array.from({ length: term.length + 1 }, (_, at) => at);
  let least = term.length;
  for (let place = 0; place < text.length; place++) {
    for (let at = 1, diagonal = 0; at <= term.length; at++) {
      const cost = Math.min(diagonal + Number(text[place] !== term[at - 1]), column[at] + 1, column[at - 1] + 1);
      diagonal = column[at];
      column[at] = cost;
    }
    least = Math.min(least, column[term.length]);
  }
  return least;
}
