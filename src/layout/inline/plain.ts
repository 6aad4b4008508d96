// The short way for the commonest content: one text box of simple characters. It needs no items and no ruler.
import type { Box } from "../../boxes/box.ts";
import { EM } from "../../model/glyphs.ts";
import { resolve } from "../../style/length.ts";
import type { Style } from "../../style/style.ts";
import { SPACE } from "../../text/characters.ts";
import type { Measures } from "../../text/face.ts";
import { fontStack } from "../../text/fallback.ts";
import { checkLength, checkLineCount, countRuns } from "../../text/limits.ts";
import { visibleEnd } from "../../text/lines.ts";
import { countSpaces } from "../../text/runs.ts";
import { simpleAdvance, simpleRun } from "../../text/simple.ts";
import { isSymbolFont } from "../../text/symbol-fonts.ts";
import { type Child, Fragment } from "../fragment.ts";
import { type Content, EPSILON, type Inside, type Widths } from "../space.ts";
import { indentOf } from "./breaker.ts";
import { collapsesSpaces, collapseWhiteSpace, transformText } from "./characters.ts";
import { type Font, fontOf } from "./font.ts";
import { textFragment } from "./line-box.ts";
import { breaksAsUsual, usualBreaks } from "./opportunities.ts";
import { alignmentOffset, lineAlignment } from "./text-align.ts";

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
  const opens = text.charCodeAt(0) === SPACE, closes = text.charCodeAt(text.length - 1) === SPACE;
  if (opens || closes) {
    if (!collapsesSpaces(own)) return undefined;
    text = text.slice(opens ? 1 : 0, closes ? -1 : text.length);
  }
  text = transformText(text, own, "");
  const advance = simpleAdvance(metrics, text, 0, text.length);
  return advance > 0 ? new PlainText(block, box, font, metrics, text, advance) : undefined;
}

export class PlainText {
  /** On one line. */
  readonly #width: number;
  #countedLines = 0;

  constructor(
    readonly block: Box,
    readonly box: Box,
    readonly font: Font,
    private readonly metrics: Measures,
    readonly text: string,
    advance: number,
  ) {
    this.#width = this.#toPoints(advance, text.length);
  }

  /** Undefined where the general way must answer. */
  widths(): Widths | undefined {
    const { text, box: { style } } = this, indent = resolve(this.block.style.textIndent, 0), max = this.#width + indent;
    if (style.textWrap === "nowrap") return { min: Math.max(0, max), max: Math.max(0, max) };
    if (!breaksAsUsual(style) || style.overflowWrap === "anywhere") return undefined;
    let min = 0, start = 0;
    for (const end of usualBreaks(text, style)) {
      const visible = visibleEnd(text, start, end), advance = simpleAdvance(this.metrics, text, start, visible);
      min = Math.max(min, this.#toPoints(advance, visible - start) + (start === 0 ? indent : 0));
      start = end;
    }
    return { min, max: Math.max(min, max) };
  }

  /** Undefined where the general way must do it. */
  layout(inside: Inside): Content | undefined {
    if (inside.floats?.active) return undefined;
    const { text, font } = this, { style } = this.block, children: Child[] = [];
    const indent = indentOf(style, inside.width);
    if (this.#width <= inside.width - indent + EPSILON) {
      this.#addLine(children, inside, 0, text.length, this.#width, indent);
    } else {
      const fills = style.textWrap === "wrap" && style.lineClamp === undefined && breaksAsUsual(this.box.style);
      if (!fills || !this.#fill(children, inside, indent)) return undefined;
    }
    countRuns(Math.max(0, children.length - this.#countedLines));
    this.#countedLines = Math.max(children.length, this.#countedLines);
    const height = children.length * (font.above + font.below), baseline = inside.top + font.above;
    return { children, height, baseline, lastBaseline: inside.top + height - font.below };
  }

  #toPoints(advance: number, count: number): number {
    const { fontSize, letterSpacing } = this.box.style;
    return advance * fontSize / EM + letterSpacing * count;
  }

  /** False if a piece is wider than a line. */
  #fill(children: Child[], inside: Inside, indent: number): boolean {
    const { text } = this, { slots, advances, kerningRows, kerning } = this.metrics;
    // Advances are summed from the start of the text. The line so far runs from `start` to `fitted`.
    let start = 0, startsAt = 0, fitted = 0, fittedWidth = 0, sum = 0, row = 0;
    for (const end of usualBreaks(text, this.box.style)) {
      const pieceAt = sum + kerning[row + slots[text.charCodeAt(fitted)]];
      let visible = fitted, visibleAt = sum;
      for (let at = fitted; at < end;) {
        const unit = text.charCodeAt(at++), slot = slots[unit];
        sum += kerning[row + slot] + advances[slot];
        row = kerningRows[slot];
        if (unit === SPACE) continue;
        visible = at;
        visibleAt = sum;
      }
      let width = this.#toPoints(visibleAt - startsAt, visible - start);
      if (width > inside.width - indent + EPSILON) {
        if (fitted === start) return false;
        this.#addLine(children, inside, start, fitted, fittedWidth, indent);
        start = fitted;
        startsAt = pieceAt;
        indent = 0;
        width = this.#toPoints(visibleAt - startsAt, visible - start);
        if (width > inside.width + EPSILON) return false;
      }
      fitted = end;
      fittedWidth = width;
    }
    this.#addLine(children, inside, start, fitted, fittedWidth, indent);
    return true;
  }

  #addLine(children: Child[], inside: Inside, start: number, end: number, width: number, indent: number): void {
    const { text } = this, align = lineAlignment(this.block.style, false, end === text.length);
    const slack = inside.width - indent - width;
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

  /** The run keeps one closing space: see `addClosingSpace`. */
  override get children(): readonly Child[] {
    const { text, box, font } = this.plain, end = Math.min(this.end, visibleEnd(text, this.start, this.end) + 1);
    const run = simpleRun(text.slice(this.start, end), font.text, this.width);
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
