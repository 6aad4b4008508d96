// Where breaks are forced and where they are avoided: CSS Fragmentation, sections 3 and 4.
import type { Box } from "../../boxes/box.ts";
import { isAbsolute, isFloat } from "../../boxes/box.ts";
import type { Break } from "../../style/values.ts";
import { type Child, type Fragment, HOLDS, isForced, type SliceRequest } from "../fragment.ts";
import { EPSILON } from "../space.ts";

export function fitsWhole({ kind, height, bottom, holds }: Fragment, room: number): boolean {
  const reach = kind === "line" ? height : bottom;
  return (reach <= room + EPSILON || reach <= 0) && !(holds & HOLDS.forcedBreak);
}

export function avoidsBreak(value: Break, { inColumns }: Pick<SliceRequest, "inColumns">): boolean {
  return value === "avoid" || value === (inColumns ? "avoid-column" : "avoid-page");
}

/** Whether it goes its own way beside the flow, and so neither moves nor holds back what follows. */
export function isOutOfFlow({ kind, box }: Fragment): boolean {
  return kind === "box" && (isAbsolute(box) || box.parent?.extras?.marker === box);
}

export function isFloating({ kind, box }: Fragment): boolean {
  return kind === "box" && isFloat(box) && box.parent?.kind !== "flex" && box.parent?.kind !== "grid";
}

function isInFlow({ fragment }: Child): boolean {
  return !isOutOfFlow(fragment) && !isFloating(fragment);
}

/** The fragment and those that start, or end, where it does. Their `break-` values count as its own. */
function* atEdge(fragment: Fragment | undefined, edge: "start" | "end"): Generator<Fragment> {
  while (fragment?.kind === "box") {
    yield fragment;
    const { kind }: Fragment["box"] = fragment.box;
    if (kind !== "block" && kind !== "flex" && kind !== "grid") return;
    fragment = (edge === "start" ? fragment.children.find(isInFlow) : fragment.children.findLast(isInFlow))?.fragment;
  }
}

export interface ForcedBreak {
  kind: "page" | "column";
  /** The name of the page that follows. Unset, it stays as it is. */
  page?: string;
}

export function forcedBetween(
  above: Fragment | undefined,
  below: Fragment | undefined,
  inColumns: boolean,
): ForcedBreak | undefined {
  if (!(((above?.holds ?? 0) | (below?.holds ?? 0)) & HOLDS.forcedBreak)) return undefined;
  const starting = [...atEdge(below, "start")].map(({ box }) => box);
  const page = starting.find(({ extras }) => extras?.page !== undefined)?.extras?.page;
  const values = [...atEdge(above, "end")].map(({ box }) => box.style.breakAfter)
    .concat(starting.map(({ style }) => style.breakBefore)).filter(isForced);
  if (page !== undefined || values.includes("page")) {
    return { kind: "page", page: page ?? pageNameOf(below && (starting.at(-1) ?? below.box)) };
  }
  return inColumns && values.length > 0 ? { kind: "column" } : undefined;
}

/** The box that was marked with the name may since have been removed, or parted from the rest. */
function pageNameOf(box: Box | undefined): string | undefined {
  if (!box || box.style.browser) return undefined;
  while (box && !box.style.page) box = box.parent;
  return box?.style.page ?? "";
}

export function avoidsBreakAfter(fragment: Fragment, request: Pick<SliceRequest, "inColumns">): boolean {
  return atEdge(fragment, "end").some(({ box }) => avoidsBreak(box.style.breakAfter, request));
}

export function avoidsBreakBetween(above: Fragment, below: Fragment, request: SliceRequest): boolean {
  return avoidsBreakAfter(above, request) ||
    atEdge(below, "start").some(({ box }) => avoidsBreak(box.style.breakBefore, request));
}
