// How large a file draws each of its images, and which glyphs of each font it shows.
import type { PDFContext, PDFRawStream } from "pdf-lib";
import type { PdfCanvas } from "../content/canvas.ts";
import { everyCanvas } from "../content/every-canvas.ts";
import type { FontGlyph, PdfFont } from "../content/fonts/font.ts";
import { Interpreter } from "../content/interpreter.ts";
import type { PdfPage } from "../core/pages.ts";

export interface Census {
  /** The largest that each is drawn, in points along its own sides; infinite where that is not known. */
  images: Map<PDFRawStream, { width: number; height: number }>;
  glyphs: Map<PdfFont, Set<FontGlyph>>;
  /** All content could be followed. */
  complete: boolean;
}

export function takeCensus(context: PDFContext, pages: PdfPage[]): Census {
  const census: Census = { images: new Map(), glyphs: new Map(), complete: true }, drawn = new Set<PDFRawStream>();
  for (const canvas of everyCanvas(context, pages, drawn)) new CensusTaker(canvas, census).count(drawn);
  return census;
}

class CensusTaker extends Interpreter {
  constructor(canvas: PdfCanvas, private readonly census: Census) {
    super(canvas);
  }

  count(drawn: Set<PDFRawStream>): void {
    this.followCanvas();
    for (const form of this.drawnForms) drawn.add(form);
    this.census.complete &&= !this.incomplete;
  }

  protected showText(font: PdfFont): void {
    const { glyphs, count } = this.cursor, shown = this.census.glyphs.get(font) ?? new Set();
    this.census.glyphs.set(font, shown);
    for (let at = 0; at < count; at++) shown.add(glyphs[at]);
  }

  protected override paintImage(image: PDFRawStream): void {
    // A pattern, a mask or an appearance is scaled by whatever uses it.
    const [a, b, c, d] = this.canvas.stream ? Array(4).fill(Infinity) : this.state.ctm;
    const { width = 0, height = 0 } = this.census.images.get(image) ?? {};
    this.census.images.set(image, {
      width: Math.max(width, Math.hypot(a, b)),
      height: Math.max(height, Math.hypot(c, d)),
    });
  }
}
