import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { PDFArray, type PDFContext, PDFDict, PDFHeader, type PDFObject, PDFRef, type PDFStream } from "pdf-lib";
import { bytesOf, byteString, catalogOf, infoOf, key, nameAt } from "./objects.ts";
import { FileBuilder, type RefWriter, syntaxOf } from "../write/serialize.ts";
import { addXref, type XrefEntry } from "../write/xref.ts";
import type { EditedPdf } from "./file.ts";

const OBJECTS_PER_STREAM = 400;
export const OBJECT_STREAMS_SINCE = 1.5;

export interface Encryption {
  /** Holds no references, so it can go in any file. */
  dictionary: PDFDict;
  /** The permanent identifier that the file must have for its key to hold. */
  id?: Uint8Array;
  /** What opened it. Unset if it needs none. */
  password?: string;
  /** The permission bits that it withholds. */
  forbidden: number;
  /** A copy of the object with its strings and stream data encrypted. */
  seal(object: PDFObject, ref: PDFRef): PDFObject;
  unseal(object: PDFObject, ref: PDFRef): PDFObject;
}

/** How each file was encrypted before it was parsed. */
export const ENCRYPTIONS = new WeakMap<PDFContext, Encryption>();

/** An edited file, encrypted as it was, with both its passwords and its permissions. */
export function saveEdited(
  context: PDFContext,
  encryption = ENCRYPTIONS.get(context),
): Pick<EditedPdf, "bytes" | "encrypted" | "restricted"> {
  return { bytes: savePdf(context, encryption), ...protectionOf(encryption) };
}

export function protectionOf(encryption: Encryption | undefined): Pick<EditedPdf, "encrypted" | "restricted"> {
  return encryption ? { encrypted: true, restricted: encryption.forbidden !== 0 } : {};
}

export function versionOf(context: PDFContext): number {
  const inHeader = Number(/\d\.\d/.exec(context.header.toString())?.[0]);
  const inCatalog = Number(nameAt(catalogOf(context), "Version"));
  return Math.max(...[inHeader, inCatalog].map((version) => version >= 1 && version <= 2 ? version : 1));
}

export function raiseVersion(context: PDFContext, version: number): void {
  const [major, minor] = Math.max(version, versionOf(context)).toFixed(1).split(".").map(Number);
  context.header = PDFHeader.forVersion(major, minor);
}

/** The file's permanent identifier, with a new one for this revision. */
export function nextFileId(context: PDFContext, encryption?: Encryption): PDFObject[] {
  const fresh = byteString(crypto.getRandomValues(new Uint8Array(16)));
  if (encryption?.id) return [byteString(encryption.id), fresh];
  const old = context.lookup(context.trailerInfo.ID);
  return [old instanceof PDFArray && bytesOf(old.get(0)) ? old.get(0) : fresh, fresh];
}

/**
 * Writes what the catalog and the metadata reach, and nothing else, as one revision.
 * A reference to a deleted object becomes null; references to the same object become one.
 */
export function savePdf(context: PDFContext, encryption?: Encryption): Uint8Array<ArrayBuffer> {
  const version = versionOf(context);
  const packs = version >= OBJECT_STREAMS_SINCE;
  const numbers = new Map<PDFObject, number>();
  const numberOf = (object: PDFObject): number => {
    if (!numbers.has(object)) numbers.set(object, numbers.size + 1);
    return numbers.get(object)!;
  };
  const writeRef: RefWriter = (ref) => {
    const target = context.lookup(ref);
    return target && !(target instanceof PDFRef) ? `${numberOf(target)} 0 R` : "null";
  };
  const [Root, Info, Encrypt] = [catalogOf(context), infoOf(context), encryption?.dictionary].map((dict) =>
    dict && PDFRef.of(numberOf(dict))
  );

  const file = new FileBuilder();
  file.add(`%PDF-${version.toFixed(1)}\n%\xe2\xe3\xcf\xd3\n`);
  const entries: XrefEntry[] = [];
  const write = (number: number, object: PDFObject): void => {
    const sealed = encryption && object !== encryption.dictionary ? encryption.seal(object, PDFRef.of(number)) : object;
    entries.push({ number, place: file.addObject(`${number} 0`, sealed, writeRef), detail: 0 });
  };
  const packed: PackedObject[] = [];
  // Writing an object numbers those that it refers to, and a Map's iterator goes on to them.
  for (const [object, number] of numbers) {
    if (packs && object !== encryption?.dictionary && isPackable(object)) {
      packed.push({ number, syntax: syntaxOf(object, writeRef) });
    } else write(number, object);
  }
  let size = numbers.size + 1;
  for (let start = 0; start < packed.length; start += OBJECTS_PER_STREAM, size++) {
    const batch = packed.slice(start, start + OBJECTS_PER_STREAM);
    write(size, objectStream(context, batch));
    batch.forEach(({ number }, index) => entries.push({ number, place: size, detail: index, packed: true }));
  }
  addXref(file, context, {
    entries,
    size,
    asStream: packs,
    trailer: { Root, Info, Encrypt, ID: nextFileId(context, encryption) },
  });
  return file.finish();
}

/** A signature must lie in the open, since it is written into the finished file. */
function isPackable(object: PDFObject): boolean {
  return object instanceof PDFDict ? !object.has(key("ByteRange")) : object instanceof PDFArray;
}

interface PackedObject {
  number: number;
  syntax: string;
}

function objectStream(context: PDFContext, objects: PackedObject[]): PDFStream {
  let index = "", body = "";
  for (const { number, syntax } of objects) {
    index += `${number} ${body.length} `;
    body += syntax + "\n";
  }
  const entries = { Type: "ObjStm", N: objects.length, First: index.length };
  return context.stream(deflateSync(Buffer.from(index + body, "latin1")), { ...entries, Filter: "FlateDecode" });
}
