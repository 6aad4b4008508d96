import { decodePDFRawStream, PDFContext, type PDFDict, PDFRawStream } from "pdf-lib";
import { dictAt, dictsAt, numberAt, remove } from "./objects.ts";
import { decodeStream, MAX_STREAM_BYTES, unpacksTooFar } from "./streams.ts";

const PAETH = 4;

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

/** `decodeStream` for tables and images, whose rows may be stored as differences, as in PNG. */
export function decodeRows(stream: PDFRawStream): Uint8Array | undefined {
  const parameters = dictAt(stream.dict, "DecodeParms") ?? dictsAt(stream.dict, "DecodeParms").at(-1);
  if ((numberAt(parameters, "Predictor") ?? 1) < 10) return decodeStream(stream);
  const dict = stream.dict.clone();
  remove(dict, "DecodeParms");
  const rows = decodeStream(PDFRawStream.of(dict, stream.contents));
  return rows && undoPngPrediction(rows, parameters!);
}

function undoPngPrediction(rows: Uint8Array, parameters: PDFDict): Uint8Array {
  const bits = (numberAt(parameters, "Colors") ?? 1) * (numberAt(parameters, "BitsPerComponent") ?? 8);
  const step = Math.ceil(bits / 8);
  const width = Math.max(1, Math.ceil(bits * (numberAt(parameters, "Columns") ?? 1) / 8));
  const plain = new Uint8Array(Math.floor(rows.length / (width + 1)) * width);
  for (let from = 0, to = 0; to < plain.length;) {
    const method = rows[from++];
    for (let column = 0; column < width; column++, to++) {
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
