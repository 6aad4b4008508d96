// Sets new words in a file's own font where it has their letters, and otherwise in the nearest of ours.
import type { PDFContext, PDFRawStream } from "pdf-lib";
import { DEFAULT_LINE_SPACING } from "../../../model/theme.ts";
import { CompositeFont } from "../../content/fonts/composite-font.ts";
import type { FontGlyph, PdfFont } from "../../content/fonts/font.ts";
import { unlessDamaged } from "../../content/fonts/program.ts";
import { SimpleFont } from "../../content/fonts/simple-font.ts";
import { TrueTypeProgram } from "../../content/fonts/truetype.ts";
import type { TextRun } from "../../content/page-content.ts";
import { numberAt, valueAt } from "../../core/objects.ts";
import type { PdfPage } from "../../core/pages.ts";
import { OverlayWriter } from "../../write/overlay.ts";
import { type Census, takeCensus } from "../census.ts";
import { letter, nearestFamily } from "../lettering.ts";
import type { RunSetting } from "./set-page.ts";

/** Lengths are points. `offset` counts from the start of the new text. */
export type SetText =
  | { offset: number; glyphs: FontGlyph[]; tracking: number }
  /** Content with its resources, in which the text starts at `origin`. */
  | { offset: number; form: PDFRawStream; origin: [x: number, y: number] };

export interface Spacing {
  /** Between letters, and between words. */
  tracking: number;
  space: number;
}

/** Letters that stand side by side as they are, with no shaping. */
const PLAIN = /^[^\p{M}\u0590-\u109f\u1780-\u18af\ua800-\uabff\ufb1d-\ufeff]*$/u;
const SERIF = 2;
const LOCA_FORMAT = 50;

export class Typecase {
  /** Code points that no font has. */
  readonly missing = new Set<number>();
  /** The names of the file's fonts that lacked a letter. */
  readonly lacking = new Set<string>();
  readonly #overlay: OverlayWriter;
  readonly #stocks = new Map<PdfFont, Map<string, FontGlyph>>();
  #census?: Census;

  constructor(private readonly context: PDFContext, private readonly pages: PdfPage[]) {
    this.#overlay = new OverlayWriter(context);
  }

  /** A word is never set in two fonts. */
  set(
    text: string,
    run: TextRun,
    { font, scale }: RunSetting,
    { tracking, space }: Spacing,
  ): { pieces: SetText[]; width: number } {
    const pieces: SetText[] = [], stock = this.#stockOf(font), blank = stock.get(" ");
    let offset = 0;
    for (const [at, word] of (PLAIN.test(text) ? text.split(" ") : [text]).entries()) {
      if (at > 0 && blank) pieces.push({ offset, glyphs: [blank], tracking });
      if (at > 0) offset += space;
      const glyphs = [...word].map((char) => stock.get(char)!);
      if (PLAIN.test(word) && glyphs.every(Boolean)) {
        if (glyphs.length > 0) pieces.push({ offset, glyphs, tracking });
        offset += glyphs.reduce((sum, { advance }, index) => sum + advance * scale + (index > 0 ? tracking : 0), 0);
        continue;
      }
      const { name, weight, italic, monospace } = run.font, { size, color } = run;
      const family = monospace ? "courier" : nearestFamily(name, !!((numberAt(font.descriptor, "Flags") ?? 0) & SERIF));
      const set = letter(word, { family, size, color, bold: weight >= 600, italic }, DEFAULT_LINE_SPACING);
      const frames = set.frames(0, 0, set.width), { height } = set;
      const form = this.context.lookup(this.#overlay.draw({ width: set.width, height, frames })) as PDFRawStream;
      pieces.push({ offset, form, origin: [0, height - set.baseline] });
      offset += set.width;
      set.missing.forEach((code) => this.missing.add(code));
      const isSameFace = frames.every((frame) =>
        frame.kind === "text" && designOf(frame.run.face.outlines().postScriptName) === designOf(name)
      );
      if (!isSameFace) this.lacking.add(name);
    }
    return { pieces, width: offset };
  }

  /** Call it once, after the last `set`. */
  finish(): void {
    this.#overlay.finish();
  }

  /** A subset may list letters that it cannot draw, so an embedded font has only those that are seen or can be checked. */
  #stockOf(font: PdfFont): Map<string, FontGlyph> {
    if (this.#stocks.has(font)) return this.#stocks.get(font)!;
    this.#census ??= takeCensus(this.context, this.pages);
    const listed = font instanceof SimpleFont
      ? Array.from({ length: 256 }, (_, code) => font.glyph(code, 1))
      : font.cmap?.isIdentity
      ? [...font.unicodeMap?.codes() ?? []].map((code) => font.glyph(code, 2))
      : [];
    const stock = new Map<string, FontGlyph>();
    for (
      const glyph of [
        ...this.#census.glyphs.get(font) ?? [],
        ...listed.filter((glyph) => glyph.advance > 0 && canDraw(font, glyph)),
      ]
    ) {
      if (!glyph.doubtful && glyph.advance > 0 && !stock.has(glyph.text)) stock.set(glyph.text, glyph);
    }
    this.#stocks.set(font, stock);
    return stock;
  }
}

/** The Liberation fonts are ours under other names. */
function designOf(name: string): string {
  return name.replace("LiberationSans", "Arimo").replace("LiberationSerif", "Tinos").replace(
    "LiberationMono",
    "Cousine",
  )
    .replace(/-Regular$/, "");
}

function canDraw(font: PdfFont, { code }: FontGlyph): boolean {
  const { program } = font;
  if (!program) {
    return font instanceof SimpleFont && !font.isType3 &&
      !["FontFile", "FontFile2", "FontFile3"].some((name) => valueAt(font.descriptor, name));
  }
  return program instanceof TrueTypeProgram && !!unlessDamaged(() => {
    const glyphs = font instanceof CompositeFont
      ? [font.glyphNumberOf(code)]
      : program.glyphsOf(code, (font as SimpleFont).nameOf(code));
    const size = program.table("head").readUInt16BE(LOCA_FORMAT) ? 4 : 2,
      offsetOf = (glyph: number): number => program.table("loca").readUIntBE(glyph * size, size);
    return glyphs.length > 0 && glyphs.every((glyph) => glyph > 0 && offsetOf(glyph + 1) > offsetOf(glyph));
  });
}
