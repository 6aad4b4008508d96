// Foreign files put any type under any key, and pdf-lib's own look-ups throw on that. These return undefined.
import { Buffer } from "node:buffer";
import {
  PDFArray,
  type PDFContext,
  PDFDict,
  pdfDocEncodingDecode,
  PDFHexString,
  PDFName,
  PDFNumber,
  type PDFObject,
  PDFRawStream,
  type PDFRef,
  PDFString,
} from "pdf-lib";
import { UserError } from "../../model/errors.ts";

type MaybeDict = PDFDict | undefined;
export type Literal = PDFObject | string | number | boolean | undefined | Literal[] | { [key: string]: Literal };

/** A Unicode string may name its language anywhere, between two escapes (ISO 32000-2, 7.9.2.2.2). */
// deno-lint-ignore no-control-regex
const LANGUAGE_ESCAPE = /\x1b[^\x1b]{1,4}\x1b/g;

const BYTES_AT_ONCE = 8192;

const keys = new Map<string, PDFName>();

/** `PDFName.of` for our own names, without its regular expression on every call. */
export function key(name: string): PDFName {
  let found = keys.get(name);
  if (!found) keys.set(name, found = PDFName.of(name));
  return found;
}

export function valueAt(dict: MaybeDict, name: string): PDFObject | undefined {
  return dict?.context.lookup(dict.get(key(name)));
}

export function asDict(object: PDFObject | undefined): MaybeDict {
  return object instanceof PDFDict ? object : undefined;
}

export function dictAt(dict: MaybeDict, name: string): MaybeDict {
  return asDict(valueAt(dict, name));
}

/** The dictionary under `name`, made if there is none. */
export function ensureDict(dict: PDFDict, name: string): PDFDict {
  const found = dictAt(dict, name) ?? PDFDict.withContext(dict.context);
  if (found !== valueAt(dict, name)) dict.set(key(name), found);
  return found;
}

export function arrayAt(dict: MaybeDict, name: string): PDFArray | undefined {
  const value = valueAt(dict, name);
  return value instanceof PDFArray ? value : undefined;
}

export function streamAt(dict: MaybeDict, name: string): PDFRawStream | undefined {
  const value = valueAt(dict, name);
  return value instanceof PDFRawStream ? value : undefined;
}

export function numberAt(dict: MaybeDict, name: string): number | undefined {
  const value = valueAt(dict, name);
  return value instanceof PDFNumber ? value.asNumber() : undefined;
}

/** A name as it is written, without its slash. */
export function nameAt(dict: MaybeDict, name: string): string | undefined {
  const value = valueAt(dict, name);
  return value instanceof PDFName ? value.asString().slice(1) : undefined;
}

export function textAt(dict: MaybeDict, name: string): string | undefined {
  return textOf(valueAt(dict, name));
}

/** An array's items as they stand, references unresolved. */
export function entriesAt(dict: MaybeDict, name: string): PDFObject[] {
  return arrayAt(dict, name)?.asArray() ?? [];
}

/** An array's items, resolved. */
export function itemsAt(dict: MaybeDict, name: string): (PDFObject | undefined)[] {
  return entriesAt(dict, name).map((item) => dict!.context.lookup(item));
}

export function dictsAt(dict: MaybeDict, name: string): PDFDict[] {
  return itemsAt(dict, name).filter((item) => item instanceof PDFDict);
}

export function numbersAt(dict: MaybeDict, name: string): number[] {
  return itemsAt(dict, name).filter((item) => item instanceof PDFNumber).map((item) => item.asNumber());
}

/** Sets a key, or deletes it when `value` is undefined. A string becomes a name. */
export function put(dict: PDFDict, name: string, value: Literal): void {
  if (value === undefined) dict.delete(key(name));
  else dict.set(key(name), dict.context.obj(value as string));
}

export function remove(dict: MaybeDict, ...names: string[]): void {
  for (const name of names) dict?.delete(key(name));
}

/** Adds to an array without changing it in place, since other dictionaries may share it. */
export function append(dict: PDFDict, name: string, items: PDFObject[]): void {
  if (items.length > 0) put(dict, name, entriesAt(dict, name).concat(items));
}

/** Takes the dictionaries that pass the test out of an array, again without changing it in place. */
export function removeDicts(dict: MaybeDict, name: string, test: (item: PDFDict) => boolean): void {
  const entries = entriesAt(dict, name);
  const kept = entries.filter((entry) => {
    const item = dict!.context.lookup(entry);
    return !(item instanceof PDFDict && test(item));
  });
  if (kept.length < entries.length) put(dict!, name, kept);
}

/** Finds the reference to an object, in one pass over the file; registers an object that has none. */
export function refFinder(context: PDFContext): (object: PDFObject) => PDFRef {
  let refs: Map<PDFObject, PDFRef> | undefined;
  return (object) => {
    refs ??= new Map(context.enumerateIndirectObjects().map(([ref, target]) => [target, ref]));
    if (!refs.has(object)) refs.set(object, context.register(object));
    return refs.get(object)!;
  };
}

export function catalogOf(context: PDFContext): PDFDict {
  const catalog = asDict(context.lookup(context.trailerInfo.Root));
  if (!catalog) throw new UserError("damaged_pdf", "The PDF has no catalog. Get an intact copy of the file.");
  return catalog;
}

export function infoOf(context: PDFContext): MaybeDict {
  return asDict(context.lookup(context.trailerInfo.Info));
}

/** The bytes of a string or a name. */
export function bytesOf(object: PDFObject | undefined): Buffer | undefined {
  if (object instanceof PDFString || object instanceof PDFName) return Buffer.from(object.asBytes());
  if (!(object instanceof PDFHexString)) return undefined;
  const digits = object.asString().replace(/\s/g, "");
  return Buffer.from(digits.length % 2 ? digits + "0" : digits, "hex");
}

/** The text of a string or a name, in whichever of PDF's encodings it declares. */
export function textOf(object: PDFObject | undefined): string | undefined {
  if (object instanceof PDFName && !object.asString().includes("#")) return object.asString().slice(1);
  const bytes = bytesOf(object);
  if (!bytes) return undefined;
  if (object instanceof PDFName) {
    const text = bytes.toString();
    return text.includes("\ufffd") ? fromPdfDocEncoding(bytes) : text;
  }
  return decodeText(bytes);
}

export function decodeText(bytes: Uint8Array): string {
  const encoding = { 0xfeff: "utf-16be", 0xfffe: "utf-16le", 0xefbb: "utf-8" }[bytes[0] << 8 | bytes[1]];
  return encoding ? new TextDecoder(encoding).decode(bytes).replace(LANGUAGE_ESCAPE, "") : fromPdfDocEncoding(bytes);
}

/** In parts, since pdf-lib passes each byte as an argument. */
function fromPdfDocEncoding(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
    text += pdfDocEncodingDecode(bytes.subarray(at, at + BYTES_AT_ONCE));
  }
  return text;
}

export function byteString(bytes: Uint8Array): PDFHexString {
  return PDFHexString.of(Buffer.from(bytes).toString("hex"));
}
