import { Buffer } from "node:buffer";
import type { PDFContext, PDFDict, PDFRawStream } from "pdf-lib";
import { chain, type Matrix, scaling, translation } from "../../../model/matrix.ts";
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
export function toAlbum({ frame, zoom }: Look): Matrix {
  return chain(translation(-frame.x, -frame.y), scaling(zoom, zoom), translation(MARGIN, MARGIN));
}

/** A PDF with one page for each look. Making it adds to the context's resources, so the context is spent. */
export function albumOf(context: PDFContext, looks: Look[]): Uint8Array {
  const log = new RewriteLog();
  return probeOf(context, looks.map((look) => pageOf(context, look, log)));
}

function pageOf(context: PDFContext, look: Look, log: RewriteLog): PDFDict {
  const { canvas, areas, frame, zoom, omitted, buried } = look;
  const [width, height] = [frame.width, frame.height].map((side) => side * zoom + 2 * MARGIN);
  const toPage = chain(toAlbum(look), scaling(1, -1), translation(0, height));
  const transform = (matrix: Matrix): string => `${matrix.map(numberSyntax).join(" ")} cm`;
  let drawn: PDFRawStream | undefined = buried?.stream.clone();
  if (drawn) remove(drawn.dict, "OC");
  else {
    // As a form, so that its patterns move with it.
    const content = new Rewriter(canvas, new Set(omitted), log).rewrite();
    drawn = deflatedStream(context, content, { Subtype: "Form", BBox: ENDLESS, Resources: canvas.resources });
  }
  const clip = areas.map(({ x, y, width, height }) => `${[x, y, width, height].map(numberSyntax).join(" ")} re`);
  const content = `${transform(toPage)} ${clip.join("\n")} W n ${transform(buried?.matrix ?? canvas.toView)} /X Do`;
  return context.obj({
    MediaBox: [0, 0, width, height],
    Resources: { XObject: { X: context.register(drawn) } },
    Contents: context.register(deflatedStream(context, Buffer.from(content))),
  });
}
