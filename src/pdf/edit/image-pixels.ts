// An image's pixels, whatever its coding and colours. PDFium decodes most, from a file that holds nothing else.
import { PDFArray, PDFContext, type PDFDict, PDFRawStream } from "pdf-lib";
import { dictAt, dictsAt, itemsAt, nameAt, numberAt, put, remove, valueAt } from "../core/objects.ts";
import { setPages } from "../core/pages.ts";
import { PdfiumDocument } from "../core/pdfium-document.ts";
import { heap, pdfium } from "../core/pdfium.ts";
import { savePdf } from "../core/save.ts";
import { importer } from "./assemble/import-objects.ts";
import { reducedJpeg } from "./reduced-jpeg.ts";

/** Eight bits a channel: grey, or red, green and blue. */
export interface Raster {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array;
}

interface Size {
  width: number;
  height: number;
}

/** Rows of pixels as they lie in memory. `order` gives the place of each channel within a pixel. */
interface Rows extends Size {
  data: Uint8Array;
  stride: number;
  step: number;
  order: number[];
}

const CHANNELS: Record<string, number> = { DeviceGray: 1, CalGray: 1, DeviceRGB: 3, CalRGB: 3 };
/** Bytes a pixel, by PDFium's number for a bitmap's format. */
const BYTES_PER_PIXEL = [0, 1, 3, 4, 4];

/** How many channels an image has, if its samples are plain grey or RGB levels. */
export function plainChannelsOf(image: PDFDict): number | undefined {
  const space = valueAt(image, "ColorSpace");
  const [family, profile] = space instanceof PDFArray ? [space.lookup(0), space.lookup(1)] : [space];
  const count = profile instanceof PDFRawStream && String(family) === "/ICCBased"
    ? numberAt(profile.dict, "N")
    : CHANNELS[String(family).slice(1)];
  return count === 1 || count === 3 ? count : undefined;
}

/**
 * Without its masks, and reduced to `size`. Plain samples come as they are stored, for the image's own colour space to
 * interpret; any others as RGB. Undefined if it cannot be decoded.
 */
export function rasterOf(image: PDFRawStream, size?: Size): Raster | undefined {
  const dict = image.dict.clone(), isStencil = String(valueAt(dict, "ImageMask")) === "true";
  const channels = isStencil ? 1 : plainChannelsOf(dict);
  const reduced = size && channels && fromPlanes(image, size, channels);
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

export function resized(raster: Raster, size: Size): Raster {
  const { width, height, channels } = raster;
  if (size.width === width && size.height === height) return raster;
  return averaged(
    { ...raster, stride: width * channels, step: channels, order: channels === 1 ? [0] : [0, 1, 2] },
    size,
  );
}

function fromPlanes({ dict, contents }: PDFRawStream, size: Size, channels: number): Raster | undefined {
  const hasOptions = [dictAt(dict, "DecodeParms"), ...dictsAt(dict, "DecodeParms")].some((options) =>
    valueAt(options, "ColorTransform")
  );
  if (!isPlainlyJpeg(dict) || hasOptions) return undefined;
  const planes = reducedJpeg(
    contents,
    Math.max(size.width / numberAt(dict, "Width")!, size.height / numberAt(dict, "Height")!),
  );
  if (planes?.length !== channels) return undefined;
  const [luma, blue, red] = planes.map((plane) => averaged({ ...plane, step: 1, order: [0] }, size).data);
  if (channels === 1) return { ...size, channels, data: luma };
  const rgb = new Uint8ClampedArray(luma.length * 3);
  for (let at = 0, to = 0; at < luma.length; at++) {
    rgb[to++] = luma[at] + 1.402 * (red[at] - 128);
    rgb[to++] = luma[at] - 0.344136 * (blue[at] - 128) - 0.714136 * (red[at] - 128);
    rgb[to++] = luma[at] + 1.772 * (blue[at] - 128);
  }
  return { ...size, channels, data: new Uint8Array(rgb.buffer) };
}

/** Its data is a JPEG file, whose samples mean what they usually do. */
export function isPlainlyJpeg(image: PDFDict): boolean {
  const isJpeg = nameAt(image, "Filter") === "DCTDecode" || itemsAt(image, "Filter").join() === "/DCTDecode";
  return isJpeg && !!plainChannelsOf(image) && /^(0,1,?)*$/.test(itemsAt(image, "Decode").join());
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

/** Each new pixel is the mean of the area that it covers. */
function averaged(source: Rows, { width, height }: Size): Raster {
  const { data, stride, step, order } = source,
    channels = order.length,
    result = new Uint8Array(width * height * channels);
  const across = source.width / width, down = source.height / height, share = 1 / (across * down);
  const sums = new Float32Array(Math.ceil(source.width) * step + step), length = sums.length - step;
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let top = y * down, row = Math.floor(top); row < top + down && row < source.height; row++) {
      const weight = Math.min(row + 1, top + down) - Math.max(row, top), start = row * stride;
      for (let at = 0; at < length; at++) sums[at] += data[start + at] * weight;
    }
    for (let channel = 0; channel < channels; channel++) {
      // The running total of the row, up to each new pixel's right edge.
      let column = 0, whole = 0, before = 0;
      for (let x = 0, to = y * width * channels + channel, at = order[channel]; x < width; x++, to += channels) {
        const edge = (x + 1) * across;
        for (; column + 1 <= edge; column++, at += step) whole += sums[at];
        const total = whole + sums[at] * (edge - column);
        result[to] = (total - before) * share + 0.5;
        before = total;
      }
    }
  }
  return { width, height, channels, data: result };
}
