import { Buffer } from "node:buffer";
import type { PDFContext, PDFDict, PDFRawStream } from "pdf-lib";
import { chain, type Matrix, rotation, scaling, translation } from "../../../model/matrix.ts";
import { boundsOf, grown } from "../../core/geometry.ts";
import { remove } from "../../core/objects.ts";
import { PageReader } from "../../content/read-page.ts";
import { numberSyntax } from "../../content/rewrite/edits.ts";
import { RewriteLog, Rewriter } from "../../content/rewrite/rewriter.ts";
import { deflatedStream } from "../../write/deflate.ts";
import { syntaxOfPath } from "../paths.ts";
import { probeOf } from "../probe.ts";
import type { Look } from "./looks.ts";

/** In points of the album's page. OCR needs paper around a word. */
export const MARGIN = 6;
const ENDLESS = [-1e6, -1e6, 1e6, 1e6];

/** From a canvas as it is shown to its look's page of the album as that is shown. */
export function toAlbum({ frame, zoom, turn, flipped }: Look): Matrix {
  const turned = chain(rotation(turn), scaling(zoom, flipped ? -zoom : zoom)), { x, y } = boundsOf(frame, turned);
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
  const clip = `${[frame.x, frame.y, frame.width, frame.height].map(numberSyntax).join(" ")} re W n`;
  const ground = look.onBlack ? `q 0 0 ${numberSyntax(width)} ${numberSyntax(height)} re f Q` : "";
  let drawing: string, object: PDFRawStream | undefined;
  if (buried?.paths) drawing = new PathTracer(canvas).trace(buried.paths);
  else if (buried?.picture) {
    drawing = `${transform(buried.picture.matrix)} /X Do`;
    remove((object = buried.layer!.clone()).dict, "OC", "SMask", "Mask", "SMaskInData");
  } else {
    // As a form, so that its patterns move with it.
    const content = new Rewriter(canvas, { has: (glyph) => !look.drawn.has(glyph) }, log).rewrite();
    drawing = `${transform(canvas.toView)} /X Do`;
    object = deflatedStream(context, content, { Subtype: "Form", BBox: ENDLESS, Resources: canvas.resources });
  }
  return context.obj({
    MediaBox: [0, 0, width, height],
    Resources: { XObject: { X: object && context.register(object) } },
    Contents: context.register(
      deflatedStream(context, Buffer.from(`${ground} ${transform(toPage)} ${clip} ${drawing}`)),
    ),
  });
}

function transform(matrix: Matrix): string {
  return `${matrix.map(numberSyntax).join(" ")} cm`;
}

/** Draws some of a canvas's paths in black, whatever hid them. */
class PathTracer extends PageReader {
  #wanted = new Set<number>();
  #syntax = "0.5 w\n";

  trace(wanted: Set<number>): string {
    this.#wanted = wanted;
    this.followCanvas();
    return this.#syntax;
  }

  protected override paintPath(filled: boolean, stroked: boolean): void {
    super.paintPath(filled, stroked);
    if (this.#wanted.has(this.shapes.order)) this.#syntax += `${syntaxOfPath(this.path)} ${filled ? "f*" : "S"}\n`;
  }
}
