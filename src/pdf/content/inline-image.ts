import { PDFArray, type PDFDict, PDFName, type PDFObject, PDFRawStream } from "pdf-lib";
import { LONG_FILTER_NAMES } from "../core/filter-names.ts";
import { dictAt, key, put } from "../core/objects.ts";

const LONG_KEYS: Record<string, string | undefined> = {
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
const LONG_VALUES: Record<string, string | undefined> = {
  G: "DeviceGray",
  RGB: "DeviceRGB",
  CMYK: "DeviceCMYK",
  I: "Indexed",
  ...LONG_FILTER_NAMES,
};

/** An image that stands in a content stream, as an object of its own. */
export function imageFromInline(inline: PDFDict, data: Uint8Array, resources: PDFDict | undefined): PDFRawStream {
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
