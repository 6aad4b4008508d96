import { RIGHT_TO_LEFT } from "../text/clusters.ts";

/** Where a term stands in a text, as offsets. */
export interface TermMatch {
  term: number;
  start: number;
  end: number;
}

const SEPARATOR = /[\s\p{Pd}_\u2212]/u;
/** Accents, vowel points and other marks that may be there or not without changing the word. */
const OPTIONAL =
  /[\p{Cf}\p{Cc}\p{Sk}\p{Variation_Selector}\u02c6\u02c7\u0640]|[\u0300-\u036f]|[\u0591-\u05bd]|[\u05bf-\u05c7]|[\u064b-\u065f]/u;
const IGNORED = new RegExp(`${SEPARATOR.source}|${OPTIONAL.source}`, "gu");
const HYPHENATION = /[\p{Pd}\u00ad]\s*\n/u;
const IN_SPACED_WORD =
  /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}]/u;
/** After decomposition these finish a syllable, so a match must not stop before one. */
const SYLLABLE_TAIL = /[\u11a8-\u11ff]|\u3099|\u309a/;
/** A glyph with no known letter, in the middle of readable text, is most often one of these ligatures. */
export const UNKNOWN = /[\ufffd\ue000-\uf8ff]/g;
const LIGATURES = "ﬀﬁﬂﬃﬄ";
/** So many letters in a row are no accident, however they are spaced. */
const UNMISTAKABLE_LENGTH = 12;

/** What is left of a text without its case, ligatures, accents, spaces and hyphens. */
export function fold(text: string): string {
  return text.replace(/\p{Sk}/gu, "").normalize("NFKD").toLowerCase().toUpperCase().replace(IGNORED, "")
    .replace(/[‘’‚ʼ]/g, "'").replace(/[“”„]/g, '"');
}

const foldedCharacters = new Map<string, string>();

interface Folded {
  text: string;
  /** For each folded unit, where its source starts and ends. */
  starts: number[];
  ends: number[];
}

function foldWithPlaces(source: string): Folded {
  const folded: Folded = { text: "", starts: [], ends: [] };
  let at = 0;
  for (const character of source) {
    let units = foldedCharacters.get(character);
    if (units === undefined) foldedCharacters.set(character, units = fold(character));
    folded.text += units;
    for (let unit = 0; unit < units.length; unit++) {
      folded.starts.push(at);
      folded.ends.push(at + character.length);
    }
    at += character.length;
  }
  return folded;
}

interface Spelling {
  term: number;
  text: string;
  /** For each unit, whether a separator comes before it. */
  spaced: boolean[];
}

/** Finds terms across letter case, ligatures, accents, hyphenation and line breaks, inside longer words too. */
export class TermFinder {
  readonly #spellings: Spelling[];

  constructor(readonly terms: readonly string[]) {
    this.#spellings = terms.flatMap((written, term) =>
      [...new Set(ordersOf(written))].map((source) => {
        const folded = foldWithPlaces(source);
        const spaced = folded.starts.map((_, unit) => SEPARATOR.test(gapBefore(source, folded, unit)));
        return { term, text: folded.text, spaced };
      })
    ).filter(({ text }) => text !== "");
  }

  /** In the order of the text. Matches of different terms may overlap. */
  find(source: string): TermMatch[] {
    const readings = source.search(UNKNOWN) < 0
      ? [source]
      : [source, ...[...LIGATURES].map((ligature) => source.replace(UNKNOWN, ligature))];
    const matches = new Map(
      readings.flatMap((reading) => this.#matchesIn(reading)).map((match) => [`${match.term} ${match.start}`, match]),
    );
    return [...matches.values()].sort((a, b) => a.start - b.start);
  }

  /** A quick test that passes every text which holds a term, and few others. */
  mayOccurIn(source: string): boolean {
    return this.#candidatesIn(source).length > 0;
  }

  #candidatesIn(source: string): Spelling[] {
    const whole = fold(source);
    // Folding a whole text can put a run of marks in another order than folding it letter by letter.
    return this.#spellings.filter(({ text }) => whole.includes(text) || /\p{M}\p{M}/u.test(text));
  }

  #matchesIn(source: string): TermMatch[] {
    const candidates = this.#candidatesIn(source);
    if (candidates.length === 0) return [];
    const folded = foldWithPlaces(source);
    const matches: TermMatch[] = [];
    for (const spelling of candidates) {
      const { term, text } = spelling;
      for (let at = folded.text.indexOf(text); at >= 0; at = folded.text.indexOf(text, at + 1)) {
        if (!isMeant(source, folded, at, spelling)) continue;
        const start = folded.starts[at];
        at += text.length - 1;
        let end = folded.ends[at];
        while (/\p{M}/u.test(source[end] ?? "")) end++;
        matches.push({ term, start, end });
      }
    }
    return matches;
  }
}

/** Producers store right-to-left text with its letters or its words in either order. */
function ordersOf(term: string): string[] {
  if (!RIGHT_TO_LEFT.test(term)) return [term];
  const mirrored = [...term].reverse().join("");
  return [term, mirrored].flatMap((text) => [text, text.split(/\s+/).reverse().join(" ")]);
}

function gapBefore(source: string, folded: Folded, unit: number): string {
  return unit === 0 ? "" : source.slice(folded.ends[unit - 1], folded.starts[unit]);
}

/** Text that is spaced unlike the term counts only as whole words: "S M I T H" is Smith, but "an nual" holds no Ann. */
function isMeant(source: string, folded: Folded, at: number, { text, spaced }: Spelling): boolean {
  if (SYLLABLE_TAIL.test(folded.text[at + text.length] ?? "")) return false;
  if (text.length >= UNMISTAKABLE_LENGTH) return true;
  const spacedAlike = spaced.every((expected, unit) => {
    const gap = unit === 0 ? "" : gapBefore(source, folded, at + unit);
    return HYPHENATION.test(gap) || SEPARATOR.test(gap) === expected;
  });
  const around = [source[folded.starts[at] - 1], source[folded.ends[at + text.length - 1]]];
  return spacedAlike || !around.some((character) => character && IN_SPACED_WORD.test(character));
}
