import type { PDFDict } from "pdf-lib";
import { valueAt } from "../../core/objects.ts";
import { unicodeMapKey } from "../../write/fonts/shape-text.ts";
import type { PdfFace } from "../page-content.ts";
import { type CMap, cmapOf } from "./cmap.ts";
import { type Program, programIn, programStreamOf } from "./program.ts";

/** One code of a font. */
export interface FontGlyph {
  code: number;
  /** How many bytes the code takes. */
  length: number;
  text: string;
  doubtful: boolean;
  /** As a share of the font size. Negative in vertical writing, which runs down. */
  advance: number;
}

export type Meaning = Pick<FontGlyph, "text" | "doubtful">;

export const UNKNOWN = "\ufffd";
const NO_LETTER = /[\p{Cc}\p{Co}\p{Cs}\ufffd\ufffe\uffff]/u;
/** Ligatures, joined and vertical forms, and the radicals that browsers write for ideographs stand for ordinary ones. */
const PRESENTATION_FORMS = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe18\ufe35-\ufe44\ufe70-\ufefc]/g;
/** Adobe's private code points for old-style digits and small capitals lie this far above the plain ones. */
const ADOBE_VARIANTS = /[\uf730-\uf739\uf761-\uf77a]/g, ADOBE_OFFSET = 0xf700;
/** What no right-to-left glyph stands for: a mark before its letter, an alef joined to the next, and the like. */
const BACKWARDS = /^(?:\p{Mn}+(?=\p{L})[\u05d0-\u08ff]|(?!الل)[اأإآدذرزو]\p{L}|هلل|\p{sc=Arabic}\u200c$)/u;

/** What a font's codes say and how far they advance, each worked out on first use. */
export abstract class PdfFont {
  abstract readonly face: PdfFace;
  /** Splits strings into codes. Unset where each byte is one. */
  readonly cmap?: CMap;
  /** The height of a letter's body: 1, but for a Type 3 font, which has a scale of its own and may be upside down. */
  readonly em: number = 1;
  readonly #glyphs = new Map<number, FontGlyph>();
  readonly #byteGlyphs = new Array<FontGlyph | undefined>(256).fill(undefined);
  /** Longer codes below 256, which most of a subset's are. */
  readonly #lowGlyphs = new Array<FontGlyph | undefined>(256).fill(undefined);
  #unicodeMap?: CMap | null;
  #program?: Program | null;

  constructor(readonly dict: PDFDict, readonly descriptor: PDFDict | undefined) {}

  abstract advanceOf(code: number): number;
  /** `mapped` is what the Unicode map says. */
  protected abstract meaningOf(code: number, mapped: string | undefined): Meaning | undefined;

  get vertical(): boolean {
    return this.cmap?.vertical ?? false;
  }

  get unicodeMap(): CMap | undefined {
    if (this.#unicodeMap === undefined) this.#unicodeMap = cmapOf(valueAt(this.dict, unicodeMapKey(this.dict))) ?? null;
    return this.#unicodeMap ?? undefined;
  }

  get program(): Program | undefined {
    if (this.#program === undefined) this.#program = programIn(programStreamOf(this.descriptor)) ?? null;
    return this.#program ?? undefined;
  }

  glyph(code: number, length: number): FontGlyph {
    if (length === 1) return this.#byteGlyphs[code] ??= this.#read(code, 1);
    if (code < 256) return this.#lowGlyphs[code] ??= this.#read(code, length);
    let glyph = this.#glyphs.get(code);
    if (!glyph) this.#glyphs.set(code, glyph = this.#read(code, length));
    return glyph;
  }

  #read(code: number, length: number): FontGlyph {
    const advance = this.advanceOf(code), mapped = this.unicodeMap?.textOf(code);
    const meaning = this.meaningOf(code, mapped && plainly(mapped));
    if (meaning) return { code, length, text: plainly(meaning.text), doubtful: meaning.doubtful, advance };
    // What has no width is a mark or a joiner. A private character is kept, since its font may be known to the reader.
    const text = advance === 0 ? "" : mapped && /^\p{Co}$/u.test(mapped) ? mapped : UNKNOWN;
    return { code, length, text, doubtful: true, advance };
  }
}

export function isLegible(text: string | undefined): text is string {
  return text !== undefined && !NO_LETTER.test(text);
}

function plainly(text: string): string {
  if (text.length === 1 && text >= " " && text <= "~") return text;
  const plain = text.replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC"))
    .replace(ADOBE_VARIANTS, (variant) => String.fromCharCode(variant.charCodeAt(0) - ADOBE_OFFSET))
    .replace(/[\t\n\r\u00a0 ]+/g, " ").replaceAll("\u00ad", "-").replaceAll("\ufeff", "");
  // Some producers, and we too, store a glyph's letters backwards, for readers that turn a line round letter by letter.
  return plain.length > 1 && BACKWARDS.test(plain) ? [...plain].reverse().join("") : plain;
}
