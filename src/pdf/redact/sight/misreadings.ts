// OCR takes some letters for others, so a word that is nearly a term may be that term.
import { fold } from "../../structure/search/terms.ts";

/** Each letter or pair, and what it is most often read as. */
const LOOKALIKES: Record<string, string> = {
  RN: "M",
  VV: "W",
  CL: "D",
  0: "O",
  1: "I",
  L: "I",
  "|": "I",
  "!": "I",
  5: "S",
  8: "B",
};
const LOOKALIKE = /RN|VV|CL|[01L|!58]/g;
/** One wrong, missing or extra letter is allowed for each so many. */
const LETTERS_AN_ERROR = 5;
const MAX_ERRORS = 3;

/** What is left of a text when the letters that look alike are one. */
export function shapeOf(text: string): string {
  return fold(text).replace(/\p{P}/gu, (sign) => sign === "!" ? sign : "").replace(
    LOOKALIKE,
    (letters) => LOOKALIKES[letters],
  );
}

export function errorsAllowedIn(shape: string): number {
  return Math.min(Math.floor(shape.length / LETTERS_AN_ERROR), MAX_ERRORS);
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
