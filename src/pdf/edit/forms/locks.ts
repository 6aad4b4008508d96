// What the signatures in a file say may still be changed.
import type { PDFContext, PDFDict } from "pdf-lib";
import { catalogOf, dictAt, dictsAt, itemsAt, nameAt, numberAt, textOf } from "../../core/objects.ts";
import { type AcroField, signatureOf } from "../../core/fields.ts";

/** Levels of permission. */
const [NO_CHANGES, FILLING, COMMENTING] = [1, 2, 3];

/** The rules of a certifying signature, and the locks of signed fields. */
export function rulesOf(context: PDFContext, signed: AcroField[]): PDFDict[] {
  const signatures = [dictAt(dictAt(catalogOf(context), "Perms"), "DocMDP"), ...signed.map(signatureOf)];
  return [
    ...signatures.flatMap((signature) => dictsAt(signature, "Reference")).map((rule) =>
      dictAt(rule, "TransformParams")
    ),
    ...signed.map((field) => dictAt(field.dicts[0], "Lock")),
  ].filter((rule) => rule !== undefined);
}

export function forbidsAnyChange(rule: PDFDict): boolean {
  return numberAt(rule, "P") === NO_CHANGES;
}

/** A field's lock sets no level unless it says so, and a certification allows filling. */
export function levelOf(rule: PDFDict): number {
  return numberAt(rule, "P") ?? (nameAt(rule, "Action") ? COMMENTING : FILLING);
}

export function forbidsComments(rule: PDFDict): boolean {
  return levelOf(rule) < COMMENTING;
}

export function locks(rule: PDFDict, fieldName: string): boolean {
  const action = nameAt(rule, "Action");
  const listed = itemsAt(rule, "Fields").some((name) => `${fieldName}.`.startsWith(`${textOf(name)}.`));
  return forbidsAnyChange(rule) || action === "All" || action === (listed ? "Include" : "Exclude");
}
