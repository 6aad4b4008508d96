import { type PDFContext, PDFDict, type PDFRef } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import { claimOf } from "../core/claims.ts";
import { type AcroField, signatureOf } from "../core/fields.ts";
import { forbidsAnyChange, rulesOf } from "../edit/forms/locks.ts";
import { append, catalogOf, dictAt, ensureDict, key, put } from "../core/objects.ts";
import type { PdfPage } from "../core/pages.ts";
import { listed, quoted } from "../core/wording.ts";
import { exactTextString } from "../write/strings.ts";

/** The annotation flags Print and Locked. */
const WIDGET_FLAGS = 4 | 128;
/** The form flags SignaturesExist and AppendOnly. */
const SIGNED_FORM = 1 | 2;

/** A certifying signature, or a signed field's lock, may forbid every later change. */
export function checkSigningAllowed(context: PDFContext, signed: AcroField[]): void {
  if (rulesOf(context, signed).some(forbidsAnyChange)) {
    throw new UserError(
      "signing_forbidden",
      "An earlier signature allows no further changes, so another would invalidate it. Ask its author for a copy that allows signing.",
    );
  }
}

export function emptyField(fields: AcroField[], name: string): AcroField {
  const empty = fields.filter((field) => field.type === "signature" && !signatureOf(field));
  const found = empty.find((field) => field.name === name);
  if (found) return found;
  const choice = empty.length > 0
    ? `Use one of ${listed(empty.map((field) => quoted(field.name)))}, or leave`
    : "Leave";
  throw new UserError(
    "unknown_field",
    `The document has no empty signature field ${quoted(name)}. ${choice} field unset for an invisible signature.`,
  );
}

/** Adds a signature field that shows nothing. */
export function addInvisibleField(context: PDFContext, page: PdfPage, fields: AcroField[]): PDFDict {
  const taken = new Set(fields.map(({ name }) => name.split(".")[0]));
  let number = 1;
  while (taken.has(`Signature${number}`)) number++;
  const name = exactTextString(`Signature${number}`);
  const field = context.obj({
    Type: "Annot",
    Subtype: "Widget",
    FT: "Sig",
    T: name,
    TU: name,
    F: WIDGET_FLAGS,
    Rect: [0, 0, 0, 0],
    P: page.ref,
    // PDF/A-1 wants one even so.
    AP: claimOf(context, "PDF/A").includes("part=1")
      ? { N: context.register(context.stream("", { Subtype: "Form", BBox: [0, 0, 0, 0] })) }
      : undefined,
  });
  const ref = context.register(field);
  append(separateForm(context), "Fields", [ref]);
  append(page.dict, "Annots", [ref]);
  return field;
}

export function setSignature(field: PDFDict, signature: PDFRef): void {
  put(field, "V", signature);
  put(separateForm(field.context), "SigFlags", SIGNED_FORM);
}

/** pyHanko cannot compare two revisions of a check box whose states are written inside it. For before the first signature. */
export function separateStates(fields: AcroField[]): void {
  for (const { dict } of fields.flatMap((field) => field.widgets)) {
    const appearances = dictAt(dict, "AP");
    for (const [name, states] of appearances?.entries() ?? []) {
      if (states instanceof PDFDict) appearances!.set(name, dict.context.register(states));
    }
  }
}

/** The form as an object of its own. Inside the catalog, pyHanko cannot follow it from one signature to the next. */
function separateForm(context: PDFContext): PDFDict {
  const catalog = catalogOf(context), form = ensureDict(catalog, "AcroForm");
  if (catalog.get(key("AcroForm")) === form) put(catalog, "AcroForm", context.register(form));
  return form;
}
