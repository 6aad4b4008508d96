import type { PDFRawStream } from "pdf-lib";
import type { Rect } from "../../model/frames.ts";
import { invert, type Matrix, multiply } from "../../model/matrix.ts";
import { boundsOf, grown } from "../core/geometry.ts";
import { numberAt, put, remove, streamAt } from "../core/objects.ts";
import { repacked } from "./repack.ts";
import { samplesOf } from "./samples.ts";

/** A copy of the image and of its masks with the pixels under the areas zeroed. Undefined if there are none. */
export function blankedImage(image: PDFRawStream, ctm: Matrix, areas: readonly Rect[]): PDFRawStream | undefined {
  let result = withoutPixels(image, ctm, areas);
  for (const name of ["SMask", "Mask"]) {
    const mask = streamAt(image.dict, name);
    const blanked = mask && withoutPixels(mask, ctm, areas);
    if (blanked === mask) continue;
    if (result === image) result = image.clone();
    put(result.dict, name, image.dict.context.register(blanked!));
  }
  if (result === image) return undefined;
  // XMP can hold a thumbnail.
  remove(result.dict, "Metadata");
  return result;
}

function withoutPixels(image: PDFRawStream, ctm: Matrix, areas: readonly Rect[]): PDFRawStream {
  const size = { width: numberAt(image.dict, "Width") ?? 0, height: numberAt(image.dict, "Height") ?? 0 };
  if (pixelsUnder(size, ctm, areas).next().done) return image;
  const samples = samplesOf(image);
  const { data, width, bitsPerPixel } = samples;
  const stride = Math.ceil(width * bitsPerPixel / 8);
  for (const [row, first, end] of pixelsUnder(samples, ctm, areas)) {
    for (let bit = first * bitsPerPixel; bit < end * bitsPerPixel; bit++) {
      data[row * stride + (bit >> 3)] &= ~(0x80 >> (bit & 7));
    }
  }
  return repacked(samples, image);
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
    if (pixelWidth > area.width || pixelHeight > area.height) continue;
    const reach = grown(area, Math.max(pixelWidth, pixelHeight) / 2);
    const rows = boundsOf(reach, toPixels);
    for (let row = Math.max(0, Math.floor(rows.y)); row < Math.min(height, rows.y + rows.height); row++) {
      const [xLow, xHigh] = within(c * (row + 0.5) + e, a, reach.x, reach.x + reach.width);
      const [yLow, yHigh] = within(d * (row + 0.5) + f, b, reach.y, reach.y + reach.height);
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
