import { type PDFDict, PDFName } from "pdf-lib";

/**
 * The font of a text shadow tells readers that every glyph is a space. Its true map is under this key, so that
 * redaction still finds what the shadow spells.
 */
export const SHAPE_TEXT = "XX_ShapeToUnicode";

/** The entry of a font that maps its codes to text. */
export function unicodeMapKey(font: PDFDict): string {
  return font.has(PDFName.of(SHAPE_TEXT)) ? SHAPE_TEXT : "ToUnicode";
}
