import { Buffer } from "node:buffer";
import type { PDFDict, PDFRawStream } from "pdf-lib";
import { streamAt } from "../../core/objects.ts";
import { decodeRows } from "../../core/unpack.ts";
import { CffProgram } from "./cff.ts";
import { TrueTypeProgram } from "./truetype.ts";
import { Type1Program } from "./type1.ts";

export type Program = Type1Program | CffProgram | TrueTypeProgram;

const SFNT_TAGS = ["\0\x01\0\0", "true", "OTTO"];

export function programStreamOf(descriptor: PDFDict | undefined): PDFRawStream | undefined {
  return streamAt(descriptor, "FontFile2") ?? streamAt(descriptor, "FontFile3") ?? streamAt(descriptor, "FontFile");
}

/** An embedded font, by what its bytes are, which is not always what its key says. Undefined if it is damaged. */
export function programIn(stream: PDFRawStream | undefined): Program | undefined {
  const data = stream && decodeRows(stream);
  if (!data) return undefined;
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  return unlessDamaged(() => {
    if (SFNT_TAGS.includes(bytes.toString("latin1", 0, 4))) return new TrueTypeProgram(bytes);
    return bytes[0] === 1 ? new CffProgram(bytes) : new Type1Program(bytes);
  });
}

/** The readers of font programs throw a RangeError where an offset or a count makes no sense. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
