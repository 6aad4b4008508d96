import { PDFArray, type PDFContext, PDFDict, type PDFObject, PDFRawStream, PDFRef } from "pdf-lib";

/** Returns a function that copies an object, and all that it reaches, into `target`. Stream data is not copied. */
export function importer(target: PDFContext, source: PDFContext): <T extends PDFObject>(object: T) => T {
  const refs = new Map<PDFRef, PDFRef>();
  const waiting: PDFRef[] = [];
  const copy = (object: PDFObject): PDFObject => {
    if (object instanceof PDFRef) {
      if (!refs.has(object)) {
        refs.set(object, target.nextRef());
        waiting.push(object);
      }
      return refs.get(object)!;
    }
    if (object instanceof PDFDict) {
      return PDFDict.fromMapWithContext(new Map(object.entries().map(([name, value]) => [name, copy(value)])), target);
    }
    if (object instanceof PDFArray) return target.obj(object.asArray().map(copy));
    if (object instanceof PDFRawStream) return PDFRawStream.of(copy(object.dict) as PDFDict, object.contents);
    return object;
  };
  return <T extends PDFObject>(object: T): T => {
    const copied = copy(object) as T;
    for (let ref = waiting.pop(); ref; ref = waiting.pop()) {
      const found = source.lookup(ref);
      if (found) target.assign(refs.get(ref)!, copy(found));
    }
    return copied;
  };
}
