import { deflateSync } from "node:zlib";
import type { PDFDict, PDFRawStream } from "pdf-lib";
import { chain, invert, type Matrix, scaling, translation } from "../../model/matrix.ts";
import { viewOf } from "../core/geometry.ts";
import { dictAt, put, remove } from "../core/objects.ts";
import { contentOf, decodeRows } from "../core/unpack.ts";

/** Something with content of its own: a page, or an annotation's appearance, a pattern or a soft mask. */
export interface PdfCanvas {
  dict: PDFDict;
  resources: PDFDict | undefined;
  /** Unset for a page. */
  stream?: PDFRawStream;
  /** Its size as it is shown, and the matrix from its own space to that view, whose origin is the top left. */
  width: number;
  height: number;
  toView: Matrix;
}

export function pageCanvas(page: PDFDict): PdfCanvas {
  const { width, height, toPage } = viewOf(page);
  const toView = chain(invert(toPage)!, scaling(1, -1), translation(0, height));
  return { dict: page, resources: dictAt(page, "Resources"), width, height, toView };
}

/** Undefined if it cannot be decoded. */
export function contentOfCanvas({ dict, stream }: PdfCanvas): Uint8Array | undefined {
  return stream ? decodeRows(stream) : contentOf(dict);
}

/** Gives the canvas new content. */
export function setContent({ dict, stream }: PdfCanvas, content: Uint8Array): void {
  if (stream) return overwrite(stream, content);
  const { context } = dict;
  put(dict, "Contents", context.register(context.stream(deflateSync(content), { Filter: "FlateDecode" })));
}

/** Changes a stream's data for everything that refers to it. */
export function overwrite(stream: PDFRawStream, content: Uint8Array): void {
  remove(stream.dict, "DecodeParms", "DL");
  put(stream.dict, "Filter", "FlateDecode");
  Object.assign(stream, { contents: deflateSync(content) });
}
