import { type PDFContext, PDFHexString } from "pdf-lib";
import type { PdfVersion } from "../../model/standards.ts";
import { FileBuilder } from "./serialize.ts";
import { addXref, type XrefEntry } from "./xref.ts";

/** An object stream, holding the `count` objects that are numbered from `first`. */
export interface PackedObjects {
  streamNumber: number;
  first: number;
  count: number;
}

/** The second line marks the file as binary. */
const BINARY = "\n%\xe2\xe3\xcf\xd3\n";

/**
 * The context's objects as a file. pdf-lib's own writers put 1.7 in the header, copy streams a byte at a time,
 * and need a JavaScript object for each of the many thousand elements of a structure tree.
 */
export function serialize(
  context: PDFContext,
  packed: readonly PackedObjects[] = [],
  version: PdfVersion = "2.0",
): Uint8Array {
  const file = new FileBuilder();
  file.add(`%PDF-${version}${BINARY}`);
  const entries = context.enumerateIndirectObjects().map(([{ objectNumber: number }, object]): XrefEntry => (
    { number, place: file.addObject(`${number} 0`, object, String), detail: 0 }
  ));
  for (const { streamNumber: place, first, count } of packed) {
    for (let detail = 0; detail < count; detail++) {
      entries.push({ number: first + detail, place, detail, packed: true });
    }
  }
  const id = PDFHexString.of(crypto.randomUUID().replaceAll("-", ""));
  const trailer = { ...context.trailerInfo, ID: [id, id] };
  addXref(file, context, { entries, size: context.largestObjectNumber + 1, trailer, asStream: packed.length > 0 });
  return file.finish();
}
