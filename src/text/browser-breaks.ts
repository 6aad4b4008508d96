// Where Chromium lets a line end: after any run of spaces, by a table of its own between two ASCII characters, and by
// the Unicode Line Breaking Algorithm elsewhere.
import { breakOffsets } from "./breaks.ts";
import { isLineEnd, SPACE, TAB } from "./characters.ts";

const HYPHEN = 0x2d, QUESTION_MARK = 0x3f, LAST_ASCII = 0x7f;
const ALPHANUMERIC = 1, DIGIT = 2, OPENS = 4, HOLDS_NEXT = 8, CLOSES = 16;
const CLASSES = new Uint8Array(LAST_ASCII + 1);
for (let unit = 0; unit <= LAST_ASCII; unit++) {
  const is = (pattern: RegExp, bit: number): number => pattern.test(String.fromCharCode(unit)) ? bit : 0;
  CLASSES[unit] = is(/[a-z\d]/i, ALPHANUMERIC) | is(/\d/, DIGIT) | is(/[(<[{]/, OPENS) |
    is(/[\w$'(/<@[^`{]|[^!-~]/, HOLDS_NEXT) | is(/[!),./:;?\]}]/, CLOSES);
}

/** Latin letters and quotation marks, beside which the Unicode rules allow no break that matters. */
const JOINED = /^[\w.,:;!'"À-ÖØ-öø-ɏ‘’“”]*$/;

/** As `breakOffsets` gives them. */
export function browserBreakOffsets(text: string): number[] {
  const offsets: number[] = [];
  for (let start = 0; start < text.length;) {
    let end = start, highest = 0, unit = 0;
    for (; end < text.length && !isSeparator(unit = text.charCodeAt(end)); end++) highest |= unit;
    if (highest > LAST_ASCII) addMixedBreaks(offsets, text, start, end);
    else for (let at = start + 1; at < end; at++) if (breaksInAscii(text, at)) offsets.push(at);
    while (end < text.length && ((unit = text.charCodeAt(end)) === SPACE || unit === TAB)) end++;
    if (end < text.length && isLineEnd(unit)) end++;
    offsets.push(start = end);
  }
  return offsets.length > 0 ? offsets : [0];
}

function isSeparator(unit: number): boolean {
  return unit > SPACE ? unit > LAST_ASCII && isLineEnd(unit) : unit === SPACE || unit === TAB || isLineEnd(unit);
}

function breaksInAscii(text: string, at: number): boolean {
  const before = text.charCodeAt(at - 1);
  if (CLASSES[before] & HOLDS_NEXT) return false;
  const after = text.charCodeAt(at), next = CLASSES[after];
  if (before === HYPHEN) {
    // Before a digit it may be a minus sign, unless it follows a letter or a digit.
    return next & DIGIT
      ? (CLASSES[text.charCodeAt(at - 2)] & ALPHANUMERIC) !== 0
      : !(next & CLOSES) && text[at] !== "$";
  }
  return before === QUESTION_MARK ? !(next & CLOSES) && text[at] !== '"' && text[at] !== "'" : (next & OPENS) !== 0;
}

function addMixedBreaks(offsets: number[], text: string, start: number, end: number): void {
  const word = text.slice(start, end);
  if (word.length === 1 || JOINED.test(word)) return;
  const unicode = breakOffsets(word);
  for (let at = 1, next = 0; at < word.length; at++) {
    while (unicode[next] < at) next++;
    const ascii = (word.charCodeAt(at - 1) | word.charCodeAt(at)) <= LAST_ASCII;
    if (ascii ? breaksInAscii(text, start + at) : unicode[next] === at) offsets.push(start + at);
  }
}
