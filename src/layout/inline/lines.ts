// The inline formatting context: the way in to this folder.
import { type Box, isAbsolute, isFloat } from "../../boxes/box.ts";
import type { Content, Inside, Widths } from "../space.ts";
import { hasEdges, isBlankLine, LineBreaker } from "./breaker.ts";
import { collapsesSpaces } from "./characters.ts";
import { InlineContent } from "./content.ts";
import { PlainText, plainText } from "./plain.ts";
import { inlineWidths } from "./widths.ts";

export function layoutLines(box: Box, inside: Inside): Content {
  return plainOf(box)?.layout(inside) ?? new LineBreaker(contentOf(box), inside).layout();
}

export function linesWidths(box: Box): Widths {
  return plainOf(box)?.widths() ?? inlineWidths(contentOf(box));
}

/** False when all of its content collapses away, so that margins collapse through it. */
export function hasLineBoxes(box: Box): boolean {
  return box.children.some(makesLine) || isBlankLine(box);
}

function makesLine(box: Box): boolean {
  const { kind, text, style } = box;
  if (kind === "text") {
    if (!collapsesSpaces(style)) return text !== "";
    return (style.whiteSpaceCollapse === "collapse" ? /[^ \t\n\r\f]/ : /[^ \t\f]/).test(text);
  }
  if (kind === "break") return true;
  if (isAbsolute(box) || isFloat(box)) return false;
  return kind !== "inline" || hasEdges(box) || box.children.some(makesLine);
}

function plainOf(box: Box): PlainText | undefined {
  const prepared = box.prepared ??= plainText(box);
  return prepared instanceof PlainText ? prepared : undefined;
}

function contentOf(box: Box): InlineContent {
  return box.prepared instanceof InlineContent ? box.prepared : box.prepared = new InlineContent(box);
}
