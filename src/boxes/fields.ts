// What an `input`, a `select` or a `textarea` means as a field of the PDF.
import { childElements, type Element, isElement, names, type Node, textOf } from "../markup/html/elements.ts";
import { Attached } from "../model/attached.ts";
import type { Field } from "../model/field.ts";
import type { Style } from "../style/style.ts";

const FILLED = names("input select textarea");
const MAX_LABEL_LENGTH = 200, MAX_LABEL_WORDS = 4;

/** What the controls of one piece of markup look up. */
interface Index {
  byId: Map<string, Element>;
  labelFor: Map<string, Element>;
  /** The text that stands before each control, for one that has no label. */
  textBefore: Map<Element, string>;
  /** For each `form`, or the root: its groups of radio buttons by name, with the one that is checked. */
  radios: Map<Element, Map<string, { label: string; checked?: Field }>>;
}

const indexes = new Attached<Element, Index>();

export function fieldOf(element: Element, type: Field["type"], style: Style): Field {
  const { tag, attributes } = element, has = (name: string): boolean => attributes[name] !== undefined;
  const ancestors: Element[] = [];
  for (let outer = element.parent; outer; outer = outer.parent) ancestors.push(outer);
  const root = ancestors.at(-1) ?? element, index = indexOf(root), label = labelOf(element, ancestors, index);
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
  } else if (type === "radio") joinGroup(field, ancestors, root, index);
  return field;
}

function joinGroup(field: Field, ancestors: Element[], root: Element, { radios }: Index): void {
  const [form = root, set] = ["form", "fieldset"].map((name) => ancestors.find(({ tag }) => tag === name));
  if (!radios.has(form)) radios.set(form, new Map());
  const groups = radios.get(form)!, legend = set && childElements(set).find(({ tag }) => tag === "legend");
  const group = groups.get(field.name) ?? { label: tidy(wordsOf(legend ?? "")) || field.name };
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

function labelOf(element: Element, ancestors: Element[], { byId, labelFor, textBefore }: Index): string {
  const { id = "", title, placeholder, type, "aria-label": given, "aria-labelledby": ids } = element.attributes;
  const label = labelFor.get(id) ?? ancestors.find(({ tag }) => tag === "label");
  const siblings = /^(checkbox|radio)$/i.test(type ?? "") ? element.parent?.children ?? [] : [];
  const before = textBefore.get(element) ?? "";
  const candidates = [
    ids?.split(/\s+/, 20).map((id) => wordsOf(byId.get(id) ?? "")).join(" "),
    given,
    label && wordsOf(label),
    title,
    wordsOf(siblings[siblings.indexOf(element) + 1] ?? ""),
    ...isProse(before) ? [placeholder, before] : [before, placeholder],
  ];
  return candidates.map((text = "") => tidy(text).replace(/[\s:*]$/, "").slice(0, MAX_LABEL_LENGTH)).find(Boolean) ??
    "";
}

/** A sentence that runs up to a blank does not name it. */
function isProse(text: string): boolean {
  return tidy(text).split(" ").length > MAX_LABEL_WORDS && !/[:?：？*]\s*$/.test(text);
}

function wordsOf(node: Node): string {
  return !isElement(node) ? node : FILLED.has(node.tag) ? "" : node.children.map(wordsOf).join("");
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function indexOf(root: Element): Index {
  const known = indexes.get(root);
  if (known) return known;
  const index: Index = { byId: new Map(), labelFor: new Map(), textBefore: new Map(), radios: new Map() };
  let last = "";
  const visit = (node: Node): void => {
    if (!isElement(node)) return void (last = /[\p{L}\p{N}]/u.test(node) ? node : last);
    const { tag, attributes: { id, for: target } } = node;
    if (id && !index.byId.has(id)) index.byId.set(id, node);
    if (tag === "label" && target && !index.labelFor.has(target)) index.labelFor.set(target, node);
    if (FILLED.has(tag)) index.textBefore.set(node, last), last = "";
    else if (tag !== "style" && tag !== "script" && tag !== "head") node.children.forEach(visit);
  };
  visit(root);
  indexes.set(root, index);
  return index;
}
