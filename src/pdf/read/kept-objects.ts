import type { PDFContext } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { pagesOf, type PdfPage } from "../edit/pages.ts";
import type { PdfiumDocument } from "./document.ts";
import { loadPdf } from "./editable.ts";

export interface Objects {
  context: PDFContext;
  pages: PdfPage[];
}

const kept = new WeakMap<PdfiumDocument, Objects | undefined>();

/** The objects of a document that stays loaded, for reading only. Undefined if only PDFium can make sense of the file. */
export async function keptObjects(document: PdfiumDocument): Promise<Objects | undefined> {
  if (kept.has(document)) return kept.get(document);
  try {
    const context = await loadPdf(document);
    kept.set(document, { context, pages: pagesOf(context) });
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== "damaged_pdf") throw error;
    kept.set(document, undefined);
  }
  return kept.get(document);
}
