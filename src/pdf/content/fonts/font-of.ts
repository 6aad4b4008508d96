import type { PDFContext, PDFDict } from "pdf-lib";
import { nameAt } from "../../core/objects.ts";
import { CompositeFont } from "./composite-font.ts";
import type { Font } from "./font.ts";
import { SimpleFont } from "./simple-font.ts";

const fonts = new WeakMap<PDFDict | PDFContext, Font>();

export function fontOf(dict: PDFDict): Font {
  let font = fonts.get(dict);
  if (!font) {
    fonts.set(dict, font = nameAt(dict, "Subtype") === "Type0" ? new CompositeFont(dict) : new SimpleFont(dict));
  }
  return font;
}

/** What viewers draw with where the font is missing. */
export function fallbackFont(context: PDFContext): Font {
  if (!fonts.has(context)) {
    fonts.set(context, new SimpleFont(context.obj({ BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" })));
  }
  return fonts.get(context)!;
}
