// What the signatures in a file say may still be changed.
import type { PDFContext, PDFDict } from "pdf-lib";
import { catalogOf, dictAt, dictsAt, itemsAt, nameAt, numberAt, textOf } from "../../core/objects.ts";
import { type Field, signatureOf } from "../../core/fields.ts";

const NO_CHANGES = 1;

/** The rules of a certifying signature, and the locks of signed fields. */
export function rulesOf(context: PDFContext, signed: Field[]): PDFDict[] {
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

export function locks(rule: PDFDict, fieldName: string): boolean {
  const action = nameAt(rule, "Action");
  const listed = itemsAt(rule, "Fields").some((name) => `${fieldName}.`.startsWith(`${textOf(name)}.`));
  return forbidsAnyChange(rule) || action === "All" || action === (listed ? "Include" : "Exclude");
}
