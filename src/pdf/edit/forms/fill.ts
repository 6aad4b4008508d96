import type { PDFContext, PDFDict } from "pdf-lib";
import { UserError } from "../../../model/errors.ts";
import type { Warning } from "../../../model/warning.ts";
import { Additions, addToPdf } from "../additions/additions.ts";
import { appendToSigned } from "../edit.ts";
import type { EditedPdf, InputPdf } from "../../core/file.ts";
import { entriesAt, key, put } from "../../core/objects.ts";
import { listed, quoted } from "../../core/wording.ts";
import { type AcroField, adoptOrphans, attributeOf, fieldsOf, FLAG, formOf, valuesOf } from "../../core/fields.ts";
import { flattenForm } from "./flatten.ts";
import { locks } from "./locks.ts";
import { redrawFields } from "./redraw.ts";
import { setValues } from "./values.ts";

export interface Filling {
  fields: { name: string; values: string[] }[];
  flatten?: boolean;
}

const FILLED_AFTER_SIGNING: Warning = {
  code: "filled_after_signing",
  message: "The signatures stay valid, but do not cover the new values, and the file still holds the old ones. " +
    "Sign again to cover them.",
};

export async function fillForm(input: InputPdf & Filling): Promise<EditedPdf> {
  return await appended(input) ?? addToPdf(input, (context, pages, additions) => {
    const fields = fieldsOf(context, pages);
    if (fields.length === 0) {
      throw new UserError("no_form", "The document has no form fields. Use stamp_pdf with x and y to write on it.");
    }
    adoptOrphans(context, pages);
    const warnings = fill(context, fields, input, additions);
    if (!input.flatten) return warnings;
    const overflow = warnings.find(({ code }) => code === "text_overflow");
    if (overflow) throw new UserError(overflow.code, `Flattening would lose text. ${overflow.message}`);
    return [...warnings, ...flattenForm(context, pages, fields, additions.tagger)];
  });
}

function appended(input: InputPdf & Filling): Promise<EditedPdf | undefined> | undefined {
  if (input.flatten) return undefined;
  const isOpenBy = (rules: PDFDict[]) => ({ name }: { name: string }): boolean =>
    !rules.some((rule) => locks(rule, name));
  return appendToSigned(input, (rules) => input.fields.every(isOpenBy(rules)), (context, pages, rules) => {
    const fields = fieldsOf(context, pages), additions = new Additions(context, pages, true);
    // A choice's value wins over these indices, and some validators take a change to them for tampering.
    const indices = fields.flatMap(({ dicts }) => dicts.map((dict) => [dict, dict.get(key("I"))] as const));
    const warnings = fill(context, fields, input, additions, fields.filter(isOpenBy(rules)));
    for (const [dict, original] of indices) put(dict, "I", original);
    return [...additions.settle(warnings), FILLED_AFTER_SIGNING];
  });
}

/** Only the `open` fields may be drawn anew. */
function fill(
  context: PDFContext,
  fields: AcroField[],
  filling: Filling,
  additions: Additions,
  open = fields,
): Warning[] {
  const changed = store(fields, filling.fields);
  for (const field of changed) {
    additions.noteWords(valuesOf(field).join());
    if (!filling.flatten) additions.noteString(attributeOf(field, "V"));
  }
  const warnings = [
    ...redrawFields(context, open, changed, filling.flatten),
    ...readOnlyWarnings(changed),
  ];
  if (changed.size > 0 && entriesAt(formOf(context), "CO").length > 0) {
    const message = "The form calculates some fields with scripts, which never run here. Fill those fields too.";
    warnings.push({ code: "scripts_not_run", message });
  }
  return warnings;
}

function store(fields: AcroField[], entries: Filling["fields"]): Set<AcroField> {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const unknown = entries.map(({ name }) => name).filter((name) => !byName.has(name));
  if (unknown.length > 0) throw unknownFields(unknown, fields);
  const changed = new Set<AcroField>();
  for (const { name, values } of entries) {
    const field = byName.get(name)!;
    if (changed.has(field)) {
      throw new UserError(
        "invalid_argument",
        `The field ${quoted(name)} is given twice. Give it once; a list takes values.`,
      );
    }
    changed.add(field);
    setValues(field, values);
  }
  return changed;
}

/** The likeliest names come first, since a long list is cut short. */
function unknownFields(unknown: string[], fields: AcroField[]): UserError {
  const wanted = unknown[0].trim().toLowerCase();
  const names = fields.filter(({ type }) => type !== "button").map(({ name }) => name);
  const alike = names.filter((name) => name.toLowerCase().includes(wanted) || wanted.includes(name.toLowerCase()));
  return new UserError(
    "unknown_field",
    `The form has no field ${listed(unknown.map(quoted))}. Use one of: ${
      listed([...new Set([...alike, ...names])].map(quoted))
    }.`,
  );
}

function readOnlyWarnings(changed: Set<AcroField>): Warning[] {
  const names = [...changed].filter(({ flags }) => flags & FLAG.readOnly).map(({ name }) => quoted(name));
  if (names.length === 0) return [];
  const message = `Filled, although the form marks them read-only: ${
    listed(names)
  }. Leave them out if that was not meant.`;
  return [{ code: "read_only_field", message }];
}
