import { constants, inflateSync } from "node:zlib";
import { decodePDFRawStream, type PDFContext, PDFDict, type PDFRawStream } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { itemsAt, nameAt, numberAt, valueAt } from "./objects.ts";

export const MAX_STREAM_BYTES = 256 * 2 ** 20;
/** For one page, and also for all of a file's streams but images that unpack to more than `USUAL_RATIO` times their size. */
export const MAX_CONTENT_BYTES = 128 * 2 ** 20;
const USUAL_RATIO = 50;

const swollen = new WeakMap<PDFContext, { seen: WeakSet<Uint8Array>; bytes: number }>();

export function unpacksTooFar(what = "A stream in the PDF", limit = MAX_STREAM_BYTES): UserError {
  return new UserError("limit_exceeded", `${what} unpacks to more than ${limit / 2 ** 20} MiB. Use a simpler file.`);
}

/** A stream's data, or undefined if it is damaged or needs a predictor or an image's filter. */
export function decodeStream(stream: PDFRawStream): Uint8Array | undefined {
  const { dict, contents } = stream;
  if (!valueAt(dict, "Filter") || contents.length === 0) return contents;
  const parameters = [valueAt(dict, "DecodeParms"), ...itemsAt(dict, "DecodeParms")];
  if (parameters.some((item) => item instanceof PDFDict && (numberAt(item, "Predictor") ?? 1) > 1)) return undefined;
  const data = unpacked(stream);
  if (data && data.length > contents.length * USUAL_RATIO && nameAt(dict, "Subtype") !== "Image") {
    const account = swollen.get(dict.context) ?? { seen: new WeakSet(), bytes: 0 };
    swollen.set(dict.context, account);
    if (!account.seen.has(contents)) account.bytes += data.length;
    account.seen.add(contents);
    if (account.bytes > MAX_CONTENT_BYTES) throw unpacksTooFar("The PDF's content", MAX_CONTENT_BYTES);
  }
  return data;
}

function unpacked(stream: PDFRawStream): Uint8Array | undefined {
  if (nameAt(stream.dict, "Filter") === "FlateDecode") {
    try {
      return inflateSync(stream.contents, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_STREAM_BYTES });
    } catch (error) {
      if (error instanceof RangeError) throw unpacksTooFar();
      // Viewers accept a wrong checksum, and so does pdf-lib's slower decoder.
    }
  }
  try {
    return decodePDFRawStream(stream).decode();
  } catch (error) {
    if (error instanceof UserError) throw error;
    return undefined;
  }
}
