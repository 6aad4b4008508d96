// What kind of character a code point is, from the runtime's own Unicode tables, remembered.

/** Draws nothing and stands apart: controls, line ends, direction marks, the soft hyphen. */
export const HIDDEN = 1;
/** Belongs to the character before it: marks, joiners, variation selectors, skin tones. */
export const EXTENDER = 2;
/** A picture unless it is told otherwise. */
export const EMOJI = 3;
/** Shared by all scripts: spaces, digits, punctuation, symbols. */
export const NEUTRAL = 4;
/** Han, kana and their punctuation. This kind and all above it are scripts. */
export const IDEOGRAPHIC = 5;

const UNSPACED = ["Thai", "Lao", "Khmer", "Myanmar"];
const CURSIVE = ["Arabic", "Syriac", "Mongolian", "Nko"];
const OTHER_SHAPED = "Hangul Hebrew Thaana Tibetan Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh".split(" ");
const FIRST_CURSIVE = IDEOGRAPHIC + 1 + UNSPACED.length;
export const HANGUL = FIRST_CURSIVE + CURSIVE.length;

/** In the order of the kinds. The first that matches counts, and the last stands for every other script. */
const PATTERNS = [
  String.raw`[[\p{Cc}\p{DI}\u2028\u2029\ufff9-\ufffb]--[\p{M}\u200c\u200d\u{e0020}-\u{e007f}]]`,
  String.raw`[\p{M}\p{Emoji_Modifier}\p{DI}]`,
  String.raw`\p{Emoji_Presentation}`,
  String.raw`[\p{sc=Common}--[\u3000-\u33ff\ufe10-\ufe6f\uff00-\uffef\u0640]]`,
  String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Bopo}\u3000-\u312f\u3190-\u33ff\ufe10-\ufe6f\uff00-\uffef]`,
  ...[...UNSPACED, ...CURSIVE, ...OTHER_SHAPED].map((script) => String.raw`\p{scx=${script}}`),
  "[^]",
];
const compiled: RegExp[] = [];
const kinds = new Uint8Array(0x110000);

export const SPACE = 0x20, NO_BREAK_SPACE = 0xa0, TAB = 0x09, SOFT_HYPHEN = 0xad;
export const EMOJI_SELECTOR = 0xfe0f, TEXT_SELECTOR = 0xfe0e, KEYCAP = 0x20e3;
const JOINER = 0x200d;

export function kindOf(codePoint: number): number {
  return kinds[codePoint] ||= classify(String.fromCodePoint(codePoint));
}

function classify(character: string): number {
  return 1 + PATTERNS.findIndex((pattern, i) => (compiled[i] ??= new RegExp(pattern, "v")).test(character));
}

/** Written without spaces between words, so a justified line stretches between its clusters. */
export function isUnspaced(kind: number): boolean {
  return kind >= IDEOGRAPHIC && kind < FIRST_CURSIVE;
}

/** One script, and not the last kind, which stands for many. */
export function hasOwnFont(kind: number): boolean {
  return kind >= IDEOGRAPHIC && kind < PATTERNS.length;
}

/** Its letters join, so they cannot be spaced out. */
export function isCursive(kind: number): boolean {
  return kind >= FIRST_CURSIVE && kind < HANGUL;
}

/** Two Han letters never shape each other, and a line may always break between them. */
export function betweenHan(text: string, offset: number): boolean {
  const before = text.charCodeAt(offset - 1), after = text.charCodeAt(offset);
  return before >= 0x4e00 && before <= 0x9fff && after >= 0x4e00 && after <= 0x9fff;
}

export const LINE_ENDS = /\r\n|[\n\v\f\r\x85\u2028\u2029]/g;

export function isLineEnd(unit: number): boolean {
  return unit < 0x0e ? unit >= 0x0a : unit === 0x85 || unit === 0x2028 || unit === 0x2029;
}

/** An extender that needs no glyph of its own: a joiner, a variation selector or a tag. */
export function isInvisible(codePoint: number): boolean {
  return codePoint === 0x34f || codePoint === 0x200c || codePoint === JOINER ||
    (codePoint >= 0xfe00 && codePoint <= EMOJI_SELECTOR) || (codePoint >= 0xe0000 && codePoint <= 0xe0fff);
}

/** What word spacing and justification widen. */
export function isWordSeparator(unit: number): boolean {
  return unit === SPACE || unit === NO_BREAK_SPACE;
}

export function unitCount(codePoint: number): number {
  return codePoint > 0xffff ? 2 : 1;
}

/** Where the characters end that must share a font with the one at `start`. */
export function sequenceEnd(text: string, start: number, limit: number): number {
  let previous = text.codePointAt(start)!;
  let end = start + unitCount(previous);
  const picture = kindOf(previous) <= NEUTRAL;
  while (end < limit) {
    const next = text.codePointAt(end)!, kind = kindOf(next);
    if (kind !== EXTENDER && !(picture && previous === JOINER && next > 0x2000 && kind > EXTENDER && kind <= NEUTRAL)) {
      break;
    }
    end += unitCount(previous = next);
  }
  return Math.min(end, limit);
}
