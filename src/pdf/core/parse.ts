// pdf-lib's own loader scans the file and ignores its tables, so it can revive objects that no viewer shows.
import { Buffer } from "node:buffer";
import { PDFArray, PDFContext, PDFDict, PDFHeader, PDFNull, type PDFObject, PDFRawStream, PDFRef } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { bytesOf, catalogOf, dictAt, key, nameAt, numberAt } from "./objects.ts";
import { checkpoint } from "../../workers/task.ts";
import { readCrossReferences } from "./cross-references.ts";
import { ObjectParser, refTo } from "./object-parser.ts";
import { decodeRows } from "./unpack.ts";
import { type Encryption, ENCRYPTIONS } from "./save.ts";

export type Unlock = (dictionary: PDFDict, id: Buffer) => Encryption | undefined;

const MAX_OBJECTS = 2_000_000;
/** Of the encryption dictionary. */
const MAX_DEPTH = 4;

/**
 * The current objects of a sound file, under their own numbers; undefined for any other, or if `unlock` cannot open it.
 * Streams are views of `bytes`, and must not be changed in place.
 */
export function parsePdf(bytes: Uint8Array, unlock?: Unlock): PDFContext | undefined {
  try {
    return readObjects(bytes, unlock);
  } catch (error) {
    if (error instanceof UserError && error.code !== "damaged_pdf") throw error;
    return undefined;
  }
}

function readObjects(bytes: Uint8Array, unlock?: Unlock): PDFContext | undefined {
  const context = PDFContext.create();
  const lengths = new ObjectParser(bytes, context);
  const parser = new ObjectParser(bytes, context, (ref) => objectAt(lengths, ref.objectNumber)[1]);
  const version = /^%PDF-(\d)\.(\d)/.exec(parser.data.toString("latin1", 0, 8));
  if (!version) return undefined;
  context.header = PDFHeader.forVersion(Number(version[1]), Number(version[2]));

  const { places, trailers } = readCrossReferences(parser);
  if (places.size > MAX_OBJECTS) {
    throw new UserError("limit_exceeded", `The PDF has more than ${MAX_OBJECTS} objects. Split it first.`);
  }
  const newest = (name: string): PDFObject | undefined => trailers.map((dict) => dict.get(key(name))).find(Boolean);
  const Encrypt = newest("Encrypt");
  if (Encrypt && !unlock) return undefined;
  context.trailerInfo = { Root: newest("Root"), Info: trailers[0].get(key("Info")), ID: newest("ID"), Encrypt };
  const encryption = Encrypt && unlock!(resolved(Encrypt) as PDFDict, idOf(resolved(newest("ID"))));
  if (Encrypt && !encryption) return undefined;
  if (encryption) ENCRYPTIONS.set(context, encryption);

  /** With no references left in it. */
  function resolved(value: PDFObject | undefined, depth = 0): PDFObject | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const object = value instanceof PDFRef ? objectAt(parser, value.objectNumber)[1] : value;
    if (object instanceof PDFArray) return context.obj(object.asArray().map((item) => resolved(item, depth + 1)));
    if (!(object instanceof PDFDict)) return object;
    const copy = context.obj({});
    for (const [name, item] of object.entries()) copy.set(name, resolved(item, depth + 1) ?? PDFNull);
    return copy;
  }

  function plainObjectAt(number: number): [PDFRef, PDFObject] {
    const [ref, object] = objectAt(parser, number);
    return [ref, encryption && ref !== Encrypt ? encryption.unseal(object, ref) : object];
  }

  function objectAt(reader: ObjectParser, number: number): [PDFRef, PDFObject] {
    const ref = reader.at(places.get(number) ?? 0).objectHeader();
    if (ref.objectNumber !== number) throw new SyntaxError(`Object ${number} is not where the table says`);
    return [ref, reader.parseObject()];
  }

  const containers = new Set<number>();
  for (const [number, place] of places) {
    if (number % 1024 === 0) checkpoint();
    if (place < 0) containers.add(-place);
    if (place <= 0) continue;
    const [ref, object] = plainObjectAt(number);
    const type = object instanceof PDFRawStream && nameAt(object.dict, "Type");
    if (type !== "XRef" && type !== "ObjStm") context.assign(ref, object);
  }
  for (const container of containers) {
    checkpoint();
    unpackObjects(plainObjectAt(container)[1], (number) => places.get(number) === -container);
  }
  context.largestObjectNumber = Math.max(context.largestObjectNumber, (numberAt(trailers[0], "Size") ?? 1) - 1);
  return dictAt(catalogOf(context), "Pages") && context;
}

function idOf(ids: PDFObject | undefined): Buffer {
  return (ids instanceof PDFArray && bytesOf(ids.get(0))) || Buffer.alloc(0);
}

function unpackObjects(container: PDFObject, isCurrent: (number: number) => boolean): void {
  const data = container instanceof PDFRawStream && decodeRows(container);
  if (!data) throw new SyntaxError("Unreadable object stream");
  const { dict } = container;
  const index = new ObjectParser(data, dict.context), body = new ObjectParser(data, dict.context);
  const first = numberAt(dict, "First") ?? 0;
  for (let left = numberAt(dict, "N") ?? 0; left > 0; left--) {
    const number = index.integer(), offset = index.integer();
    if (isCurrent(number)) dict.context.assign(refTo(number), body.at(first + offset).parseObject());
  }
}
