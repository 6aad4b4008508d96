import { deflateSync } from "node:zlib";
import type { PDFContext, PDFRawStream } from "pdf-lib";

/** What pdf-lib turns into a dictionary: strings become names, and `undefined` is left out. */
export type Entries = NonNullable<Parameters<PDFContext["stream"]>[1]>;

/** The next level saves a quarter of a page's bytes, and takes twice as long. */
const LEVEL = 1;
const LEAST_CHUNK = 1024;

/** A compressed stream. pdf-lib's own `flateStream` is several times slower than the native zlib. */
export function deflatedStream(context: PDFContext, bytes: Uint8Array, entries: Entries = {}): PDFRawStream {
  // The result keeps its whole chunk alive, and the default of 16 KB is many times a page's size.
  const chunkSize = Math.max(bytes.length >> 1, LEAST_CHUNK);
  return context.stream(deflateSync(bytes, { level: LEVEL, chunkSize }), { ...entries, Filter: "FlateDecode" });
}
