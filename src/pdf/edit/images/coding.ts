// What an image's dictionary says of its samples. Nothing here loads PDFium.
import { PDFArray, type PDFDict, PDFRawStream } from "pdf-lib";
import { dictAt, dictsAt, itemsAt, nameAt, numberAt, valueAt } from "../../core/objects.ts";
import { MAX_SHARE } from "./jpeg/reduced.ts";
import type { JpegReduction, PixelSize } from "./raster.ts";

const CHANNELS: Record<string, number> = { DeviceGray: 1, CalGray: 1, DeviceRGB: 3, CalRGB: 3 };

/** How many channels an image has, if its samples are plain grey or RGB levels. */
export function plainChannelsOf(image: PDFDict): number | undefined {
  const space = valueAt(image, "ColorSpace");
  const [family, profile] = space instanceof PDFArray ? [space.lookup(0), space.lookup(1)] : [space];
  const count = profile instanceof PDFRawStream && String(family) === "/ICCBased"
    ? numberAt(profile.dict, "N")
    : CHANNELS[String(family).slice(1)];
  return count === 1 || count === 3 ? count : undefined;
}

export function jpegReductionOf({ dict, contents }: PDFRawStream, size: PixelSize): JpegReduction | undefined {
  const hasOptions = [dictAt(dict, "DecodeParms"), ...dictsAt(dict, "DecodeParms")].some((options) =>
    valueAt(options, "ColorTransform")
  );
  const share = Math.max(size.width / numberAt(dict, "Width")!, size.height / numberAt(dict, "Height")!);
  return isPlainlyJpeg(dict) && !hasOptions && share <= MAX_SHARE
    ? { contents, size, share, channels: plainChannelsOf(dict)! }
    : undefined;
}

/** Its data is a JPEG file, whose samples mean what they usually do. */
export function isPlainlyJpeg(image: PDFDict): boolean {
  const isJpeg = nameAt(image, "Filter") === "DCTDecode" || itemsAt(image, "Filter").join() === "/DCTDecode";
  return isJpeg && !!plainChannelsOf(image) && /^(0,1,?)*$/.test(itemsAt(image, "Decode").join());
}
