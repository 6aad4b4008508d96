// Whether what was added to a PDF/A file is allowed there. Our fonts are embedded, and our colours are RGB.
import { Buffer } from "node:buffer";
import { PDFArray, type PDFContext, PDFDict, PDFHexString, type PDFObject, PDFRawStream, PDFString } from "pdf-lib";
import { claimOf } from "../../core/claims.ts";
import { catalogOf, dictsAt, nameAt, numberAt, streamAt, valueAt } from "../../core/objects.ts";
import { syntaxOf } from "../../write/serialize.ts";

/** Transparency, deep samples, newer colour profiles, and fonts with two-byte codes, for which it wants a list of glyphs. */
const NOT_IN_PART_1 = /\/(?:SMask|BM|ca|CA|Transparency|ICCBased|CIDFontType2|BitsPerComponent 16)\b/;
/** A field's border or ground in the colours that its form asks for. */
const CMYK = /(?:[\d.]+ ){4}[kK] /;
/** Before part 4. */
const MAX_STRING_BYTES = 32_767;

export function staysArchival(context: PDFContext, added: PDFObject[]): boolean {
  const dicts = added.flatMap((object) =>
    object instanceof PDFRawStream ? object.dict : object instanceof PDFDict ? object : []
  );
  const claim = claimOf(context, "PDF/A");
  // Its tags are those of PDF 1.4, which has none for a comment.
  const isTooNew = (dict: PDFDict): boolean =>
    NOT_IN_PART_1.test(syntaxOf(dict, String)) || (claim.includes("conformance=A") && nameAt(dict, "S") === "Annot");
  if (claim.includes("part=1") && dicts.some(isTooNew)) return false;
  if (dicts.some((dict) => dict.values().some((value) => isOverlong(value, claim)))) return false;
  const forms = added.filter((object) => object instanceof PDFRawStream).filter(({ dict }) =>
    nameAt(dict, "Subtype") === "Form"
  );
  if (
    forms.some(({ dict, contents }) => !valueAt(dict, "Filter") && CMYK.test(Buffer.from(contents).toString("latin1")))
  ) return false;
  return forms.length === 0 || hasRgbIntent(context);
}

export function isOverlong(value: PDFObject | undefined, claim: string): boolean {
  if (value instanceof PDFArray) return value.asArray().some((item) => isOverlong(item, claim));
  const isString = value instanceof PDFString || value instanceof PDFHexString;
  return isString && !claim.includes("part=4") && value.asBytes().length > MAX_STRING_BYTES;
}

export function hasRgbIntent(context: PDFContext): boolean {
  return dictsAt(catalogOf(context), "OutputIntents").some((intent) =>
    nameAt(intent, "S") === "GTS_PDFA1" && numberAt(streamAt(intent, "DestOutputProfile")?.dict, "N") === 3
  );
}
