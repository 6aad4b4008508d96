// OCR only estimates a word's size, slant and line, and worst for a short one, so a search along lines can miss a phrase
// of which every word was read. A person joins words that stand together, and so does this.
import { gapBetween } from "../../ocr/marks.ts";
import { levelRow } from "../../ocr/reading.ts";
import { DOUBTFUL, errorsIn, type Misreading, shapeOf, SURE } from "./misreadings.ts";
import { areOnePlace, type SeenWord } from "./rows.ts";

/** In thicknesses of the thinner word: a wide space, or the step to the next line. */
const MAX_GAP = 1.5;
/** In letters. A shorter word is too often read in any scrap to confirm the others. */
const MIN_ANCHOR = 3;

/**
 * The groups of neighbours that spell a term of several words. One is read exactly. The others are too, or are
 * doubtful and half like their part, with no sure reading in their place.
 */
export function phrasesAmong(terms: readonly string[], words: SeenWord[]): Misreading[] {
  const shapes = new Map(words.map((word) => [word, shapeOf(word.text)]));
  const sure = words.filter(({ confidence }) => confidence >= SURE);
  const mayBe = (word: SeenWord, part: string): boolean => {
    const shape = shapes.get(word)!;
    return shape === part || (word.confidence < DOUBTFUL && Math.abs(shape.length - part.length) <= 1 &&
      errorsIn(shape, part) <= Math.min(Math.ceil(part.length / 2), part.length - 1) &&
      !sure.some(({ box }) => areOnePlace(box, word.box)));
  };
  /** The words that lead on from one, a part each. */
  const onward = (from: SeenWord, [part, ...rest]: string[]): SeenWord[] | undefined => {
    if (!part) return [];
    for (const next of words.filter((word) => areNeighbours(from, word) && mayBe(word, part))) {
      const others = onward(next, rest);
      if (others) return [next, ...others];
    }
    // A thin letter may be lost between two pieces of a word, each of which is read surely.
    for (const head of words.filter((word) => areNeighbours(from, word) && part.startsWith(shapes.get(word) || " "))) {
      const tail = words.find((word) => {
        const lost = part.length - shapes.get(head)!.length - shapes.get(word)!.length;
        return lost === 1 && part.endsWith(shapes.get(word) || " ") && areNeighbours(head, word);
      });
      const others = tail && onward(tail, rest);
      if (others) return [head, tail, ...others];
    }
    return undefined;
  };
  return terms.flatMap((term, needle) => {
    const parts = term.split(/\s+/).map(shapeOf).filter(Boolean);
    return parts.length < 2
      ? []
      : parts.flatMap((part, at) =>
        words.filter((word) => part.length >= MIN_ANCHOR && shapes.get(word) === part).flatMap((anchor) => {
          const before = onward(anchor, parts.slice(0, at).reverse()), after = onward(anchor, parts.slice(at + 1));
          return before && after ? { needle, words: [...before.reverse(), anchor, ...after] } : [];
        })
      );
  });
}

function areNeighbours({ box: one }: SeenWord, { box: other }: SeenWord): boolean {
  const thickness = Math.min(levelRow(one).thickness, levelRow(other).thickness);
  return gapBetween(one, other) <= MAX_GAP * thickness && !areOnePlace(one, other);
}
