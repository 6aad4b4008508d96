import { UserError } from "../../../model/errors.ts";
import type { Finder, MatchSpan } from "../../structure/search/patterns.ts";
import { fold, TermFinder } from "../../structure/search/terms.ts";

/** Where a needle stands in a text. Needles are numbered as `counts` lists them: the terms, and then the patterns. */
export interface NeedleMatch {
  needle: number;
  start: number;
  end: number;
}

/** Stands for a gap that may be a space or may be kerning. Terms match across it either way. */
export const NARROW_GAP = "\u200b";
/** Stands for a gap as wide as that between two cells. */
export const WIDE_GAP = "\t";
/** Parts two texts that have nothing to do with each other. */
export const BARRIER = "\n¦\n";

const PUNCTUATION = /[.,;:!?()[\]{}/'"‘’“”·]/g;
/** With fewer letters, or fewer digits, a term's punctuation is what tells it from others: `3.5`, `.NET`. */
const [MIN_LETTERS, MIN_DIGITS] = [5, 7];
/** Cyrillic and Greek letters, and the Latin ones that they look like. Typists and OCR programs mix them up. */
const [FOREIGN, LATIN] = ["АВЕКМНОРСТХУІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXYIJSaeopcyxijsABEZHIKMNOPTYXo"];
const LOOKALIKE = new RegExp(`[${FOREIGN}]`);
const SPACED_OUT = /(?<!\S)\S(?:[ \t]\S(?!\S)){4,}/g;
const PATTERN_REACH = 80;

interface Pattern {
  /** A regular expression is first kept to single lines, so that `.*` ends with its line. */
  inLines?: Finder;
  acrossLines: Finder;
}

/** All that a redaction looks for. It finds more than a search does, since a miss is worse than an extra box. */
export class Needles {
  readonly count: number;
  readonly foldedTerms: string[];
  /** How many characters on either side of a line break a match may need. */
  readonly reach: number;
  readonly #exact: TermFinder;
  readonly #unpunctuated: TermFinder;
  readonly #latinized: TermFinder;
  readonly #hasLookalikes: boolean;

  private constructor(readonly terms: readonly string[], private readonly patterns: Pattern[]) {
    this.count = terms.length + patterns.length;
    this.foldedTerms = terms.map(fold);
    const blank = this.foldedTerms.indexOf("");
    if (blank >= 0) throw new UserError("invalid_argument", `terms[${blank}] holds only spaces or dashes. Remove it.`);
    this.reach = Math.max(patterns.length > 0 ? PATTERN_REACH : 0, ...terms.map(({ length }) => 2 * length + 2));
    this.#exact = new TermFinder(terms);
    this.#latinized = new TermFinder(terms.map((term) => isDistinctive(term) ? latinized(term) : ""));
    this.#hasLookalikes = terms.some((term) => LOOKALIKE.test(term));
    this.#unpunctuated = new TermFinder(terms.map(unpunctuated).map((term) => isDistinctive(term) ? term.trim() : ""));
  }

  static async of(terms: readonly string[], patterns: readonly string[] = []): Promise<Needles> {
    if (patterns.length === 0) return new Needles(terms, []);
    const { compilePattern } = await import("../../structure/search/patterns.ts");
    const compile = (pattern: string, at: number): Pattern => {
      try {
        const acrossLines = compilePattern(pattern);
        return {
          acrossLines,
          inLines: pattern.trim().startsWith("/") ? compilePattern(`${pattern.trim()}m`) : undefined,
        };
      } catch (error) {
        throw error instanceof UserError ? new UserError(error.code, `patterns[${at}]: ${error.message}`) : error;
      }
    };
    return new Needles(terms, patterns.map(compile));
  }

  get hasPatterns(): boolean {
    return this.patterns.length > 0;
  }

  /** As messages name it, since they may be logged. */
  nameOf(needle: number): string {
    return needle < this.terms.length ? `terms[${needle}]` : `patterns[${needle - this.terms.length}]`;
  }

  /** In the order of the text. Matches of different needles may overlap. */
  find(text: string): NeedleMatch[] {
    const matches = this.terms.length > 0 ? this.#termsIn(text) : [];
    if (this.hasPatterns) { for (const match of this.#patternsIn(text)) matches.push(match); }
    return matches.sort((a, b) => a.start - b.start);
  }

  #termsIn(text: string): NeedleMatch[] {
    const loose = this.#unpunctuated.terms.some(Boolean) ? this.#unpunctuated.find(unpunctuated(text)) : [];
    const alike = this.#hasLookalikes || LOOKALIKE.test(text) ? this.#latinized.find(latinized(text)) : [];
    const found = [...this.#exact.find(text), ...loose, ...alike]
      .filter(({ term, start, end }) => !isChance(this.terms[term], text.slice(start, end)));
    return merged(found.map(({ term, start, end }) => ({ needle: term, start, end })));
  }

  #patternsIn(source: string): NeedleMatch[] {
    const spaced = source.replaceAll(NARROW_GAP, " "), closed = closedUp(source);
    return merged(this.patterns.flatMap((pattern, at) => {
      const inClosed = closed ? spansIn(closed.text, pattern) : [];
      return [
        ...spansIn(spaced, pattern),
        ...inClosed.map(([start, end]) => [closed!.places[start], closed!.places[end - 1] + 1]),
      ]
        .map(([start, end]) => ({ needle: this.terms.length + at, start, end }));
    }));
  }
}

function unpunctuated(text: string): string {
  return text.replace(PUNCTUATION, " ");
}

function latinized(text: string): string {
  return text.replace(new RegExp(LOOKALIKE, "g"), (letter) => LATIN[FOREIGN.indexOf(letter)]);
}

function isDistinctive(term: string): boolean {
  const folded = fold(term);
  return folded.length >= (/^\P{L}*$/u.test(folded) ? MIN_DIGITS : MIN_LETTERS);
}

/** Neighbouring cells would join up to make any short word, and neighbouring lines any short number. */
function isChance(term: string, found: string): boolean {
  if (/^\d+$/.test(term)) return term.length < MIN_DIGITS && /\d[\t\n]\d\d|\d\d[\t\n]\d/.test(found);
  return /^[A-Za-z]{1,11}$/.test(term) && /\w{3}\t|\t\w{3}/.test(found);
}

/** A match may run over one line break. More, and it is a column of numbers. */
function spansIn(text: string, { inLines, acrossLines }: Pattern): MatchSpan[] {
  // To an expression, any gap is a space.
  const source = inLines ? text.replaceAll(WIDE_GAP, " ") : text, whole = inLines?.(source) ?? [];
  const covered = new Uint8Array(inLines ? text.length : 0);
  for (const span of whole) covered.fill(1, ...span);
  const others = acrossLines(source).filter((span) => !covered.subarray(...span).includes(1));
  return [
    ...whole,
    ...others.flatMap(([start, end]): MatchSpan[] => {
      const breaks = text.slice(start, end).split("\n").length - 1;
      return breaks <= 1 ? [[start, end]] : [];
    }),
  ].filter((span) => !text.slice(...span).includes(BARRIER.trim()));
}

/** The text without its kerning and letter spacing, as in a form's boxes, and where each character came from. */
function closedUp(source: string): { text: string; places: number[] } | undefined {
  const marked = source.replace(SPACED_OUT, (letters) => letters.replace(/[ \t]/g, NARROW_GAP));
  if (!marked.includes(NARROW_GAP)) return undefined;
  const places: number[] = [];
  for (let at = 0; at < marked.length; at++) if (marked[at] !== NARROW_GAP) places.push(at);
  return { text: marked.replaceAll(NARROW_GAP, ""), places };
}

/** One match for those of a needle that overlap. */
function merged(matches: NeedleMatch[]): NeedleMatch[] {
  const result: NeedleMatch[] = [];
  for (const match of matches.sort((a, b) => a.needle - b.needle || a.start - b.start)) {
    const last = result.at(-1);
    if (last?.needle === match.needle && match.start < last.end) last.end = Math.max(last.end, match.end);
    else result.push(match);
  }
  return result;
}
