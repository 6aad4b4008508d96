import { Buffer } from "node:buffer";
import { type PDFContext, PDFHexString, PDFName, type PDFObject, type PDFRef } from "pdf-lib";
import type { Raster, Samples } from "../../../model/image.ts";

/** Tells a reader that each row starts with its PNG filter type. */
const PNG_PREDICTOR = 15;

/** How solid inks and their overprints look on coated paper. Cyan alternates fastest, then magenta, yellow and black. */
const OVERPRINTS = "ffffff00aeefec008c2e3192fff20000a651ed1c24363639231f20000f242400000000021c1a00001300220000000000";

export function embedRaster(context: PDFContext, raster: Raster): PDFRef {
  const { columns, rows, color, alpha, palette, channels } = raster;
  const embed = ({ encoding, bits, data }: Samples, colors: number, entries: object): PDFRef =>
    context.register(context.stream(data, {
      Type: "XObject",
      Subtype: "Image",
      Width: columns,
      Height: rows,
      BitsPerComponent: bits,
      ...entries,
      ...encoding === "jpeg" ? { Filter: "DCTDecode" } : {
        Filter: "FlateDecode",
        DecodeParms: { Predictor: PNG_PREDICTOR, Colors: colors, BitsPerComponent: bits, Columns: columns },
      },
    }));
  const space = colorSpace(context, raster);
  return embed(color, palette ? 1 : channels, {
    ColorSpace: palette
      ? ["Indexed", space, palette.length / 3 - 1, PDFHexString.of(Buffer.from(palette).toString("hex"))]
      : space,
    Decode: raster.inverted ? [1, 0, 1, 0, 1, 0, 1, 0] : undefined,
    SMask: alpha && embed(alpha, 1, { ColorSpace: "DeviceGray" }),
  });
}

function colorSpace(context: PDFContext, { channels, profile }: Raster): PDFObject {
  if (profile) {
    return context.obj(["ICCBased", context.register(context.stream(profile, { N: channels, Filter: "FlateDecode" }))]);
  }
  return channels === 4 ? processInks(context) : PDFName.of(channels === 1 ? "DeviceGray" : "DeviceRGB");
}

/** PDF/A forbids DeviceCMYK beside an RGB output intent. Named inks keep their values on a press, and need no profile. */
function processInks(context: PDFContext): PDFObject {
  const toRgb = context.stream(Buffer.from(OVERPRINTS, "hex"), {
    FunctionType: 0,
    Domain: [0, 1, 0, 1, 0, 1, 0, 1],
    Range: [0, 1, 0, 1, 0, 1],
    Size: [2, 2, 2, 2],
    BitsPerSample: 8,
  });
  return context.obj(["DeviceN", ["Cyan", "Magenta", "Yellow", "Black"], "DeviceRGB", context.register(toRgb)]);
}
