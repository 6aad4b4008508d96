import { UserError } from "../../../model/errors.ts";
import type { Warning } from "../../../model/warning.ts";
import { withdrawClaims } from "../claims.ts";
import { editPdf } from "../edit.ts";
import type { EditedPdf, InputPdf } from "../jobs.ts";
import { entriesAt } from "../objects.ts";
import { listed, quoted } from "../wording.ts";
import { adoptOrphans, type Field, fieldsOf, FLAG, formOf } from "./fields.ts";
import { flattenForm } from "./flatten.ts";
import { redrawFields } from "./redraw.ts";
import { setValues } from "./values.ts";

export interface Filling {
  fields: { name: string; values: string[] }[];
  flatten?: boolean;
}

export function fillForm(input: InputPdf & Filling): Promise<EditedPdf> {
  return editPdf(input, (context, pages) => {
    const warnings = withdrawClaims(context, pages);
    const fields = fieldsOf(context, pages);
    if (fields.length === 0) {
      throw new UserError("no_form", "The document has no form fields. Use stamp_pdf with x and y to write on it.");
    }
    adoptOrphans(context, pages);
    const changed = store(fields, input.fields);
    warnings.push(...redrawFields(context, fields, changed, input.flatten), ...readOnlyWarnings(changed));
    if (changed.size > 0 && entriesAt(formOf(context), "CO").length > 0) {
      const message = "The form calculates some fields with scripts, which never run here. Fill those fields too.";
      warnings.push({ code: "scripts_not_run", message });
    }
    if (!input.flatten) return warnings;
    const overflow = warnings.find(({ code }) => code === "text_overflow");
    if (overflow) throw new UserError(overflow.code, `Flattening would lose text. ${overflow.message}`);
    return [...warnings, ...flattenForm(context, pages, fields)];
  });
}

function store(fields: Field[], entries: Filling["fields"]): Set<Field> {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const unknown = entries.map(({ name }) => name).filter((name) => !byName.has(name));
  if (unknown.length > 0) throw unknownFields(unknown, fields);
  const changed = new Set<Field>();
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
function unknownFields(unknown: string[], fields: Field[]): UserError {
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

function readOnlyWarnings(changed: Set<Field>): Warning[] {
  const names = [...changed].filter(({ flags }) => flags & FLAG.readOnly).map(({ name }) => quoted(name));
  if (names.length === 0) return [];
  const message = `Filled, although the form marks them read-only: ${
    listed(names)
  }. Leave them out if that was not meant.`;
  return [{ code: "read_only_field", message }];
}
