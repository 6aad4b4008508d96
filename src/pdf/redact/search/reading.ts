import type { Glyph } from "../../content/page-content.ts";
import { rankIn } from "../../structure/lists.ts";
import type { SearchReading } from "../../structure/search/reading.ts";
import { BARRIER } from "./needles.ts";
import { gapBetween, gapText, isInLine, type Strip } from "./strips.ts";

/** Strips put together as one text. */
export class StripReading implements SearchReading {
  text = "";
  readonly #strips: Strip[] = [];
  readonly #starts: number[] = [];
  #last: Glyph | undefined;

  /** Goes on along the line if the strips do, and otherwise starts a new one. */
  add(strips: readonly Strip[]): this {
    for (const strip of strips) {
      const [first] = strip.glyphs,
        gap = this.#last && isInLine(this.#last, first) ? gapBetween(this.#last, first) : NaN;
      if (this.#last) this.text += gap > -1 ? gapText(gap) : "\n";
      this.#append(strip);
    }
    return this;
  }

  addLine(strips: readonly Strip[]): this {
    if (this.#last) this.text += "\n";
    this.#last = undefined;
    return this.add(strips);
  }

  /** No match runs from what came before to what comes next. */
  addBarrier(): this {
    if (this.#last) this.text += BARRIER;
    this.#last = undefined;
    return this;
  }

  #append(strip: Strip): void {
    this.#strips.push(strip);
    this.#starts.push(this.text.length);
    this.text += strip.text;
    this.#last = strip.glyphs.at(-1);
  }

  glyphsAt(start: number, end: number): Glyph[] {
    const glyphs: Glyph[][] = [], starts = this.#starts;
    for (let at = Math.max(0, rankIn(starts, start) - 1); starts[at] < end; at++) {
      glyphs.push(this.#strips[at].glyphsAt(start - starts[at], end - starts[at]));
    }
    return glyphs.flat();
  }
}
