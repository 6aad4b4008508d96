import type { PDFDict } from "pdf-lib";
import { nameAt, streamAt, valueAt } from "../../core/objects.ts";
import { type FontMetrics, metricsOf } from "./font-metrics.ts";
import { textsOf } from "./unicode-map.ts";

export interface Glyph {
  /** Unset if the font does not say. */
  text?: string;
  /** As a share of the font size. */
  advance: number;
  /** An ordinary letter, which is read in the order in which it is drawn. */
  plain: boolean;
}

export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Characters with no known meaning, and those whose order or place needs working out. */
const INTRICATE = new RegExp(`[\\p{Cc}\\p{Co}\\p{Cs}\\p{M}\\p{Sk}\ufffd\ufeff]|${RIGHT_TO_LEFT.source}`, "u");
/** Ligatures and joined forms, which stand for ordinary letters. */
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc]/g;

const fonts = new WeakMap<PDFDict, TextFont>();

export function fontOf(dict: PDFDict | undefined): TextFont | undefined {
  if (dict && !fonts.has(dict)) fonts.set(dict, new TextFont(dict));
  return dict && fonts.get(dict);
}

/** What a font's glyphs say and how wide they are, each worked out on first use. */
export class TextFont {
  readonly metrics: FontMetrics;
  readonly twoBytes: boolean;
  /** An encoding names its glyphs, beside any Unicode map. */
  readonly named: boolean;
  readonly #glyphs: Glyph[] = [];
  /** Its codes have one length, it runs along the line, and it has no scale of its own. */
  readonly #plain: boolean;
  #textOf?: (code: number) => string | undefined;

  constructor(readonly dict: PDFDict) {
    this.metrics = metricsOf(dict);
    this.twoBytes = nameAt(dict, "Subtype") === "Type0";
    const identity = nameAt(dict, "Encoding") === "Identity-H";
    this.named = !(streamAt(dict, "ToUnicode") && (identity || !valueAt(dict, "Encoding")));
    this.#plain = this.twoBytes ? identity : nameAt(dict, "Subtype") !== "Type3";
  }

  glyph(code: number): Glyph {
    return this.#glyphs[code] ??= this.#read(code);
  }

  #read(code: number): Glyph {
    const text = (this.#textOf ??= textsOf(this.dict))(code)?.replace(
      PRESENTATION_FORMS,
      (form) => form.normalize("NFKC"),
    );
    const advance = this.metrics.advanceOf(code);
    return { text, advance, plain: !!text && !INTRICATE.test(text) && advance > 0 && this.#plain };
  }
}
