// Finds text that lies outside what can be seen, where the author did not mean to hide it.
import type { Box } from "../boxes/box.ts";
import { transformed } from "../model/bounds.ts";
import { chain, invert, translation } from "../model/matrix.ts";
import { definite, type Length, PX } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { transformOf } from "../style/transform.ts";
import type { Size, TrackList } from "../style/values.ts";
import { type Fragment, HOLDS, type LayoutWarning } from "./fragment.ts";

/** A box this small hides its content on purpose, as those for screen readers do. */
const TINY = 2 * PX;
/** What is moved this far aside is hidden on purpose. */
const FAR = 900 * PX;
/** How much of a letter may be cut, in ems. */
const TOLERANCE = 0.3;
/** Text this large or this faint, and positioned, is an ornament that may bleed. */
const ORNAMENT_SIZE = 48 * PX, ORNAMENT_OPACITY = 0.3;
/** Stands for an open side, which a matrix cannot take. */
const ENDLESS = 1e7;
const QUOTED_LENGTH = 40;

export interface VisibleEdges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

function hidesOnPurpose({ textOverflow, lineClamp, opacity, position, fontSize, clipPath }: Style): boolean {
  const ornament = position === "absolute" && (fontSize >= ORNAMENT_SIZE || opacity <= ORNAMENT_OPACITY);
  return textOverflow === "ellipsis" || lineClamp !== undefined || opacity === 0 || ornament ||
    clipPath !== undefined;
}

/** By an offset that the author gave, and not by the size of its own content. */
function isMovedAside({ inset, textIndent, margin }: Style): boolean {
  const lengthOf = (side: Length | "auto"): number => definite(side, FAR) ?? 0;
  return [textIndent, inset.left, inset.top, inset.right, inset.bottom, margin.left, margin.top]
    .some((side) => Math.abs(lengthOf(side)) >= FAR);
}

/** The first run of text, among a fragment's descendants, that reaches out of the bounds. */
export function textOutside(parent: Fragment, bounds: VisibleEdges, left = 0, top = 0): Fragment | undefined {
  for (const child of parent.drawnText?.() ?? parent.children) {
    const { fragment } = child, { kind, box: { style }, run } = fragment;
    const x = left + child.x + fragment.shiftX, y = top + child.y + fragment.shiftY;
    const inside = x >= bounds.left && y >= bounds.top && x + fragment.right <= bounds.right &&
      y + fragment.bottom <= bounds.bottom && !(fragment.holds & HOLDS.overflow);
    const farAside = x < -FAR || (y < -FAR && y + fragment.bottom < 0);
    if (inside || (farAside && isMovedAside(style))) continue;
    // An item that clips has no marker, in any browser. That of an item which a page cuts was judged with the whole.
    const isMarker = fragment.box === parent.box.extras?.marker;
    if (isMarker && (parent.box.style.overflowX !== "visible" || parent.whole)) continue;
    if (run) {
      const slack = TOLERANCE * run.size, baseline = y + fragment.baseline!;
      const cut = x < bounds.left - slack || x + run.width > bounds.right + slack || baseline > bounds.bottom + slack ||
        baseline - run.size + slack < bounds.top - slack;
      if (cut && style.visibility === "visible" && run.text.trim()) return fragment;
    } else if (kind !== "box" || !(hidesOnPurpose(style) || isTiny(fragment))) {
      const seen = kind === "box" && style.transform ? beforeTransform(bounds, fragment, x, y) : bounds;
      const found = seen && textOutside(fragment, narrowed(seen, fragment, x, y), x, y);
      if (found) return found;
    }
  }
  return undefined;
}

/** The bounds as a box's own content meets them. Undefined where its transform takes it all out of sight, on purpose. */
function beforeTransform(bounds: VisibleEdges, fragment: Fragment, x: number, y: number): VisibleEdges | undefined {
  const { box, whole } = fragment, { width, height } = whole ?? fragment;
  if (box.kind === "inline") return bounds;
  y += whole?.y ?? 0;
  const back = invert(chain(translation(-x, -y), transformOf(box.style, width, height), translation(x, y)));
  if (!back) return undefined;
  const [x1, y1, x2, y2] = [bounds.left, bounds.top, bounds.right, bounds.bottom]
    .map((side) => Math.max(-ENDLESS, Math.min(ENDLESS, side)));
  const [left, top, right, bottom] = transformed([x1, y1, x2, y2], back);
  const seen = { left, top, right, bottom };
  const shows = ({ left, top, right, bottom }: VisibleEdges): boolean =>
    Math.min(right, x + width) - Math.max(left, x) >= TINY && Math.min(bottom, y + height) - Math.max(top, y) >= TINY;
  // The transform that sets vertical lines has no element, and hides nothing on purpose.
  const isAuthors = box.element !== undefined || box.extras?.generated;
  return isAuthors && shows(bounds) && !shows(seen) ? undefined : seen;
}

/** What a box cuts off itself has its own warning. */
function narrowed(bounds: VisibleEdges, { kind, box, width, height }: Fragment, x: number, y: number): VisibleEdges {
  const { overflowX, overflowY } = box.style;
  if (kind !== "box" || box.kind === "inline" || (overflowX === "visible" && overflowY === "visible")) return bounds;
  const { left, top, right, bottom } = bounds;
  return {
    left: x < left ? left : -Infinity,
    top: y < top ? top : -Infinity,
    right: x + width > right ? right : Infinity,
    bottom: y + height > bottom ? bottom : Infinity,
  };
}

/** A size that the author gave hides on purpose. One that neighbours or positioned content leave is an accident. */
function isTiny({ box: { style, parent }, width, height, padding }: Fragment): boolean {
  if (style.overflowY === "visible") return false;
  const grid = parent?.kind === "grid" ? parent.style : undefined;
  const isGiven = (...sizes: Size[]): boolean => sizes.some((size) => (definite(size, FAR) ?? Infinity) <= TINY);
  return (width <= TINY && isGiven(style.width, style.maxWidth)) ||
    (height <= TINY && isGiven(style.height, style.maxHeight)) ||
    (width <= padding.left + padding.right + TINY && hasClosedTrack(grid?.gridTemplateColumns)) ||
    (height <= padding.top + padding.bottom + TINY && hasClosedTrack(grid?.gridTemplateRows));
}

/** As the `0fr` of a folded panel is. */
function hasClosedTrack(list: TrackList | undefined): boolean {
  return list?.tracks.some(({ max }) => max === 0 || (typeof max === "object" && "fr" in max && max.fr === 0)) ?? false;
}

export function quoted({ run }: Fragment): string {
  const text = run!.text.trim();
  return JSON.stringify(text.length > QUOTED_LENGTH ? `…${text.slice(-QUOTED_LENGTH).toWellFormed()}` : text);
}

/** For a box that clips, before its reach is cut down to its size. */
export function clippedTextWarning(fragment: Fragment): LayoutWarning | undefined {
  const { box, width, height } = fragment, { style } = box;
  if (isTiny(fragment) || isHidden(box) || box.extras?.clipsOnPurpose) return undefined;
  const bounds = {
    left: style.overflowX === "visible" ? -Infinity : 0,
    top: style.overflowY === "visible" ? -Infinity : 0,
    right: style.overflowX === "visible" ? Infinity : width,
    bottom: style.overflowY === "visible" ? Infinity : height,
  };
  const cut = textOutside(fragment, bounds);
  return cut && {
    code: "clipped_text",
    subject: cut.box,
    message:
      `The text ${quoted(cut)} is cut off by <${
        (box.element ?? box.parent?.element)?.tag ?? "div"
      }>, whose overflow is not visible. ` +
      "Give the box more room, let the text wrap, or set overflow: visible.",
  };
}

function isHidden({ style, parent }: Box): boolean {
  return style.textOverflow === "ellipsis" || style.lineClamp !== undefined || style.opacity === 0 ||
    (parent !== undefined && parent.style.opacity === 0);
}
