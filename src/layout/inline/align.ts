// The height of a line and the baseline of everything on it: CSS 2, section 10.8.
import type { Box } from "../../boxes/box.ts";
import type { Sides } from "../../model/style.ts";
import { PX, resolve } from "../../style/length.ts";
import { itemAt } from "../../text/lines.ts";
import { layout } from "../box.ts";
import { type Fragment, NO_SIDES } from "../fragment.ts";
import { baselineOf } from "../items.ts";
import { marginsOf, scrolls } from "../sizes.ts";
import type { Inside } from "../space.ts";
import type { InlineBox, InlineContent, InlineSpan } from "./content.ts";
import { type Extent, fontOf } from "../../style/font.ts";
import { isRubyColumn, layoutRuby } from "./ruby.ts";

/** Under our own defaults, in ems of the raised text. */
const SUPERSCRIPT_RISE = 0.48, SUBSCRIPT_DROP = 0.22;

/** `raise` is how far its baseline lies above its parent's, or above the line's if it is aligned to an edge of that. */
export interface Aligned extends Extent {
  readonly box: Box;
  readonly parent: InlineBox | undefined;
  raise: number;
}

/** An atomic inline that is laid out. Its width and extent are those of its margin box. */
export interface Atomic extends Aligned {
  fragment: Fragment;
  margins: Sides;
  width: number;
}

/** The text of a line, and the marks among it. */
export interface LineText {
  start: number;
  end: number;
  firstMark: number;
  endMark: number;
}

export function layoutAtomic(
  { source: box, parent }: InlineSpan,
  { width, percentHeight, pageHeight }: Inside,
): Atomic {
  const ruby = isRubyColumn(box);
  // A picture that is shrunk to the page must leave room for the rest of its line.
  if (!box.style.browser) pageHeight = Math.max(1, pageHeight - parent.box.style.fontSize);
  const fragment = ruby
    ? layoutRuby(box, pageHeight)
    : layout(box, { width, height: percentHeight, pageHeight, shrink: true });
  const margins = ruby ? NO_SIDES : marginsOf(box.style, width),
    height = margins.top + fragment.height + margins.bottom;
  const isBlock = box.kind === "block" || box.kind === "lines";
  const baseline = !isBlock
    ? fragment.baseline && baselineOf(fragment, false)
    : scrolls(box.style)
    ? undefined
    : fragment.lastBaseline;
  const above = baseline === undefined ? height : margins.top + baseline;
  const outerWidth = margins.left + fragment.width + margins.right;
  return { box, parent, above, below: height - above, raise: 0, fragment, margins, width: outerWidth };
}

/** Whether every line is as tall as the strut, with everything on its baseline. */
export function hasEvenLines({ root, marks, spans, items, atomicCount }: InlineContent): boolean {
  const within = (extent: Extent | undefined): boolean =>
    !extent || (extent.above <= root.font.above && extent.below <= root.font.below);
  return atomicCount === 0 &&
    marks.every(({ kind, box, inline }) =>
      kind !== "open" || (box.style.verticalAlign === "baseline" && within(inline.font))
    ) &&
    items.every(({ span, face }) => {
      const font = fontOf(spans[span].source.style);
      return within(font) && within(font.extentIn(face, spans[span].style.size));
    });
}

/** Sets the extent and the `raise` of the root box and of every box on the line. They hold until the next call. */
export function alignLine(content: InlineContent, line: LineText, atomics: readonly Atomic[]): Extent {
  const { root, marks, items, spans } = content, atEdges: Aligned[] = [];
  let current = content.inlineBefore(line.firstMark), mark = line.firstMark;
  for (let inline: InlineBox | undefined = current; inline; inline = inline.parent) begin(inline);
  const passMarks = (span: number): void => {
    for (; mark < line.endMark && marks[mark].span <= span; mark++) {
      const { kind, inline } = marks[mark];
      if (kind === "open") begin(current = inline);
      else if (kind === "close") current = settle(inline, atEdges);
    }
  };
  for (let i = itemAt(items, line.start); line.end > line.start && i < items.length && items[i].start < line.end; i++) {
    const { span, face, kind } = items[i], { source, style, atomic } = spans[span];
    passMarks(span);
    if (atomic >= 0) settle(atomics[atomic], atEdges);
    else if (kind !== "hidden") {
      const font = fontOf(source.style), more = font.extentIn(face, style.size);
      include(current, font, 0);
      if (more) include(current, more, 0);
    }
  }
  passMarks(Infinity);
  while (current !== root) current = settle(current, atEdges);

  const { above, below } = root;
  for (const aligned of atEdges) {
    const height = aligned.above + aligned.below, top = aligned.box.style.verticalAlign === "top";
    if (height <= root.above + root.below) continue;
    root.above = top ? above : height - below;
    root.below = height - root.above;
  }
  for (const aligned of atEdges) {
    aligned.raise = aligned.box.style.verticalAlign === "top" ? root.above - aligned.above : aligned.below - root.below;
  }
  return root;
}

/** Above the line's baseline. */
export function totalRaise(aligned: Aligned): number {
  if (!aligned.parent) return 0;
  return isAtEdge(aligned) ? aligned.raise : aligned.raise + totalRaise(aligned.parent);
}

function isAtEdge({ box: { style: { verticalAlign } } }: Aligned): boolean {
  return verticalAlign === "top" || verticalAlign === "bottom";
}

function begin(inline: InlineBox): void {
  inline.above = inline.font.above;
  inline.below = inline.font.below;
}

function include(inline: InlineBox, { above, below }: Extent, raise: number): void {
  inline.above = Math.max(inline.above, above + raise);
  inline.below = Math.max(inline.below, below - raise);
}

/** Aligns a box whose extent is known within its parent, and returns that. */
function settle(aligned: Aligned, atEdges: Aligned[]): InlineBox {
  const parent = aligned.parent!, { verticalAlign, browser } = aligned.box.style;
  if (isAtEdge(aligned)) atEdges.push(aligned);
  else {
    aligned.raise = raiseOf(aligned, parent);
    // Under our own defaults a footnote's mark or an exponent leaves the lines evenly spaced.
    const isScript = !browser && aligned.box.kind === "inline" &&
      (verticalAlign === "super" || verticalAlign === "sub");
    include(parent, aligned, isScript ? 0 : aligned.raise);
  }
  return parent;
}

function raiseOf({ box: { style }, above, below }: Aligned, { font: parent }: InlineBox): number {
  const { verticalAlign, browser, fontSize } = style;
  switch (verticalAlign) {
    case "super":
      return browser ? parent.style.fontSize / 3 + PX : SUPERSCRIPT_RISE * fontSize;
    case "sub":
      return browser ? -parent.style.fontSize / 5 - PX : -SUBSCRIPT_DROP * fontSize;
    case "middle":
      return (parent.xHeight - above + below) / 2;
    case "text-top":
      return parent.ascent - above;
    case "text-bottom":
      return below - parent.descent;
  }
  if (typeof verticalAlign === "string") return 0;
  const strut = fontOf(style);
  return resolve(verticalAlign, strut.above + strut.below);
}
