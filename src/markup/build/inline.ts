import { bordersOf, isUnderlinedByBorder, marginOf, type Style } from "../css/style.ts";
import { type Element, FOOTNOTE_MARK_TAG, PICTURES } from "../html/elements.ts";
import { controlText } from "./controls.ts";
import type { Flow } from "./flow.ts";
import { standIn } from "./inline-boxes.ts";
import { addPicture } from "./picture.ts";
import type { Walker } from "./walker.ts";

/** A smaller margin or padding beside inline text is not worth a space. */
const LEAST_INLINE_GAP = 2;

/** An element within a line. Spaces stand in for its margin and padding. */
export function addInline(element: Element, own: Style, flow: Flow, walker: Walker): void {
  const style = isUnderlinedByBorder(own) ? { ...own, text: { ...own.text, underline: true } } : own;
  const { line } = flow;
  walker.enter(element, style, flow);
  if (style.breakBefore || style.breakAfter) walker.pageBreak(flow);
  // A picture draws its own padding and border.
  const isText = !PICTURES.has(element.tag);
  if (isText && bordersOf(style) && !isUnderlinedByBorder(style)) {
    walker.parts.notices.ignore(`border on an inline <${element.tag}>`);
  }
  const sign = standIn(element, style);
  const filled = isText && !sign && style.background !== undefined;
  const gap = (side: "left" | "right"): number => marginOf(style, side) + (filled || !isText ? 0 : style.padding[side]);
  if (gap("left") >= LEAST_INLINE_GAP) line.text(" ", flow.style);
  if (filled && style.padding.left >= LEAST_INLINE_GAP) line.literal("\u00a0", style);
  if (sign) line.literal(sign.text, { ...style, text: { ...flow.style.text, color: sign.color } });
  else addContent(element, style, flow, walker);
  if (filled && style.padding.right >= LEAST_INLINE_GAP) line.literal("\u00a0", style);
  if (gap("right") >= LEAST_INLINE_GAP) line.text(" ", flow.style);
}

/** What an element holds: its children, or the one thing that it stands for. */
export function addContent(element: Element, style: Style, flow: Flow, walker: Walker): void {
  const { tag } = element;
  const { line } = flow;
  if (tag === "br") return line.lineBreak(style);
  if (tag === "wbr") return line.literal("\u200b", style);
  if (PICTURES.has(tag)) return addPicture(element, style, flow, walker.parts);
  if (tag === FOOTNOTE_MARK_TAG) return walker.parts.footnotes.addMark(element, style, flow, walker);
  if (tag === "input" || tag === "select") return line.text(controlText(element), style);

  const children = walker.childrenOf(element);
  const [first] = children;
  if (tag === "q") walker.nodes(["“", ...children, "”"], style, flow);
  else if ((tag === "pre" || tag === "textarea") && typeof first === "string" && first[0] === "\n") {
    walker.nodes(children.with(0, first.slice(1)), style, flow);
  } else walker.nodes(children, style, flow);
}
