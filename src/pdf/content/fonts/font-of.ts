import type { PDFContext, PDFDict } from "pdf-lib";
import { Attached } from "../../../model/attached.ts";
import { nameAt } from "../../core/objects.ts";
import { CompositeFont } from "./composite-font.ts";
import type { PdfFont } from "./font.ts";
import { SimpleFont } from "./simple-font.ts";

/** By their dictionaries. The fallback is filed under the file itself. */
const fonts = new Attached<PDFContext, Map<PDFDict | PDFContext, PdfFont>>();

function fontsOf(context: PDFContext): Map<PDFDict | PDFContext, PdfFont> {
  if (!fonts.get(context)) fonts.set(context, new Map());
  return fonts.get(context)!;
}

export function fontOf(dict: PDFDict): PdfFont {
  const known = fontsOf(dict.context);
  let font = known.get(dict);
  if (!font) {
    known.set(dict, font = nameAt(dict, "Subtype") === "Type0" ? new CompositeFont(dict) : new SimpleFont(dict));
  }
  return font;
}

/** What viewers draw with where the font is missing. */
export function fallbackFont(context: PDFContext): PdfFont {
  const known = fontsOf(context);
  if (!known.has(context)) {
    known.set(context, new SimpleFont(context.obj({ BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" })));
  }
  return known.get(context)!;
}
