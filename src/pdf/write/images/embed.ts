import type { PDFContext, PDFRef } from "pdf-lib";
import type { Image } from "../../../model/image.ts";
import { IDENTITY, type Matrix } from "../../../model/matrix.ts";
import { embedArtwork } from "./artwork.ts";
import { embedRaster } from "./raster.ts";

/** Adds the picture to the file as an XObject. Under `matrix` it fills the unit square, upright. */
export function embedImage(context: PDFContext, { content }: Image): { ref: PDFRef; matrix: Matrix } {
  if (content.kind === "raster") return { ref: embedRaster(context, content), matrix: content.matrix };
  return { ref: embedArtwork(context, content), matrix: IDENTITY };
}
