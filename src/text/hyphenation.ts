// Where words may be hyphenated, by Liang's patterns for their language.
import { readAsset } from "../assets/read.ts";

/** The patterns that ship, each with the fewest letters that may go to the next line. */
export const HYPHENATED_LANGUAGES: Record<string, number> = {
  "da": 2,
  "de": 2,
  "en": 3,
  "en-gb": 3,
  "es": 2,
  "et": 3,
  "fi": 2,
  "fr": 3,
  "it": 2,
  "nb": 2,
  "pl": 2,
  "pt": 3,
  "sl": 2,
};
const LEAST_BEFORE = 2, SHORTEST_WORD = 5, LONGEST_WORD = 61;
const FULL_STOP = 0x2e;

/**
 * The patterns are a trie of 32-bit words. A node is its letter, the place of its first child, and the place of its
 * pattern's levels or 0. Its children are sorted, and end where the next node's begin. Each level is
 * `gap << LEVEL_BITS | level`, and a 0 ends them.
 */
export const NODE_WORDS = 3, LEVEL_BITS = 4;
const CHILDREN = 1, LEVELS = 2;

/** A word is left whole if it touches one of `JOINS`, as in an address, a path, a code or a word with its own hyphens. */
const SMALL = 1, CAPITAL = 2, OTHER_LETTER = 3, JOINS = 4;
const LATIN_END = 0x250;
const KINDS = new Uint8Array(LATIN_END).fill(SMALL, 0xdf).fill(CAPITAL, 0xc0, 0xdf).fill(SMALL, 0x61, 0x7b)
  .fill(CAPITAL, 0x41, 0x5b).fill(OTHER_LETTER, 0x30, 0x3a);
for (const [kind, signs] of [[0, "×÷"], [OTHER_LETTER, "ªµº"], [JOINS, "\xad/@_\\=-"]] as const) {
  for (const sign of signs) KINDS[sign.charCodeAt(0)] = kind;
}

/** Of the word in hand, between full stops: its letters, and the level of the gap before each. */
const letters = new Uint16Array(LONGEST_WORD + 2), levels = new Uint8Array(LONGEST_WORD + 3);
const tries = new Map<string, Uint32Array>();

export function patternsAsset(language: string): string {
  return `hyphenation/${language}.trie.zst`;
}

/** In order. A word with a capital may be a name, and is left whole, except in German. */
export function hyphenationPoints(text: string, tag: string): number[] {
  const language = patternLanguageOf(tag), points: number[] = [];
  if (!Object.hasOwn(HYPHENATED_LANGUAGES, language)) return points;
  const trie = tries.get(language) ?? loadTrie(language), leastAfter = HYPHENATED_LANGUAGES[language];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + 1;
    const first = kindAt(text, start);
    if (first !== SMALL && first !== CAPITAL) continue;
    while (kindAt(text, end) === SMALL) end++;
    const length = end - start;
    if (length < SHORTEST_WORD || length > LONGEST_WORD || goesOn(text, start - 1, -1) || goesOn(text, end, 1)) {
      continue;
    }
    if (!takeWord(text, start, end) && language !== "de") continue;
    matchPatterns(trie, length + 2);
    for (let at = LEAST_BEFORE; at <= length - leastAfter; at++) if (levels[at + 1] & 1) points.push(start + at);
  }
  return points;
}

function patternLanguageOf(tag: string): string {
  const [code, region] = tag.toLowerCase().split(/[-_]/);
  return code === "en" && /^(gb|ie|au|nz|in|za)$/.test(region) ? "en-gb" : code === "no" ? "nb" : code;
}

function loadTrie(language: string): Uint32Array {
  // A copy, since the words must be aligned.
  const trie = new Uint32Array(new Uint8Array(readAsset(patternsAsset(language))).buffer);
  tries.set(language, trie);
  return trie;
}

function kindAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return 0;
  const unit = text.charCodeAt(at);
  return unit < LATIN_END ? KINDS[unit] : unit < 0x2000 || (unit >= 0x3040 && unit < 0xd800) ? OTHER_LETTER : 0;
}

/** Whether the character at `at` ties a word to more. A full stop does if a letter lies a `step` beyond it. */
function goesOn(text: string, at: number, step: number): boolean {
  if (kindAt(text, at) !== 0) return true;
  const beyond = text[at] === "." ? kindAt(text, at + step) : 0;
  return beyond !== 0 && beyond !== JOINS;
}

/** Puts a word into `letters`, in lower case. False if it began with a capital. */
function takeWord(text: string, start: number, end: number): boolean {
  letters[0] = letters[end - start + 1] = FULL_STOP;
  for (let at = start; at < end; at++) {
    const unit = text.charCodeAt(at);
    letters[at - start + 1] = unit > 0x60 && unit < 0x7b ? unit : text[at].toLowerCase().charCodeAt(0);
  }
  return letters[1] === text.charCodeAt(start);
}

/** Each pattern that matches gives levels to the gaps that it covers. The highest counts, and an odd one allows a break. */
function matchPatterns(trie: Uint32Array, count: number): void {
  for (let gap = 0; gap <= count; gap++) levels[gap] = 0;
  for (let start = 0; start < count; start++) {
    for (let at = start, node = 0; at < count && (node = childOf(trie, node, letters[at])) > 0; at++) {
      for (let place = trie[node + LEVELS]; place > 0 && trie[place] > 0; place++) {
        const gap = start + (trie[place] >> LEVEL_BITS), level = trie[place] & (1 << LEVEL_BITS) - 1;
        if (level > levels[gap]) levels[gap] = level;
      }
    }
  }
}

/** 0 if there is none. */
function childOf(trie: Uint32Array, node: number, letter: number): number {
  const end = trie[node + NODE_WORDS + CHILDREN];
  let child = trie[node + CHILDREN];
  while (child < end && trie[child] < letter) child += NODE_WORDS;
  return child < end && trie[child] === letter ? child : 0;
}
