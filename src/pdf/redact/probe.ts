import type { PDFContext, PDFDict } from "pdf-lib";
import { setPages } from "../core/pages.ts";
import { savePdf } from "../core/save.ts";
import { PdfiumDocument } from "../core/pdfium-document.ts";

/** Shows PDFium a file of just these pages, which may draw on any object of the context. */
export function withProbe<T>(context: PDFContext, pages: PDFDict[], use: (document: PdfiumDocument) => T): T {
  const { trailerInfo } = context;
  context.trailerInfo = { Root: context.register(context.obj({ Type: "Catalog" })) };
  setPages(context, pages.map((dict) => ({ dict, ref: context.register(dict) })));
  const bytes = savePdf(context);
  context.trailerInfo = trailerInfo;
  const document = new PdfiumDocument(bytes);
  try {
    return use(document);
  } finally {
    document.close();
  }
}
