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
} from "../structure/bounds.ts";
import { textLayersOf } from "../structure/page.ts";
import type { Word } from "../structure/text/line.ts";
import { inReadingOrder } from "../structure/text/bidi.ts";

/** In ems. */
const GAP = { betweenWords: 1.2, toCaption: 1, toOption: 2.5, near: 3 };
const MAX_LABEL_LENGTH = 100;
/** On one page. Each is compared with every other. */
const MAX_WIDGETS = 1000;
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
  readonly #stack = new Map<Bounds, Bounds | undefined>();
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
    const before = this.#before(box), above = this.#above(box, GAP.toCaption), last = before.at(-1);
    const leadsUp = last && (/[:?_]$/.test(last.text) || box.left - last.right < last.size * GAP.near);
    const isCaption = above.length > 0 && !this.#labelsAnother(above, box);
    if (last && (leadsUp || !isCaption)) {
      const column = this.#hasNeighbourInRow(box) && this.#isGrid(box) ? this.#heading(box) : [];
      return this.#textOf(before, column);
    }
    const row = this.#hasNeighbourInRow(box) ? this.#before(this.#firstInRow(box)) : [];
    if (isCaption) return this.#textOf(this.#isGrid(box) ? row : [], above);
    const below = this.#below(box);
    const isUnder = below.length > 0 && !this.#stackedOn(box) && !this.#labelsAnother(below, box);
    return isUnder ? this.#textOf(below) : this.#textOf(row, this.#heading(box));
  }

  /** Of a check box or a radio button: the words that follow it closely, or else as for any box. */
  ofOption(widget: PDFDict): string | undefined {
    const box = this.#boxes.get(widget);
    if (!box) return undefined;
    const after = this.#after(box), last = this.#before(box).at(-1);
    const gap = after.length > 0 ? after[0].left - box.right : Infinity;
    const follows = gap < after[0]?.size * GAP.toOption && !(last && box.left - last.right < gap / 2);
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
  #before(box: Bounds): Word[] {
    const start = Math.max(...this.#neighbours(box).map(({ right }) => right).filter((right) => right <= box.left + 2));
    const words = this.#inRowOf(box).filter((word) => word.left < box.left - 1 && centreX(word) > start);
    let from = words.length - 1;
    const saysSomething = (): boolean => words.slice(from).some(({ text }) => /\p{L}{3}|[^\0-\u024f]/u.test(text));
    while (from > 0 && (isNext(words[from - 1], words[from]) || !saysSomething())) from--;
    return words.slice(Math.max(0, from));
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
    return words.length > 0 && this.#labelsAnother(words, top) ? [] : words;
  }

  /** The box of the same width that lies right over this one, with no words between. */
  #stackedOn(box: Bounds): Bounds | undefined {
    if (!this.#stack.has(box)) {
      const over = [...this.#boxes.values()].find((other) =>
        other.top < box.top - 1 && box.top - other.bottom < heightOf(box) && Math.abs(other.left - box.left) < 2 &&
        Math.abs(other.right - box.right) < 2
      );
      this.#stack.set(
        box,
        over && this.#above(box, GAP.toCaption).every((word) => centreY(word) < over.bottom) ? over : undefined,
      );
    }
    return this.#stack.get(box);
  }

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

  #firstInRow(box: Bounds): Bounds {
    return this.#neighbours(box).reduce((first, other) => other.left < first.left ? other : first, box);
  }

  /** Whether the words stand level with another box, to which they then belong. */
  #labelsAnother([word]: Word[], box: Bounds): boolean {
    return [...this.#boxes.values()].some((other) =>
      other !== box && overlapY(other, box) <= 0 && centreY(word) > other.top && centreY(word) < other.bottom
    );
  }

  #textOf(...parts: Word[][]): string | undefined {
    const spelt = (words: Word[]): string =>
      this.#mirrored && words.length > 0
        ? inReadingOrder(words.map((word) => word.shown ?? word).reverse(), true).text
        : words.map(({ text }) => text).join(" ");
    const text = parts.map((words) => spelt(words).replace(FILLER, " ").replace(/\s+/g, " ").replace(/^ |[ :]+$/g, ""))
      .filter(Boolean).join(", ");
    return truncated(text, MAX_LABEL_LENGTH) || undefined;
  }
}

function isNext(word: Word, next: Word): boolean {
  return next.left - word.right < Math.max(word.size, next.size) * GAP.betweenWords;
}

function distance(word: Word, box: Bounds): number {
  return Math.max(box.left - word.right, word.left - box.right) + Math.abs(word.top - box.top) / 4;
}
