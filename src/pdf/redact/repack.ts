import { deflateSync } from "node:zlib";
import { PDFRawStream } from "pdf-lib";
import { encodeJbig2 } from "../core/codecs/jbig2-encoder.ts";
import { encodeJpeg, jpegSettings, settingsOfJpeg } from "../core/codecs/jpeg-encoder.ts";
import { numberAt, put } from "../core/objects.ts";
import { raiseVersion } from "../core/save.ts";
import { withPngPrediction } from "../core/unpack.ts";
import type { ImageSamples } from "./samples.ts";

/** An image may grow by this factor, and by so many bytes, before a slower or a coarser coding is tried. */
const [MAX_GROWTH, SLACK] = [1.2, 2048];
/** For a JPEG 2000, which has no tables to copy. The last still leaves print legible. */
const COARSENESS = [1, 2, 4];
const JBIG2_SINCE = 1.4;
const PNG_PREDICTOR = 15;

/** The samples as an image of about the original's size. Only what was stored with loss is so again. */
export function repacked(samples: ImageSamples, original: PDFRawStream): PDFRawStream {
  const { dict, data, width, bitsPerPixel } = samples, budget = original.contents.length * MAX_GROWTH + SLACK;
  const stored = (filter: string, contents: Uint8Array): PDFRawStream => {
    put(dict, "Filter", filter);
    return PDFRawStream.of(dict, contents);
  };
  if (samples.photograph) {
    const own = settingsOfJpeg(original.contents);
    let jpeg!: Uint8Array;
    for (const settings of own ? [own] : COARSENESS.map(jpegSettings)) {
      if ((jpeg = encodeJpeg(samples, settings)).length <= budget) break;
    }
    return stored("DCTDecode", jpeg);
  }
  const plain = deflateSync(data);
  if (plain.length <= budget) return stored("FlateDecode", plain);
  if (bitsPerPixel === 1) {
    raiseVersion(dict.context, JBIG2_SINCE);
    const coded = encodeJbig2(samples);
    if (coded.length < plain.length) return stored("JBIG2Decode", coded);
  } else if (numberAt(dict, "BitsPerComponent") === 8) {
    const Colors = bitsPerPixel / 8, predicted = deflateSync(withPngPrediction(data, width * Colors, Colors));
    if (predicted.length >= plain.length) return stored("FlateDecode", plain);
    put(dict, "DecodeParms", { Predictor: PNG_PREDICTOR, Colors, Columns: width });
    return stored("FlateDecode", predicted);
  }
  return stored("FlateDecode", plain);
}
