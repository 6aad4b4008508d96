// Flattens a block's inline content into one shaped text, with marks where its inline boxes open and close.
import { type Box, isAbsolute, isFloat, textBox } from "../../boxes/box.ts";
import type { TextStyle } from "../../model/style.ts";
import { missingGlyphWarning, type Warning } from "../../model/warning.ts";
import { PX } from "../../style/length.ts";
import type { Style } from "../../style/style.ts";
import { isLineEnd, SPACE } from "../../text/characters.ts";
import { itemize, type ItemizedText, missingIn, type TextItem, type TextSpan } from "../../text/itemize.ts";
import { checkLength, countRuns } from "../../text/limits.ts";
import type { Clusters } from "../../text/shape.ts";
import { collapsesSpaces, collapseWhiteSpace, transformText, upperCase } from "./characters.ts";
import { isCode, levelsOf } from "./direction.ts";
import { type Font, fontOf } from "../../style/font.ts";
import { breakOpportunities, hyphenate } from "./opportunities.ts";
import { rubyColumns } from "./ruby.ts";

const OBJECT = "\ufffc";
const NO_SIZE = { width: 0, height: 0 };
const SMALL_CAPS_SCALE = 0.7;

/** An inline box, or the root one that holds all of a block's content. */
export class InlineBox {
  readonly font: Font;
  readonly depth: number;
  /** The indexes of its two marks. */
  open = -1;
  close = Infinity;
  /** Working values for the line in hand: see `alignLine`. */
  above = 0;
  below = 0;
  raise = 0;

  constructor(readonly box: Box, readonly parent: InlineBox | undefined) {
    this.font = fontOf(box.style);
    this.depth = parent ? parent.depth + 1 : 0;
  }
}

/** Text of one box and size, a forced break, or an atomic inline. */
export interface InlineSpan extends TextSpan {
  source: Box;
  parent: InlineBox;
  start: number;
  /** For an atomic inline, its place among them. Otherwise -1. */
  atomic: number;
}

/** Something that stands between two characters. */
export interface InlineMark {
  kind: "open" | "close" | "float" | "absolute";
  box: Box;
  /** The offset and the span that follow it. */
  offset: number;
  span: number;
  /** The inline box that opens or closes, or that holds the float or the positioned box. */
  inline: InlineBox;
  /** At the edge of a bidi isolate: the level outside it, which keeps it apart from its neighbours. */
  level: number | undefined;
}

/** The text before `end` is on the first line, which has a style of its own. */
interface FirstLine {
  restyle: (style: Style) => Style;
  end: number;
}

/** All that does not depend on the width. */
export class InlineContent implements ItemizedText {
  readonly root: InlineBox;
  readonly spans: InlineSpan[];
  readonly marks: InlineMark[];
  readonly text: string;
  readonly items: TextItem[];
  readonly clusters: Clusters | undefined;
  readonly atomicCount: number;
  /** The offset after each piece that cannot be broken. */
  readonly breaks: number[];
  /** Those of them at which a word is hyphenated by its language's rules. */
  readonly hyphenated: Set<number> | undefined;
  readonly warnings: Warning[] | undefined;
  /** The most lines that it has been counted for, against the document's limit. */
  countedLines = 0;

  constructor(readonly box: Box, firstLine?: FirstLine) {
    const collector = new Collector(box, firstLine);
    this.root = collector.root;
    this.spans = collector.spans.slice();
    this.marks = collector.marks.slice();
    this.atomicCount = collector.atomicCount;
    checkLength(this.spans);
    const { text, items, clusters } = itemize(this.spans, {
      code: isCode(box),
      levels: (text) => levelsOf(this, text),
    });
    this.text = text;
    this.items = items;
    this.clusters = clusters;
    countRuns(Math.max(0, items.length - 1));
    this.hyphenated = hyphenate(this);
    this.breaks = breakOpportunities(this, collector.collapsedBreaks);
    const missing = clusters && missingIn(clusters);
    this.warnings = missing?.length ? [missingGlyphWarning(missing)] : undefined;
  }

  /** The first mark of a line that starts at `offset`. What closes there stays on the line before. */
  markAt(offset: number): number {
    const { marks, text } = this;
    if (offset === 0) return 0;
    let at = 0;
    for (let high = marks.length; at < high;) {
      const middle = (at + high) >> 1;
      if (marks[middle].offset < offset) at = middle + 1;
      else high = middle;
    }
    const forced = isLineEnd(text.charCodeAt(offset - 1));
    for (; at < marks.length && marks[at].offset === offset; at++) {
      if (forced ? marks[at].kind !== "close" : marks[at].kind === "open" && offset < text.length) break;
    }
    return at;
  }

  /** The innermost inline box that is open before this mark. */
  inlineBefore(mark: number): InlineBox {
    if (mark === 0) return this.root;
    const { kind, inline } = this.marks[mark - 1];
    return kind === "close" ? inline.parent! : inline;
  }
}

class Collector {
  readonly root: InlineBox;
  readonly spans: InlineSpan[] = [];
  readonly marks: InlineMark[] = [];
  /** Where a space that would allow a break has collapsed into one that does not. */
  readonly collapsedBreaks: number[] = [];
  atomicCount = 0;
  #length = 0;
  /** What came last: nothing on this line, a space that collapses, or anything else. */
  #after: "start" | "space" | "content" = "start";

  constructor(box: Box, private readonly firstLine: FirstLine | undefined) {
    this.#addAll(box.children, this.root = new InlineBox(box, undefined));
    this.#dropClosingSpace();
  }

  #addAll(boxes: readonly Box[], parent: InlineBox): void {
    for (const box of boxes) {
      if (box.kind === "text") this.#addText(box, parent);
      else if (box.kind === "break") this.#addBreak(box, parent);
      else if (isAbsolute(box)) this.#mark("absolute", box, parent);
      else if (isFloat(box)) this.#mark("float", box, parent);
      else if (box.kind === "inline" && !box.replaced) {
        const inline = new InlineBox(box, parent);
        inline.open = this.#mark("open", box, inline);
        this.#addAll(box.style.display === "ruby" ? rubyColumns(box) : box.children, inline);
        inline.close = this.#mark("close", box, inline);
      } else {
        this.#add(OBJECT, parent.font.text, box, parent, this.atomicCount++);
        this.#after = "content";
      }
    }
  }

  #mark(kind: InlineMark["kind"], box: Box, inline: InlineBox): number {
    return this.marks.push({ kind, box, offset: this.#length, span: this.spans.length, inline, level: undefined }) - 1;
  }

  #add(text: string, style: TextStyle, source: Box, parent: InlineBox, atomic = -1): void {
    this.spans.push({
      text,
      style,
      box: atomic < 0 ? undefined : NO_SIZE,
      source,
      parent,
      start: this.#length,
      atomic,
    });
    this.#length += text.length;
  }

  #addBreak(box: Box, parent: InlineBox): void {
    this.#dropClosingSpace();
    this.#add("\n", parent.font.text, box, parent);
    this.#after = "start";
  }

  #addText(box: Box, parent: InlineBox): void {
    const { style } = box, collapses = collapsesSpaces(style);
    let text = collapseWhiteSpace(box.text, style);
    if (collapses && this.#after !== "content" && text.charCodeAt(0) === SPACE) {
      text = text.slice(1);
      const held = this.#after === "space" && this.spans.at(-1)!.source.style.textWrap === "nowrap";
      if (held && style.textWrap !== "nowrap") this.collapsedBreaks.push(this.#length);
    }
    if (text === "") return;
    if (text[0] === "\n") this.#dropClosingSpace();
    const onFirstLine = this.firstLine ? Math.max(0, this.firstLine.end - this.#length) : 0;
    if (onFirstLine > 0) {
      const restyled = textBox(box.text, this.firstLine!.restyle(style));
      restyled.parent = box.parent;
      restyled.order = box.order;
      this.#addCharacters(text.slice(0, onFirstLine), restyled, parent);
    }
    if (onFirstLine < text.length) this.#addCharacters(text.slice(onFirstLine), box, parent);
    const last = text.charCodeAt(text.length - 1);
    this.#after = isLineEnd(last) ? "start" : collapses && last === SPACE ? "space" : "content";
  }

  #addCharacters(source: string, box: Box, parent: InlineBox): void {
    const text = transformText(source, box.style, this.spans.at(-1)?.text ?? ""), full = fontOf(box.style).text;
    if (!box.style.smallCaps) return this.#add(text, full, box, parent);
    const small = { ...full, size: smallCapsSize(box.style) };
    if (box.style.smallCaps === "all") return this.#add(upperCase(text, full.language), small, box, parent);
    text.split(/((?:\p{Ll}\p{M}*)+)/u).forEach((part, i) => {
      if (part) this.#add(i % 2 ? upperCase(part, full.language) : part, i % 2 ? small : full, box, parent);
    });
  }

  /** A space that collapses is not set at the end of a line. */
  #dropClosingSpace(): void {
    if (this.#after !== "space") return;
    const span = this.spans[this.spans.length - 1], { marks, collapsedBreaks } = this;
    span.text = span.text.slice(0, -1);
    if (collapsedBreaks.at(-1) === this.#length) collapsedBreaks.pop();
    this.#length--;
    for (let i = marks.length - 1; i >= 0 && marks[i].offset > this.#length; i--) marks[i].offset--;
    this.#after = "content";
  }
}

function smallCapsSize({ fontSize, browser }: Style): number {
  return browser ? Math.round(fontSize * SMALL_CAPS_SCALE / PX) * PX : fontSize * SMALL_CAPS_SCALE;
}
