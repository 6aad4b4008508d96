// Where the rest of a container starts, after a break.
import { type BreakToken, type Child, Fragment } from "../fragment.ts";
import { isOutOfFlow } from "./break-rules.ts";

export interface ContainerToken extends BreakToken {
  children: readonly Child[];
  /** The children's indexes from the top down, where that is not their order. */
  order: readonly number[] | undefined;
  /** The bottom of the lowest child in the flow. */
  flowBottom: number;
  /** In that order, the first child that has not begun. */
  next: number;
  /** The height in the uncut fragment that the next slice starts at. */
  origin: number;
  /** The height in the uncut fragment at which the page ended. */
  end: number;
  /** The children that go on. */
  open: { rank: number; resume: BreakToken | undefined }[];
}

export function firstToken({ children }: Fragment): ContainerToken {
  let sorted = true, flowBottom = -Infinity;
  for (let i = 0; i < children.length; i++) {
    if (i > 0 && children[i].y < children[i - 1].y) sorted = false;
    if (!isOutOfFlow(children[i].fragment)) flowBottom = Math.max(flowBottom, bottomOf(children[i]));
  }
  const order = sorted ? undefined : children.map((_, i) => i).sort((a, b) => children[a].y - children[b].y);
  return { consumed: 0, children, order, flowBottom, next: 0, origin: 0, end: 0, open: [] };
}

export function isContainerToken(resume: BreakToken | undefined): resume is ContainerToken {
  return resume !== undefined && "open" in resume;
}

export function childAt({ children, order }: ContainerToken, rank: number): Child {
  return children[order ? order[rank] : rank];
}

/** How much of the uncut fragment lies before a break. */
export function progressOf(resume: BreakToken | undefined): number {
  if (!isContainerToken(resume)) return resume?.consumed ?? 0;
  const { open, next, children, origin, overflowing } = resume;
  const places = open.map(({ rank, resume: own }) => placeOfBreak(childAt(resume, rank), own));
  return Math.min(overflowing && open.length > 0 && next === children.length ? Infinity : origin, ...places);
}

/** The height in the uncut parent that is level with a child's break. */
export function placeOfBreak({ y, shift }: Child, resume: BreakToken | undefined): number {
  const progress = progressOf(resume);
  return y + progress + (shift && resume ? shift.extraAt.get(progress) ?? Math.min(0, shift.extra) : 0);
}

export function bottomOf({ fragment, y, shift }: Child): number {
  return y + fragment.height + (shift ? shift.extra : 0);
}
