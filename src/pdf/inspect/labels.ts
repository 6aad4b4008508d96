// What the printed words around a form's boxes call them.
import type { PDFDict } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { truncated } from "../../model/wording.ts";
import { isWidget } from "../core/fields.ts";
import { dictsAt } from "../core/objects.ts";
import { shownBoxOf } from "../core/shown.ts";
import { ownContentOf } from "../extract/pages.ts";
import {
  type Bounds,
  centreX,
  centreY,
  edgesOf,
  heightOf,
  overlapX,
  overlapY,
  transformed,
  unionOf,
  widthOf,
} from "../structure/bounds.ts";
import { runsOf } from "../structure/lists.ts";
import { textLayersOf } from "../structure/page.ts";
import type { Word } from "../structure/text/line.ts";
import { inReadingOrder } from "../structure/text/bidi.ts";

/** In ems. */
const GAP = { betweenWords: 1.2, betweenLines: 0.5, inProse: 0.6, intoProse: 6, toCaption: 1, toOption: 2.5, near: 3 };
const MAX_LABEL_LENGTH = 100;
const MAX_LABEL_LINES = 3;
/** On one page. Each is compared with every other. */
const MAX_WIDGETS = 1000;
const LINE_NUMBER = /^\d{1,3}[a-z]?$/;
/** Leaders, and the blanks on which one is to write. */
const FILLER = /[_…]+|(?:\. ?){3,}|(?<!\S)[.$☐□○]+(?!\S)/g;

/** Undefined for a page that is past a limit: its fields can still be listed and filled. */
export function printedLabelsOf(page: PDFDict): PrintedLabels | undefined {
  try {
    return dictsAt(page, "Annots").length <= MAX_WIDGETS ? new PrintedLabels(page) : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

export class PrintedLabels {
  readonly #words: Word[];
  readonly #boxes = new Map<PDFDict, Bounds>();
  readonly #mirrored: boolean;

  constructor(page: PDFDict) {
    const [{ phrases, toLayer, mirrored }] = textLayersOf(ownContentOf(page));
    this.#words = phrases.flatMap(({ words }) => words).filter(({ text }) => text.replace(FILLER, ""));
    this.#mirrored = mirrored;
    for (const widget of dictsAt(page, "Annots").filter(isWidget)) {
      const box = shownBoxOf(widget, page);
      if (box) this.#boxes.set(widget, transformed(edgesOf(box), toLayer));
    }
  }

  /** Of a box to write in: what leads up to it, or its caption, or in a grid its row and its column. */
  ofEntry(widget: PDFDict): string | undefined {
    const box = this.#boxes.get(widget);
    if (!box) return undefined;
    const above = this.#above(box, GAP.toCaption), last = this.#before(box).at(-1);
    const leadsUp = last && (/[:?_]$/.test(last.text) || box.left - last.right < last.size * GAP.near);
    const isCaption = above.length > 0 && !this.#labelsAnother(above, box) && !this.#areOfProse(above, box);
    if (last && (leadsUp || !isCaption)) {
      const column = this.#hasNeighbourInRow(box) && this.#isGrid(box) ? this.#heading(box) : [];
      return this.#textOf(this.#leadUp(box), column);
    }
    const row = this.#hasNeighbourInRow(box) ? this.#leadUp(box) : [];
    // Dollars and cents, or the parts of a date, have one label between them.
    const shared = row.length > 0 ? `${this.#textOf(row)} (box ${this.#placeInRun(box)})` : undefined;
    const previous = this.#previous(box), isNarrow = previous && widthOf(box) < widthOf(previous) / 2;
    if (isNarrow && LINE_NUMBER.test(row.at(-1)?.text ?? "")) return shared;
    if (isCaption) return this.#textOf(this.#isGrid(box) ? row : [], this.#withLinesAbove(above));
    const below = this.#below(box), column = this.#heading(box);
    const isUnder = below.length > 0 && !this.#stackedOn(box) && !this.#labelsAnother(below, box);
    const headsNext = (other: Bounds): boolean =>
      other.top > box.top && this.#above(other, GAP.toCaption)[0] === below[0];
    if (isUnder && !(isAlike(column[0], below[0]) && this.#boxes.values().some(headsNext))) {
      return this.#textOf(below);
    }
    return column.length > 0 ? this.#textOf(row, column) : shared;
  }

  /** Of a check box or a radio button: the words that follow it closely, or else as for any box. */
  ofOption(widget: PDFDict): string | undefined {
    const box = this.#boxes.get(widget);
    if (!box) return undefined;
    const after = this.#after(box), last = this.#before(box).at(-1);
    const gap = after.length > 0 ? after[0].left - box.right : Infinity;
    const isNumber = !saysSomething(after) && saysSomething(this.#before(box)) && this.#isNumberOfNext(after, box);
    const follows = !isNumber && gap < after[0]?.size * GAP.toOption && !(last && box.left - last.right < gap / 2);
    return follows ? this.#textOf(after) : this.ofEntry(widget);
  }

  #inRowOf(box: Bounds): Word[] {
    // Beside a tall box, its label is level with its first line.
    const level = (word: Word): boolean => centreY(word) > box.top - word.size * 0.2 && centreY(word) < box.bottom;
    const words = this.#words.filter(level),
      lines = words.filter((word) => centreX(word) < box.left || word.left > box.right);
    const nearest = lines.reduce<Word | undefined>(
      (best, word) => !best || distance(word, box) < distance(best, box) ? word : best,
      undefined,
    );
    return words.filter((word) => !nearest || Math.abs(word.baseline - nearest.baseline) < word.size / 2).sort((a, b) =>
      a.left - b.left
    );
  }

  #neighbours(box: Bounds): Bounds[] {
    return [...this.#boxes.values()].filter((other) =>
      other !== box && overlapY(other, box) > Math.min(heightOf(box), heightOf(other)) / 2
    );
  }

  /** Back to the box before it. A line's number alone says little, so the words beyond its leader are taken too. */
  readonly #before = memoized((box): Word[] => {
    const start = this.#previous(box)?.right ?? -Infinity;
    const words = this.#inRowOf(box).filter((word) => word.left < box.left - 1 && centreX(word) > start);
    let from = words.length - 1;
    while (from > 0 && (isNext(words[from - 1], words[from]) || !saysSomething(words.slice(from)))) from--;
    return words.slice(Math.max(0, from));
  });

  /** Where the words before a box say little or nothing, those before the boxes that precede it come first. */
  #leadUp(box: Bounds): Word[] {
    const words = this.#before(box), previous = this.#previous(box);
    if (words.some(isWorded)) return this.#withOtherLines(words, box);
    return previous ? [...this.#leadUp(previous), ...words] : words;
  }

  /** A label may wrap: beside a tall box, or so that only its last line leads up to the box. */
  #withOtherLines(words: Word[], box: Bounds): Word[] {
    const lines = [words], { left, size } = words[0];
    const goesBack = /^\p{Ll}{2}/u.test(words[0].text) || LINE_NUMBER.test(words.at(-1)!.text);
    for (const step of [-1, 1]) {
      while (lines.length < MAX_LABEL_LINES) {
        const { baseline } = lines.at(step < 0 ? 0 : -1)![0];
        const level = this.#words.filter((word) => {
          const distance = (word.baseline - baseline) * step / size;
          return distance > GAP.betweenLines && distance < 1 + GAP.betweenLines && word.left > left - 1 &&
            word.right < box.left + 1 && !words.includes(word);
        }).sort((a, b) => a.left - b.left);
        const [line] = runsOf(level, (word, last) => !isNext(last, word));
        if (!line?.some(isWorded) || line[0].left > left + 1 || Math.abs(line[0].size - size) > size / 10) break;
        const y = centreY(line[0]), isBeside = y > box.top && y < box.bottom;
        const isOfAnother = this.#boxes.values().some((other) =>
          other !== box && y > other.top && y < other.bottom && other.right > left &&
          (!isBeside || other.left < box.left)
        );
        if (!(isBeside || (step < 0 && goesBack)) || isOfAnother) break;
        lines.splice(step < 0 ? 0 : lines.length, 0, line);
      }
    }
    return lines.flat();
  }

  /** Counted from 1, among boxes with no words between them. */
  #placeInRun(box: Bounds): number {
    const previous = this.#before(box).length === 0 && this.#previous(box);
    return previous ? this.#placeInRun(previous) + 1 : 1;
  }

  readonly #previous = memoized((box) =>
    this.#neighbours(box).filter(({ left, right }) => left < box.left && right <= box.left + 2)
      .reduce<Bounds | undefined>((last, other) => !last || other.right > last.right ? other : last, undefined)
  );

  /** Whether the words after a box lead straight up to the next one, and lie nearer to that. */
  #isNumberOfNext(words: Word[], box: Bounds): boolean {
    return words.length > 0 && this.#neighbours(box).some(({ left }) => {
      const gap = left - words.at(-1)!.right;
      return gap >= 0 && gap < words[0].left - box.right;
    });
  }

  #after(box: Bounds): Word[] {
    const end = Math.min(...this.#neighbours(box).map(({ left }) => left).filter((left) => left >= box.right - 2));
    const words = this.#inRowOf(box).filter((word) => word.left >= box.right - 2 && centreX(word) < end);
    const gapAt = words.findIndex((word, at) => at > 0 && !isNext(words[at - 1], word));
    return gapAt < 0 ? words : words.slice(0, gapAt);
  }

  /** The nearest line of words over the box, or in its upper part. */
  #above(box: Bounds, reach: number): Word[] {
    return this.#nearestLine(
      box,
      (word) => box.top - word.bottom,
      reach,
      (word) => centreY(word) < box.top + Math.min(word.size, heightOf(box) / 3),
    );
  }

  #below(box: Bounds): Word[] {
    return this.#nearestLine(box, (word) => word.top - box.bottom, GAP.toCaption, (word) => centreY(word) > box.bottom);
  }

  #nearestLine(box: Bounds, gapTo: (word: Word) => number, reach: number, isOnSide: (word: Word) => boolean): Word[] {
    const near = this.#words.filter((word) =>
      isOnSide(word) && gapTo(word) < word.size * reach && overlapX(word, box) > 0
    );
    const least = Math.min(...near.map(gapTo));
    return near.filter((word) => gapTo(word) < least + word.size / 2).sort((a, b) => a.left - b.left);
  }

  /** What heads the column of boxes to which this one belongs. */
  #heading(box: Bounds): Word[] {
    let top = box;
    for (let next = this.#stackedOn(top); next; next = this.#stackedOn(top)) top = next;
    const words = this.#above(top, GAP.near);
    return words.length === 0 || this.#labelsAnother(words, top) || this.#areOfProse(words, top)
      ? []
      : this.#withLinesAbove(words);
  }

  /** A heading or a caption may wrap, and may be wider than its box. */
  #withLinesAbove(words: Word[]): Word[] {
    const lines = [words];
    while (lines.length < MAX_LABEL_LINES) {
      const line = unionOf(lines[0]), { size } = lines[0][0];
      const over = this.#nearestLine(
        line,
        (word) => line.top - word.bottom,
        GAP.betweenLines,
        (word) => centreY(word) < line.top,
      );
      const isLevel = (box: Bounds): boolean =>
        overlapX(box, line) > 0 && over.some((word) => overlapY(word, box) > size / 2);
      if (over.length === 0 || Math.abs(over[0].size - size) > size / 10 || this.#boxes.values().some(isLevel)) break;
      if (this.#areOfProse(over, line)) break;
      lines.unshift(over);
    }
    return lines.flat();
  }

  /** The box of the same width that lies right over this one, with no words between. */
  readonly #stackedOn = memoized((box) => {
    const over = this.#boxes.values().find((other) =>
      other.top < box.top - 1 && box.top - other.bottom < heightOf(box) && Math.abs(other.left - box.left) < 2 &&
      Math.abs(other.right - box.right) < 2
    );
    return over && this.#above(box, GAP.toCaption).every((word) => centreY(word) < over.bottom) ? over : undefined;
  });

  #isGrid(box: Bounds): boolean {
    return !!this.#stackedOn(box) || [...this.#boxes.values()].some((other) => this.#stackedOn(other) === box);
  }

  /** With no words between the two. */
  #hasNeighbourInRow(box: Bounds): boolean {
    const words = this.#inRowOf(box);
    return this.#neighbours(box).some((other) =>
      !words.some((word) =>
        centreX(word) > Math.min(box.right, other.right) && centreX(word) < Math.max(box.left, other.left)
      )
    );
  }

  /** Whether the words stand level with another box and next to it, and so belong to that. */
  #labelsAnother(words: Word[], box: Bounds): boolean {
    const line = unionOf(words), y = centreY(words[0]);
    return this.#boxes.values().some((other) =>
      other !== box && overlapY(other, box) <= 0 && y > other.top && y < other.bottom &&
      (overlapX(line, other) > -words[0].size * GAP.near ||
        [...this.#before(other), ...this.#after(other)].some((word) => words.includes(word)))
    );
  }

  /** Whether the words only go on with a line that starts well before the box. */
  #areOfProse([first]: Word[], box: Bounds): boolean {
    const earlier = this.#words.filter((word) =>
      Math.abs(word.baseline - first.baseline) < 1 && word.left < first.left
    );
    let start = first;
    for (const word of earlier.sort((a, b) => b.left - a.left)) {
      if (start.left - word.right < first.size * GAP.inProse) start = word;
    }
    return box.left - start.left > first.size * GAP.intoProse;
  }

  #textOf(...parts: Word[][]): string | undefined {
    const spelt = (words: Word[]): string =>
      this.#mirrored
        ? runsOf(words, (word, last) => word.left < last.left)
          .map((line) => inReadingOrder(line.map((word) => word.shown ?? word).reverse(), true).text).join(" ")
        : words.map(({ text }) => text).join(" ");
    const texts = parts.map((words) => spelt(words).replace(FILLER, " ").replace(/\s+/g, " ").replace(/^ |[ :]+$/g, ""))
      .filter(Boolean);
    return texts.map(shortened).join(", ") || undefined;
  }
}

function memoized<T>(find: (box: Bounds) => T): (box: Bounds) => T {
  const found = new Map<Bounds, T>();
  return (box) => (found.has(box) ? found : found.set(box, find(box))).get(box)!;
}

/** It keeps the line's number at its end. */
function shortened(text: string): string {
  const short = truncated(text, MAX_LABEL_LENGTH), last = text.slice(text.lastIndexOf(" ") + 1);
  return short !== text && LINE_NUMBER.test(last) ? `${short} ${last}` : short;
}

/** As two captions of one form are. */
function isAlike(word: Word | undefined, other: Word): boolean {
  return !!word && word.size === other.size && Math.abs(word.left - other.left) < 1;
}

function isWorded({ text }: Word): boolean {
  return /\p{L}{2}|[^\P{L}\0-\u024f]/u.test(text);
}

function saysSomething(words: Word[]): boolean {
  return words.some(({ text }) => /\p{L}{3}|[^\P{L}\0-\u024f]/u.test(text));
}

function isNext(word: Word, next: Word): boolean {
  return next.left - word.right < Math.max(word.size, next.size) * GAP.betweenWords;
}

function distance(word: Word, box: Bounds): number {
  return Math.max(box.left - word.right, word.left - box.right) + Math.abs(word.top - box.top) / 4;
}
