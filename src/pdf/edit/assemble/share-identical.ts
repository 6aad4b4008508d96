import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { type PDFContext, PDFDict, type PDFObject, PDFRawStream } from "pdf-lib";
import { nameAt, valueAt } from "../../core/objects.ts";
import { syntaxOf } from "../../write/serialize.ts";

/** Dictionaries that mean the same wherever they stand. A page, a field or a layer is itself, however alike. */
const VALUE_TYPES = new Set([undefined, "Font", "FontDescriptor", "Encoding", "ExtGState", "Pattern", "Group", "Mask"]);
const MAX_DEPTH = 32;

/** Points all references to equal streams and fonts at one of them. */
export function shareIdentical(context: PDFContext): void {
  const identities = new Map<PDFObject, number>();
  const byContent = new Map<string, PDFObject>();
  const originals: PDFObject[] = [];

  /** Equal objects get the same number. One met again while it is being described keeps a number of its own. */
  const identityOf = (object: PDFObject, depth: number): number => {
    if (identities.has(object)) return identities.get(object)!;
    identities.set(object, originals.push(object) - 1);
    if (depth < MAX_DEPTH && isValue(object)) {
      const content = checksumOf(object) + syntaxOf(object, (ref) => {
        const target = context.lookup(ref);
        return target ? `${identityOf(target, depth + 1)} 0 R` : "null";
      });
      const earlier = byContent.get(content);
      if (!earlier) byContent.set(content, object);
      else if (sameData(earlier, object)) identities.set(object, identities.get(earlier)!);
    }
    return identities.get(object)!;
  };

  for (const [ref, object] of context.enumerateIndirectObjects()) {
    if (object instanceof PDFRawStream || (object instanceof PDFDict && nameAt(object, "Type") === "Font")) {
      context.assign(ref, originals[identityOf(object, 0)]);
    }
  }
}

function isValue(object: PDFObject): boolean {
  return !(object instanceof PDFDict) || (VALUE_TYPES.has(nameAt(object, "Type")) && !valueAt(object, "Rect"));
}

function checksumOf(object: PDFObject): string {
  return object instanceof PDFRawStream ? `${crc32(object.contents)}` : "";
}

function sameData(a: PDFObject, b: PDFObject): boolean {
  return !(a instanceof PDFRawStream && b instanceof PDFRawStream) || Buffer.compare(a.contents, b.contents) === 0;
}
