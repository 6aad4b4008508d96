import type { PDFContext, PDFDict } from "pdf-lib";
import { catalogOf, key } from "../core/objects.ts";
import { setPages } from "../core/pages.ts";
import { PdfiumDocument } from "../core/pdfium-document.ts";
import { savePdf } from "../core/save.ts";

/** A file of just these pages, which may draw on any object of the context. Layers show as they do there. */
export function probeOf(context: PDFContext, pages: PDFDict[]): Uint8Array {
  const { trailerInfo } = context, OCProperties = catalogOf(context).get(key("OCProperties"));
  context.trailerInfo = { Root: context.register(context.obj({ Type: "Catalog", OCProperties })) };
  setPages(context, pages.map((dict) => ({ dict, ref: context.register(dict) })));
  const bytes = savePdf(context);
  context.trailerInfo = trailerInfo;
  return bytes;
}

export function withPdfium<T>(bytes: Uint8Array, use: (document: PdfiumDocument) => T): T {
  const document = new PdfiumDocument(bytes);
  try {
    return use(document);
  } finally {
    document.close();
  }
}
