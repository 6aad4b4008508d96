import { Buffer } from "node:buffer";
import { constants, inflateSync } from "node:zlib";
import { decodePDFRawStream, PDFDict, PDFRawStream } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { itemsAt, nameAt, numberAt, streamAt, valueAt } from "./objects.ts";

export const MAX_STREAM_BYTES = 256 * 2 ** 20;

const NEWLINE = Uint8Array.of(0x0a);

/** A stream's data, or undefined if it is damaged or needs a predictor or an image's filter. */
export function decodeStream(stream: PDFRawStream): Uint8Array | undefined {
  const { dict, contents } = stream;
  const filter = valueAt(dict, "Filter");
  if (!filter || contents.length === 0) return contents;
  const parameters = [valueAt(dict, "DecodeParms"), ...itemsAt(dict, "DecodeParms")];
  if (parameters.some((item) => item instanceof PDFDict && (numberAt(item, "Predictor") ?? 1) > 1)) return undefined;
  if (nameAt(dict, "Filter") === "FlateDecode") {
    try {
      return inflateSync(contents, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_STREAM_BYTES });
    } catch (error) {
      if (error instanceof RangeError) {
        const limit = `${MAX_STREAM_BYTES / 2 ** 20} MiB`;
        throw new UserError("limit_exceeded", `A stream in the PDF unpacks to more than ${limit}. Use a simpler file.`);
      }
      // Viewers accept a wrong checksum, and so does pdf-lib's slower decoder.
    }
  }
  try {
    return decodePDFRawStream(stream).decode();
  } catch {
    return undefined;
  }
}

/** A page's content streams, decoded and joined; undefined if one cannot be read. */
export function contentOf(page: PDFDict): Uint8Array | undefined {
  const parts = [streamAt(page, "Contents"), ...itemsAt(page, "Contents")]
    .filter((part) => part instanceof PDFRawStream).map(decodeStream);
  if (parts.includes(undefined)) return undefined;
  return parts.length === 1 ? parts[0] : Buffer.concat(parts.flatMap((part) => [part!, NEWLINE]));
}
