import { Buffer } from "node:buffer";
import { PDFArray, PDFDict, PDFInvalidObject, PDFName, type PDFObject, PDFRef, PDFStream } from "pdf-lib";

/** Says what to write in place of a reference. */
export type RefWriter = (ref: PDFRef) => string;

/** An object's syntax, one character a byte. For a stream, its dictionary. */
export function syntaxOf(object: PDFObject, writeRef: RefWriter): string {
  if (object instanceof PDFName) return object.asString();
  if (object instanceof PDFRef) return writeRef(object);
  if (object instanceof PDFDict) return `<<${entriesSyntax(object, writeRef)}>>`;
  if (object instanceof PDFArray) return `[${object.asArray().map((item) => syntaxOf(item, writeRef)).join(" ")}]`;
  if (object instanceof PDFStream) {
    object.updateDict();
    return syntaxOf(object.dict, writeRef);
  }
  return object instanceof PDFInvalidObject ? "null" : object.toString();
}

function entriesSyntax(dict: PDFDict, writeRef: RefWriter): string {
  let text = "";
  for (const name of dict.keys()) {
    const value = syntaxOf(dict.get(name, true)!, writeRef);
    if (value !== "null") text += `${name.asString()} ${value}`;
  }
  return text;
}

/** Collects a file's pieces, and copies each once at the end. */
export class FileBuilder {
  readonly #pieces: (string | Uint8Array)[] = [];
  length = 0;

  /** A string holds one character a byte. */
  add(piece: string | Uint8Array): void {
    this.#pieces.push(piece);
    this.length += piece.length;
  }

  /** Writes an indirect object and returns its offset. */
  addObject(ref: string, object: PDFObject, writeRef: RefWriter): number {
    const offset = this.length;
    this.add(`${ref} obj\n${syntaxOf(object, writeRef)}\n`);
    if (object instanceof PDFStream) {
      this.add("stream\n");
      this.add(object.getContents());
      this.add("\nendstream\n");
    }
    this.add("endobj\n");
    return offset;
  }

  finish(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.length);
    const buffer = Buffer.from(bytes.buffer);
    let at = 0, text = "";
    for (const piece of this.#pieces) {
      if (typeof piece === "string") {
        text += piece;
        continue;
      }
      at += buffer.write(text, at, "latin1");
      text = "";
      bytes.set(piece, at);
      at += piece.length;
    }
    if (text) buffer.write(text, at, "latin1");
    return bytes;
  }
}
