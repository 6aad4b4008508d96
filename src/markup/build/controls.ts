import { type Element, isElement, textOf } from "../html/elements.ts";

const BLANK_FIELD = "_".repeat(16);

/** What an `input` or `select` shows, as text. */
export function controlText(control: Element): string {
  if (control.tag === "select") return selectedText(control);
  const { type = "text", value, placeholder, checked } = control.attributes;
  switch (type.toLowerCase()) {
    case "hidden":
      return "";
    case "checkbox":
      return checked === undefined ? "☐ " : "☑ ";
    case "radio":
      return checked === undefined ? "○ " : "● ";
    case "password":
      return value ? "•".repeat(8) : BLANK_FIELD;
    default:
      return ` ${value || placeholder || BLANK_FIELD} `;
  }
}

function selectedText(select: Element): string {
  const optionsIn = (parent: Element): Element[] =>
    parent.children.filter(isElement).flatMap((child) => child.tag === "option" ? [child] : optionsIn(child));
  const options = optionsIn(select);
  const selected = options.filter((option) => option.attributes.selected !== undefined);
  return ` ${(selected.length ? selected : [options[0] ?? select]).map(textOf).join(", ")} `;
}
