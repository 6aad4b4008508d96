import { type PDFContext, PDFDict, type PDFRawStream } from "pdf-lib";
import { formOf } from "../../core/fields.ts";
import { dictAt, nameAt, streamAt, textAt } from "../../core/objects.ts";
import type { PdfPage } from "../../core/pages.ts";
import { valuesIn } from "../../core/reachable.ts";
import type { PdfCanvas } from "../canvas.ts";
import { everyCanvas } from "../every-canvas.ts";
import { SUBSET_PREFIX } from "../fonts/face.ts";
import { fontOf } from "../fonts/font-of.ts";
import type { FontGlyph, PdfFont } from "../fonts/font.ts";
import { programStreamOf } from "../fonts/program.ts";
import { Interpreter } from "../interpreter.ts";
import { type FontUse, pruneProgram, pruneTables } from "./fonts.ts";

const PRINTABLE_ASCII = 95;

type Codes = Map<PdfFont, Set<number>>;

/** For a file that has lost pages: takes out of subset fonts the characters that nothing shows any longer. */
export function eraseUnshownGlyphs(context: PDFContext, pages: PdfPage[]): void {
  // What may yet be typed into a field must stay.
  const forTyping = fontsForTyping(context);
  const fonts = context.enumerateIndirectObjects().flatMap(([, dict]) => {
    const isFont = dict instanceof PDFDict && nameAt(dict, "Type") === "Font" &&
      !nameAt(dict, "Subtype")?.startsWith("CID");
    return isFont && isSubset(dict) ? [fontOf(dict)] : [];
  });
  const spared = new Set(
    fonts.filter(({ dict }) => forTyping.has(dict)).map((font) => programStreamOf(font.descriptor)),
  );
  const candidates = fonts.filter((font) => !spared.has(programStreamOf(font.descriptor)));
  eraseIfUnshown(context, pages, new Map(candidates.map((font) => [font, tellingCodes(font)])));
}

/** Prunes each subset font of which one of these codes is shown nowhere. If content cannot be followed, all stay. */
export function eraseIfUnshown(context: PDFContext, pages: PdfPage[], suspects: Codes): void {
  const unseen: Codes = new Map([...suspects].filter(([font, codes]) => codes.size > 0 && isSubset(font.dict)));
  const shown = new Map<PdfFont, Set<FontGlyph>>(), drawn = new Set<PDFRawStream>();
  for (const canvas of everyCanvas(context, pages, drawn)) {
    // In most files every letter has turned up after a few pages.
    if (unseen.size === 0 || !new GlyphCensus(canvas, shown, unseen).count(drawn)) return;
  }
  const useOf = (font: PdfFont): FontUse => ({ font, shown: [...shown.get(font) ?? []] });
  const sharers = Map.groupBy(new Set([...unseen.keys(), ...shown.keys()]), (font) => programStreamOf(font.descriptor));
  for (const [stream, fonts] of sharers) {
    if (stream && fonts.some((font) => unseen.has(font))) pruneProgram(stream, fonts.map(useOf));
  }
  for (const font of unseen.keys()) pruneTables(useOf(font));
}

/** Browsers write subsets without the prefix. Those select glyphs by number, and are not offered for typing. */
function isSubset(font: PDFDict): boolean {
  const subtype = nameAt(font, "Subtype");
  return SUBSET_PREFIX.test(textAt(font, "BaseFont") ?? "") || subtype === "Type3" ||
    (subtype === "Type0" && !!streamAt(font, "ToUnicode") && !fontsForTyping(font.context).has(font));
}

function fontsForTyping(context: PDFContext): Set<unknown> {
  return new Set(valuesIn(dictAt(dictAt(formOf(context), "DR"), "Font")));
}

/** The codes that a font holds only because they were used. Some producers, and we too, always include all of ASCII. */
function tellingCodes({ unicodeMap }: PdfFont): Set<number> {
  const codes = [...unicodeMap?.codes() ?? []];
  const others = codes.filter((code) => !/^[ -~]$/.test(unicodeMap!.textOf(code)!));
  return new Set(codes.length - others.length >= PRINTABLE_ASCII ? others : codes);
}

/** Notes each glyph that is shown, and strikes its code from `unseen`. */
class GlyphCensus extends Interpreter {
  constructor(canvas: PdfCanvas, private readonly shown: Map<PdfFont, Set<FontGlyph>>, private readonly unseen: Codes) {
    super(canvas);
  }

  /** False if some content could not be followed. */
  count(drawn: Set<PDFRawStream>): boolean {
    this.followCanvas();
    for (const form of this.drawnForms) drawn.add(form);
    return !this.incomplete;
  }

  protected showText(font: PdfFont): void {
    const { glyphs, count } = this.cursor, shown = this.shown.get(font) ?? new Set(), unseen = this.unseen.get(font);
    this.shown.set(font, shown);
    for (let at = 0; at < count; at++) {
      if (shown.has(glyphs[at])) continue;
      shown.add(glyphs[at]);
      if (unseen?.delete(glyphs[at].code) && unseen.size === 0) this.unseen.delete(font);
    }
  }
}
