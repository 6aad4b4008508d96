// Where each character would stand if the whole text were one line. Computed when needed and never kept,
// so that a laid-out text stays small.
import { EM } from "../model/glyphs.ts";
import type { TextStyle } from "../model/style.ts";
import { isLineEnd, isWordSeparator } from "./characters.ts";
import { type ItemizedText, letterSpacingOf, type TextItem } from "./itemize.ts";

const TAB_STOP_EMS = 2.4;
const SHARED_UNITS = 8192;

export class Ruler {
  static #shared = new Ruler(SHARED_UNITS);

  /** The edges of the cluster that holds each unit. Kerning lies between one's right and the next one's left. */
  readonly #lefts: Float64Array;
  readonly #rights: Float64Array;
  /** 1 where a cluster starts. */
  readonly #starts: Uint8Array;

  private constructor(length: number) {
    this.#lefts = new Float64Array(length);
    this.#rights = new Float64Array(length);
    this.#starts = new Uint8Array(length);
  }

  /** Valid until the next call. */
  static along(itemized: ItemizedText): Ruler {
    const { text, spans, items } = itemized;
    const ruler = text.length <= SHARED_UNITS ? Ruler.#shared : new Ruler(text.length);
    let x = 0, paragraphX = 0;
    for (const item of items) {
      if (item.kind === "simple") x = ruler.#markSimple(itemized, item, x);
      else if (item.kind === "shaped") x = ruler.#markShaped(itemized, item, x);
      else {
        if (item.kind === "tab") item.width = tabWidth(x - paragraphX, spans[item.span].style);
        ruler.#mark(item.start, item.end, x, x += item.width);
        if (isLineEnd(text.charCodeAt(item.start))) paragraphX = x;
      }
    }
    return ruler;
  }

  width(start: number, end: number): number {
    return end > start ? this.#rights[end - 1] - this.#lefts[start] : 0;
  }

  startsCluster(offset: number): boolean {
    return this.#starts[offset] === 1;
  }

  #mark(start: number, end: number, left: number, right: number): void {
    for (let at = start; at < end; at++) {
      this.#lefts[at] = left;
      this.#rights[at] = right;
      this.#starts[at] = at === start ? 1 : 0;
    }
  }

  #markSimple({ text, spans }: ItemizedText, item: TextItem, x: number): number {
    const { style } = spans[item.span], wordSpacing = style.wordSpacing ?? 0;
    const { slots, advances, kerningRows, kerning } = item.face.metricsFor(style)!;
    const scale = style.size / EM, spacing = letterSpacingOf(item, style);
    const lefts = this.#lefts, rights = this.#rights, starts = this.#starts;
    for (let at = item.start, end = item.end, row = 0; at < end; at++) {
      const unit = text.charCodeAt(at), slot = slots[unit];
      lefts[at] = x += kerning[row + slot] * scale;
      rights[at] = x += advances[slot] * scale +
        (wordSpacing !== 0 && isWordSeparator(unit) ? spacing + wordSpacing : spacing);
      starts[at] = 1;
      row = kerningRows[slot];
    }
    return x;
  }

  #markShaped({ text, clusters, spans }: ItemizedText, item: TextItem, x: number): number {
    const { style } = spans[item.span], wordSpacing = style.wordSpacing ?? 0;
    const scale = style.size / EM, spacing = letterSpacingOf(item, style);
    for (let at = item.start; at < item.end;) {
      const { length, advance } = clusters![at]!;
      const extra = isWordSeparator(text.charCodeAt(at)) ? spacing + wordSpacing : spacing;
      this.#mark(at, at += length, x, x += advance * scale + extra);
    }
    return x;
  }
}

/** A tab is never narrower than a fifth of an em, so that it always parts two words. */
function tabWidth(x: number, { size, tabStop: stop = size * TAB_STOP_EMS }: TextStyle): number {
  return stop > 0 ? (Math.floor((x + size / 5) / stop) + 1) * stop - x : 0;
}
