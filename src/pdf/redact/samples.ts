import { PDFArray, type PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { itemsAt, nameAt, numberAt, put, remove, valueAt } from "../core/objects.ts";
import { heap, pdfium } from "../core/pdfium.ts";
import { decodeRows } from "../core/unpack.ts";
import { probeOf, withPdfium } from "./probe.ts";

/** An image's pixels, with the dictionary that describes them and names no filter. Rows start on a byte. */
export interface ImageSamples {
  dict: PDFDict;
  data: Uint8Array;
  width: number;
  height: number;
  bitsPerPixel: number;
  /** It was stored as a JPEG or JPEG 2000, and would be many times larger without. It is in 8-bit grey or RGB. */
  photograph: boolean;
}

const COMPONENTS: Record<string, number | undefined> = {
  DeviceGray: 1,
  CalGray: 1,
  Indexed: 1,
  Separation: 1,
  DeviceRGB: 3,
  CalRGB: 3,
  Lab: 3,
  DeviceCMYK: 4,
};
const [GREY_BITMAP, BGR_BITMAP] = [1, 2];

export function samplesOf(image: PDFRawStream): ImageSamples {
  const dict = image.dict.clone();
  const filters = [valueAt(dict, "Filter"), ...itemsAt(dict, "Filter")].map(String).join();
  remove(dict, "Filter", "DecodeParms", "DL");
  const [width, height] = [numberAt(dict, "Width") ?? 0, numberAt(dict, "Height") ?? 0];
  const bitsPerPixel = bitsPerPixelOf(dict) ?? numberAt(dict, "BitsPerComponent") ?? 8;
  const size = Math.ceil(width * bitsPerPixel / 8) * height;
  const data = decodeRows(image);
  // Data past the last row is not shown, and is left behind.
  if (data && data.length >= size) {
    return { dict, data: new Uint8Array(data.subarray(0, size)), width, height, bitsPerPixel, photograph: false };
  }

  const plain = image.dict.clone();
  remove(plain, "Mask", "SMask", "OC");
  if (bitsPerPixel === 1) {
    remove(plain, "ImageMask", "Decode");
    put(plain, "ColorSpace", "DeviceGray");
    put(plain, "BitsPerComponent", 1);
  }
  const decoded = decodedByPdfium(PDFRawStream.of(plain, image.contents));
  put(dict, "Width", decoded.width);
  put(dict, "Height", decoded.height);
  if (bitsPerPixel === 1) return { dict, ...decoded, data: packed(decoded), bitsPerPixel, photograph: false };
  remove(dict, "Decode", "SMaskInData");
  if (valueAt(dict, "Mask") instanceof PDFArray) remove(dict, "Mask");
  put(dict, "ColorSpace", decoded.bitsPerPixel === 8 ? "DeviceGray" : "DeviceRGB");
  put(dict, "BitsPerComponent", 8);
  return { dict, ...decoded, photograph: /DCT|JPX/.test(filters) };
}

/** Of all its rows, unpacked. Undefined if its colour space or its size is not known. */
export function byteLengthOf(image: PDFDict): number | undefined {
  const [width, height] = [numberAt(image, "Width"), numberAt(image, "Height")], bits = bitsPerPixelOf(image);
  return width && height && bits ? Math.ceil(width * bits / 8) * Math.ceil(height) : undefined;
}

function bitsPerPixelOf(image: PDFDict): number | undefined {
  if (String(valueAt(image, "ImageMask")) === "true") return 1;
  const components = componentsOf(valueAt(image, "ColorSpace"));
  return components && components * (numberAt(image, "BitsPerComponent") ?? 8);
}

function componentsOf(space: PDFObject | undefined): number | undefined {
  const [family, detail] = space instanceof PDFArray ? [space.lookup(0), space.lookup(1)] : [space];
  if (detail instanceof PDFRawStream && family === PDFName.of("ICCBased")) return numberAt(detail.dict, "N") ?? 3;
  if (detail instanceof PDFArray && family === PDFName.of("DeviceN")) return detail.size();
  return COMPONENTS[String(family).slice(1)];
}

type Decoded = Pick<ImageSamples, "data" | "width" | "height" | "bitsPerPixel">;

/** As 8-bit grey or RGB. */
function decodedByPdfium(image: PDFRawStream): Decoded {
  const { context } = image.dict;
  const Contents = context.register(context.stream("/Image Do"));
  const page = context.obj({
    MediaBox: [0, 0, 1, 1],
    Resources: { XObject: { Image: context.register(image) } },
    Contents,
  });
  const decoded = withPdfium(probeOf(context, [page]), (document) =>
    document.withPage(0, (handle) => {
      const bitmap = pdfium.FPDFImageObj_GetBitmap(pdfium.FPDFPage_GetObject(handle, 0));
      const copy = bitmap ? copyOf(bitmap, nameAt(image.dict, "ColorSpace") === "DeviceGray") : undefined;
      pdfium.FPDFBitmap_Destroy(bitmap);
      return copy;
    }));
  if (decoded) return decoded;
  throw new UserError(
    "redaction_failed",
    "An image under the area to redact cannot be decoded, so its pixels cannot be removed. Leave its page out with select_pages.",
  );
}

function copyOf(bitmap: number, grey: boolean): Decoded {
  const [width, height] = [pdfium.FPDFBitmap_GetWidth(bitmap), pdfium.FPDFBitmap_GetHeight(bitmap)];
  const [format, stride] = [pdfium.FPDFBitmap_GetFormat(bitmap), pdfium.FPDFBitmap_GetStride(bitmap)];
  const step = format === GREY_BITMAP ? 1 : format === BGR_BITMAP ? 3 : 4, channels = grey || step === 1 ? 1 : 3;
  const start = pdfium.FPDFBitmap_GetBuffer(bitmap), source = heap();
  const data = new Uint8Array(width * height * channels);
  for (let row = 0, to = 0; row < height; row++) {
    for (let from = start + row * stride, column = 0; column < width; column++, from += step) {
      for (let channel = channels - 1; channel >= 0; channel--) data[to++] = source[from + channel];
    }
  }
  return { data, width, height, bitsPerPixel: channels * 8 };
}

function packed({ data, width, height }: Decoded): Uint8Array {
  const stride = Math.ceil(width / 8);
  const bits = new Uint8Array(stride * height);
  for (let row = 0, from = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      bits[row * stride + (column >> 3)] |= (data[from++] & 0x80) >> (column & 7);
    }
  }
  return bits;
}
