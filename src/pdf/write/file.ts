import { type PDFContext, PDFHexString, type PDFObject, PDFRawStream } from "pdf-lib";
import { deflatedStream } from "./deflate.ts";

/** An object stream, holding the `count` objects that are numbered from `first`. */
export interface PackedObjects {
  streamNumber: number;
  first: number;
  count: number;
}

/** The second line marks the file as binary. */
const HEADER = "%PDF-2.0\n%\xe2\xe3\xcf\xd3\n";
/** A cross-reference row: its type, then an offset or an object stream's number, then a generation or an index. */
const ROW_FIELDS = [1, 4, 2], ROW_SIZE = 7;
const IN_FILE = 1, IN_OBJECT_STREAM = 2;
/** Under this size, compressing the cross-references costs more time than it saves space. */
const SMALL_TABLE = 1024;

/**
 * The context's objects as a PDF 2.0 file. pdf-lib's own writers put 1.7 in the header, copy streams a byte at a time,
 * and need a JavaScript object for each of the many thousand elements of a structure tree.
 */
export function serialize(context: PDFContext, packed: readonly PackedObjects[] = []): Uint8Array {
  const tableNumber = context.largestObjectNumber + 1;
  const table = new DataView(new ArrayBuffer((tableNumber + 1) * ROW_SIZE));
  const setRow = (objectNumber: number, type: number, place: number, index: number): void => {
    table.setUint8(objectNumber * ROW_SIZE, type);
    table.setUint32(objectNumber * ROW_SIZE + 1, place);
    table.setUint16(objectNumber * ROW_SIZE + 5, index);
  };
  setRow(0, 0, 0, 0xffff);
  for (const { streamNumber, first, count } of packed) {
    for (let index = 0; index < count; index++) setRow(first + index, IN_OBJECT_STREAM, streamNumber, index);
  }

  const file = new Pieces();
  file.add(HEADER);
  for (const [{ objectNumber }, object] of context.enumerateIndirectObjects()) {
    setRow(objectNumber, IN_FILE, file.size, 0);
    file.addObject(objectNumber, object);
  }
  const tableOffset = file.size;
  setRow(tableNumber, IN_FILE, tableOffset, 0);
  const id = PDFHexString.of(crypto.randomUUID().replaceAll("-", ""));
  const trailer = { Type: "XRef", Size: tableNumber + 1, W: ROW_FIELDS, ...context.trailerInfo, ID: [id, id] };
  const rows = new Uint8Array(table.buffer);
  file.addObject(
    tableNumber,
    rows.length < SMALL_TABLE ? context.stream(rows, trailer) : deflatedStream(context, rows, trailer),
  );
  file.add(`startxref\n${tableOffset}\n%%EOF\n`);
  return file.join();
}

/** Gathers a file, so that it is copied once into a buffer of the right size. Strings hold one byte a character. */
class Pieces {
  size = 0;
  readonly #pieces: (string | Uint8Array | PDFObject)[] = [];

  add(piece: string | Uint8Array | PDFObject): void {
    this.#pieces.push(piece);
    this.size += typeof piece === "string" || piece instanceof Uint8Array ? piece.length : piece.sizeInBytes();
  }

  addObject(objectNumber: number, object: PDFObject): void {
    this.add(`${objectNumber} 0 obj\n`);
    if (object instanceof PDFRawStream) {
      object.updateDict();
      for (const piece of [object.dict, "\nstream\n", object.contents, "\nendstream"]) this.add(piece);
    } else this.add(object);
    this.add("\nendobj\n");
  }

  join(): Uint8Array {
    const bytes = new Uint8Array(this.size);
    let at = 0;
    for (const piece of this.#pieces) {
      if (typeof piece === "string") {
        for (let i = 0; i < piece.length; i++) bytes[at++] = piece.charCodeAt(i);
      } else if (piece instanceof Uint8Array) {
        bytes.set(piece, at);
        at += piece.length;
      } else at += piece.copyBytesInto(bytes, at);
    }
    return bytes;
  }
}
