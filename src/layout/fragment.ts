import type { Box } from "../boxes/box.ts";
import type { Drawing } from "../model/canvas.ts";
import type { GlyphRun } from "../model/glyphs.ts";
import type { Sides } from "../model/style.ts";
import type { Warning } from "../model/warning.ts";
import type { Break } from "../style/values.ts";
import type { Margins } from "./block/margins.ts";
import type { FloatShift } from "./floats.ts";

/** A fragment at its place, from the top left of its parent's border box. */
export interface Child {
  fragment: Fragment;
  x: number;
  y: number;
  /** For an item of a grid or of a flex row: where its row starts, and how far it may grow without lengthening that. */
  rowTop?: number;
  rowBottom?: number;
  /** For a float: its margins, whether lines were shortened for it, and what page breaks have done to it. */
  margins?: Sides;
  wrapped?: boolean;
  shift?: FloatShift;
}

/** An absolutely positioned box on its way up to its containing block. */
export interface OutOfFlow {
  box: Box;
  /** The rectangle of its static position, and where in that its margin box goes: 0 at the left or top, to 1. */
  x: number;
  y: number;
  width: number;
  height: number;
  alignX: number;
  alignY: number;
  /** Its containing block, where that is an inline box or a grid area and not the padding box of a block. */
  area?: { x: number; y: number; width: number; height: number };
}

/** What a fragment is or holds at any depth, so that a search can pass over the rest. */
export const HOLDS = {
  warning: 1,
  note: 2,
  anchor: 4,
  forcedBreak: 8,
  block: 16,
  string: 32,
  float: 64,
  /** A child that starts above or left of its parent, is shifted down, or ends below it. */
  overflow: 128,
  sticky: 256,
} as const;

/** Overflow by less than this hides no letter. */
export const STRAY = 2;

export const NO_SIDES: Sides = Object.freeze({ top: 0, right: 0, bottom: 0, left: 0 });
const NO_CHILDREN: readonly Child[] = Object.freeze([]);

/** Where the rest of a fragment starts. Only the code that made one reads it. */
export interface BreakToken {
  /** How much of the fragment's own height lies before the break. */
  consumed: number;
  /** The box itself has ended. Only what overflows it goes on, and that moves nothing else. */
  overflowing?: boolean;
  /** For a table: where the cells that are cut go on. */
  cells?: (BreakToken | undefined)[];
}

export interface SliceRequest {
  /** The height that is left in the page or column. */
  room: number;
  /** There is no better place further on, so something must be taken, even if it overflows. */
  force: boolean;
  /** The whole height of the page or column. */
  pageHeight: number;
  inColumns: boolean;
  /** For a box that goes on from an earlier page: it ends no higher than this, as the others in its row do. */
  stretchTo?: number;
  /** How many of the boxes around it are trying again with less room, to keep content beside their bottom edge. */
  retries?: number;
  /** On such a try: a browser would sooner break against `orphans`, `widows` or `avoid` than above that edge. */
  lenient?: boolean;
}

export interface LayoutWarning extends Warning {
  /** What it is about, where that lies inside the box that raises it. */
  subject?: Box;
}

export interface Slice {
  fragment: Fragment;
  /** Unset when this is the last of it. */
  resume?: BreakToken;
  /** The break was asked for. */
  forced?: "page" | "column";
  /** The name of the page that follows, where that changes. */
  page?: string;
}

/** A box's geometry, or a part of that. It has no place of its own and is not changed once laid out, so it is reused. */
export class Fragment {
  /** Used widths. A side at which the box is cut has none. */
  border: Sides = NO_SIDES;
  padding: Sides = NO_SIDES;
  /** From the top of the border box. */
  baseline: number | undefined = undefined;
  lastBaseline: number | undefined = undefined;
  /** The height that its content and edges need, where something else may have decided `height`. */
  naturalHeight: number | undefined = undefined;
  /** Its last children's margins, where they collapse through its bottom. */
  marginsBelow: Margins | undefined = undefined;
  /** What relative positioning adds to its place. */
  shiftX = 0;
  shiftY = 0;
  /** How far it and what it holds unclipped reach, from its top left corner. */
  right: number;
  bottom: number;
  holds = 0;
  warnings: readonly Warning[] | undefined = undefined;
  outOfFlow: readonly OutOfFlow[] | undefined = undefined;
  /** For `text`: the glyphs, which stand on `baseline`. */
  run: GlyphRun | undefined = undefined;
  /** Painted from the content box's corner: `under` with the box's background, and `drawing` with its text. */
  under: Drawing | undefined = undefined;
  drawing: Drawing | undefined = undefined;
  /** For a box that is cut by a page, a column or a line: the whole of it, from this part's corner. */
  whole: { x: number; y: number; width: number; height: number } | undefined = undefined;
  /** It repeats what an earlier page has, as a table's header does, and so has no tags, anchors, links or notes. */
  repeated = false;
  protected own: readonly Child[] = NO_CHILDREN;

  /**
   * `box`: a box's border box. `line`: a line box, and `group`: a column or some other part with nothing of its own to
   * paint; the `box` of both is their container's. `text`: a run, whose `box` is the text box.
   */
  constructor(
    readonly kind: "box" | "line" | "group" | "text",
    readonly box: Box,
    public width: number,
    public height: number,
  ) {
    this.right = width;
    this.bottom = height;
  }

  /** In painting order. A line makes its own anew at each reading, so that laid-out text stays small. */
  get children(): readonly Child[] {
    return this.own;
  }

  /** Takes its children, and gathers their reach, what they hold and the positioned boxes that they pass up. */
  adopt(children: readonly Child[]): this {
    // An array that grew by `push` has room to spare, and a copy has none.
    this.own = children.slice();
    return this.gather(children);
  }

  /** For positioned children, which are laid out last. */
  append(children: readonly Child[]): this {
    this.own = [...this.own, ...children];
    return this.gather(children);
  }

  private gather(children: readonly Child[]): this {
    let outOfFlow: OutOfFlow[] | undefined;
    for (let i = 0; i < children.length; i++) {
      const { fragment, x: left, y: top } = children[i], x = left + fragment.shiftX, y = top + fragment.shiftY;
      this.holds |= fragment.holds;
      const strays = x < -STRAY || y < -STRAY || fragment.shiftY > STRAY || y + fragment.height > this.height + STRAY;
      if (strays) this.holds |= HOLDS.overflow;
      // As in a browser, what has no area makes nothing wider.
      if (x + fragment.right > this.right && fragment.right > 0 && fragment.bottom > 0) this.right = x + fragment.right;
      if (y + fragment.bottom > this.bottom) this.bottom = y + fragment.bottom;
      if (!fragment.outOfFlow) continue;
      outOfFlow ??= [...this.outOfFlow ?? []];
      for (const item of fragment.outOfFlow) outOfFlow.push(movedBy(item, x, y));
    }
    if (outOfFlow) this.outOfFlow = outOfFlow;
    return this;
  }

  warn(warnings: readonly Warning[] | undefined): this {
    if (!warnings?.length) return this;
    this.warnings = this.warnings ? [...this.warnings, ...warnings] : warnings;
    this.holds |= HOLDS.warning;
    return this;
  }

  /** Set by a subclass whose `drawing` is text alone, as plain cells are: that text, for those who look for it. */
  drawnText?(): Child[];

  /** Set by a subclass that breaks across pages in its own way, as a table's rows do. See `slice` in `slice.ts`. */
  slice?(request: SliceRequest, resume: BreakToken | undefined): Slice | undefined;
}

export function movedBy(item: OutOfFlow, x: number, y: number): OutOfFlow {
  const { area } = item;
  return { ...item, x: item.x + x, y: item.y + y, area: area && { ...area, x: area.x + x, y: area.y + y } };
}

/** The `HOLDS` bits that a box's own fragments carry. */
export function holdsOf({ extras, style }: Box): number {
  const breaks = isForced(style.breakBefore) || isForced(style.breakAfter) || extras?.page !== undefined;
  if (!extras) return breaks ? HOLDS.forcedBreak : 0;
  return (breaks ? HOLDS.forcedBreak : 0) | (extras.anchors ? HOLDS.anchor : 0) | (extras.note ? HOLDS.note : 0) |
    (extras.blockId ? HOLDS.block : 0) |
    (extras.strings ? HOLDS.string : 0);
}

export function isForced(value: Break): value is "page" | "column" {
  return value === "page" || value === "column";
}
