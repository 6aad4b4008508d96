// A figure that misses the foot of a page would leave a gap. As a typesetter would, we set it a little smaller, or
// else let the text run on and put the figure at the head of the next page.
import { type Box, isAbsolute, isFloat } from "../../boxes/box.ts";
import { isDecorated } from "../../boxes/parts.ts";
import { DIAGRAM_TAG } from "../../markup/html/elements.ts";
import { UserError } from "../../model/errors.ts";
import type { Fitted } from "../../model/replaced.ts";
import { joined, marginsAbove, marginsBelow, sumOf } from "../block/margins.ts";
import { layout } from "../box.ts";
import { type Child, Fragment, HOLDS, type SliceRequest } from "../fragment.ts";
import { EPSILON } from "../space.ts";
import { avoidsBreakAfter, avoidsBreakBetween, isOutOfFlow } from "./break-rules.ts";
import { bottomOf } from "./token.ts";

/** Of its height, the least that an image keeps. Charts and diagrams judge for themselves. */
const LEAST_IMAGE_SCALE = 0.7;
/** A gap of less than this share of the page is worth no change. */
const TOLERATED_GAP = 1 / 8;
/** A gap of more than this is worse than a figure that stands in the next main section. */
const GLARING_GAP = 1 / 3;

/** A picture, or a `figure` with its caption, made to fit the room. Undefined for anything else, or if that spoils it. */
export function shrunkFigure(fragment: Fragment, { room, force, pageHeight }: SliceRequest): Fragment | undefined {
  const picture = pictureOf(fragment);
  if (!picture || room < pageHeight * TOLERATED_GAP || !standsFree(fragment.box)) return undefined;
  const height = picture.height - (fragment.height - room);
  if (height <= 0 || height >= picture.height) return undefined;
  const smaller = ifItFits(() => withPicturesUpTo(fragment, height)), shown = smaller && pictureOf(smaller);
  if (!shown || smaller.bottom > room + EPSILON) return undefined;
  return force || isUnspoilt(shown, picture) ? smaller : undefined;
}

/** Laid out again, in the same width. */
export function withPicturesUpTo({ box, width }: Fragment, pageHeight: number): Fragment {
  if (box.kind !== "replaced") return layout(box, { width, fixedWidth: width, height: undefined, pageHeight });
  const smaller = layout(box, { width, height: undefined, pageHeight });
  const { left, right } = box.style.margin, share = left !== "auto" ? 0 : right === "auto" ? 0.5 : 1;
  const child = { fragment: smaller, x: (width - smaller.width) * share, y: 0 };
  return new Fragment("group", box, width, smaller.height).adopt([child]);
}

/** For a trial in less room, which a chart may refuse. */
export function ifItFits<Result>(trial: () => Result): Result | undefined {
  try {
    return trial();
  } catch (error) {
    if (error instanceof UserError && error.code === "does_not_fit") return undefined;
    throw error;
  }
}

function pictureOf(fragment: Fragment): Fragment | undefined {
  const { kind, element } = fragment.box;
  if (kind !== "replaced" && (kind !== "block" || element?.tag !== "figure")) return undefined;
  let inner: Fragment | undefined = fragment;
  while (inner && (inner.box.kind === "block" || inner.kind === "group")) inner = inner.children[0]?.fragment;
  if (!inner?.box.replaced) return undefined;
  const { replaced, style } = inner.box;
  const isUnsizedImage = replaced.image && style.width === "auto" && style.height === "auto";
  return isUnsizedImage || (inner.drawing as Fitted | undefined)?.cramped !== undefined ? inner : undefined;
}

function isUnspoilt(smaller: Fragment, picture: Fragment): boolean {
  if (picture.box.replaced!.image) return smaller.height >= picture.height * LEAST_IMAGE_SCALE;
  return !(smaller.drawing as Fitted).cramped && (smaller.warnings?.length ?? 0) <= (picture.warnings?.length ?? 0);
}

/** In a card, a cell or a row of items, other things depend on its size. */
function standsFree(box: Box): boolean {
  if (isFloat(box) || isAbsolute(box)) return false;
  const { parent } = box;
  return !parent ||
    (parent.kind === "block" && parent.style.height === "auto" && !isDecorated(parent.style) && standsFree(parent));
}

/**
 * The children of a block, with the figure at `index` moved after those that fit in the room that it leaves. Tags
 * follow the boxes, so it is still read where it was written. `end` is the page's foot, among the children.
 */
export function withFigureFloated(
  { box, width, holds }: Fragment,
  children: readonly Child[],
  { index, end }: { index: number; end: number },
  request: SliceRequest,
): Child[] | undefined {
  const figure = children[index], above = children[index - 1], first = children[index + 1];
  if (!above || !first || !mayFloat(figure.fragment) || holds & HOLDS.float || !standsFree(box)) return undefined;
  if (end - figure.y < request.pageHeight * TOLERATED_GAP) return undefined;
  // A heading is not left with nothing under it but another.
  if (avoidsBreakAfter(above.fragment, request) && avoidsBreakAfter(first.fragment, request)) return undefined;
  const gap = (upper: Child, lower: Child): number =>
    sumOf(joined(marginsBelow(upper.fragment, width), marginsAbove(lower.fragment.box, width)));
  const rise = first.y - bottomOf(above) - gap(above, first);
  const staysInSection = end - figure.y < request.pageHeight * GLARING_GAP;
  const isUnnumbered = figure.fragment.box.element?.tag !== "figure";
  let last = index;
  for (let at = index + 1; at < children.length && mayPass(children[at].fragment); at++) {
    const { fragment, y } = children[at], next = children[at + 1]?.fragment;
    if (y + fragment.bottom - rise > end || (staysInSection && fragment.box.role === "H1")) break;
    if (isUnnumbered && /^H\d$/.test(fragment.box.role ?? "")) break;
    if (!(next ? avoidsBreakBetween(fragment, next, request) : avoidsBreakAfter(fragment, request))) last = at;
  }
  if (last === index) return undefined;
  const risen = children.slice(index + 1, last + 1).map((child) => ({ ...child, y: child.y - rise }));
  const below = children[last + 1], bottom = below ? below.y - gap(figure, below) : bottomOf(children[last]);
  return [
    ...children.slice(0, index),
    ...risen,
    { ...figure, y: bottom - figure.fragment.height },
    ...children.slice(last + 1),
  ];
}

function isFigure({ element, children }: Box): boolean {
  return element?.tag === "figure" || children[0]?.element?.tag === DIAGRAM_TAG;
}

function mayFloat({ kind, box }: Fragment): boolean {
  return kind === "box" && isFigure(box) && box.style.cascaded?.variables.get("--pdf-floats") !== undefined;
}

/** Figures keep their order, and their side of a forced break. */
function mayPass(fragment: Fragment): boolean {
  return !isFigure(fragment.box) && !(fragment.holds & HOLDS.forcedBreak) && !isOutOfFlow(fragment);
}
