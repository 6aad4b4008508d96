import jpeg from "jpeg-js";
import { PDFArray, type PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { invert, type Matrix, multiply } from "../../model/matrix.ts";
import { dictAt, key, numberAt, put, remove, streamAt } from "../core/objects.ts";
import { grown, type Rect, transformed } from "../read/geometry.ts";
import { deflatedStream } from "../write/deflate.ts";
import { type Samples, samplesOf } from "./samples.ts";

const JPEG_QUALITY = 90;

/** A copy of the image and of its masks with the pixels under the areas zeroed, or the image itself if there are none. */
export function blankedImage(image: PDFRawStream, ctm: Matrix, areas: readonly Rect[]): PDFRawStream {
  let result = withoutPixels(image, ctm, areas);
  for (const name of ["SMask", "Mask"]) {
    const mask = streamAt(image.dict, name);
    const blanked = mask && withoutPixels(mask, ctm, areas);
    if (blanked === mask) continue;
    if (result === image) result = image.clone();
    put(result.dict, name, image.dict.context.register(blanked!));
  }
  // XMP can hold a thumbnail.
  if (result !== image) remove(result.dict, "Metadata");
  return result;
}

function withoutPixels(image: PDFRawStream, ctm: Matrix, areas: readonly Rect[]): PDFRawStream {
  const size = { width: numberAt(image.dict, "Width") ?? 0, height: numberAt(image.dict, "Height") ?? 0 };
  if (pixelsUnder(size, ctm, areas).next().done) return image;
  const samples = samplesOf(image);
  const { data, dict, width, bitsPerPixel } = samples;
  const stride = Math.ceil(width * bitsPerPixel / 8);
  for (const [row, first, end] of pixelsUnder(samples, ctm, areas)) {
    for (let bit = first * bitsPerPixel; bit < end * bitsPerPixel; bit++) {
      data[row * stride + (bit >> 3)] &= ~(0x80 >> (bit & 7));
    }
  }
  put(dict, "Filter", samples.photograph ? "DCTDecode" : "FlateDecode");
  return PDFRawStream.of(dict, samples.photograph ? asJpeg(samples) : deflatedStream(dict.context, data).contents);
}

/** The stretches of each row that lie under an area, as the row, the first column and the column after the last. */
function* pixelsUnder(
  { width, height }: { width: number; height: number },
  ctm: Matrix,
  areas: readonly Rect[],
): Generator<[number, number, number]> {
  const toPage = multiply([1 / width, 0, 0, -1 / height, 0, 1], ctm);
  const toPixels = invert(toPage);
  if (!toPixels) return;
  const [a, b, c, d, e, f] = toPage;
  const [pixelWidth, pixelHeight] = [Math.abs(a) + Math.abs(c), Math.abs(b) + Math.abs(d)];
  for (const area of areas) {
    // A pixel larger than the area is a stretched background, and zeroing it would show far outside.
    if (pixelWidth > area.right - area.left || pixelHeight > area.top - area.bottom) continue;
    const reach = grown(area, Math.max(pixelWidth, pixelHeight) / 2);
    const rows = transformed(reach, toPixels);
    for (let row = Math.max(0, Math.floor(rows.bottom)); row < Math.min(height, rows.top); row++) {
      const [xLow, xHigh] = within(c * (row + 0.5) + e, a, reach.left, reach.right);
      const [yLow, yHigh] = within(d * (row + 0.5) + f, b, reach.bottom, reach.top);
      const first = Math.max(0, Math.ceil(Math.max(xLow, yLow) - 0.5));
      const end = Math.min(width, Math.floor(Math.min(xHigh, yHigh) + 0.5));
      if (first < end) yield [row, first, end];
    }
  }
}

/** The range of t for which `start + t * step` lies between the bounds. */
function within(start: number, step: number, low: number, high: number): [number, number] {
  if (step === 0) return start >= low && start <= high ? [-Infinity, Infinity] : [Infinity, -Infinity];
  const [one, other] = [(low - start) / step, (high - start) / step];
  return [Math.min(one, other), Math.max(one, other)];
}

function asJpeg({ data, width, height }: Samples): Uint8Array {
  const rgba = new Uint8Array(width * height * 4);
  for (let from = 0, to = 0; from < data.length; to++) {
    rgba[to++] = data[from++];
    rgba[to++] = data[from++];
    rgba[to++] = data[from++];
  }
  return jpeg.encode({ data: rgba, width, height }, JPEG_QUALITY).data;
}

const LONG_KEYS: Record<string, string> = {
  BPC: "BitsPerComponent",
  CS: "ColorSpace",
  D: "Decode",
  DP: "DecodeParms",
  F: "Filter",
  H: "Height",
  I: "Interpolate",
  IM: "ImageMask",
  L: "Length",
  W: "Width",
};
const LONG_VALUES: Record<string, string> = {
  G: "DeviceGray",
  RGB: "DeviceRGB",
  CMYK: "DeviceCMYK",
  I: "Indexed",
  AHx: "ASCIIHexDecode",
  A85: "ASCII85Decode",
  LZW: "LZWDecode",
  Fl: "FlateDecode",
  RL: "RunLengthDecode",
  CCF: "CCITTFaxDecode",
  DCT: "DCTDecode",
};

/** An image that stands in a content stream, as an object of its own. */
export function imageFromInline(inline: PDFDict, data: Uint8Array, resources: PDFDict): PDFRawStream {
  const { context } = inline;
  const spelledOut = (value: PDFObject): PDFObject => {
    if (value instanceof PDFArray) return context.obj(value.asArray().map(spelledOut));
    if (!(value instanceof PDFName)) return value;
    const long = LONG_VALUES[value.decodeText()];
    return long ? key(long) : dictAt(resources, "ColorSpace")?.get(value) ?? value;
  };
  const dict = context.obj({ Subtype: "Image" });
  for (const [name, value] of inline.entries()) {
    put(dict, LONG_KEYS[name.decodeText()] ?? name.decodeText(), spelledOut(value));
  }
  return PDFRawStream.of(dict, data);
}
