import type { PDFContext, PDFDict } from "pdf-lib";
import type { Warning } from "../../model/warning.ts";
import { keptObjects, loadPdf, parseSound } from "../core/load.ts";
import type { EditedPdf, InputPdf } from "../core/file.ts";
import { mendPageTree, pagesOf, type PdfPage } from "../core/pages.ts";
import { ENCRYPTIONS, protectionOf, saveEdited } from "../core/save.ts";
import { fieldsOf, formOf, signatureOf } from "../core/fields.ts";
import { valueAt } from "../core/objects.ts";
import { IncrementalUpdate } from "../core/update.ts";
import { rulesOf } from "./forms/locks.ts";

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

/**
 * Changes a signed file by adding to it, so that its signatures stay valid. Undefined if it has none, or if their rules
 * do not allow the change. The pages that `change` gets have not been given what they inherit.
 */
export async function appendToSigned(
  input: InputPdf,
  isAllowedBy: (rules: PDFDict[]) => boolean,
  change: (context: PDFContext, pages: PdfPage[], rules: PDFDict[]) => Warning[],
): Promise<EditedPdf | undefined> {
  const objects = await keptObjects(input);
  if (!objects?.sound || !formOf(objects.context) || valueAt(formOf(objects.context), "XFA")) return undefined;
  const signed = fieldsOf(objects.context, objects.pages).filter(signatureOf), rules = rulesOf(objects.context, signed);
  if (signed.length === 0 || !isAllowedBy(rules)) return undefined;

  const context = (await parseSound(input))!;
  const update = new IncrementalUpdate(input.bytes, context), pages = pagesOf(context, { untouched: true });
  const warnings = change(context, pages, rules);
  return { bytes: update.write(), ...protectionOf(ENCRYPTIONS.get(context)), pageCount: pages.length, warnings };
}
