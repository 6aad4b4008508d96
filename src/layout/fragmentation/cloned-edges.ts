// `box-decoration-break: clone`: each part of a block that is cut has its own top and bottom border and padding.
import { type BreakToken, Fragment, type Slice, type SliceRequest } from "../fragment.ts";
import { EPSILON } from "../space.ts";

/** `cut` slices the block as if its edges were not repeated. */
export function withClonedEdges(
  whole: Fragment,
  request: SliceRequest,
  resume: BreakToken | undefined,
  cut: (request: SliceRequest) => Slice | undefined,
): Slice | undefined {
  const { border, padding } = whole, { room } = request;
  const top = resume ? border.top + padding.top : 0, bottom = border.bottom + padding.bottom;
  // Edges that would leave a page little room are not repeated, so that the content moves on.
  if (resume?.overflowing || (request.force && top + bottom > room / 2)) return cut(request);
  const mayEnd = top + whole.height - (resume?.consumed ?? 0) <= room + EPSILON;
  const taken = cut({ ...request, room: room - top - (mayEnd ? 0 : bottom) });
  if (!taken) return undefined;

  const { fragment: inner } = taken, goesOn = taken.resume !== undefined && !taken.resume.overflowing;
  const open = top + inner.height, height = goesOn ? Math.max(open, Math.min(room, open + bottom)) : open;
  const { kind, box, width, shiftX, shiftY, repeated, under, baseline, warnings, holds } = inner;
  const fragment = new Fragment(kind, box, width, height)
    .adopt(inner.children.map((child) => ({ ...child, y: child.y + top })));
  Object.assign(fragment, { border, padding, shiftX, shiftY, repeated, under, baseline, warnings });
  fragment.holds |= holds;
  if (box.style.overflowY !== "visible") fragment.bottom = height;
  return { ...taken, fragment };
}
