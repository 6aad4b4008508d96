import { PDFArray, type PDFContext, PDFDict, type PDFObject, PDFRawStream } from "pdf-lib";
import { catalogOf, infoOf } from "./objects.ts";

/** Every dictionary that the saved file will hold, those of streams included. What the caller unlinks is not followed. */
export function* reachableDicts(context: PDFContext): Generator<{ dict: PDFDict; stream?: PDFRawStream }> {
  const objects = new Set<PDFObject | undefined>([catalogOf(context), infoOf(context)]);
  for (const object of objects) {
    const stream = object instanceof PDFRawStream ? object : undefined;
    const dict = stream?.dict ?? object;
    if (dict instanceof PDFDict) yield { dict, stream };
    for (const child of dict instanceof PDFDict ? dict.values() : dict instanceof PDFArray ? dict.asArray() : []) {
      const value = context.lookup(child);
      if (value instanceof PDFDict || value instanceof PDFArray || value instanceof PDFRawStream) objects.add(value);
    }
  }
}

/** A dictionary's values, resolved. */
export function valuesIn(dict: PDFDict | undefined): (PDFObject | undefined)[] {
  return dict?.values().map((value) => dict.context.lookup(value)) ?? [];
}
