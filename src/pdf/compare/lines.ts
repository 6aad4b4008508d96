// The text around a version's pictures.
import type { Rect } from "../../model/frames.ts";
import { unionOf } from "../core/geometry.ts";
import { runsOf } from "../structure/lists.ts";
import { boxAt, type Token } from "./tokens.ts";
import type { ComparedPicture, Passage, Version } from "./version.ts";

interface Line {
  box: Rect;
  words: Token[];
  /** How many words are read before it. */
  place: number;
}

/** Where a picture stands in the text. */
interface Setting {
  /** How many words are read before it. */
  place: number;
  isInline: boolean;
  /** To the text above and below it, where its page has some. */
  gaps: (number | undefined)[];
  /** From the left edge, the middle and the right edge of the page's text. */
  indents: number[];
}

/** In points: printing shifts shapes by a pixel. */
export const SAME_PLACE = 1.5;
/** In heights of a word: how tall a picture within a line is at most, and how far from the next word. */
const INLINE = { height: 2.5, gap: 1 };
/** In heights of a word, from a box to tick to its words. */
const MARK_GAP = 3;
/** In points, from a figure to its caption. */
const CAPTION_GAP = 40;

/** The lines of a version's main flow, worked out only for the pages on which a picture is not where it was. */
export class Lines {
  #pages?: Map<number, Token[]>;
  #floats?: Map<number, Passage[]>;
  readonly #lines = new Map<number, Line[]>();

  constructor(private readonly tokens: Token[], private readonly version: Version) {}

  #on(page: number): Line[] {
    if (this.#lines.has(page)) return this.#lines.get(page)!;
    this.#pages ??= Map.groupBy(this.tokens, (token) => token.page);
    let place = this.#placeOf(page);
    const lines = runsOf(this.#pages.get(page) ?? [], (_, last) => last.then === "\n" || !!last.tail).map((words) => ({
      box: words.map(({ word }) => boxAt(this.version, word)).reduce(unionOf),
      words,
      place: (place += words.length) - words.length,
    }));
    this.#lines.set(page, lines);
    return lines;
  }

  #placeOf(page: number): number {
    return this.#pages!.entries().reduce((sum, [own, { length }]) => own < page ? sum + length : sum, 0);
  }

  /** Nothing has reflowed: the page's lines start where they do on the other version's, with the same words. */
  isSetLike(page: number, other: Lines, otherPage: number): boolean {
    const [own, others] = [this.#on(page), other.#on(otherPage)];
    return own.length === others.length &&
      own.every(({ box, words }, at) =>
        words.length === others[at].words.length && words[0].text === others[at].words[0].text &&
        Math.abs(box.y - others[at].box.y) + Math.abs(box.x - others[at].box.x) +
              Math.abs(box.width - others[at].box.width) <= SAME_PLACE
      );
  }

  /** The place of the word that follows a small mark within its line, or else of the one before it. */
  wordBeside(page: number, box: Rect): number | undefined {
    const middle = box.y + box.height / 2;
    for (const { words, place, box: line } of this.#on(page)) {
      const gap = Math.max(line.x - box.x - box.width, box.x - line.x - line.width);
      if (middle < line.y || middle > line.y + line.height || gap > line.height * MARK_GAP) continue;
      if (Math.max(box.width, box.height) > line.height * INLINE.height) continue;
      return place + Math.min(words.length - 1, words.filter(({ word }) => boxAt(this.version, word).x < box.x).length);
    }
    return undefined;
  }

  settingOf({ page, box }: ComparedPicture): Setting {
    const lines = this.#on(page), [right, bottom] = [box.x + box.width, box.y + box.height];
    const text = lines.length > 0 ? lines.map((line) => line.box).reduce(unionOf) : { x: 0, width: 0 };
    const indents = [0, 0.5, 1].map((share) => box.x + box.width * share - text.x - text.width * share);
    for (const { words, place, box: line } of lines) {
      if (box.height > line.height * INLINE.height || line.y >= bottom || line.y + line.height <= box.y) continue;
      if (line.x - right > line.height * INLINE.gap || box.x - line.x - line.width > line.height * INLINE.gap) continue;
      const before = words.filter(({ word }) => boxAt(this.version, word).x < box.x).length;
      return { place: place + before, isInline: true, gaps: [], indents };
    }
    // In its own column, if any text stands over or under it.
    const inColumn = lines.filter((line) => line.box.x < right && line.box.x + line.box.width > box.x);
    const isAbove = (line: Line): boolean => line.box.y + line.box.height / 2 < box.y;
    const span = inColumn.length > 0 ? inColumn.map((line) => line.box).reduce(unionOf) : text;
    const near = lines.filter((line) => line.box.x < span.x + span.width && line.box.x + line.box.width > span.x)
      .toSorted((a, b) => a.box.y - b.box.y);
    const above = near.findLast(isAbove), below = near.find((line) => !isAbove(line));
    return {
      place: above ? above.place + above.words.length : below?.place ?? this.#placeOf(page),
      isInline: false,
      gaps: [above && box.y - above.box.y - above.box.height, below && below.box.y - bottom],
      indents,
    };
  }

  hasCaption({ page, box }: ComparedPicture): boolean {
    this.#floats ??= Map.groupBy(
      this.version.passages.filter(({ flow }) => flow === "floats"),
      (passage) => passage.page,
    );
    return !!this.#floats.get(page)?.some((passage) => {
      const { y } = boxAt(this.version, passage.firstWord);
      return y > box.y - CAPTION_GAP && y < box.y + box.height + CAPTION_GAP;
    });
  }
}
