// OCR can be sure of a word that it has misread, so one reading never clears a word that is one letter from a term.
import { centreOf, contains } from "../../core/geometry.ts";
import type { UnreadRow } from "../../ocr/recognition.ts";
import type { Picture } from "../../ocr/recognize.ts";
import { readingsOfWord } from "./guess.ts";
import { DOUBTFUL, errorsIn, shapeOf } from "./misreadings.ts";
import { directionOf, type SeenWord } from "./rows.ts";

/** In letters. Too many words are one letter from a shorter term. */
const MIN_LENGTH = 3;
const NAME = /^\P{L}*\p{Lu}/u;

/**
 * The words, and further readings of those that nearly spell a term or a word of one. Such a word is doubted unless
 * they all agree. So is any with a capital, since a person knows a name by its other letters.
 */
export function withNearMissesDoubted(words: SeenWord[], terms: readonly string[], picture: Picture): SeenWord[] {
  const parts = terms.flatMap((term) => [term, ...term.split(/\s+/)]), shapes = new Set(parts.map(shapeOf));
  const byPrint = new Map(parts.flatMap((part) => [part, part.toUpperCase()]).map((part) => [printOf(part), part]));
  const targets = [...shapes].filter(({ length }) => length >= MIN_LENGTH);
  return words.flatMap((word) => {
    const shape = shapeOf(word.text), twin = byPrint.get(printOf(word.text));
    if (twin && !word.text.includes(twin)) return [word, { ...word, text: twin }];
    if (shapes.has(shape) || !targets.some((target) => isOneApart(shape, target))) return word;
    const others = readingsOfWord(rowOf(word), picture).map((reading) =>
      reading.filter(({ box }) => contains(word.box, centreOf(box)))
    ).filter((reading) => shapeOf(reading.map(({ text }) => text).join("")) !== shape);
    if (others.length === 0 && !NAME.test(word.text)) return word;
    const matching = others.flat().filter(({ text }) => shapes.has(shapeOf(text)));
    return [{ ...word, confidence: Math.min(word.confidence, DOUBTFUL) }, ...matching];
  });
}

/** In many typefaces these look the same, so no further reading would tell `lvy` or `wy` from `Ivy`. */
function printOf(text: string): string {
  return text.replace(/\p{P}/gu, "").replace(/[l1|]/g, "I").replaceAll("0", "O").replaceAll("Iv", "w");
}

function isOneApart(one: string, other: string): boolean {
  const [shorter, longer] = one.length < other.length ? [one, other] : [other, one];
  return longer.length - shorter.length <= 1 && errorsIn(shorter, longer) <= 1;
}

function rowOf(word: SeenWord): UnreadRow {
  const { box, size, ends: [[x, y], [endX, endY]] } = word;
  return { ...box, ...directionOf(word), length: Math.hypot(endX - x, endY - y), thickness: size };
}
