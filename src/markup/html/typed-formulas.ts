// Does for a page that links KaTeX or MathJax what their scripts would: finds the TeX in its text.
import { splitAtFormulas } from "../tex.ts";
import {
  childElements,
  createElement,
  type Element,
  FORMULA_TAG,
  isElement,
  names,
  type Node,
  textOf,
} from "./elements.ts";

const SKIPPED = names(`pre code kbd samp textarea option select noscript script style ${FORMULA_TAG}`);
const IGNORED_CLASS = /(^|\s)(tex2jax_ignore|mathjax_ignore|nokatex)(\s|$)/;
const MAY_HOLD_TEX = /[$\\]/;

/** Returns all the formulas, MathML too, in the document's order. */
export function markFormulas(element: Element, found: Element[] = []): Element[] {
  const { tag, attributes: { class: classes = "" } } = element;
  if (tag === "math" || tag === FORMULA_TAG) found.push(element);
  if (element.foreign || SKIPPED.has(tag) || IGNORED_CLASS.test(classes)) return found;
  if (tag === "tr") {
    const hasTex = element.children.some((node) => !isElement(node) && MAY_HOLD_TEX.test(node));
    if (hasTex) element.children = childElements(element);
    for (const cell of element.children) if (isElement(cell)) markFormulas(cell, found);
    return found;
  }
  // Pandoc leaves out the delimiters.
  const [, kind] = /^math (inline|display)$/.exec(classes) ?? [];
  if (kind && !element.children.some(isElement) && !/^\s*(\$|\\[([])/.test(textOf(element))) {
    element.children = [kind === "inline" ? `\\(${textOf(element)}\\)` : `\\[${textOf(element)}\\]`];
  }
  element.children = joinedText(element.children).flatMap((node): Node[] => {
    if (isElement(node) || !MAY_HOLD_TEX.test(node)) return [node];
    return splitAtFormulas(node, false)
      .map((part, i) => i % 2 ? createElement(FORMULA_TAG, element, undefined, [part]) : part.replaceAll("\\$", "$"))
      .filter(Boolean);
  });
  for (const child of element.children) if (isElement(child)) markFormulas(child, found);
  return found;
}

function joinedText(nodes: Node[]): Node[] {
  const joined: Node[] = [];
  for (const node of nodes) {
    if (typeof node === "string" && typeof joined.at(-1) === "string") joined[joined.length - 1] += node;
    else joined.push(node);
  }
  return joined;
}
