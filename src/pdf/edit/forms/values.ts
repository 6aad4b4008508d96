// Messages here name fields and options but never repeat a value, which may be private.
import { UserError } from "../../../model/errors.ts";
import { exactTextString } from "../../write/strings.ts";
import { withNewlines } from "../lettering.ts";
import { put, remove } from "../../core/objects.ts";
import { listed, quoted } from "../../core/wording.ts";
import { type AcroField, FLAG, maxLengthOf, OFF, onStateOf, type Option, optionsOf } from "../../core/fields.ts";
import { storedForm } from "./formats.ts";

const YES = /^(true|yes|y|on|checked|x|1)$/i;
const NO = /^(false|no|n|off|unchecked|0|)$/i;

/** Stores a value, or several in a list. The field's appearance is drawn later. */
export function setValues(field: AcroField, values: string[]): void {
  if (field.type === "signature" || field.type === "button") {
    const advice = field.type === "signature"
      ? "Use sign_pdf, or stamp_pdf for a picture of a signature"
      : "Leave it out";
    throw refusal(field, `is a ${field.type} and takes no value. ${advice}.`);
  }
  if (values.length > 1 && !(field.type === "list" && field.flags & FLAG.multiple)) {
    throw refusal(field, "takes one value. Give it as value.");
  }
  if (field.type === "text") setText(field, storedForm(field, withNewlines(values[0] ?? "")));
  else if (field.type === "checkbox" || field.type === "radio") setToggle(field, values[0] ?? "");
  else setChoice(field, values);
}

function refusal(field: AcroField, problem: string, code = "invalid_argument"): UserError {
  return new UserError(code, `The field ${quoted(field.name)} ${problem}`);
}

function setText(field: AcroField, text: string): void {
  if (text.includes("\n") && !(field.flags & FLAG.multiline)) {
    throw refusal(field, "holds a single line. Remove the line breaks from its value.");
  }
  const length = [...text].length, most = maxLengthOf(field) ?? Infinity;
  if (length > most) throw refusal(field, `holds at most ${most} characters, and the value has ${length}. Shorten it.`);
  for (const dict of field.dicts) put(dict, "V", exactTextString(text));
  // A rich-text value, or one on a widget, would win over the new one.
  for (const dict of field.dicts) remove(dict, "RV");
  clearWidgetValues(field);
}

function clearWidgetValues(field: AcroField): void {
  for (const { dict } of field.widgets) if (!field.dicts.includes(dict)) remove(dict, "V", "RV");
}

/** By what it stores, then by what it shows, then by either in any letter case if only one fits. */
function findOption(options: Option[], wanted: string): number {
  const loose = (text: string): string => text.normalize().trim().toLowerCase();
  const exact = [
    options.findIndex(({ value }) => value === wanted),
    options.findIndex(({ label }) => label === wanted),
  ];
  const alike = options.filter(({ value, label }) => [loose(value), loose(label)].includes(loose(wanted)));
  const isUnambiguous = new Set(alike.map(({ value }) => value)).size === 1;
  return exact.find((index) => index >= 0) ?? (isUnambiguous ? options.indexOf(alike[0]) : -1);
}

function unknownOption(field: AcroField, options: Option[], others: string[]): UserError {
  const names = options.map(({ value, label }) => quoted(value) + (label === value ? "" : ` (${label})`));
  return refusal(
    field,
    `has no such option. Use one of: ${listed([...new Set([...others, ...names])])}.`,
    "unknown_option",
  );
}

function setToggle(field: AcroField, wanted: string): void {
  const options = optionsOf(field);
  const isSingle = new Set(options.map(({ value }) => value)).size === 1;
  let index = findOption(options, wanted);
  if (index < 0 && isSingle && YES.test(wanted.trim())) index = 0;
  if (index < 0 && !NO.test(wanted.trim())) {
    throw unknownOption(field, options, isSingle ? ["true", "false"] : ['"Off"']);
  }
  const state = index < 0 ? OFF : onStateOf(field.widgets[index]);
  for (const dict of field.dicts) put(dict, "V", state);
  for (const widget of field.widgets) put(widget.dict, "AS", onStateOf(widget) === state ? state : OFF);
  clearWidgetValues(field);
}

function setChoice(field: AcroField, wanted: string[]): void {
  const options = optionsOf(field);
  const chosen = wanted.filter(Boolean).map((text) => ({ text, index: findOption(options, text) }));
  const acceptsAny = field.type === "dropdown" && field.flags & FLAG.editable;
  if (!acceptsAny && chosen.some(({ index }) => index < 0)) throw unknownOption(field, options, []);
  const values = [...new Set(chosen.map(({ text, index }) => options[index]?.value ?? text))].map(exactTextString);
  const indices = [...new Set(chosen.map(({ index }) => index))].filter((index) => index >= 0).sort((a, b) => a - b);
  for (const dict of field.dicts) {
    put(dict, "V", values.length > 1 ? values : values[0] ?? exactTextString(""));
    put(dict, "I", field.type === "list" && indices.length > 0 ? indices : undefined);
  }
  clearWidgetValues(field);
}
