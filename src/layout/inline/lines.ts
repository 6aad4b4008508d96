// The inline formatting context: the way in to this folder.
import { type Box, isAbsolute, isFloat } from "../../boxes/box.ts";
import { definiteContentHeight, edgesOf, heightLimits } from "../sizes.ts";
import type { FormattedContent, Inside, Widths } from "../space.ts";
import { hasEdges, isBlankLine, LineBreaker } from "./breaker.ts";
import { collapsesSpaces } from "./characters.ts";
import { InlineContent } from "./content.ts";
import { layoutWithFirstLine } from "./first-line.ts";
import { PlainText, plainText } from "./plain.ts";
import { isVertical, layoutVertical } from "./vertical.ts";
import { inlineWidths } from "./widths.ts";

const UNBOUNDED: Inside = {
  left: 0,
  top: 0,
  width: 0,
  height: undefined,
  percentHeight: undefined,
  minHeight: 0,
  maxHeight: Infinity,
  pageHeight: Infinity,
  floats: undefined,
};

export function layoutLines(box: Box, inside: Inside): FormattedContent {
  return isVertical(box) ? verticalLines(box, inside) : horizontalLines(box, inside);
}

export function linesWidths(box: Box): Widths {
  if (!isVertical(box)) return horizontalWidths(box);
  const { top, bottom } = edgesOf(box.style, 0);
  const maxHeight = heightLimits(box, { width: undefined, height: undefined }).max - top - bottom;
  const { width } = verticalLines(box, { ...UNBOUNDED, height: definiteContentHeight(box), maxHeight });
  return { min: width, max: width };
}

function verticalLines(box: Box, inside: Inside): FormattedContent & { width: number } {
  return layoutVertical(box, inside, horizontalWidths(box).max, (flat) => horizontalLines(box, flat));
}

function horizontalLines(box: Box, inside: Inside): FormattedContent {
  if (box.extras?.firstLine) return layoutWithFirstLine(box, box.extras.firstLine, inside);
  return plainOf(box)?.layout(inside) ?? new LineBreaker(contentOf(box), inside).layout();
}

function horizontalWidths(box: Box): Widths {
  const restyle = box.extras?.firstLine;
  if (restyle) {
    const usual = inlineWidths(contentOf(box)),
      first = inlineWidths(new InlineContent(box, { restyle, end: Infinity }));
    return { min: usual.min, max: Math.max(usual.max, first.max) };
  }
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
