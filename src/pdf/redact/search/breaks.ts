// Where a line may go on at the top of another column or page, past any footnotes, footers and headers.
import { fold } from "../../structure/search/terms.ts";
import type { Needles } from "./needles.ts";
import { StripReading } from "./reading.ts";
import { addOnward, type Phrase } from "./wraps.ts";

/** A shorter line is no running text. */
const MIN_RUNNING_LENGTH = 16;
const MAX_CANDIDATES = 10;
/** So many lines at the foot and at the head of a page count even if they are not the ends of blocks. */
const EDGE_LINES = 4;
const SAMPLE = 6;

/** Pairs the ends of blocks with the starts of others, as far as a needle could run from one to the other. */
export class Breaks {
  /** Every one and two letters in a row that some term has. */
  readonly #pieces = new Set<string>();
  #previousEnds: Phrase[] = [];

  constructor(private readonly needles: Needles) {
    for (const term of needles.foldedTerms.map(lettersOf)) {
      for (let at = 0; at < term.length; at++) this.#pieces.add(term.slice(at, at + 2));
      this.#pieces.add(term[0]);
    }
  }

  /** `follows` says that the last page given was the one before. */
  readingOf(phrases: Phrase[], follows: boolean): StripReading {
    const ends = phrases.filter((phrase, at) =>
      (phrase.closesBlock || at >= phrases.length - EDGE_LINES) && this.#mayEnd(phrase)
    );
    const starts = phrases.filter((phrase, at) => (phrase.opensBlock || at < EDGE_LINES) && this.#mayStart(phrase));
    const reading = new StripReading();
    const pair = (end: Phrase, candidates: Phrase[]): void => {
      for (const start of candidates.slice(0, MAX_CANDIDATES)) {
        addOnward(reading.addLine(end.strips), start, this.needles.reach);
      }
    };
    for (const end of follows ? this.#previousEnds : []) pair(end, starts);
    this.#previousEnds = ends.slice(-MAX_CANDIDATES);
    for (const end of this.#previousEnds.filter(isRunning)) {
      pair(
        end,
        starts.filter(({ from, strips }) =>
          from > end.to && strips[0].baseline < end.strips[0].baseline - end.strips[0].size
        ),
      );
    }
    return reading;
  }

  #mayEnd(phrase: Phrase): boolean {
    const tail = phrase.strips.at(-1)!.text.slice(-SAMPLE), letters = lettersOf(fold(tail));
    if (this.needles.hasPatterns && isRunning(phrase) && /[\d@)-]$/.test(tail)) return true;
    return this.#pieces.has(letters.slice(-2)) ||
      this.needles.foldedTerms.some((term) => term[0] === letters.at(-1) && isLone(tail.slice(-3)));
  }

  #mayStart({ strips: [{ text }] }: Phrase): boolean {
    const head = text.slice(0, SAMPLE), letters = lettersOf(fold(head));
    if (this.needles.hasPatterns && /^\S*[\d.]/.test(text)) return true;
    return this.#pieces.has(letters.slice(0, 2)) || (this.#pieces.has(letters[0]) && isLone(head.slice(0, 3)));
  }
}

function lettersOf(folded: string): string {
  return folded.replace(/\p{P}/gu, "");
}

/** Whether a single character may be all of a term that stands here: an initial, or any in a script without spaces. */
function isLone(sample: string): boolean {
  return !/^[A-Za-z]{3}$/.test(sample);
}

function isRunning({ strips }: Phrase): boolean {
  return strips.reduce((length, { text }) => length + text.length, 0) >= MIN_RUNNING_LENGTH;
}
