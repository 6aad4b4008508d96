import { Buffer } from "node:buffer";
import type { PDFContext, PDFDict, PDFRawStream } from "pdf-lib";
import { chain, type Matrix, rotation, scaling, translation } from "../../../model/matrix.ts";
import { boundsOf, grown } from "../../core/geometry.ts";
import { remove } from "../../core/objects.ts";
import { numberSyntax } from "../../content/rewrite/edits.ts";
import { RewriteLog, Rewriter } from "../../content/rewrite/rewriter.ts";
import { deflatedStream } from "../../write/deflate.ts";
import { probeOf } from "../probe.ts";
import type { Look } from "./looks.ts";

/** In points of the album's page. OCR needs paper around a word. */
const MARGIN = 6;
const ENDLESS = [-1e6, -1e6, 1e6, 1e6];

/** From a canvas as it is shown to its look's page of the album as that is shown. */
export function toAlbum({ frame, zoom, turn }: Look): Matrix {
  const turned = chain(rotation(turn), scaling(zoom, zoom)), { x, y } = boundsOf(frame, turned);
  return chain(turned, translation(MARGIN - x, MARGIN - y));
}

/** A PDF with one page for each look. Making it adds to the context's resources, so the context is spent. */
export function albumOf(context: PDFContext, looks: Look[]): Uint8Array {
  const log = new RewriteLog();
  return probeOf(context, looks.map((look) => pageOf(context, look, log)));
}

function pageOf(context: PDFContext, look: Look, log: RewriteLog): PDFDict {
  const { canvas, frame, buried } = look;
  const { width, height } = grown(boundsOf(frame, toAlbum(look)), MARGIN);
  const toPage = chain(toAlbum(look), scaling(1, -1), translation(0, height));
  const transform = (matrix: Matrix): string => `${matrix.map(numberSyntax).join(" ")} cm`;
  let drawn: PDFRawStream | undefined = buried?.stream.clone();
  if (drawn) remove(drawn.dict, "OC");
  else {
    // As a form, so that its patterns move with it.
    const content = new Rewriter(canvas, { has: (glyph) => !look.drawn.has(glyph) }, log).rewrite();
    drawn = deflatedStream(context, content, { Subtype: "Form", BBox: ENDLESS, Resources: canvas.resources });
  }
  const clip = `${[frame.x, frame.y, frame.width, frame.height].map(numberSyntax).join(" ")} re W n`;
  const content = `${transform(toPage)} ${clip} ${transform(buried?.matrix ?? canvas.toView)} /X Do`;
  return context.obj({
    MediaBox: [0, 0, width, height],
    Resources: { XObject: { X: context.register(drawn) } },
    Contents: context.register(deflatedStream(context, Buffer.from(content))),
  });
}
