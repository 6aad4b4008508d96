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
const LEAST_BEFORE = 2;
/** The patterns are all for Latin letters, and ranges compile several milliseconds sooner than Unicode's classes. */
const SMALL = "a-z\xdf-\xf6\xf8-\u024f", LATIN = `${SMALL}A-Z\xc0-\xd6\xd8-\xde`;
const IN_WORD = `${LATIN}\\d\xaa\xb5\xba\u0250-\u1fff\u3040-\ud7ff`, JOINS = "\xad/@_\\\\=-";
/** Five letters or more, and no part of an address, a path, a code or a word that has hyphens of its own. */
const WORD = new RegExp(
  `(?<![${IN_WORD}${JOINS}]|[${IN_WORD}]\\.)[${LATIN}][${SMALL}]{4,60}(?![${IN_WORD}${JOINS}]|\\.[${IN_WORD}])`,
  "g",
);
const MAX_REMEMBERED_WORDS = 20_000;
/** One for each gap of the longest `WORD`. */
const LEVELS = new Uint8Array(128);

/** A node holds the nodes that follow it, the index of a pattern's levels, or both. */
type Node = Trie | number | Both;
type Both = [next: Trie, levels: number];
interface Trie {
  [letter: string]: Node | undefined;
}
type Patterns = [levels: number[][], trie: Trie, exceptions?: Record<string, number[]>];

export function patternsAsset(language: string): string {
  return `hyphenation/${language}.json.zst`;
}

class Hyphenator {
  readonly #patterns: Patterns;
  readonly #words = new Map<string, number[]>();

  constructor(readonly language: string) {
    this.#patterns = JSON.parse(new TextDecoder().decode(readAsset(patternsAsset(language))));
  }

  pointsIn(word: string): number[] {
    let points = this.#words.get(word);
    if (!points) {
      if (this.#words.size >= MAX_REMEMBERED_WORDS) this.#words.clear();
      points = this.#find(word.toLowerCase(), word.length - HYPHENATED_LANGUAGES[this.language]);
      // A copy, because a slice would keep its whole text alive.
      this.#words.set(word.split("").join(""), points);
    }
    return points;
  }

  /** Each pattern that matches gives levels to the gaps that it covers. The highest counts, and an odd one allows a break. */
  #find(word: string, last: number): number[] {
    const { 0: table, 1: trie, 2: exceptions } = this.#patterns;
    if (exceptions && Object.hasOwn(exceptions, word)) {
      return exceptions[word].filter((at) => at >= LEAST_BEFORE && at <= last);
    }
    const padded = `.${word}.`, levels = LEVELS.fill(0), points: number[] = [];
    for (let start = 0; start < word.length; start++) {
      const gap = start > 0 ? start - 1 : 0;
      for (let at = start, next: Trie | undefined = trie; next && at < padded.length; at++) {
        const node: Node | undefined = next[padded[at]], isBoth: boolean = Array.isArray(node);
        const own = isBoth ? table[(node as Both)[1]] : typeof node === "number" ? table[node] : undefined;
        for (let i = 0; own && i < own.length; i++) if (own[i] > levels[gap + i]) levels[gap + i] = own[i];
        next = isBoth ? (node as Both)[0] : typeof node === "object" ? node as Trie : undefined;
      }
    }
    for (let at = LEAST_BEFORE; at <= last; at++) if (levels[at] & 1) points.push(at);
    return points;
  }
}

const hyphenators = new Map<string, Hyphenator>();

function hyphenatorFor(tag: string): Hyphenator | undefined {
  const [code, region] = tag.toLowerCase().split(/[-_]/);
  const language = code === "en" && /^(gb|ie|au|nz|in|za)$/.test(region) ? "en-gb" : code === "no" ? "nb" : code;
  if (!Object.hasOwn(HYPHENATED_LANGUAGES, language)) return undefined;
  if (!hyphenators.has(language)) hyphenators.set(language, new Hyphenator(language));
  return hyphenators.get(language);
}

/** In order. A word with a capital may be a name, and is left whole, except in German. */
export function hyphenationPoints(text: string, language: string): number[] {
  const hyphenator = hyphenatorFor(language), points: number[] = [];
  if (!hyphenator) return points;
  WORD.lastIndex = 0;
  for (let match; (match = WORD.exec(text));) {
    const word = match[0];
    if (hyphenator.language !== "de" && word[0] !== word[0].toLowerCase()) continue;
    const own = hyphenator.pointsIn(word);
    for (let i = 0; i < own.length; i++) points.push(match.index + own[i]);
  }
  return points;
}
