import type { PDFContext } from "pdf-lib";
import type { Warning } from "../../model/warning.ts";
import type { PdfPage } from "../core/pages.ts";
import { Additions } from "../edit/additions/additions.ts";
import { appearanceOf } from "../edit/forms/appearance.ts";
import { multiline } from "../edit/forms/field-text.ts";
import type { AcroField } from "../core/fields.ts";
import { lookOf } from "../edit/forms/look.ts";
import { missingGlyphWarnings } from "../edit/lettering.ts";
import { put } from "../core/objects.ts";
import { OverlayWriter } from "../write/overlay.ts";

/** Writes the lines in the field's box, as large as fits. */
export function showSignature(context: PDFContext, pages: PdfPage[], field: AcroField, lines: string[]): Warning[] {
  const additions = new Additions(context, pages, true), overlay = new OverlayWriter(context);
  const missing = field.widgets.flatMap(({ dict }) => {
    const look = lookOf(dict);
    if (!look) return [];
    const text = multiline(lines.join("\n"), { ...look, style: { ...look.style, size: 0 } });
    put(dict, "AP", { N: appearanceOf(context, overlay, look, text.frames) });
    return text.missing;
  });
  overlay.finish();
  return additions.settle(missingGlyphWarnings(missing, "the signature's box"));
}
