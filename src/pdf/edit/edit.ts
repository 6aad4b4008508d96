import type { PDFContext } from "pdf-lib";
import type { Warning } from "../../model/warning.ts";
import { loadPdf } from "../core/load.ts";
import type { EditedPdf, InputPdf } from "../core/file.ts";
import { mendPageTree, pagesOf, type PdfPage } from "../core/pages.ts";
import { saveEdited } from "../core/save.ts";

/** Loads a file, lets `change` work on its objects, and writes it anew. */
export async function editPdf(
  input: InputPdf,
  change: (context: PDFContext, pages: PdfPage[]) => Warning[] | Promise<Warning[]>,
): Promise<EditedPdf> {
  const context = await loadPdf(input);
  const pages = pagesOf(context);
  const warnings = [...mendPageTree(context, pages), ...await change(context, pages)];
  return { ...saveEdited(context), pageCount: pagesOf(context, { untouched: true }).length, warnings };
}
