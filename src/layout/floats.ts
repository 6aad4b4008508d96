// The floats of one block formatting context: CSS 2, section 9.5.
import type { Box } from "../boxes/box.ts";
import type { Sides } from "../model/style.ts";
import type { Style } from "../style/style.ts";
import { layout } from "./box.ts";
import { type FloatShape, floatShapeOf } from "./float-shape.ts";
import { type Child, type Fragment, HOLDS } from "./fragment.ts";
import { marginsOf } from "./sizes.ts";
import { EPSILON, type Inside } from "./space.ts";

/** A float's margin box, from the formatting root's corner. */
interface Exclusion {
  onLeft: boolean;
  /** The side that faces the content. */
  edge: number;
  top: number;
  bottom: number;
  /** The lowest bottom on each side so far, so that a search can stop early. */
  lowestLeft: number;
  lowestRight: number;
  /** What lines wrap around, where that is not the margin box, and the side from which it is measured. */
  shape: FloatShape | undefined;
  outerEdge: number;
  child: Child;
  /** That of the float which has moved to the next page, if that is this one or one that it must follow there. */
  leader: FloatShift | undefined;
}

/** How the breaks between pages have moved a float against the text beside it. */
export interface FloatShift {
  /** How much lower it starts, on the next page. */
  drop: number;
  /** Set by layout: a later float had to follow it, and found no room beside it. */
  pushesOthers?: boolean;
  /** How much further the text wraps, because a break left more empty in the float than in the text. */
  extra: number;
  /** That amount after each break, by the height in the float at which the break lies. */
  extraAt: ReadonlyMap<number, number>;
}

export const UNSHIFTED: FloatShift = { drop: 0, extra: 0, extraAt: new Map() };

/** Filled while blocks are put on pages: see `CutFloats`. */
export const FLOAT_SHIFTS = new Map<Box, FloatShift>();

/** A float that is laid out and not yet placed. Its size is its margin box's. */
export interface MeasuredFloat {
  fragment: Fragment;
  margins: Sides;
  width: number;
  height: number;
}

export interface FreeBand {
  left: number;
  right: number;
}

/** A view of the floats, from the corner of one block's border box. */
export class Floats {
  constructor(private readonly placed: Exclusion[] = [], private readonly x = 0, private readonly y = 0) {}

  /** The view from a child at this place. */
  from(x: number, y: number): Floats {
    return new Floats(this.placed, this.x + x, this.y + y);
  }

  /** Whether any float reaches below the block's top. */
  get active(): boolean {
    return this.clearance("both") > 0;
  }

  /** What is left between two edges, beside every float that meets this stretch of height. Only lines follow shapes. */
  band(y: number, height: number, left: number, right: number, forLine = false): FreeBand {
    const { placed } = this, top = y + this.y + EPSILON, bottom = top + Math.max(0, height - 2 * EPSILON);
    for (let i = placed.length - 1; i >= 0 && Math.max(placed[i].lowestLeft, placed[i].lowestRight) > top; i--) {
      const float = placed[i];
      if (float.bottom <= top || float.top > bottom) continue;
      const reach = forLine ? float.shape?.(top - float.top, bottom - float.top) : undefined;
      const edge = reach === undefined ? float.edge : float.outerEdge + (float.onLeft ? reach : -reach);
      if (float.onLeft) left = Math.max(left, edge - this.x);
      else right = Math.min(right, edge - this.x);
      if (forLine && left < right) float.child.wrapped = true;
    }
    return { left, right };
  }

  /** The nearest bottom of a float below `y`. */
  nextEdge(y: number): number | undefined {
    const { placed } = this, top = y + this.y + EPSILON;
    let nearest = Infinity;
    for (let i = placed.length - 1; i >= 0 && Math.max(placed[i].lowestLeft, placed[i].lowestRight) > top; i--) {
      if (placed[i].bottom > top) nearest = Math.min(nearest, placed[i].bottom);
    }
    return nearest === Infinity ? undefined : nearest - this.y;
  }

  /** Where what clears these floats may start. Minus infinity when there are none. */
  clearance(clear: Style["clear"]): number {
    const last = this.placed.at(-1);
    if (!last || clear === "none") return -Infinity;
    const left = clear === "right" ? -Infinity : last.lowestLeft,
      right = clear === "left" ? -Infinity : last.lowestRight;
    return Math.max(left, right) - this.y;
  }

  measure(box: Box, { width, percentHeight, pageHeight }: Inside): MeasuredFloat {
    const fragment = layout(box, { width, height: percentHeight, pageHeight, shrink: true });
    const margins = marginsOf(box.style, width);
    fragment.holds |= HOLDS.float;
    return {
      fragment,
      margins,
      width: fragment.width + margins.left + margins.right,
      height: fragment.height + margins.top + margins.bottom,
    };
  }

  /** As high as it fits, and no higher than `y` or an earlier float. */
  place({ fragment, margins, width, height }: MeasuredFloat, y: number, inside: Inside): Child {
    const { float, clear } = fragment.box.style, last = this.placed.at(-1), shift = FLOAT_SHIFTS.get(fragment.box);
    const highest = Math.max(y, this.clearance(clear), last ? last.top - this.y : -Infinity);
    let { top, band } = this.#roomFor(width, height, highest, inside);
    if (shift) ({ top, band } = this.#roomFor(width, height, top + shift.drop, inside));
    const leader = last && y < last.top - this.y - EPSILON ? last.leader : undefined;
    if (leader && top > last!.top - this.y + EPSILON) leader.pushesOthers = true;
    const onLeft = float === "left", left = onLeft ? band.left : band.right - width;
    const bottom = top + this.y + Math.max(0, height + (shift?.extra ?? 0));
    const child = {
      fragment,
      x: left + margins.left,
      y: top + margins.top,
      margins,
      wrapped: false,
      shift: leader ? { ...UNSHIFTED, ...shift, drop: leader.drop } : shift,
    };
    this.placed.push({
      onLeft,
      edge: this.x + (onLeft ? left + width : left),
      shape: floatShapeOf(fragment, margins, inside.width),
      outerEdge: this.x + (onLeft ? left : left + width),
      top: top + this.y,
      bottom,
      lowestLeft: Math.max(last?.lowestLeft ?? -Infinity, onLeft ? bottom : -Infinity),
      lowestRight: Math.max(last?.lowestRight ?? -Infinity, onLeft ? -Infinity : bottom),
      child,
      leader: leader ?? (shift?.drop ? shift : undefined),
    });
    return child;
  }

  #roomFor(width: number, height: number, top: number, inside: Inside): { top: number; band: FreeBand } {
    for (;;) {
      const band = this.band(top, height, inside.left, inside.left + inside.width);
      const fits = band.right - band.left >= Math.min(width, inside.width) - EPSILON;
      const below = fits ? undefined : this.nextEdge(top);
      if (below === undefined) return { top, band };
      top = below;
    }
  }
}
