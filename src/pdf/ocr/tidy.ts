// The engine reads a line as a whole, and only estimates where its words lie.
import { unionOf } from "../core/geometry.ts";
import type { EngineWord } from "./tesseract.ts";

/** Scripts that put no spaces between words, with their punctuation. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uff5e]/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** In ems. */
const [MAX_UNSPACED_GAP, LEAST_GAP] = [1.5, 0.15];

/** Joins what the engine split though no space parts it, and parts boxes that overlap. */
export function tidied(words: EngineWord[]): EngineWord[] {
  const result: EngineWord[] = [];
  for (const word of words) {
    const last = word.startsLine ? undefined : result.at(-1);
    const isUnspaced = last && UNSPACED.test(last.text.at(-1)!) && UNSPACED.test(word.text[0]);
    if (isUnspaced && word.box.x - last.box.x - last.box.width < word.size * MAX_UNSPACED_GAP) {
      const share = word.text.length / (last.text.length + word.text.length);
      last.confidence += (word.confidence - last.confidence) * share;
      last.text += word.text;
      last.box = unionOf(last.box, word.box);
      continue;
    }
    // Where directions mix, the order of reading does not say which word is on the left.
    const backwards = [last?.text ?? "", word.text].filter((text) => RIGHT_TO_LEFT.test(text)).length;
    if (last && backwards === 0) part(last, word);
    else if (last && backwards === 2) part(word, last);
    result.push(word);
  }
  return result;
}

/** The box that is wider for its letters gives way, as far as it can keep a fair width. */
function part(left: EngineWord, right: EngineWord): void {
  const overlap = left.box.x + left.box.width - right.box.x, cut = overlap + left.size * LEAST_GAP;
  const wider = left.box.width / left.text.length > right.box.width / right.text.length ? left : right;
  if (overlap <= 0 || wider.box.width - cut < wider.text.length * wider.size * LEAST_GAP) return;
  wider.box.width -= cut;
  if (wider === right) right.box.x += cut;
}
