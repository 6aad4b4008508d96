// Fragmentation: as much of a laid-out box as a page or a column holds.
//
// Layout knows nothing of pages, so its result is reused after an edit, and one mechanism breaks every formatting
// context. The cost of a slice follows what it takes, not what is left.
import { isDecorated } from "../boxes/parts.ts";
import { avoidsBreak, fitsWhole } from "./fragmentation/break-rules.ts";
import { withClonedEdges } from "./fragmentation/cloned-edges.ts";
import { shrunkFigure, withPicturesUpTo } from "./fragmentation/figures.ts";
import { Slicer } from "./fragmentation/slicer.ts";
import type { ContainerToken } from "./fragmentation/token.ts";
import { type BreakToken, Fragment, HOLDS, type Slice, type SliceRequest } from "./fragment.ts";
import { EPSILON } from "./space.ts";

/** Undefined when it would rather start, or go on, in the next page. With `force` it always gives something. */
export function slice(fragment: Fragment, request: SliceRequest, resume?: BreakToken): Slice | undefined {
  if (!resume && fitsWhole(fragment, request.room)) return { fragment };
  if (!request.force && request.room <= EPSILON && fragment.bottom > 0) return undefined;
  if (fragment.slice) return fragment.slice(request, resume);
  const shrunk = !resume && !request.inColumns && !fragment.box.style.browser && shrunkFigure(fragment, request);
  if (shrunk) return { fragment: shrunk };
  if (isMonolithic(fragment, request)) return request.force ? forcedMonolith(fragment, request, resume) : undefined;
  if (!resume && !request.force && staysWhole(fragment, request)) return undefined;
  const token = resume as ContainerToken | undefined;
  if (fragment.kind === "box" && fragment.box.style.boxDecorationBreak === "clone") {
    return withClonedEdges(fragment, request, resume, (less) => new Slicer(fragment, less, token).run());
  }
  return new Slicer(fragment, request, token).run();
}

/** A line that is taller than a page holds a box that can be broken. */
function isMonolithic(fragment: Fragment, { pageHeight }: SliceRequest): boolean {
  const { kind, box, height, drawing } = fragment;
  if (kind === "line") return height <= pageHeight || !fragment.children.some((child) => child.fragment.kind === "box");
  return kind === "text" || box.kind === "replaced" || drawing !== undefined ||
    (kind === "box" && box.style.writingMode !== "horizontal-tb");
}

function staysWhole(fragment: Fragment, request: SliceRequest): boolean {
  const { kind, box: { style }, height, holds } = fragment;
  if (kind === "line") return true;
  if (kind !== "box" || height <= request.room + EPSILON || holds & HOLDS.forcedBreak) return false;
  // A browser starts a box that is taller than a page on a new one, which our own defaults spare.
  if (height > request.pageHeight && !style.browser) return false;
  // An empty frame is there to be written in.
  return avoidsBreak(style.breakInside, request) ||
    (!style.browser && fragment.children.length === 0 && isDecorated(style));
}

/** A picture that no page can hold shrinks under our defaults. A browser shows it piece by piece. */
function forcedMonolith(fragment: Fragment, request: SliceRequest, resume: BreakToken | undefined): Slice {
  const { box, width, height } = fragment, room = Math.max(1, request.room);
  if (fragment.kind === "text" || request.inColumns) return { fragment };
  if (!box.style.browser) return { fragment: box.kind === "replaced" ? withPicturesUpTo(fragment, room) : fragment };
  if (height <= room + EPSILON || (fragment.kind === "line" && height <= request.pageHeight)) return { fragment };
  const before = resume?.consumed ?? 0, consumed = before + room;
  const part = new Fragment("group", box, width, Math.min(room, height - before)).adopt([{
    fragment,
    x: 0,
    y: -before,
  }]);
  part.bottom = part.height;
  part.repeated = resume !== undefined;
  return { fragment: part, resume: consumed < height - EPSILON ? { consumed } : undefined };
}
