import { type PDFContext, type PDFDict, type PDFObject, PDFRawStream } from "pdf-lib";
import { chain, scaling, translation } from "../../model/matrix.ts";
import { formOf } from "../core/fields.ts";
import { boundsOf, matrixAt, rectAt } from "../core/geometry.ts";
import { decodeText, dictAt, ensureDict, key, numberAt, streamAt } from "../core/objects.ts";
import type { PdfPage } from "../core/pages.ts";
import { reachableDicts, valuesIn } from "../core/reachable.ts";
import { decodeRows } from "../core/unpack.ts";
import { appearancesOf } from "./appearances.ts";
import { pageCanvas, type PdfCanvas } from "./canvas.ts";

/** A drawing's own unit may be anything, so one whose longer side lies outside this range is viewed at `USUAL_SIDE`. */
const [LEAST_SIDE, MOST_SIDE, USUAL_SIDE] = [8, 1500, 600];
const GLYPH_SPACE = { x: 0, y: 0, width: 1000, height: 1000 };

/**
 * All the content of a file: the pages in order; then appearances, patterns, soft masks and Type 3 glyphs that show
 * text; and last, if the caller adds to `drawn` as it goes, the forms that none of those drew.
 */
export function* everyCanvas(context: PDFContext, pages: PdfPage[], drawn?: Set<PDFRawStream>): Generator<PdfCanvas> {
  for (const { dict } of pages) yield { ...pageCanvas(dict), resources: ensureDict(dict, "Resources") };
  const fallback = dictAt(formOf(context), "DR") ?? context.obj({});
  const drawings = new Map<unknown, PDFDict>(), forms: PDFRawStream[] = [];
  for (const { dict, stream } of reachableDicts(context)) {
    if (stream && dict.has(key("BBox"))) {
      if (numberAt(dict, "PatternType") === 1) drawings.set(stream, fallback);
      else forms.push(stream);
    }
    drawings.set(streamAt(dictAt(dict, "SMask"), "G"), fallback);
    if (dict.has(key("Rect"))) { for (const appearance of appearancesOf(dict)) drawings.set(appearance, fallback); }
    if (dict.has(key("CharProcs"))) {
      const glyphs = valuesIn(dictAt(dict, "CharProcs")).filter(showsText);
      const resources = glyphs.length > 0 ? dictAt(dict, "Resources") ?? resourcesListing(dict, pages) : undefined;
      for (const glyph of glyphs) drawings.set(glyph, resources ?? fallback);
    }
  }
  for (const [stream, resources] of drawings) {
    if (stream instanceof PDFRawStream) yield drawingCanvas(stream, resources);
  }
  for (const form of forms) if (drawn && !drawn.has(form) && !drawings.has(form)) yield drawingCanvas(form, fallback);
}

function showsText(glyph: PDFObject | undefined): boolean {
  return glyph instanceof PDFRawStream && /\bBT\b[^]*\bET\b/.test(decodeText(decodeRows(glyph) ?? new Uint8Array()));
}

/** A Type 3 font with no resources of its own uses those of the page. */
function resourcesListing(font: PDFDict, pages: PdfPage[]): PDFDict | undefined {
  return pages.map(({ dict }) => dictAt(dict, "Resources"))
    .find((resources) => valuesIn(dictAt(resources, "Font")).includes(font));
}

function drawingCanvas(stream: PDFRawStream, fallback: PDFDict): PdfCanvas {
  const { dict } = stream, matrix = matrixAt(dict, "Matrix");
  const { x, y, width, height } = boundsOf(rectAt(dict, "BBox") ?? GLYPH_SPACE, matrix), side = Math.max(width, height);
  const scale = side > 0 && (side < LEAST_SIDE || side > MOST_SIDE) ? USUAL_SIDE / side : 1;
  const toView = chain(matrix, translation(-x, -y - height), scaling(scale, -scale));
  const resources = dictAt(dict, "Resources") ?? fallback;
  return { dict, stream, resources, width: width * scale || 1, height: height * scale || 1, toView };
}
