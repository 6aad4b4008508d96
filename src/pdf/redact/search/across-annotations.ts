// A person reads a form's fields and the page as one text: a number in three boxes, or a name in two.
import { Buffer } from "node:buffer";
import type { PDFDict, PDFRawStream } from "pdf-lib";
import type { Rect } from "../../../model/frames.ts";
import { rectAt } from "../../core/geometry.ts";
import { dictAt, dictsAt, key, textAt } from "../../core/objects.ts";
import { shownAppearance } from "../../content/appearances.ts";
import type { PdfCanvas } from "../../content/canvas.ts";
import type { Glyph, PageContent } from "../../content/page-content.ts";
import { PageReader } from "../../content/read-page.ts";
import { numberSyntax } from "../../content/rewrite/edits.ts";
import { coverOf } from "./boxes.ts";
import type { Needles } from "./needles.ts";
import { type Hit, PageSearch } from "./page-search.ts";

const FIELD_FONT_SIZE = 12;

/** A hit whose `glyphs` are those that the page itself draws. */
export interface SplitHit extends Hit {
  /** Where the parts lie that annotations show. */
  boxes: Rect[];
}

/** The hits that neither the page nor any one of its annotations holds whole. `own` is the page read without them. */
export function hitsAcrossAnnotations(canvas: PdfCanvas, own: PageContent, needles: Needles): SplitHit[] {
  const annotations = dictsAt(canvas.dict, "Annots").map(withAppearance).filter(shownAppearance);
  if (annotations.length === 0) return [];
  const reader = new AnnotatedReader(canvas), page = reader.read(annotations), { sources } = reader;
  if (sources.size === 0) return [];
  const twins = new Map(own.glyphs.map((glyph, at) => [page.glyphs[at], glyph]));
  return new PageSearch(needles).search(page).hits.flatMap((hit) => {
    const parts = Map.groupBy(hit.glyphs.filter(({ text }) => text !== " "), (glyph) => sources.get(glyph));
    if (parts.size < 2) return [];
    const boxes = [...parts].flatMap(([source, glyphs]) => source === undefined ? [] : coverOf(glyphs));
    return { ...hit, glyphs: hit.glyphs.flatMap((glyph) => twins.get(glyph) ?? []), boxes };
  });
}

/** A viewer draws the value of a field that has no appearance, so a stand-in does the same. */
function withAppearance(annotation: PDFDict): PDFDict {
  const value = textAt(annotation, "V") ?? textAt(dictAt(annotation, "Parent"), "V"), box = rectAt(annotation, "Rect");
  if (!value || !box || annotation.has(key("AP"))) return annotation;
  const { context } = annotation, standIn = annotation.clone(), size = Math.min(FIELD_FONT_SIZE, box.height);
  const Font = { F: { Subtype: "Type1", BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" } };
  const letters = Buffer.from(value, "latin1").toString("hex");
  const content = `BT /F ${size} Tf 2 ${numberSyntax(box.height / 2 - size / 3)} Td <${letters}> Tj ET`;
  const N = context.stream(content, { BBox: [0, 0, box.width, box.height], Resources: { Font } });
  standIn.set(key("AP"), context.obj({ N }));
  return standIn;
}

class AnnotatedReader extends PageReader {
  /** For each glyph of an annotation, a number that the glyphs of that annotation share. */
  readonly sources = new Map<Glyph, number>();

  protected override drawForm(form: PDFRawStream): void {
    const start = this.glyphs.length, isAppearance = !this.frame;
    super.drawForm(form);
    if (isAppearance) { for (const glyph of this.glyphs.slice(start)) this.sources.set(glyph, start); }
  }
}
