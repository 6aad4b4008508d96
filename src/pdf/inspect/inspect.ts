import type { PDFContext } from "pdf-lib";
import type { Warning } from "../../model/warning.ts";
import { type OutlineItem, readOutline } from "../core/outline.ts";
import { Destinations, targetOf } from "../core/destinations.ts";
import { type AcroField, fieldsOf, formOf, signatureOf } from "../core/fields.ts";
import { type FormField, listFormFields } from "./form-fields.ts";
import { viewOf } from "../core/geometry.ts";
import type { InputPdf } from "../core/file.ts";
import { catalogOf, numbersAt, textAt, valueAt } from "../core/objects.ts";
import { attachmentsOf } from "../extract/attachments.ts";
import { type CheckedPdf, checkPdf } from "../core/check.ts";
import { keptObjects } from "../core/load.ts";
import { isoDate } from "../core/dates.ts";
import { metadataOf } from "./metadata.ts";
import type { Verdict } from "../sign/verify/verify.ts";
import { quoted } from "../core/wording.ts";
import { watched } from "../../workers/watchdog.ts";

export interface ListedBookmark {
  title: string;
  /** 1 at the top. */
  level: number;
  page_number?: number;
}

export interface Signature extends Verdict {
  field: string;
  reason?: string;
  /** By the signer's own clock. */
  signed_at?: string;
  /** False when something was appended later, such as another signature. */
  covers_whole_file: boolean;
}

export interface Description {
  metadata: Record<string, string | number>;
  outline: ListedBookmark[];
  form_fields: FormField[];
  signatures: Signature[];
}

const DYNAMIC_XFA: Warning = {
  code: "xfa_form",
  message:
    "This is a dynamic XFA form, whose pages are only a placeholder. Print it to an ordinary PDF in Adobe Reader.",
};

export async function inspectPdf(input: InputPdf): Promise<{ checked: CheckedPdf; description: Description }> {
  const checked = await checkPdf(input), objects = await keptObjects(input);
  if (!objects) return { checked, description: { metadata: {}, outline: [], form_fields: [], signatures: [] } };
  const { context, pages } = objects, catalog = catalogOf(context);
  const dynamic = String(valueAt(catalog, "NeedsRendering")) === "true";
  if (dynamic && valueAt(formOf(context), "XFA")) checked.warnings.push(DYNAMIC_XFA);
  const attachments = attachmentsOf(objects).length;
  const { width, height } = viewOf(pages[0].dict);
  const [page_width, page_height] = [width, height].map((side) => Math.round(side * 10) / 10);
  const description = {
    metadata: { ...metadataOf(context), ...(attachments > 0 && { attachments }), page_width, page_height },
    outline: listBookmarks(readOutline(catalog), new Destinations(catalog, pages)),
    form_fields: await listFormFields(objects),
    signatures: await signaturesOf(input, context, fieldsOf(context, pages).filter(signatureOf)),
  };
  checked.warnings.push(...description.signatures.flatMap(signatureWarning));
  return { checked, description };
}

function listBookmarks(outline: OutlineItem[], destinations: Destinations, level = 1): ListedBookmark[] {
  return outline.flatMap(({ dict, children }) => {
    const title = (textAt(dict, "Title") ?? "").replace(/\p{Cc}/gu, " ");
    const index = destinations.pageIndexOf(targetOf(dict));
    const bookmark = index === undefined ? { title, level } : { title, level, page_number: index + 1 };
    return [bookmark, ...listBookmarks(children, destinations, level + 1)];
  });
}

async function signaturesOf(input: InputPdf, context: PDFContext, signed: AcroField[]): Promise<Signature[]> {
  if (signed.length === 0) return [];
  const { verifySignatures } = await import("../sign/verify/verify.ts");
  await watched();
  const verdicts = await verifySignatures(input, context, signed);
  return signed.map((field, index) => {
    const signature = signatureOf(field);
    const [, , start, length] = numbersAt(signature, "ByteRange");
    const stated = {
      signer: textAt(signature, "Name"),
      reason: textAt(signature, "Reason"),
      signed_at: isoDate(textAt(signature, "M")),
    };
    const given = Object.entries(stated).filter(([, value]) => value);
    return {
      field: field.name,
      ...Object.fromEntries(given),
      ...verdicts[index],
      covers_whole_file: start + length === input.bytes.length,
    };
  });
}

function signatureWarning({ field, status, altered, changes, problem }: Signature): Warning[] {
  if (status !== "invalid" && !altered) return [];
  const cause = altered ? `does not cover later changes: ${changes![0]}.` : `is invalid. ${problem}`;
  return [{
    code: "signature_broken",
    message: `The signature ${quoted(field)} ${cause} Ask its signer for the original.`,
  }];
}
