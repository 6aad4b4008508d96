import type { NeedleMatch, Needles } from "../search/needles.ts";
import { VOCABULARY } from "./vocabulary.ts";

/** Names run their words together, and mark them with capitals. */
const WORD = /\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+(?!\p{Ll})|\d+/gu;
const JOINT = /(?<=\p{Ll})(?=\p{Lu})/gu;
/** A shorter match must be a whole word. A number with fewer digits is a serial number or a version. */
const [MIN_PART, MIN_WORD, MIN_DIGITS] = [5, 3, 5];

/** Viewers know the usual colour profile by the number of its standard. */
const SRGB_NUMBER = /(?<=IEC ?)61966-2[.-]1/g;

/** The name as it is, or with its words apart, if a needle then lies in a part of it that someone made up. */
export function spellingWithNeedle(name: string, needles: Needles): string | undefined {
  return [...new Set([name, name.replace(JOINT, " ")])].find((text) => coinedMatches(text, needles).length > 0);
}

/** Without those that lie only in the words of the format. */
export function coinedMatches(text: string, needles: Needles): NeedleMatch[] {
  return needles.find(text.replace(SRGB_NUMBER, (number) => "_".repeat(number.length))).filter(
    ({ needle, start, end }) => {
      const found = text.slice(start, end);
      if (found.replace(/\D/g, "").length >= MIN_DIGITS || /[^ -~]|@/.test(found)) return true;
      // A pattern such as /[A-Z]+/ is not meant for names.
      return needle < needles.terms.length && [...text.matchAll(WORD)].some(({ 0: word, index }) => {
        const shared = Math.min(end, index + word.length) - Math.max(start, index);
        return shared >= Math.min(MIN_PART, word.length) && word.length >= MIN_WORD && !/\d/.test(word) &&
          !VOCABULARY.has(word.toLowerCase());
      });
    },
  );
}
