// A line box. It keeps only its place in the text, and makes its children when they are asked for.
import type { Box } from "../../boxes/box.ts";
import type { GlyphRun } from "../../model/glyphs.ts";
import { visualOrder } from "../../text/bidi.ts";
import { addClosingSpace, justify, type LineRun, runsBetween, signRun } from "../../text/runs.ts";
import { type Child, Fragment, holdsOf } from "../fragment.ts";
import { borderOf, orZero, paddingOf } from "../sizes.ts";
import { alignLine, type Atomic, type LineText, totalRaise } from "./align.ts";
import type { InlineBox, InlineContent, InlineMark } from "./content.ts";
import { type Font, fontOf } from "../../style/font.ts";
import { commonAncestor } from "./opportunities.ts";
import { relativeShift } from "./positioned.ts";

/** A background is measured across this many characters of the other lines at most. */
const MAX_MEASURED_UNITS = 2000;

/** What the lines of one layout share. */
export interface LineSetting {
  content: InlineContent;
  atomics: readonly Atomic[];
  /** For percentages. */
  basis: number;
  /** See `hasEvenLines`. */
  even: boolean;
}

/** A run, an atomic inline, or the place of something that has no width. */
interface LineEntry {
  level: number;
  parent: InlineBox;
  run: LineRun | undefined;
  absolute: InlineMark | undefined;
  /** In reading order. */
  index: number;
}

/** The part of an inline box that is being filled. */
interface OpenBox {
  inline: InlineBox;
  /** Its border box's corner and its baseline, in the line. */
  x: number;
  y: number;
  baseline: number;
  hasLeft: boolean;
  children: (Child & { index: number })[];
  index: number;
}

export function textFragment(box: Box, run: GlyphRun, { ascent, descent }: Font): Fragment {
  const fragment = new Fragment("text", box, run.width, ascent + descent);
  fragment.run = run;
  fragment.baseline = ascent;
  return fragment;
}

export class LineBox extends Fragment implements LineText {
  start = 0;
  end = 0;
  firstMark = 0;
  endMark = 0;
  /** Where the text that is set stops. */
  shown = 0;
  /** The hyphen or ellipsis that closes it. */
  sign = "";
  /** The width that justification adds. */
  stretch = 0;
  rtl = false;

  constructor(private readonly setting: LineSetting) {
    super("line", setting.content.box, 0, 0);
  }

  override get children(): readonly Child[] {
    return this.own.length > 0 ? this.own : this.arrange();
  }

  /** Makes the children. `onAbsolute` is told where each absolutely positioned box would have stood. */
  arrange(onAbsolute?: (mark: InlineMark, x: number) => void): Child[] {
    const { content, atomics, even } = this.setting;
    if (!even) alignLine(content, this, atomics);
    const entries = this.#entries(), mixed = entries.some((entry) => entry.level > 0);
    const visual = mixed ? visualOrder(entries) : entries, reach = mixed ? reachOf(visual) : undefined;
    const baseline = this.baseline ?? 0;
    const stack: OpenBox[] = [{ inline: content.root, x: 0, y: 0, baseline, hasLeft: false, children: [], index: 0 }];
    let x = 0;
    for (let at = 0; at <= visual.length; at++) {
      const entry: LineEntry | undefined = visual[at], parent = entry?.parent ?? content.root;
      if (parent !== stack[stack.length - 1].inline) {
        const shared = commonAncestor(parent, stack[stack.length - 1].inline);
        while (stack.length > shared.depth + 1) {
          const open = stack.pop()!;
          x = this.#close(open, stack[stack.length - 1], x, !reach || reach.get(open.inline)!.last < at, mixed);
        }
        for (const inline of pathDown(shared, parent)) {
          x = this.#open(inline, stack, x, !reach || reach.get(inline)!.first === at, entry.index);
        }
      }
      if (entry?.run) x = this.#place(entry.run, entry.index, stack[stack.length - 1], x);
      else if (entry?.absolute) onAbsolute?.(entry.absolute, x);
    }
    return inReadingOrder(stack[0].children, mixed);
  }

  #runs(): LineRun[] {
    const { content, atomics } = this.setting, runs = runsBetween(content, this.start, this.shown);
    if (this.sign) runs.push(signRun(content, Math.max(1, this.end), this.sign));
    if (atomics.length > 0) {
      for (const run of runs) if (!run.run) run.width = atomics[content.spans[run.span].atomic].width;
    }
    if (this.stretch !== 0) justify(runs, this.stretch);
    if (runs.length > 0 && this.shown < this.end && this.end < content.text.length) {
      addClosingSpace(runs[runs.length - 1]);
    }
    return runs;
  }

  /** In reading order. An inline box with nothing on this line gets an entry, so that it has a fragment. */
  #entries(): LineEntry[] {
    const { content } = this.setting, { marks, spans } = content, runs = this.#runs(), entries: LineEntry[] = [];
    let mark = this.firstMark, level = runs[0]?.level ?? Number(this.rtl);
    let empty: InlineBox | undefined = content.inlineBefore(mark);
    const add = (parent: InlineBox, run?: LineRun, absolute?: InlineMark): void => {
      entries.push({ level, parent, run, absolute, index: entries.length });
      empty = undefined;
    };
    for (let i = 0; i <= runs.length; i++) {
      const run: LineRun | undefined = runs[i];
      if (!run) level = Number(this.rtl);
      for (; mark < this.endMark && (!run || marks[mark].span <= run.span); mark++) {
        const { kind, inline } = marks[mark];
        if (kind === "close" && empty) add(empty);
        if (marks[mark].level !== undefined) {
          level = marks[mark].level!;
          add(inline.parent!);
        }
        if (kind === "open") empty = inline;
        else if (kind === "absolute") add(inline, undefined, marks[mark]);
      }
      if (!run) break;
      level = run.level;
      add(spans[run.span].parent, run);
    }
    if (empty?.parent) add(empty);
    return entries;
  }

  #place({ run, span, width }: LineRun, index: number, into: OpenBox, x: number): number {
    const { content, atomics } = this.setting, { source, atomic, parent } = content.spans[span];
    if (run) {
      const box = atomic < 0 ? source : parent.box, font = fontOf(box.style);
      into.children.push({
        fragment: textFragment(box, run, font),
        x: x - into.x,
        y: into.baseline - font.ascent - into.y,
        index,
      });
    } else {
      const { fragment, margins, above } = atomics[atomic];
      const top = (this.baseline ?? 0) - totalRaise(atomics[atomic]) - above + margins.top;
      into.children.push({ fragment, x: x + margins.left - into.x, y: top - into.y, index });
    }
    return x + width;
  }

  /** Whether the box begins or ends on this line at that side. */
  #hasSide({ box: { style }, open, close }: InlineBox, side: "left" | "right"): boolean {
    if (style.boxDecorationBreak === "clone") return true;
    return (side === "left") === (style.direction === "ltr") ? open >= this.firstMark : close < this.endMark;
  }

  #open(inline: InlineBox, stack: OpenBox[], x: number, isLeftmost: boolean, index: number): number {
    const { style } = inline.box, { basis, even } = this.setting, padding = paddingOf(style, basis);
    const hasLeft = isLeftmost && this.#hasSide(inline, "left");
    const baseline = (this.baseline ?? 0) - (even ? 0 : totalRaise(inline));
    const y = baseline - inline.font.ascent - padding.top - style.border.top.width;
    if (hasLeft) x += orZero(style.margin.left, basis);
    stack.push({ inline, x, y, baseline, hasLeft, children: [], index });
    return hasLeft ? x + style.border.left.width + padding.left : x;
  }

  #close(open: OpenBox, into: OpenBox, x: number, isRightmost: boolean, mixed: boolean): number {
    const { inline, hasLeft } = open, { box, font } = inline, { style } = box, { basis } = this.setting;
    const hasRight = isRightmost && this.#hasSide(inline, "right");
    const border = borderOf(style), padding = paddingOf(style, basis);
    if (hasRight) x += padding.right + border.right;
    const height = open.baseline + font.descent + padding.bottom + border.bottom - open.y;
    const fragment = new Fragment("box", box, x - open.x, height);
    fragment.border = border;
    fragment.padding = padding;
    fragment.baseline = open.baseline - open.y;
    if (inline.open >= this.firstMark) fragment.holds = holdsOf(box);
    if (!hasLeft || !hasRight) this.#cut(fragment, inline, hasLeft, hasRight);
    if (style.position === "relative") [fragment.shiftX, fragment.shiftY] = relativeShift(style, basis);
    fragment.adopt(inReadingOrder(open.children, mixed));
    into.children.push({ fragment, x: open.x - into.x, y: open.y - into.y, index: open.index });
    return hasRight ? x + orZero(style.margin.right, basis) : x;
  }

  /** Takes away the sides at which a box is cut, and says how far the whole of it reaches past them. */
  #cut(fragment: Fragment, { box: { style }, open, close }: InlineBox, hasLeft: boolean, hasRight: boolean): void {
    const { content } = this.setting, { width, height } = fragment;
    for (const edge of ["border", "padding"] as const) {
      const { top, right, bottom, left } = fragment[edge];
      if (left + right > 0) fragment[edge] = { top, right: hasRight ? right : 0, bottom, left: hasLeft ? left : 0 };
    }
    // Only a picture or a gradient needs the true length. Any other must just keep round corners away from the cut.
    const length = (start: number, end: number): number =>
      style.backgroundLayers && end - start < MAX_MEASURED_UNITS
        ? runsBetween(content, start, end).reduce((sum, run) => sum + run.width, 0) || height
        : height;
    const before = length(content.marks[open].offset, this.start),
      after = length(this.end, content.marks[close].offset);
    const ltr = style.direction === "ltr";
    const left = hasLeft ? 0 : ltr ? before : after, right = hasRight ? 0 : ltr ? after : before;
    fragment.whole = { x: -left, y: 0, width: left + width + right, height };
  }
}

/** The boxes inside `ancestor`, down to `inline`. */
function pathDown(ancestor: InlineBox, inline: InlineBox): InlineBox[] {
  const path: InlineBox[] = [];
  for (; inline !== ancestor; inline = inline.parent!) path.push(inline);
  return path.reverse();
}

/** The leftmost and rightmost entry of each box, which reordering may have cut into several parts. */
function reachOf(visual: LineEntry[]): Map<InlineBox, { first: number; last: number }> {
  const reach = new Map<InlineBox, { first: number; last: number }>();
  visual.forEach(({ parent }, at) => {
    for (let inline = parent; inline.parent; inline = inline.parent) {
      reach.set(inline, { first: reach.get(inline)?.first ?? at, last: at });
    }
  });
  return reach;
}

function inReadingOrder(children: OpenBox["children"], mixed: boolean): Child[] {
  if (mixed) children.sort((a, b) => a.index - b.index);
  return children.map(({ fragment, x, y }) => ({ fragment, x, y }));
}
