// Which boxes need a row, and what stands in for the others in a line of text.
import { resolveLength } from "../../model/style.ts";
import { NOMINAL_WIDTH } from "../css/values.ts";
import { BLOCKS, type Element, isBlank, isElement, type Node, PICTURES } from "../html/elements.ts";
import { isInline, isUnderlinedByBorder, type Style } from "../css/style.ts";
import { isDecorated } from "./box.ts";
import { plainLine } from "./line.ts";
import type { Walker } from "./walker.ts";

/** In characters. More is likely to wrap. */
const LINE_OF_TEXT = 60;
/** In ems. */
const WIDEST_SWATCH = 2, UNDERSCORE_WIDTH = 0.53;
const LONGEST_BLANK = 60;

/** Whether the element is a float, or an inline block that a line of text could not stand in for. */
export function standsBeside(element: Element, style: Style, walker: Walker): boolean {
  if (style.float) return true;
  if (!isInline(style) || PICTURES.has(element.tag)) return false;
  if (style.display === "inline") return isBadge(style) && isAlone(element);
  if (isSwatch(style) && isEmpty(element) && standsInText(element)) return false;
  if (style.grow || ((style.width || style.minWidth || style.height) && !interruptsProse(element))) return true;
  const isBlock = (child: Node): boolean =>
    isElement(child) && (child.tag === "br" || !isInline(walker.styleOf(child, style)));
  return element.children.some(isBlock) || (isDecorated(style) && !standsInText(element));
}

/** With its line to itself, such a span can be a box, and so keep its padding, border and corners. */
function isBadge(style: Style): boolean {
  return style.padding.left > 0 && isDecorated(style) && !isUnderlinedByBorder(style);
}

function isAlone(element: Element): boolean {
  const { tag, children } = element.parent!;
  return (tag === "td" || BLOCKS.has(tag)) && children.every((child) => child === element || isBlank(child));
}

const looseTexts = new WeakMap<Element, number>();

/** The length of the text directly in the element's parent, in the longest of the lines that `br` parts it into. */
function textAround(element: Element): number {
  const parent = element.parent!;
  if (!looseTexts.has(parent)) {
    let longest = 0, length = 0;
    for (const child of parent.children) {
      if (!isElement(child)) longest = Math.max(longest, length += plainLine(child).length);
      else if (child.tag === "br") length = 0;
    }
    looseTexts.set(parent, longest);
  }
  return looseTexts.get(parent)!;
}

function standsInText(element: Element): boolean {
  return textAround(element) > 0;
}

/** A row would cut text that wraps into columns, and so out of order. A label at its start can have a column. */
function interruptsProse(element: Element): boolean {
  return textAround(element) > LINE_OF_TEXT && element.parent!.children.find((child) => !isBlank(child)) !== element;
}

/** For an empty inline block: a coloured dot or square, or a blank to write on. */
export function standIn(element: Element, style: Style): { text: string; color: number } | undefined {
  if (style.display !== "inline-block" || PICTURES.has(element.tag) || !isEmpty(element)) return undefined;
  if (isSwatch(style)) return { text: style.radius > Number(style.width) / 3 ? "●" : "■", color: style.background! };
  const width = style.width ?? style.minWidth;
  if (!width || width === "fit" || !isUnderlinedByBorder(style)) return undefined;
  const count = Math.ceil(resolveLength(width, NOMINAL_WIDTH) / (UNDERSCORE_WIDTH * style.text.size));
  return { text: "_".repeat(Math.min(count, LONGEST_BLANK)), color: style.text.color };
}

function isSwatch({ background, width, text }: Style): boolean {
  return background !== undefined && typeof width === "number" && width <= WIDEST_SWATCH * text.size;
}

function isEmpty({ children }: Element): boolean {
  return children.every((child) => !isElement(child) && child.trim() === "");
}
