// Fills lines with inline content, around the floats that stand beside it and among it: CSS 2, sections 9.4.2 and 9.5.
import type { Box } from "../../boxes/box.ts";
import type { Warning } from "../../model/warning.ts";
import { resolve } from "../../style/length.ts";
import type { Style } from "../../style/style.ts";
import { RTL_PARAGRAPH } from "../../text/bidi.ts";
import { isLineEnd, isUnspaced } from "../../text/characters.ts";
import { checkLineCount, countRuns } from "../../text/limits.ts";
import { closesLine, cutToFit, itemAt, visibleEnd } from "../../text/lines.ts";
import { countSpaces } from "../../text/runs.ts";
import { checkpoint } from "../../workers/task.ts";
import { Floats, type MeasuredFloat } from "../floats.ts";
import { type Child, holdsOf, type OutOfFlow } from "../fragment.ts";
import { EPSILON, type FormattedContent, type Inside } from "../space.ts";
import { alignLine, hasEvenLines, layoutAtomic } from "./align.ts";
import type { InlineContent } from "./content.ts";
import type { Extent } from "../../style/font.ts";
import { LineBox, type LineSetting } from "./line-box.ts";
import { Measure, sideWidth } from "./measure.ts";
import { planLines, shrinksSpaces } from "./plan.ts";
import { giveInlineAreas, staticPosition } from "./positioned.ts";
import { alignmentOffset, lineAlignment } from "./text-align.ts";
import { marksWraps, WRAP_INDENT, wrapMark } from "./wrap-mark.ts";

const ELLIPSIS = "…";
const LINES_BETWEEN_CHECKS = 1000;
/** Points by which a letter may overrun its room unremarked. */
const TOLERATED_OVERRUN = 1;
const TOO_NARROW: Warning = {
  code: "overlap",
  message: "A letter is wider than the room for it, and runs over. Use a smaller size, or give it more width.",
};

/** Under our own defaults an indent leaves at least half of the line. */
export function indentOf({ textIndent, browser }: Style, width: number): number {
  const indent = resolve(textIndent, width);
  return browser ? indent : Math.min(indent, width / 2);
}

export class LineBreaker {
  readonly #setting: LineSetting;
  readonly #measure: Measure;
  readonly #floats: Floats | undefined;
  /** Those among the content, with the index of each one's mark. */
  readonly #ownFloats: { mark: number; float: MeasuredFloat }[] = [];
  #placedFloats = 0;
  readonly #children: Child[] = [];
  readonly #outOfFlow: OutOfFlow[] = [];
  #tooNarrow = false;

  /** The line in hand: its top, its edges beside floats, and the height for which those hold. */
  #y: number;
  #left = 0;
  #right = 0;
  #bandHeight = 0;
  #indent: number;
  /** The index of the first break after the line's start, and after its end. */
  #piece = 0;
  #nextPiece = 0;
  /** The ends that the next lines are to have, last first. */
  #plan: number[] | undefined;
  /** Whether the plan counts on narrower spaces. */
  #shrinks = false;

  constructor(private readonly content: InlineContent, private readonly inside: Inside) {
    const atomics = content.atomicCount === 0
      ? []
      : content.spans.filter((span) => span.atomic >= 0).map((span) => layoutAtomic(span, inside));
    let floats = inside.floats?.active ? inside.floats : undefined;
    content.marks.forEach(({ kind, box }, mark) => {
      if (kind !== "float") return;
      floats ??= inside.floats ?? new Floats();
      this.#ownFloats.push({ mark, float: floats.measure(box, inside) });
    });
    this.#floats = floats;
    this.#setting = { content, atomics, basis: inside.width, even: hasEvenLines(content) };
    this.#y = inside.top;
    this.#indent = indentOf(content.box.style, inside.width);
    // Last, because laying out the boxes above measures other text.
    this.#measure = new Measure(content, inside.width, atomics.map((atomic) => atomic.width));
  }

  /** `firstEnd` is where the first line must end at the latest. */
  layout(firstEnd?: number): FormattedContent {
    if (firstEnd) this.#plan = [firstEnd];
    const { content, inside } = this, { text, marks } = content, { lineClamp } = inside;
    let start = 0, mark = 0, count = 0, baseline: number | undefined, lastBaseline: number | undefined;
    do {
      const line = this.#nextLine(start, mark);
      start = line.end;
      mark = line.endMark;
      checkLineCount(++count);
      if (count % LINES_BETWEEN_CHECKS === 0) checkpoint();
      const clamped = count === lineClamp && start < text.length, top = this.#y;
      this.#finish(line, clamped);
      if (line.baseline !== undefined) baseline ??= top + line.baseline;
      if (line.baseline !== undefined) lastBaseline = top + line.baseline;
      if (clamped) break;
    } while (start < text.length || mark < marks.length);

    countRuns(Math.max(0, count - content.countedLines));
    content.countedLines = Math.max(count, content.countedLines);
    const outOfFlow = this.#outOfFlow.length > 0 ? this.#outOfFlow : undefined;
    if (marks.length > 0) giveInlineAreas(content, this.#children, outOfFlow);
    const warnings = this.#tooNarrow ? [...content.warnings ?? [], TOO_NARROW] : content.warnings;
    return { children: this.#children, height: this.#y - inside.top, baseline, lastBaseline, outOfFlow, warnings };
  }

  get #room(): number {
    return this.#right - this.#left - this.#indent;
  }

  #findBand(): void {
    const { left, width } = this.inside, band = this.#floats?.band(this.#y, this.#bandHeight, left, left + width, true);
    this.#left = band ? band.left : left;
    this.#right = band ? band.right : left + width;
  }

  /** Fills a line, and again if it turns out tall enough to meet another float, or must move down past one. */
  #nextLine(start: number, mark: number): LineBox {
    const { content } = this,
      { font } = content.root,
      { textWrap, browser } = content.box.style,
      line = new LineBox(this.#setting);
    line.start = start;
    line.firstMark = mark;
    this.#bandHeight = font.above + font.below;
    // A browser balances nothing after a forced break.
    const plansEach = !(browser && textWrap === "balance");
    const opensParagraph = start < content.text.length &&
      (start === 0 || (plansEach && closesLine(content.text, start)));
    if ((textWrap === "balance" || textWrap === "pretty") && opensParagraph && !this.#floats && !this.#plan?.length) {
      this.#plan = planLines(this.#measure, this.#piece, this.inside.width, this.#indent)?.reverse();
      this.#shrinks = this.#plan !== undefined && shrinksSpaces(content.box.style);
    }
    const limit = this.#plan?.pop() ?? Infinity;
    for (;;) {
      this.#findBand();
      if (!this.#fill(line, limit)) {
        this.#y = this.#floats!.nextEdge(this.#y)!;
        continue;
      }
      if (this.#isEmpty(line)) return line;
      const { above, below }: Extent = this.#setting.even ? font : alignLine(content, line, this.#setting.atomics);
      line.baseline = line.lastBaseline = above;
      line.height = line.bottom = above + below;
      if (!this.#floats || line.height <= this.#bandHeight + EPSILON) return line;
      const room = this.#room;
      this.#bandHeight = line.height;
      this.#findBand();
      if (this.#room >= room) return line;
    }
  }

  /** Takes as many pieces as fit, up to `limit`. False if not even one does and there is more room further down. */
  #fill(line: LineBox, limit: number): boolean {
    const { content } = this, { breaks, text } = content, measure = this.#measure, { start } = line;
    const hasFloats = this.#placedFloats < this.#ownFloats.length;
    let fitted = start, visible = start, piece = this.#piece, hyphen = 0;
    let room = this.#shrinks && limit < Infinity ? Infinity : this.#room + EPSILON;
    while (piece < breaks.length && fitted < limit) {
      const end = breaks[piece], shown = measure.fittedEnd(fitted, end), ownHyphen = measure.hyphenWidth(end);
      // An edge that follows the closing spaces hangs with them.
      const width = shown > fitted ? measure.width(start, shown, shown) + ownHyphen : -Infinity;
      if (hasFloats) {
        this.#placeFloats(line, fitted + 1, content.markAt(fitted));
        if (fitted === start || width <= this.#room + EPSILON) this.#placeFloats(line, end);
        room = this.#room + EPSILON;
      }
      if (width > room) {
        if (visible > start) break;
        if (this.#canMoveDown()) return false;
        const cut = this.#cut(start, shown, room - ownHyphen);
        // An indent stays with a word that must be cut anyway.
        if (fitted > start && (cut === shown || measure.width(fitted, shown, end) <= room)) break;
        if (cut < shown) {
          fitted = cut;
          hyphen = 0;
          while (piece > 0 && breaks[piece - 1] > cut) piece--;
          break;
        }
      }
      if (shown > fitted) visible = shown;
      fitted = end;
      hyphen = ownHyphen;
      piece++;
      if (closesLine(text, end)) break;
    }
    this.#nextPiece = piece;
    const endsText = fitted === text.length && (fitted === start || !isLineEnd(text.charCodeAt(fitted - 1)));
    line.end = fitted;
    line.endMark = endsText ? content.marks.length : content.markAt(fitted);
    line.sign = hyphen > 0 && visible > start ? "-" : "";
    this.#setWidth(line, measure.shownEnd(start, fitted));
    if (hasFloats) this.#placeFloats(line, fitted + 1, line.endMark);
    return true;
  }

  #setWidth(line: LineBox, shown: number): void {
    const measure = this.#measure;
    line.shown = shown;
    line.width = measure.ruler.width(line.start, shown) + measure.edgesBetween(line.firstMark, line.endMark) +
      (line.sign ? measure.signWidth(Math.max(1, line.end), line.sign) : 0);
  }

  #canMoveDown(): boolean {
    return this.#right - this.#left < this.inside.width - EPSILON && this.content.box.style.textWrap !== "nowrap" &&
      this.#floats!.nextEdge(this.#y) !== undefined;
  }

  /** Where a piece that is too long for any line is cut: at `end`, if its style does not allow that. */
  #cut(start: number, end: number, room: number): number {
    const measure = this.#measure, edges = (at: number): number => measure.width(start, start, at);
    let cut = cutToFit(measure.ruler, start, end, room);
    if (edges(cut) !== 0) cut = cutToFit(measure.ruler, start, end, room - edges(cut));
    const { source, atomic } = measure.spanAt(cut - 1), { overflowWrap, textWrap } = source.style;
    if (atomic >= 0 || overflowWrap === "normal" || textWrap === "nowrap") return end;
    this.#tooNarrow ||= !source.style.browser &&
      measure.ruler.width(start, cut) > Math.max(room, this.inside.width) + TOLERATED_OVERRUN;
    return cut;
  }

  /** Places the floats that come before `end` at the top of this line, for as long as they fit beside its text. */
  #placeFloats(line: LineBox, end: number, endMark = Infinity): void {
    const { marks, text } = this.content;
    for (; this.#placedFloats < this.#ownFloats.length; this.#placedFloats++) {
      const { mark, float } = this.#ownFloats[this.#placedFloats], { offset } = marks[mark];
      if (offset >= end || mark >= endMark) return;
      const used = this.#measure.width(line.start, visibleEnd(text, line.start, offset), offset);
      if (offset > line.start && used > 0 && used + float.width > this.#room + EPSILON) return;
      this.#children.push(this.#floats!.place(float, this.#y, this.inside));
      this.#findBand();
    }
  }

  /** A line with nothing to show has no height. */
  #isEmpty({ start, end, firstMark, endMark }: LineBox): boolean {
    if (end > start) return false;
    const { marks, box } = this.content;
    return !isBlankLine(box) &&
      !marks.slice(firstMark, endMark).some((mark) => mark.kind === "open" && hasEdges(mark.box));
  }

  #finish(line: LineBox, clamped: boolean): void {
    const { content } = this, { items, text, box: { style } } = content, room = this.#room, { end, endMark } = line;
    line.rtl = items.length > 0
      ? (items[itemAt(items, line.start)].level & RTL_PARAGRAPH) !== 0
      : style.direction === "rtl";
    const align = lineAlignment(style, line.rtl, closesLine(text, end));
    if (line.width > room) this.#hangSpaces(line);
    const adjusts = line.width < room ? align === "justify" : this.#shrinks;
    if (adjusts && this.#canStretch(line)) line.stretch = room - line.width;
    const x = this.#left + (line.rtl ? 0 : this.#indent), slack = room - line.width - line.stretch;
    const before = line.width, elides = style.textOverflow === "ellipsis" && style.overflowX !== "visible";
    if (items.length > 0 && (clamped || (elides && slack < -EPSILON))) this.#elide(line, room);
    const offset = alignmentOffset(align, line.rtl, slack) + (line.rtl ? before - line.width : 0);
    line.right = line.width += line.stretch;
    if (marksWraps(style) && line.start > 0 && !closesLine(text, line.start)) {
      line.drawing = wrapMark(style, line.baseline!);
    }
    if (line.baseline !== undefined || line.endMark > line.firstMark) this.#add(line, x + offset);

    this.#y += line.height;
    this.#indent = marksWraps(style) && !closesLine(text, end) ? this.#indent || this.#hangingIndent(line) : 0;
    this.#piece = this.#nextPiece;
    if (!this.#floats) return;
    for (; (this.#ownFloats[this.#placedFloats]?.mark ?? Infinity) < endMark; this.#placedFloats++) {
      this.#children.push(this.#floats.place(this.#ownFloats[this.#placedFloats].float, this.#y, this.inside));
    }
    const closing = end > line.start ? this.#measure.spanAt(end - 1).source : undefined;
    if (closing?.kind === "break") this.#y = Math.max(this.#y, this.#floats.clearance(closing.style.clear));
  }

  /** For the rest of a line of code: as deep as its start, with room for the mark. */
  #hangingIndent({ start, end }: LineBox): number {
    const { text, box } = this.content, first = start + Math.max(0, text.slice(start, end).search(/\S/));
    return Math.min(this.#measure.ruler.width(start, first) + WRAP_INDENT * box.style.fontSize, this.inside.width / 3);
  }

  /** Spaces that are kept before a forced break hang when they do not fit. */
  #hangSpaces(line: LineBox): void {
    const fitted = this.#measure.fittedEnd(line.start, line.end);
    if (fitted >= line.shown) return;
    this.#setWidth(line, fitted);
    line.width = Math.max(line.width, this.#room);
  }

  #canStretch({ start, shown }: LineBox): boolean {
    const { text, items } = this.content;
    if (countSpaces(text.slice(start, shown)) > 0) return true;
    for (let i = itemAt(items, start); i < items.length && items[i].start < shown; i++) {
      if (isUnspaced(items[i].script)) return shown - start > 1;
    }
    return false;
  }

  /** Ends the line with an ellipsis, after as much as leaves room for one. */
  #elide(line: LineBox, room: number): void {
    const measure = this.#measure, { start, shown } = line;
    const left = room - measure.signWidth(Math.max(1, shown), ELLIPSIS) + EPSILON;
    let cut = cutToFit(measure.ruler, start, shown, left);
    cut = cutToFit(measure.ruler, start, shown, left - measure.width(start, start, cut));
    if (cut < shown) line.endMark = this.content.markAt(cut);
    line.end = cut;
    line.sign = ELLIPSIS;
    line.stretch = 0;
    this.#setWidth(line, cut);
  }

  /** Only a line with boxes that may pass something up, or reach out of it, keeps its children. */
  #add(line: LineBox, x: number): void {
    const { content, inside } = this, y = this.#y;
    let keeps = content.atomicCount > 0;
    for (let mark = line.firstMark; mark < line.endMark; mark++) {
      const { kind, box } = content.marks[mark];
      if (kind === "open") line.holds |= holdsOf(box);
      keeps ||= kind === "absolute" || (kind !== "float" && box.style.position === "relative");
    }
    if (keeps) {
      line.adopt(line.arrange((mark, left) => {
        this.#outOfFlow.push(staticPosition(mark, line, x + left, y, inside));
      }));
    }
    if (line.baseline !== undefined || line.holds || line.children.length > 0) {
      this.#children.push({ fragment: line, x, y });
    }
  }
}

/** Empty text that stands alone and keeps its white space is a blank line. */
export function isBlankLine({ children, style }: Box): boolean {
  return !style.browser && children.length === 1 && children[0].kind === "text" && children[0].text === "" &&
    children[0].style.whiteSpaceCollapse === "preserve";
}

/** An inline box with a margin, border or padding at a side makes a line, even when it is empty. */
export function hasEdges({ style }: Box): boolean {
  return sideWidth(style, "left", 1) !== 0 || sideWidth(style, "right", 1) !== 0;
}
