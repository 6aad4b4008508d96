import type { PDFContext } from "pdf-lib";
import { textOf } from "../core/objects.ts";
import {
  attributeOf,
  type Field,
  fieldsOf,
  type FieldType,
  FLAG,
  isToggle,
  maxLengthOf,
  optionsOf,
  valuesOf,
} from "../core/fields.ts";

/** A field as an agent sees it. `fill_form` takes these names and options. */
export interface FormField {
  name: string;
  type: FieldType;
  /** The tool tip, which often says what a cryptic name means. */
  label?: string;
  value?: string | string[];
  options?: string[];
  /** What the page shows for each option, where that differs. */
  option_labels?: string[];
  page_number?: number;
  max_length?: number;
  multiline?: true;
  multiple?: true;
  read_only?: true;
  required?: true;
}

export function listFormFields(context: PDFContext): FormField[] {
  return fieldsOf(context).map(describeField);
}

function describeField(field: Field): FormField {
  const { name, type, flags } = field;
  const listed: FormField = { name, type };
  const label = textOf(attributeOf(field, "TU"));
  if (label && label !== name) listed.label = label;
  if (type !== "signature" && type !== "button") {
    const values = valuesOf(field);
    listed.value = values.length > 1 ? values : values[0] ?? (isToggle(field) ? "Off" : "");
    const options = [...new Map(optionsOf(field).map((option) => [option.value, option.label]))];
    if (options.length > 0) listed.options = options.map(([value]) => value);
    if (options.some(([value, shown]) => value !== shown)) listed.option_labels = options.map(([, shown]) => shown);
  }
  const pageIndex = field.widgets.find((widget) => widget.pageIndex !== undefined)?.pageIndex;
  if (pageIndex !== undefined) listed.page_number = pageIndex + 1;
  if (type === "text" && maxLengthOf(field)) listed.max_length = maxLengthOf(field);
  if (type === "text" && flags & FLAG.multiline) listed.multiline = true;
  if (type === "list" && flags & FLAG.multiple) listed.multiple = true;
  if (flags & FLAG.readOnly) listed.read_only = true;
  if (flags & FLAG.required) listed.required = true;
  return listed;
}
