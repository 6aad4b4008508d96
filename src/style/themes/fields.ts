// Form fields in tables, which is how Markdown lays out a form.
import { childElements, type Element, isBlank, isElement, type Node } from "../../markup/html/elements.ts";
import { addClass, hasTag } from "./elements.ts";

/** The types of `input` that take text of any length. */
const FREE_TEXT = /^(text|email|url|tel|search|signature)$/i;

/**
 * A label in one cell stands level with the text of a field in the next, and a field that is alone fills its cell.
 * A list of radio buttons needs no bullets.
 */
export function markRowsOfFields(parent: Element): void {
  if (parent.tag === "ul" && childElements(parent).every(opensWithRadioButton)) addClass(parent, "pdf-own-markers");
  if (parent.tag !== "tr") return parent.children.filter(isElement).forEach(markRowsOfFields);
  if (!hasField(parent)) return;
  addClass(parent, "pdf-fields");
  for (const cell of parent.children.filter(isElement)) {
    const [only, ...others] = cell.children.filter((node) => !isBlank(node));
    if (others.length === 0 && hasTag(only, "input") && takesAnyLength(only)) addClass(only, "pdf-fills-cell");
  }
}

function opensWithRadioButton({ children }: Element): boolean {
  const first = children.find((node) => !isBlank(node));
  if (hasTag(first, "p", "label")) return opensWithRadioButton(first);
  return typeof first === "object" && (first as Element).attributes.type === "radio";
}

function hasField(node: Node): boolean {
  return hasTag(node, "input", "select") || (isElement(node) && node.children.some(hasField));
}

function takesAnyLength({ attributes: { type = "text", size } }: Element): boolean {
  return size === undefined && FREE_TEXT.test(type);
}
