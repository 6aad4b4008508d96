// The width of any stretch of inline content, with its atomic inlines and the edges of its inline boxes.
import type { TextStyle } from "../../model/style.ts";
import type { Style } from "../../style/style.ts";
import { isLineEnd, SPACE, TAB } from "../../text/characters.ts";
import { closesLine, endsWithSoftHyphen, itemAt, signAt, visibleEnd } from "../../text/lines.ts";
import { Ruler } from "../../text/ruler.ts";
import { resolve } from "../../style/length.ts";
import { orZero } from "../sizes.ts";
import { collapsesSpaces } from "./characters.ts";
import type { InlineContent, InlineSpan } from "./content.ts";

/** The margin, border and padding on one side of an inline box. */
export function sideWidth(style: Style, side: "left" | "right", basis: number): number {
  return orZero(style.margin[side], basis) + style.border[side].width + resolve(style.padding[side], basis);
}

function edgeWidth(style: Style, opens: boolean, basis: number): number {
  return sideWidth(style, opens === (style.direction === "ltr") ? "left" : "right", basis);
}

/** Valid until other text is measured, because all share one ruler. */
export class Measure {
  readonly ruler: Ruler;
  /** The sum of the edges before each mark. Unset when no box has any. */
  readonly #edges: number[] | undefined;
  #clones = false;
  #hyphen: { style: TextStyle; width: number } | undefined;

  /** `basis` is for percentages. `atomicWidths` are those of the margin boxes. */
  constructor(readonly content: InlineContent, private readonly basis: number, atomicWidths: readonly number[]) {
    const { items, spans, marks } = content;
    if (content.atomicCount > 0) {
      for (const item of items) if (item.kind === "box") item.width = atomicWidths[spans[item.span].atomic];
    }
    this.ruler = Ruler.along(content);
    let edges: number[] | undefined;
    for (let i = 0; i < marks.length; i++) {
      const { kind, box: { style } } = marks[i];
      const width = kind === "open" || kind === "close" ? edgeWidth(style, kind === "open", basis) : 0;
      if (width !== 0) {
        edges ??= new Array(i + 1).fill(0);
        this.#clones ||= style.boxDecorationBreak === "clone";
      }
      edges?.push(edges[i] + width);
    }
    this.#edges = edges;
  }

  /** Of a line from `start` to `end`, whose text shows as far as `visible`. */
  width(start: number, visible: number, end: number): number {
    const text = this.ruler.width(start, visible);
    return this.#edges ? text + this.edgesBetween(this.content.markAt(start), this.content.markAt(end)) : text;
  }

  edgesBetween(firstMark: number, endMark: number): number {
    if (!this.#edges) return 0;
    const own = this.#edges[endMark] - this.#edges[firstMark];
    return this.#clones ? own + this.#cloned(firstMark, true) + this.#cloned(endMark, false) : own;
  }

  /** Of the hyphen that shows if a line ends at `end`. */
  hyphenWidth(end: number): number {
    if (!this.content.hyphenated?.has(end) && !endsWithSoftHyphen(this.content.text, end)) return 0;
    const { style } = this.spanAt(end - 1);
    if (this.#hyphen?.style !== style) this.#hyphen = { style, width: this.signWidth(end, "-") };
    return this.#hyphen.width;
  }

  signWidth(end: number, sign: string): number {
    return signAt(this.content, end, sign).items[0].width;
  }

  /** The span that holds the character at `offset`. */
  spanAt(offset: number): InlineSpan {
    const { spans, items } = this.content;
    return spans[items[itemAt(items, offset)].span];
  }

  /** Where the text that must fit stops. Spaces at the end of a line hang, unless they are kept and cannot wrap. */
  fittedEnd(start: number, end: number): number {
    const { text, box } = this.content;
    let visible = visibleEnd(text, start, end);
    if (!box.style.browser || (visible === end && text.charCodeAt(end - 1) !== TAB) || end === start) return visible;
    const spacesEnd = isLineEnd(text.charCodeAt(end - 1)) ? end - 1 : end;
    if (spacesEnd === start) return visible;
    const { style } = this.spanAt(spacesEnd - 1).source;
    if (collapsesSpaces(style)) return visible;
    if (style.textWrap === "nowrap" || style.whiteSpaceCollapse === "break-spaces") return spacesEnd;
    while (visible > start && (text.charCodeAt(visible - 1) === TAB || text.charCodeAt(visible - 1) === SPACE)) {
      visible--;
    }
    return visible;
  }

  /** Where the text that is set stops. A browser sets the spaces that are kept before a forced break. */
  shownEnd(start: number, end: number): number {
    const { text, box } = this.content;
    if (!box.style.browser || !closesLine(text, end)) return this.fittedEnd(start, end);
    return end > start && isLineEnd(text.charCodeAt(end - 1)) ? end - 1 : end;
  }

  /** The edges that boxes with `box-decoration-break: clone` gain where a line cuts them. */
  #cloned(mark: number, opens: boolean): number {
    let width = 0;
    for (let inline = this.content.inlineBefore(mark); inline.parent; inline = inline.parent) {
      if (inline.box.style.boxDecorationBreak === "clone") width += edgeWidth(inline.box.style, opens, this.basis);
    }
    return width;
  }
}
