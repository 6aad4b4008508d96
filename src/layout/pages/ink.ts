// Where a fragment's text and figures lie on the page.
import { Attached } from "../../model/attached.ts";
import type { Rect } from "../../model/frames.ts";
import { alphaOf } from "../../model/style.ts";
import type { Fragment } from "../fragment.ts";
import { ScaledFragment } from "../table/fragment.ts";
import type { Placed } from "./paginator.ts";
import { blockIdOf } from "./search.ts";

/** How far letters reach above and below the baseline, in ems. */
const ABOVE = 0.72, BELOW = 0.2;
/** Shapes that meet by less than this only touch. */
const TOLERANCE = 0.5;

export interface Ink extends Rect {
  fragment: Fragment;
  /** Text or a figure, which must not be covered, and not a rule or a background. */
  isContent: boolean;
}

/** From the corner of the fragment's parent. */
export function inkIn(fragment: Fragment, left: number, top: number, found: Ink[] = []): Ink[] {
  const { kind, box, run, width, height, drawing } = fragment, x = left + fragment.shiftX, y = top + fragment.shiftY;
  if (run) {
    const { size, text } = run, baseline = y + fragment.baseline!;
    if (text.trim()) {
      found.push({ fragment, isContent: true, x, y: baseline - ABOVE * size, width, height: (ABOVE + BELOW) * size });
    }
    return found;
  }
  const isContent = (drawing !== undefined && !fragment.drawnText) || (kind === "box" && box.kind === "replaced");
  const { backgroundColor, backgroundLayers } = box.style,
    { top: above, right, bottom, left: before } = fragment.border;
  const spans = isContent ||
    (kind === "box" &&
      (box.kind === "table" || alphaOf(backgroundColor) > 0 || backgroundLayers || above + bottom > 0));
  if (spans) found.push({ fragment, isContent, x, y, width, height });
  if (before > 0) found.push({ fragment, isContent: false, x, y, width: before, height });
  if (right > 0) found.push({ fragment, isContent: false, x: x + width - right, y, width: right, height });
  const first = found.length;
  for (const child of fragment.drawnText?.() ?? fragment.children) {
    inkIn(child.fragment, x + child.x, y + child.y, found);
  }
  if (fragment instanceof ScaledFragment) {
    const { scale } = fragment;
    for (const ink of found.slice(first)) {
      Object.assign(ink, scaled({ ...ink, x: ink.x - x, y: ink.y - y }, x, y, scale));
    }
  }
  return found;
}

const known = new Attached<Placed, Ink[]>();

export function inkOf(placed: Placed): Ink[] {
  let ink = known.get(placed);
  if (!ink) known.set(placed, ink = inkIn(placed.fragment, 0, 0).map((each) => ({ ...each, ...onPage(each, placed) })));
  return ink;
}

export function onPage(rect: Rect, { x, y, scale }: Placed): Rect {
  return scaled(rect, x, y, scale);
}

function scaled({ x, y, width, height }: Rect, left: number, top: number, scale: number): Rect {
  return { x: left + x * scale, y: top + y * scale, width: width * scale, height: height * scale };
}

/** The id of a block of `other` that `pinned` covers or is covered by. */
export function collision(pinned: Placed, other: Placed): string | undefined {
  const bottomOf = ({ y, fragment, scale }: Placed): number => y + fragment.bottom * scale;
  if (pinned.y >= bottomOf(other) || other.y >= bottomOf(pinned)) return undefined;
  const own = inkOf(pinned).filter(({ isContent }) => isContent);
  const met = inkOf(other).find((ink) => ink.isContent && own.some((mark) => intersect(mark, ink)));
  return met && blockIdOf(met.fragment.box);
}

export function contains(outer: Rect, inner: Rect): boolean {
  return inner.x >= outer.x - TOLERANCE && inner.x + inner.width <= outer.x + outer.width + TOLERANCE &&
    inner.y >= outer.y - TOLERANCE && inner.y + inner.height <= outer.y + outer.height + TOLERANCE;
}

function intersect(a: Rect, b: Rect): boolean {
  return Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > TOLERANCE &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > TOLERANCE;
}
