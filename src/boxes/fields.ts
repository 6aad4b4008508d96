// What an `input`, a `select` or a `textarea` means as a field of the PDF.
import { childElements, type Element, textOf } from "../markup/html/elements.ts";
import { Attached } from "../model/attached.ts";
import type { Field } from "../model/field.ts";
import type { Style } from "../style/style.ts";
import { FieldLabels, tidy } from "./field-labels.ts";

/** What the controls of one piece of markup look up. */
interface Index {
  labels: FieldLabels;
  /** For each `form`, or the root: its groups of radio buttons by name, with the one that is checked. */
  radios: Map<Element, Map<string, { label: string; checked?: Field }>>;
}

const indexes = new Attached<Element, Index>();

export function fieldOf(element: Element, type: Field["type"], style: Style): Field {
  const { tag, attributes } = element, has = (name: string): boolean => attributes[name] !== undefined;
  const ancestors: Element[] = [];
  for (let outer = element.parent; outer; outer = outer.parent) ancestors.push(outer);
  const root = ancestors.at(-1) ?? element, index = indexOf(root), label = index.labels.of(element, ancestors);
  const { textAlign, direction } = style,
    atRight = textAlign === "right" || textAlign === (direction === "rtl" ? "start" : "end");
  const field: Field = {
    type,
    name: attributes.name?.trim() || attributes.id?.trim() ||
      label.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, 6).join("_") || "field",
    label: label || attributes.name?.trim() || tag,
    values: [tag === "textarea" ? textOf(element) : attributes.value ?? ""],
    checked: has("checked"),
    multiple: tag === "textarea" || (tag === "select" && has("multiple")),
    password: attributes.type?.toLowerCase() === "password",
    required: has("required"),
    readOnly: has("readonly") || has("disabled") ||
      ancestors.some(({ tag, attributes }) => tag === "fieldset" && attributes.disabled !== undefined),
    maxLength: Math.max(0, Math.min(parseInt(attributes.maxlength ?? ""), 2 ** 31 - 1)) || undefined,
    fontSize: style.fontSize,
    color: style.color,
    align: textAlign === "center" ? "center" : atRight ? "right" : "left",
  };
  // A password is never written into the file.
  if (field.password) field.values = [];
  if (type === "choice") {
    field.options = optionsOf(element).map(describeOption);
    field.values = chosenOptions(element).map((option) => describeOption(option).value);
  } else if (type === "radio") joinGroup(field, element, ancestors, index);
  return field;
}

/** The placeholder of an empty control that nothing else names. Beside a caption it would read as an answer on paper. */
export function promptOf(control: Element, { browser }: Style): string | undefined {
  const { placeholder, value = textOf(control) } = control.attributes;
  if (!browser || !placeholder || value) return undefined;
  let root = control;
  while (root.parent) root = root.parent;
  return indexOf(root).labels.isCaptioned(control) ? undefined : placeholder;
}

function joinGroup(field: Field, button: Element, ancestors: Element[], { labels, radios }: Index): void {
  const form = ancestors.find(({ tag }) => tag === "form") ?? ancestors.at(-1) ?? button;
  if (!radios.has(form)) radios.set(form, new Map());
  const groups = radios.get(form)!;
  const group = groups.get(field.name) ?? { label: labels.ofGroup(button, ancestors) || field.name };
  field.group = group;
  groups.set(field.name, group);
  field.values[0] ||= field.label;
  if (!field.checked) return;
  // As in a browser, the last one that is checked counts.
  if (group.checked) group.checked.checked = false;
  group.checked = field;
}

export function optionsOf(parent: Element): Element[] {
  return childElements(parent).flatMap((child) => child.tag === "option" ? [child] : optionsOf(child));
}

export function describeOption(option: Element): { value: string; text: string } {
  const text = tidy(textOf(option));
  return { value: option.attributes.value ?? text, text: option.attributes.label || text };
}

export function chosenOptions(select: Element): Element[] {
  const options = optionsOf(select), selected = options.filter(({ attributes }) => attributes.selected !== undefined);
  if (select.attributes.multiple !== undefined) return selected;
  if (selected.length > 0) return selected.slice(-1);
  return options.filter(({ attributes }) => attributes.disabled === undefined).slice(0, 1);
}

function indexOf(root: Element): Index {
  let index = indexes.get(root);
  if (!index) indexes.set(root, index = { labels: new FieldLabels(root), radios: new Map() });
  return index;
}
