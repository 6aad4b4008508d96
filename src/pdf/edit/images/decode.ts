// An image's pixels, whatever its coding and colours. PDFium decodes most, from a file that holds nothing else.
import { PDFContext, PDFRawStream } from "pdf-lib";
import { put, remove, valueAt } from "../../core/objects.ts";
import { setPages } from "../../core/pages.ts";
import { PdfiumDocument } from "../../core/pdfium-document.ts";
import { heap, pdfium } from "../../core/pdfium.ts";
import { savePdf } from "../../core/save.ts";
import { importer } from "../assemble/import-objects.ts";
import { jpegReductionOf, plainChannelsOf } from "./coding.ts";
import { averaged, type PixelRaster, type PixelSize, rasterOfJpeg } from "./raster.ts";

/** Bytes a pixel, by PDFium's number for a bitmap's format. */
const BYTES_PER_PIXEL = [0, 1, 3, 4, 4];

/**
 * Without its masks, and reduced to `size`. Plain samples come as they are stored, for the image's own colour space to
 * interpret; any others as RGB. Undefined if it cannot be decoded.
 */
export function rasterOf(image: PDFRawStream, size?: PixelSize): PixelRaster | undefined {
  const dict = image.dict.clone(), isStencil = String(valueAt(dict, "ImageMask")) === "true";
  const channels = isStencil ? 1 : plainChannelsOf(dict);
  const reduction = size && jpegReductionOf(image, size), reduced = reduction && rasterOfJpeg(reduction);
  if (reduced) return reduced;
  remove(dict, "Mask", "SMask", "OC", "Metadata", "Alternates", "ImageMask");
  if (isStencil) put(dict, "BitsPerComponent", 1);
  if (channels) put(dict, "ColorSpace", channels === 1 ? "DeviceGray" : "DeviceRGB");
  const document = new PdfiumDocument(fileWith(PDFRawStream.of(dict, image.contents)));
  try {
    return document.withPage(0, (page) => {
      const bitmap = pdfium.FPDFImageObj_GetBitmap(pdfium.FPDFPage_GetObject(page, 0));
      if (!bitmap) return undefined;
      const step = BYTES_PER_PIXEL[pdfium.FPDFBitmap_GetFormat(bitmap)];
      const rows = {
        width: pdfium.FPDFBitmap_GetWidth(bitmap),
        height: pdfium.FPDFBitmap_GetHeight(bitmap),
        stride: pdfium.FPDFBitmap_GetStride(bitmap),
        data: heap().subarray(pdfium.FPDFBitmap_GetBuffer(bitmap)),
        step,
        order: channels === 1 ? [0] : step === 1 ? [0, 0, 0] : [2, 1, 0],
      };
      const raster = averaged(rows, size ?? rows);
      pdfium.FPDFBitmap_Destroy(bitmap);
      return raster;
    });
  } finally {
    document.close();
  }
}

function fileWith(image: PDFRawStream): Uint8Array {
  const context = PDFContext.create(), Image = context.register(importer(context, image.dict.context)(image));
  const dict = context.obj({
    MediaBox: [0, 0, 1, 1],
    Resources: { XObject: { Image } },
    Contents: context.register(context.stream("/Image Do")),
  });
  context.trailerInfo.Root = context.register(context.obj({ Type: "Catalog" }));
  setPages(context, [{ dict, ref: context.register(dict) }]);
  return savePdf(context);
}
