// pdf-lib's own loader scans the file and ignores its tables, so it can revive objects that no viewer shows.
import { PDFContext, PDFHeader, type PDFObject, PDFRawStream, type PDFRef } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { catalogOf, dictAt, key, nameAt, numberAt } from "./objects.ts";
import { stopIfAbandoned } from "../isolation/watchdog.ts";
import { readCrossReferences } from "./cross-references.ts";
import { ObjectParser, refTo } from "./object-parser.ts";
import { decodeRows } from "./unpack.ts";

const MAX_OBJECTS = 2_000_000;

/**
 * The current objects of a sound, unencrypted file, under their own numbers; undefined for any other file.
 * Streams are views of `bytes`, and must not be changed in place.
 */
export function parsePdf(bytes: Uint8Array): PDFContext | undefined {
  try {
    return readObjects(bytes);
  } catch (error) {
    if (error instanceof UserError && error.code !== "damaged_pdf") throw error;
    return undefined;
  }
}

function readObjects(bytes: Uint8Array): PDFContext | undefined {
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
  if (newest("Encrypt")) return undefined;
  context.trailerInfo = { Root: newest("Root"), Info: trailers[0].get(key("Info")), ID: newest("ID") };

  function objectAt(reader: ObjectParser, number: number): [PDFRef, PDFObject] {
    const ref = reader.at(places.get(number) ?? 0).objectHeader();
    if (ref.objectNumber !== number) throw new SyntaxError(`Object ${number} is not where the table says`);
    return [ref, reader.parseObject()];
  }

  const containers = new Set<number>();
  for (const [number, place] of places) {
    if (number % 1024 === 0) stopIfAbandoned();
    if (place < 0) containers.add(-place);
    if (place <= 0) continue;
    const [ref, object] = objectAt(parser, number);
    const type = object instanceof PDFRawStream && nameAt(object.dict, "Type");
    if (type !== "XRef" && type !== "ObjStm") context.assign(ref, object);
  }
  for (const container of containers) {
    stopIfAbandoned();
    unpackObjects(objectAt(parser, container)[1], (number) => places.get(number) === -container);
  }
  context.largestObjectNumber = Math.max(context.largestObjectNumber, (numberAt(trailers[0], "Size") ?? 1) - 1);
  return dictAt(catalogOf(context), "Pages") && context;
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
