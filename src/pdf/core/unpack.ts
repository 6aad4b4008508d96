import { Buffer } from "node:buffer";
import { decodePDFRawStream, PDFContext, type PDFDict, PDFRawStream } from "pdf-lib";
import { dictAt, dictsAt, itemsAt, numberAt, remove, streamAt } from "./objects.ts";
import { decodeStream, MAX_CONTENT_BYTES, MAX_STREAM_BYTES, unpacksTooFar } from "./streams.ts";

const [TIFF_PREDICTOR, FIRST_PNG_PREDICTOR] = [2, 10];
const PAETH = 4;
const NEWLINE = Uint8Array.of(0x0a);

boundPdfLibDecoders();

/** pdf-lib's decoders all grow their output through one method, without limit, and outside the JavaScript heap. */
function boundPdfLibDecoders(): void {
  const sample = decodePDFRawStream(PDFContext.create().stream("", { Filter: "ASCIIHexDecode" }));
  const decoder = Object.getPrototypeOf(Object.getPrototypeOf(sample));
  const grow = decoder.ensureBuffer;
  decoder.ensureBuffer = function (size: number): Uint8Array {
    if (size <= MAX_STREAM_BYTES) return grow.call(this, size);
    throw unpacksTooFar();
  };
}

/** `decodeStream` for data whose rows may be stored as differences, as in PNG or TIFF. */
export function decodeRows(stream: PDFRawStream): Uint8Array | undefined {
  const parameters = dictAt(stream.dict, "DecodeParms") ?? dictsAt(stream.dict, "DecodeParms").at(-1);
  const predictor = numberAt(parameters, "Predictor") ?? 1;
  if (predictor !== TIFF_PREDICTOR && predictor < FIRST_PNG_PREDICTOR) return decodeStream(stream);
  const dict = stream.dict.clone();
  remove(dict, "DecodeParms");
  const rows = decodeStream(PDFRawStream.of(dict, stream.contents));
  return rows && (predictor === TIFF_PREDICTOR ? undoTiffPrediction : undoPngPrediction)(rows, parameters!);
}

/** A page's content streams, decoded and joined; undefined if one cannot be read. */
export function contentOf(page: PDFDict): Uint8Array | undefined {
  const parts: Uint8Array[] = [];
  let size = 0;
  for (const stream of [streamAt(page, "Contents"), ...itemsAt(page, "Contents")]) {
    if (!(stream instanceof PDFRawStream)) continue;
    const part = decodeRows(stream);
    if (!part) return undefined;
    if ((size += part.length) > MAX_CONTENT_BYTES) throw unpacksTooFar("A page", MAX_CONTENT_BYTES);
    parts.push(part);
  }
  return parts.length === 1 ? parts[0] : Buffer.concat(parts.flatMap((part) => [part, NEWLINE]));
}

/** Each sample is stored as its difference from that of the same colour before it in the row. */
function undoTiffPrediction(rows: Uint8Array, parameters: PDFDict): Uint8Array | undefined {
  const colors = numberAt(parameters, "Colors") ?? 1, bits = numberAt(parameters, "BitsPerComponent") ?? 8;
  const rowBits = colors * bits * (numberAt(parameters, "Columns") ?? 1), width = Math.ceil(rowBits / 8);
  if (![1, 2, 4, 8, 16].includes(bits) || !Number.isInteger(colors) || colors < 1 || width < 1) return undefined;
  const plain = Buffer.from(rows), size = Math.ceil(bits / 8), mask = 2 ** bits - 1;
  const shiftOf = (bit: number): number => size * 8 - bits - bit % 8;
  for (let row = 0; row < plain.length; row += width) {
    const bytesAt = (bit: number): number => plain.readUIntBE(row + (bit >>> 3), size);
    for (let bit = colors * bits; bit < rowBits && row + (bit >>> 3) + size <= plain.length; bit += bits) {
      const before = bit - colors * bits, bytes = bytesAt(bit), shift = shiftOf(bit);
      const sample = (bytes >> shift) + (bytesAt(before) >> shiftOf(before)) & mask;
      plain.writeUIntBE(bytes & ~(mask << shift) | sample << shift, row + (bit >>> 3), size);
    }
  }
  return plain;
}

function undoPngPrediction(rows: Uint8Array, parameters: PDFDict): Uint8Array {
  const bits = (numberAt(parameters, "Colors") ?? 1) * (numberAt(parameters, "BitsPerComponent") ?? 8);
  const step = Math.ceil(bits / 8);
  const width = Math.max(1, Math.ceil(bits * (numberAt(parameters, "Columns") ?? 1) / 8));
  // Viewers also read a last row that is cut short.
  const plain = new Uint8Array(rows.length - Math.ceil(rows.length / (width + 1)));
  for (let from = 0, to = 0; to < plain.length;) {
    const method = rows[from++];
    for (let column = 0; column < width && to < plain.length; column++, to++) {
      plain[to] = rows[from++] + predictedAt(plain, to, column, width, step, method);
    }
  }
  return plain;
}

/** Rows of `width` bytes as their differences from Paeth's prediction, which suits most pictures. */
export function withPngPrediction(plain: Uint8Array, width: number, step: number): Uint8Array {
  const rows = new Uint8Array(plain.length + plain.length / width);
  for (let from = 0, to = 0; from < plain.length;) {
    rows[to++] = PAETH;
    for (let column = 0; column < width; column++, from++) {
      rows[to++] = plain[from] - predictedAt(plain, from, column, width, step, PAETH);
    }
  }
  return rows;
}

function predictedAt(
  plain: Uint8Array,
  at: number,
  column: number,
  width: number,
  step: number,
  method: number,
): number {
  const left = column < step ? 0 : plain[at - step];
  const up = at < width ? 0 : plain[at - width];
  const corner = column < step || at < width ? 0 : plain[at - width - step];
  if (method < PAETH) return method === 0 ? 0 : method === 1 ? left : method === 2 ? up : (left + up) >> 1;
  const byLeft = Math.abs(up - corner), byUp = Math.abs(left - corner), byCorner = Math.abs(left + up - 2 * corner);
  return byLeft <= byUp && byLeft <= byCorner ? left : byUp <= byCorner ? up : corner;
}
