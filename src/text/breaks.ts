// Where a line may end, by the Unicode Line Breaking Algorithm.
import { LineBreaker } from "linebreak";
import { betweenHan, SPACE } from "./characters.ts";

const LETTER = 1, STOP = 2;
/** Characters among which no line may break: letters, digits and marks, and the stops that cling to them. */
const PLAIN = new Uint8Array(0x1000);
for (const range of ["09", "AZ", "az", "ÀÖ", "Øö", "øɏ", "Αώ", "Ѐҁ", "את", "ءي", "ँॣ"]) {
  PLAIN.fill(LETTER, range.charCodeAt(0), range.charCodeAt(1) + 1);
}
for (const stop of ".,:;\u0901\u0902\u0903") PLAIN[stop.charCodeAt(0)] = STOP;
for (const marks of ["\u093a\u094f", "\u0951\u0957", "\u0962\u0963", "\u064b\u065f"]) {
  PLAIN.fill(STOP, marks.charCodeAt(0), marks.charCodeAt(1) + 1);
}

/** Thai, Lao, Burmese and Khmer letters: it takes a dictionary to find their words. */
const UNSPACED = /[\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3]{2,}/g;
/** The segmenter slows down on long input, so it gets parts. Near the end of a part it misjudges words. */
const SEGMENTER_UNITS = 512, UNSURE_UNITS = 48;
/** The rules would part a minus sign from an amount such as -$5. */
const AFTER_SIGN = /(?<=(?:^|[\s(])[-\u2013])[\p{Sc}\d]/uy;

let segmenter: Intl.Segmenter | undefined;

/** The offset after each piece that cannot be broken, in order. The last is the text's length. */
export function breakOffsets(text: string): number[] {
  const offsets: number[] = [];
  // Between two plain words or two Han letters a break is certain, and nothing before it bears on what follows.
  // Only the stretches that hold anything else go to the library.
  let start = 0, plain = true, afterSpace = false, afterPlain = false;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === SPACE) {
      afterSpace = true;
      continue;
    }
    const kind = unit < PLAIN.length ? PLAIN[unit] : 0;
    if (afterSpace && afterPlain && kind === LETTER) {
      if (plain) offsets.push(at);
      else addLibraryBreaks(offsets, text, start, at);
      start = at;
      plain = true;
    } else if (kind === 0 && betweenHan(text, at)) {
      if (at - start === 1) offsets.push(at);
      else addLibraryBreaks(offsets, text, start, at);
      start = at;
    } else if (afterSpace || kind === 0) plain = false;
    afterSpace = false;
    // A mark takes the class of the character before it.
    afterPlain = kind === LETTER || (kind === STOP && (unit < 0x80 || plain));
  }
  if (plain) offsets.push(text.length);
  else addLibraryBreaks(offsets, text, start, text.length);
  return offsets;
}

function addLibraryBreaks(offsets: number[], text: string, start: number, end: number): void {
  const stretch = text.slice(start, end);
  const words = dictionaryBreaks(stretch);
  const breaker = new LineBreaker(stretch);
  for (let next = breaker.nextBreak(), word = 0; next; next = breaker.nextBreak()) {
    for (; word < words.length && words[word] <= next.position; word++) {
      if (words[word] < next.position) offsets.push(start + words[word]);
    }
    AFTER_SIGN.lastIndex = next.position;
    if (!AFTER_SIGN.test(stretch)) offsets.push(start + next.position);
  }
}

function dictionaryBreaks(text: string): number[] {
  const offsets: number[] = [];
  for (let run; (run = UNSPACED.exec(text));) {
    segmenter ??= new Intl.Segmenter("th", { granularity: "word" });
    const end = run.index + run[0].length;
    for (let from = run.index; from < end;) {
      const to = Math.min(end, from + SEGMENTER_UNITS);
      const sure = to < end ? to - UNSURE_UNITS : end;
      for (const { index } of segmenter.segment(text.slice(from, to))) {
        if (index > 0 && from + index < sure && !closesSyllable(text, from + index)) offsets.push(from + index);
      }
      from = to < end && offsets.at(-1)! > from ? offsets.at(-1)! : to;
    }
  }
  return offsets;
}

/** A Burmese consonant with an asat or a virama ends the syllable before it. The dictionary sometimes parts them. */
function closesSyllable(text: string, offset: number): boolean {
  return /^.\u1037?[\u1039\u103a]/.test(text.slice(offset, offset + 3));
}
