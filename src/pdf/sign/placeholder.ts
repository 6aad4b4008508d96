import { Buffer } from "node:buffer";
import { PDFObject } from "pdf-lib";
import { lastPlaceOf } from "../core/object-parser.ts";

const RANGE_WIDTH = 40;

/** Written as it stands, even in an encrypted file. */
class Verbatim extends PDFObject {
  constructor(private readonly syntax: string) {
    super();
  }

  override toString(): string {
    return this.syntax;
  }
}

/** The two entries of a signature dictionary that can be filled in only once the file is written. */
export class Placeholder {
  readonly #marker = crypto.randomUUID().padEnd(RANGE_WIDTH);
  readonly entries: { ByteRange: PDFObject; Contents: PDFObject };

  constructor(room: number) {
    this.entries = { ByteRange: new Verbatim(this.#marker), Contents: new Verbatim(`<${"00".repeat(room)}>`) };
  }

  /** Writes the byte range into the file, and returns the gap that the range leaves out. */
  fixRange(bytes: Uint8Array): [start: number, end: number] {
    const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const at = lastPlaceOf(this.#marker, file);
    const start = file.indexOf("<", at), end = file.indexOf(">", start) + 1;
    file.write(`[0 ${start} ${end} ${file.length - end}]`.padEnd(RANGE_WIDTH), at);
    return [start, end];
  }
}
