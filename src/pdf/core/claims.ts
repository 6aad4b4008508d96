// What a file says about itself, and what stops being true when it is rewritten.
import { Buffer } from "node:buffer";
import { PDFBool, type PDFContext } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Warning } from "../../model/warning.ts";
import { fieldsOf, formOf, signatureOf } from "./fields.ts";
import { catalogOf, dictAt, infoOf, put, remove, streamAt, valueAt } from "./objects.ts";
import type { PdfPage } from "./pages.ts";
import { decodeStream } from "./streams.ts";
import { rectAt } from "./geometry.ts";

/** The XMP properties through which a file claims each standard. */
const STANDARDS = {
  "PDF/A": "pdfaid:\\w+",
  "PDF/UA": "pdfuaid:\\w+",
  "PDF/X": "pdfx(?:id)?:GTS_PDFX\\w+",
  "PDF/VT": "pdfvtid:\\w+",
  "PDF/E": "pdfe:ISO_PDFEVersion",
  "a declared profile": "pdfd:declarations",
};

export type ClaimedStandard = keyof typeof STANDARDS;

/** Removes signatures, XFA and all conformance claims but those that still hold, with a warning for each kind. */
export function withdrawClaims(context: PDFContext, pages: PdfPage[], holding: ClaimedStandard[] = []): Warning[] {
  return [...removeXfa(context), ...removeSignatures(context, pages), ...removeConformance(context, holding)];
}

/** The part and level of a standard to which a file claims to conform, in a form that can be compared; or "". */
export function claimOf(context: PDFContext, standard: ClaimedStandard): string {
  const values = new RegExp(`(${STANDARDS[standard]})(?:\\s*=\\s*["']|>)\\s*(\\w+)`, "g");
  return [...(xmpOf(context) ?? "").matchAll(values)].map(([, name, value]) => `${name}=${value}`).sort().join();
}

/** One character a byte. */
export function xmpOf(context: PDFContext): string | undefined {
  const stream = streamAt(catalogOf(context), "Metadata"), bytes = stream && decodeStream(stream);
  return bytes && Buffer.from(bytes).toString("latin1");
}

export function removeSignatures(context: PDFContext, pages: PdfPage[]): Warning[] {
  const catalog = catalogOf(context);
  const signed = fieldsOf(context, pages).filter(signatureOf);
  for (const field of signed) {
    for (const dict of [...field.dicts, ...field.widgets.map((widget) => widget.dict)]) remove(dict, "V");
  }
  const names = signed.map((field) => `signature "${field.name}"`);
  if (dictAt(dictAt(catalog, "Perms"), "UR3")) names.push("the signature that grants Adobe Reader usage rights");
  remove(catalog, "Perms", "DSS");
  remove(formOf(context), "SigFlags");
  if (names.length === 0) return [];
  const shown = signed.some(({ widgets }) => widgets.some(({ dict }) => dictAt(dict, "AP") && rectAt(dict, "Rect")));
  const message = `Removed ${names.join(", ")}: no signature survives a rewrite. ` +
    (shown ? "Its picture stays on the page, but it no longer verifies. " : "") +
    "Make every change first, and sign last.";
  return [{ code: "signature_removed", message }];
}

function removeXfa(context: PDFContext): Warning[] {
  if (!valueAt(formOf(context), "XFA")) return [];
  if (valueAt(catalogOf(context), "NeedsRendering") === PDFBool.True) {
    throw new UserError(
      "unsupported_pdf",
      "This is a dynamic XFA form: its pages are only a placeholder, and its content would be lost. " +
        "Print it to an ordinary PDF in Adobe Reader first.",
    );
  }
  remove(formOf(context), "XFA");
  const message = "Removed the form's XFA version, which would hide this change in Adobe's viewers. " +
    "The ordinary fields remain; check any that XFA scripts calculated.";
  return [{ code: "xfa_removed", message }];
}

export function removeConformance(context: PDFContext, holding: ClaimedStandard[]): Warning[] {
  const claimed = Object.entries(STANDARDS).filter(([standard, property]) =>
    !holding.includes(standard as ClaimedStandard) && removeXmpProperty(context, property)
  )
    .map(([standard]) => standard);
  if (valueAt(infoOf(context), "GTS_PDFXVersion")) claimed.push("PDF/X");
  remove(infoOf(context), "GTS_PDFXVersion", "GTS_PDFXConformance", "GTS_PDFVTVersion");
  if (claimed.length === 0) return [];
  return [conformanceRemoved(claimed)];
}

export function conformanceRemoved(standards: string[]): Warning {
  const message =
    `Removed the claim to conform to ${[...new Set(standards)].join(" and ")}, which may no longer hold. ` +
    "If it is needed, compose the document with the change in it.";
  return { code: "conformance_removed", message };
}

/** Removes the properties whose names match a pattern, as attributes or elements, and says whether there were any. */
export function removeXmpProperty(context: PDFContext, name: string): boolean {
  const xmp = xmpOf(context);
  if (!xmp) return false;
  const property = `\\s${name}\\s*=\\s*(?:"[^"]*"|'[^']*')|<${name}\\b[^<>]*/>|<(${name})\\b[^]*?</\\1\\s*>`;
  const rest = xmp.replace(new RegExp(property, "g"), "");
  if (rest === xmp) return false;
  const cleaned = context.stream(Buffer.from(rest, "latin1"), { Type: "Metadata", Subtype: "XML" });
  put(catalogOf(context), "Metadata", context.register(cleaned));
  return true;
}
