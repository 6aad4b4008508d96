import type { PDFDict } from "pdf-lib";
import { nameAt } from "../../edit/objects.ts";
import { type FontMetrics, metricsOf } from "./font-metrics.ts";
import { textsOf } from "./unicode-map.ts";

export interface Glyph {
  text: string;
  /** As a share of the font size. */
  advance: number;
}

/** Characters with no known meaning, and those whose order or place needs working out. */
const INTRICATE =
  /[\p{Cc}\p{Co}\p{Cs}\p{M}\p{Sk}\ufffd\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A font as far as its glyphs are ordinary letters, each worked out on first use. */
export class PlainFont {
  readonly twoBytes: boolean;
  readonly #glyphs: (Glyph | undefined)[] = [];
  readonly #metrics: FontMetrics;
  readonly #textOf?: (code: number) => string | undefined;

  constructor(dict: PDFDict) {
    this.#metrics = metricsOf(dict);
    this.twoBytes = nameAt(dict, "Subtype") === "Type0";
    const plain = this.twoBytes ? nameAt(dict, "Encoding") === "Identity-H" : nameAt(dict, "Subtype") !== "Type3";
    if (plain) this.#textOf = textsOf(dict);
  }

  glyph(code: number): Glyph | undefined {
    return this.#glyphs[code] ??= this.#read(code);
  }

  #read(code: number): Glyph | undefined {
    const text = this.#textOf?.(code), advance = this.#metrics.advanceOf(code);
    if (!text || INTRICATE.test(text) || advance <= 0) return undefined;
    return { text: text.replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC")), advance };
  }
}
