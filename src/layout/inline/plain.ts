// The short way for the commonest content: one text box of simple characters. It needs no items and no ruler.
import type { Box } from "../../boxes/box.ts";
import { resolve } from "../../style/length.ts";
import type { Style } from "../../style/style.ts";
import { SPACE } from "../../text/characters.ts";
import type { Measures } from "../../text/face.ts";
import { fontStack } from "../../text/fallback.ts";
import { checkLength, checkLineCount, countRuns } from "../../text/limits.ts";
import { visibleEnd } from "../../text/lines.ts";
import { countSpaces } from "../../text/runs.ts";
import { widthOf } from "../../text/simple.ts";
import { isSymbolFont } from "../../text/symbol-fonts.ts";
import { type Child, Fragment } from "../fragment.ts";
import { EPSILON, type FormattedContent, type Inside, type Widths } from "../space.ts";
import { indentOf } from "./breaker.ts";
import { collapsesSpaces, collapseWhiteSpace, transformText } from "./characters.ts";
import { type Font, fontOf } from "../../style/font.ts";
import { textFragment } from "./line-box.ts";
import { breaksAsUsual, usualBreaks } from "./opportunities.ts";
import { fillSimpleLines, lineRun } from "./simple-lines.ts";
import { alignmentOffset, lineAlignment } from "./text-align.ts";
import { marksWraps } from "./wrap-mark.ts";

/** Undefined for content that needs the general way. */
export function plainText(block: Box): PlainText | undefined {
  const { children, style } = block;
  if (children.length !== 1 || children[0].kind !== "text" || style.direction === "rtl") return undefined;
  const [box] = children, own = box.style, font = fontOf(own), metrics = fontStack(font.text).simpleMetrics(font.text);
  if (!metrics || own.smallCaps || own.wordSpacing !== 0) return undefined;
  if (own !== style) {
    const strut = fontOf(style);
    if (strut.above !== font.above || strut.below !== font.below || own.textWrap !== style.textWrap) return undefined;
  }
  checkLength(children);
  let text = collapseWhiteSpace(box.text, own);
  if (collapsesSpaces(own)) {
    const opens = text.charCodeAt(0) === SPACE, closes = text.charCodeAt(text.length - 1) === SPACE;
    if (opens || closes) text = text.slice(opens ? 1 : 0, closes ? -1 : text.length);
  }
  text = transformText(text, own, "");
  let widest = 0;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = paragraphEnd(text, start);
    const width = widthOf(metrics, font.text, text, start, end);
    if (Number.isNaN(width) || text.charCodeAt(end - 1) === SPACE) return undefined;
    widest = Math.max(widest, width);
  }
  return widest > 0 ? new PlainText(block, box, font, metrics, text, widest) : undefined;
}

function paragraphEnd(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

export class PlainText {
  #countedLines = 0;

  /** `widest` is the width of its longest paragraph, on one line. */
  constructor(
    readonly block: Box,
    readonly box: Box,
    readonly font: Font,
    private readonly metrics: Measures,
    readonly text: string,
    private readonly widest: number,
  ) {}

  /** Undefined where the general way must answer. */
  widths(): Widths | undefined {
    const { text, metrics, box: { style } } = this, indent = resolve(this.block.style.textIndent, 0);
    if (indent !== 0 && text.includes("\n")) return undefined;
    const max = Math.max(0, this.widest + indent);
    if (style.textWrap === "nowrap") return { min: max, max };
    if (!breaksAsUsual(style) || style.overflowWrap === "anywhere") return undefined;
    let min = 0, start = 0;
    for (const end of usualBreaks(text, style)) {
      min = Math.max(
        min,
        widthOf(metrics, this.font.text, text, start, visibleEnd(text, start, end)) + (start === 0 ? indent : 0),
      );
      start = end;
    }
    return { min, max: Math.max(min, max) };
  }

  /** Undefined where the general way must do it. */
  layout(inside: Inside): FormattedContent | undefined {
    const { text, font, metrics, box } = this, { style } = this.block, children: Child[] = [];
    if (inside.floats?.active || inside.lineClamp !== undefined) return undefined;
    let indent = indentOf(style, inside.width);
    for (let start = 0, end; start < text.length; start = end + 1, indent = 0) {
      end = paragraphEnd(text, start);
      const width = end - start === text.length ? this.widest : widthOf(metrics, font.text, text, start, end);
      if (width <= inside.width - indent + EPSILON) this.#addLine(children, inside, start, end, width, indent, true);
      else if (style.textWrap !== "wrap" || !breaksAsUsual(box.style) || marksWraps(style)) return undefined;
      else if (!this.#fill(children, inside, start, end, indent)) return undefined;
    }
    countRuns(Math.max(0, children.length - this.#countedLines));
    this.#countedLines = Math.max(children.length, this.#countedLines);
    const height = children.length * (font.above + font.below), baseline = inside.top + font.above;
    return { children, height, baseline, lastBaseline: inside.top + height - font.below };
  }

  /** Breaks one paragraph into lines. False if a piece does not fit on a line that has no other. */
  #fill(children: Child[], inside: Inside, from: number, to: number, indent: number): boolean {
    const lines = fillSimpleLines(this.text.slice(from, to), this.box.style, inside.width, indent);
    for (let at = 0, start = from; lines && at < lines.length; at += 2, indent = 0) {
      const end = from + lines[at];
      this.#addLine(children, inside, start, end, lines[at + 1], indent, end === to);
      start = end;
    }
    return lines !== undefined;
  }

  #addLine(
    children: Child[],
    inside: Inside,
    start: number,
    end: number,
    width: number,
    indent: number,
    last: boolean,
  ): void {
    const { text } = this, align = lineAlignment(this.block.style, false, last), slack = inside.width - indent - width;
    const spaces = align === "justify" && slack > 0 ? countSpaces(text.slice(start, visibleEnd(text, start, end))) : 0;
    const line = new PlainLine(this, start, end, spaces > 0 ? width + slack : width, spaces > 0 ? slack / spaces : 0);
    const x = inside.left + indent + alignmentOffset(align, false, slack);
    checkLineCount(children.push({ fragment: line, x, y: inside.top + children.length * line.height }));
  }
}

class PlainLine extends Fragment {
  constructor(
    private readonly plain: PlainText,
    private readonly start: number,
    private readonly end: number,
    width: number,
    private readonly wordSpacing: number,
  ) {
    super("line", plain.block, width, plain.font.above + plain.font.below);
    this.baseline = this.lastBaseline = plain.font.above;
  }

  override get children(): readonly Child[] {
    const { text, box, font } = this.plain, run = lineRun(text, this.start, this.end, font.text, this.width);
    if (!run) return [];
    run.wordSpacing = this.wordSpacing;
    return [{ fragment: textFragment(box, run, font), x: 0, y: font.above - font.ascent }];
  }
}

/** Whether one line of simple text in this style is just its `simpleRun`, on the strut's baseline. */
export function isPlainText(style: Style): boolean {
  const { text } = fontOf(style);
  return fontStack(text).simpleMetrics(text) !== undefined && !style.smallCaps && style.wordSpacing === 0 &&
    style.textTransform === "none" && style.direction === "ltr" && style.textIndent === 0 &&
    style.writingMode === "horizontal-tb" && !isSymbolFont(style.fontFamily[0]);
}
