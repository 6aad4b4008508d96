import { type PDFContext, type PDFDict, type PDFObject, PDFString } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { removeSignatures } from "../core/claims.ts";
import { fieldsOf, signatureOf } from "../core/fields.ts";
import type { EditedPdf, InputPdf } from "../core/file.ts";
import { catalogOf, dictAt, put } from "../core/objects.ts";
import { pagesOf } from "../core/pages.ts";
import { ENCRYPTIONS, protectionOf, savePdf } from "../core/save.ts";
import { IncrementalUpdate } from "../core/update.ts";
import { loadPdf, parseSound } from "../core/load.ts";
import { encryptionFor } from "../core/protect.ts";
import { exactTextString } from "../write/strings.ts";
import { addInvisibleField, checkSigningAllowed, emptyField, separateStates, setSignature } from "./field.ts";
import { Placeholder } from "./placeholder.ts";

/** All that the worker learns of a signer is the name. */
export interface SignatureRequest extends InputPdf {
  signerName: string;
  /** Bytes to leave for the signature. */
  room: number;
  reason?: string;
  /** An empty signature field. Unset: a new, invisible one. */
  field?: string;
  /** The password of the signed file, which cannot be encrypted afterwards. */
  newPassword?: string;
}

/** A file that is complete but for the signature, which goes in `gap`. */
export interface PreparedPdf extends EditedPdf {
  gap: [start: number, end: number];
  earlierSignatures: number;
}

export async function prepareSignature(request: SignatureRequest): Promise<PreparedPdf> {
  const visible = request.field === undefined ? undefined : await import("./visible.ts");
  const parsed = await parseSound(request), context = parsed ?? await loadPdf(request);
  const own = ENCRYPTIONS.get(context), sound = request.newPassword === own?.password ? parsed : undefined;
  const update = sound && new IncrementalUpdate(request.bytes, sound);
  const pages = pagesOf(context, { untouched: true });
  const fields = fieldsOf(context, pages);
  const signed = fields.filter(signatureOf);
  checkSigningAllowed(context, signed);
  if (!update && signed.length > 0) {
    throw new UserError(
      "signed_pdf",
      "The document is already signed, and is damaged or to be given another password. It would have to be " +
        "rewritten, which would break that signature. Sign an intact copy, and leave password unset.",
    );
  }

  // A rewrite still breaks the signature that grants usage rights.
  const warnings = update ? [] : removeSignatures(context, pages);
  // Usage rights, like any signature, permit only some changes.
  if (signed.length === 0 && !dictAt(catalogOf(context), "Perms")) separateStates(fields);
  const time = new Date();
  const field = request.field === undefined ? undefined : emptyField(fields, request.field);
  const holder = field?.dicts[0] ?? addInvisibleField(context, pages[0], fields);
  const placeholder = new Placeholder(request.room);
  setSignature(holder, context.register(signatureDictionary(context, request, time, holder, placeholder)));
  if (field) warnings.push(...visible!.showSignature(context, pages, field, captionOf(request, time)));
  const protection = !update && request.newPassword ? encryptionFor(context, request.newPassword) : undefined;
  const bytes = update?.write() ?? savePdf(context, protection?.encryption);
  return {
    bytes,
    pageCount: pages.length,
    ...protectionOf(update ? own : protection?.encryption),
    warnings: [...warnings, ...protection?.warnings ?? []],
    gap: placeholder.fixRange(bytes),
    earlierSignatures: signed.length,
  };
}

function signatureDictionary(
  context: PDFContext,
  { signerName, reason }: SignatureRequest,
  time: Date,
  field: PDFDict,
  placeholder: Placeholder,
): PDFDict {
  return context.obj({
    Type: "Sig",
    Filter: "Adobe.PPKLite",
    SubFilter: "ETSI.CAdES.detached",
    ...placeholder.entries,
    M: PDFString.fromDate(time),
    Name: exactTextString(signerName),
    Reason: reason ? exactTextString(reason) : undefined,
    Reference: lockReference(context, field),
  });
}

/** A field may say which other fields its signature freezes, and the signature has to repeat that. */
function lockReference(context: PDFContext, field: PDFDict): PDFObject | undefined {
  const TransformParams = dictAt(field, "Lock")?.clone();
  if (!TransformParams) return undefined;
  put(TransformParams, "Type", "TransformParams");
  put(TransformParams, "V", "1.2");
  return context.obj([{
    Type: "SigRef",
    TransformMethod: "FieldMDP",
    TransformParams,
    Data: context.trailerInfo.Root,
  }]);
}

function captionOf({ signerName, reason }: SignatureRequest, time: Date): string[] {
  const when = `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return [`Digitally signed by ${signerName}`, when, ...reason ? [reason] : []];
}
