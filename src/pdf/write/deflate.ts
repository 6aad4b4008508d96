import { deflateSync } from "node:zlib";
import type { PDFContext, PDFRawStream } from "pdf-lib";

/** What pdf-lib turns into a dictionary: strings become names, and `undefined` is left out. */
export type Entries = NonNullable<Parameters<PDFContext["stream"]>[1]>;

/** The next level saves a quarter of a page's bytes, and takes twice as long. */
const LEVEL = 1;
const LEAST_CHUNK = 1024;
/** Compressing fewer bytes than this saves none. */
const LEAST_DEFLATED = 160;

/** For a form or a pattern, of which a file may have thousands. `bytes` may be reused afterwards. */
export function smallStream(context: PDFContext, bytes: Uint8Array, entries: Entries): PDFRawStream {
  return bytes.length < LEAST_DEFLATED
    ? context.stream(bytes.slice(), entries)
    : deflatedStream(context, bytes, entries);
}

/** A compressed stream. pdf-lib's own `flateStream` is several times slower than the native zlib. */
export function deflatedStream(context: PDFContext, bytes: Uint8Array, entries: Entries = {}): PDFRawStream {
  // The result keeps its whole chunk alive, and the default of 16 KB is many times a page's size.
  const chunkSize = Math.max(bytes.length >> 1, LEAST_CHUNK);
  return context.stream(deflateSync(bytes, { level: LEVEL, chunkSize }), { ...entries, Filter: "FlateDecode" });
}
