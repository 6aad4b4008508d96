// Which objects differ between a signed revision and the file as it now stands.
import { Buffer } from "node:buffer";
import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  type PDFObject,
  PDFRawStream,
  PDFRef,
  PDFString,
} from "pdf-lib";
import { checkpoint } from "../../../workers/task.ts";
import { bytesOf, textOf } from "../../core/objects.ts";

/** A field's names, default and options. A program that fills it may write these again in another encoding. */
const TEXT_KEYS = new Set(["/T", "/TU", "/TM", "/DV", "/Opt"]);

export class Revisions {
  /** Objects that changed, or that lead to one that did. By number, since some viewers ignore the generation. */
  readonly #affected = new Set<number>();

  /** A change to one of the `parts`, which the caller compares one by one, does not count for what refers to it. */
  constructor(signed: PDFContext, current: PDFContext, parts: Set<PDFObject>) {
    const referrers = new Map<number, number[]>();
    for (
      const ref of new Set([signed, current].flatMap((each) => each.enumerateIndirectObjects().map(([ref]) => ref)))
    ) {
      checkpoint();
      const before = signed.lookup(ref), after = current.lookup(ref);
      if (before && after && parts.has(before) && parts.has(after)) continue;
      const note = ({ objectNumber: target }: PDFRef): boolean => {
        referrers.get(target)?.push(ref.objectNumber) ?? referrers.set(target, [ref.objectNumber]);
        return true;
      };
      if (!isAlike(before, after, note)) this.#affected.add(ref.objectNumber);
    }
    for (const number of this.#affected) {
      for (const referrer of referrers.get(number) ?? []) this.#affected.add(referrer);
    }
  }

  differ(before: PDFObject | undefined, after: PDFObject | undefined): boolean {
    return !isAlike(before, after, (ref) => !this.#affected.has(ref.objectNumber));
  }

  /** The keys, without their slashes, under which two versions of a dictionary differ. */
  changedKeys(before: PDFDict | undefined, after: PDFDict | undefined, ignored: string[] = []): string[] {
    return [...new Set([...before?.keys() ?? [], ...after?.keys() ?? []])]
      .filter((name) => {
        const [old, now] = [before?.get(name), after?.get(name)];
        return this.differ(old, now) && !(TEXT_KEYS.has(name.asString()) && isSameText(old, now));
      })
      .map((name) => name.asString().slice(1)).filter((name) => !ignored.includes(name));
  }
}

/** Compares without following references, each of which must also pass `accepts`. */
function isAlike(a: PDFObject | undefined, b: PDFObject | undefined, accepts: (ref: PDFRef) => boolean): boolean {
  if (a instanceof PDFRef) return a === b && accepts(a);
  if (a instanceof PDFRawStream) {
    return b instanceof PDFRawStream && Buffer.compare(a.contents, b.contents) === 0 &&
      isAlike(a.dict, b.dict, accepts);
  }
  if (a instanceof PDFArray) {
    return b instanceof PDFArray && a.size() === b.size() &&
      a.asArray().every((item, at) => isAlike(item, b.get(at), accepts));
  }
  if (a instanceof PDFDict) {
    return b instanceof PDFDict &&
      [...new Set([...a.keys(), ...b.keys()])].every((name) => isAlike(a.get(name), b.get(name), accepts));
  }
  if (isString(a)) return isString(b) && bytesOf(a)!.equals(bytesOf(b)!);
  return a?.constructor === b?.constructor && String(a) === String(b);
}

function isSameText(a: PDFObject | undefined, b: PDFObject | undefined): boolean {
  if (isString(a)) return isString(b) && textOf(a) === textOf(b);
  return a instanceof PDFArray && b instanceof PDFArray && a.size() === b.size() &&
    a.asArray().every((item, at) => isSameText(item, b.get(at)));
}

function isString(object: PDFObject | undefined): boolean {
  return object instanceof PDFString || object instanceof PDFHexString;
}
