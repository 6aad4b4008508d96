import type { PDFContext } from "pdf-lib";
import type { OpenedDocument } from "../../model/opened-document.ts";
import type { Warning } from "../../model/warning.ts";
import { fieldsOf, formOf, signatureOf } from "../edit/forms/fields.ts";
import { type FormField, listFormFields } from "../edit/forms/listing.ts";
import type { InputPdf } from "../edit/jobs.ts";
import { catalogOf, dictAt, numbersAt, textAt, valueAt } from "../edit/objects.ts";
import { readNameTree } from "../edit/trees.ts";
import { keptDocument, type PdfiumDocument } from "./document.ts";
import { keptObjects } from "./kept-objects.ts";
import { isoDate, metadataOf } from "./metadata.ts";
import { unitOf } from "./page-view.ts";
import { pdfium, readString, SCRATCH, scratchDoubles } from "./pdfium.ts";

export type CheckedPdf = Omit<OpenedDocument, "kind" | "revision" | "bytes">;

export interface Bookmark {
  title: string;
  /** 1 at the top. */
  level: number;
  page_number?: number;
}

/** What a signature says of itself. Nothing here is verified. */
export interface Signature {
  field: string;
  signer?: string;
  reason?: string;
  signed_at?: string;
  /** False when something was appended later, such as another signature. */
  covers_whole_file: boolean;
}

export interface Description {
  metadata: Record<string, string | number>;
  outline: Bookmark[];
  form_fields: FormField[];
  signatures: Signature[];
}

/** The permission bits for printing, changing, copying, annotating, filling and assembling. */
const ALL_PERMISSIONS = 0b0101_0011_1100;

const REPAIRED: Warning = {
  code: "repaired_pdf",
  message: "The file is damaged, and was read as far as possible; content may be missing. Check it with render_page.",
};
const DYNAMIC_XFA: Warning = {
  code: "xfa_form",
  message:
    "This is a dynamic XFA form, whose pages are only a placeholder. Print it to an ordinary PDF in Adobe Reader.",
};

export async function checkPdf(input: InputPdf): Promise<CheckedPdf> {
  const document = await keptDocument(input);
  const { handle, pageCount, password, encrypted } = document;
  const permissions = pdfium.FPDF_GetDocUserPermissions(handle);
  const damaged = document.salvaged || !pdfium.FPDF_DocumentHasValidCrossReferenceTable(handle);
  const restricted = encrypted && (permissions & ALL_PERMISSIONS) !== ALL_PERMISSIONS;
  return { pageCount, password, encrypted, restricted, warnings: damaged ? [REPAIRED] : [] };
}

export async function inspectPdf(input: InputPdf): Promise<{ checked: CheckedPdf; description: Description }> {
  const checked = await checkPdf(input);
  const document = await keptDocument(input);
  const description: Description = { metadata: {}, outline: outlineOf(document), form_fields: [], signatures: [] };
  const { context, pages } = await keptObjects(document) ?? {};
  if (context) {
    description.metadata = metadataOf(context);
    description.form_fields = listFormFields(context);
    description.signatures = signaturesOf(context, input.bytes.length);
    const attachments = readNameTree(dictAt(dictAt(catalogOf(context), "Names"), "EmbeddedFiles")).size;
    if (attachments > 0) description.metadata.attachments = attachments;
    const dynamic = String(valueAt(catalogOf(context), "NeedsRendering")) === "true";
    if (dynamic && valueAt(formOf(context), "XFA")) checked.warnings.push(DYNAMIC_XFA);
  } else checked.warnings = [REPAIRED];
  return {
    checked,
    description: {
      ...description,
      metadata: { ...description.metadata, ...firstPageSize(document, unitOf(pages?.[0].dict)) },
    },
  };
}

function firstPageSize({ handle }: PdfiumDocument, unit: number): Record<string, number> {
  if (!pdfium.FPDF_GetPageSizeByIndex(handle, 0, SCRATCH, SCRATCH + 8)) return {};
  const [page_width, page_height] = [...scratchDoubles(2)].map((side) => Math.round(side * unit * 10) / 10);
  return { page_width, page_height };
}

function outlineOf({ handle }: PdfiumDocument): Bookmark[] {
  const outline: Bookmark[] = [];
  const seen = new Set([0]);
  const pending = [{ item: pdfium.FPDFBookmark_GetFirstChild(handle, 0), level: 1 }];
  for (let next; (next = pending.pop());) {
    const { item, level } = next;
    if (seen.has(item)) continue;
    seen.add(item);
    const title = readString((pointer, size) => pdfium.FPDFBookmark_GetTitle(item, pointer, size));
    const destination = pdfium.FPDFBookmark_GetDest(handle, item);
    const index = destination ? pdfium.FPDFDest_GetDestPageIndex(handle, destination) : -1;
    outline.push(index < 0 ? { title, level } : { title, level, page_number: index + 1 });
    pending.push(
      { item: pdfium.FPDFBookmark_GetNextSibling(handle, item), level },
      { item: pdfium.FPDFBookmark_GetFirstChild(handle, item), level: level + 1 },
    );
  }
  return outline;
}

function signaturesOf(context: PDFContext, fileSize: number): Signature[] {
  return fieldsOf(context).flatMap((field) => {
    const signature = signatureOf(field);
    if (!signature) return [];
    const [, , start, length] = numbersAt(signature, "ByteRange");
    const stated = {
      signer: textAt(signature, "Name"),
      reason: textAt(signature, "Reason"),
      signed_at: isoDate(textAt(signature, "M")),
    };
    const given = Object.entries(stated).filter(([, value]) => value);
    return { field: field.name, ...Object.fromEntries(given), covers_whole_file: start + length === fileSize };
  });
}
