import { deflateSync } from "node:zlib";
import type { PDFContext, PDFRawStream } from "pdf-lib";

/** What pdf-lib turns into a dictionary: strings become names, and `undefined` is left out. */
export type Entries = NonNullable<Parameters<PDFContext["stream"]>[1]>;

/** Higher levels save a tenth of a page's bytes and take twice as long. */
const LEVEL = 1;

/** A compressed stream. pdf-lib's own `flateStream` is several times slower than the native zlib. */
export function deflatedStream(context: PDFContext, bytes: Uint8Array, entries: Entries = {}): PDFRawStream {
  return context.stream(deflateSync(bytes, { level: LEVEL }), { ...entries, Filter: "FlateDecode" });
}
