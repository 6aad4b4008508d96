// Finds things in fragment trees, passing over what does not hold them.
import type { Box } from "../../boxes/box.ts";
import type { Warning } from "../../model/warning.ts";
import { clippedTextWarning } from "../cut-text.ts";
import { type Fragment, HOLDS, type LayoutWarning } from "../fragment.ts";

export type Visitor = (fragment: Fragment, x: number, y: number) => void;

/** Visits, parents first, each fragment that is or holds one of the kinds in `wanted`. */
export function search(fragment: Fragment, wanted: number, visit: Visitor, x = 0, y = 0): void {
  if (!(fragment.holds & wanted) || fragment.repeated) return;
  visit(fragment, x += fragment.shiftX, y += fragment.shiftY);
  for (const child of fragment.children) search(child.fragment, wanted, visit, x + child.x, y + child.y);
}

/** The boxes that begin in a fragment and have one of the extras that `wanted` stands for. */
export function boxesIn(fragment: Fragment, wanted: number): Box[] {
  const boxes = new Set<Box>();
  search(fragment, wanted, ({ kind, box, whole }) => {
    if (kind === "box" && box.extras && !(whole && whole.y < 0)) boxes.add(box);
  });
  return [...boxes];
}

export function blockIdOf(box: Box | undefined): string | undefined {
  while (box && box.extras?.blockId === undefined) box = box.parent ?? box.extras?.markedBy;
  return box?.extras?.blockId;
}

export function warningsIn(fragment: Fragment): { warning: Warning; box: Box }[] {
  const found: { warning: Warning; box: Box }[] = [];
  search(
    fragment,
    HOLDS.warning,
    ({ warnings = [], box }) =>
      warnings.forEach((warning: LayoutWarning) => found.push({ warning, box: warning.subject ?? box })),
  );
  // What is shifted may lie inside a box that clips, and yet outside the part of it that this page has.
  search(fragment, HOLDS.overflow, (part) => {
    const isCut = part.whole && part.kind === "box" && part.box.style.overflowY !== "visible" && !part.warnings;
    const warning = isCut && clippedTextWarning(part);
    if (warning) found.push({ warning, box: warning.subject! });
  });
  return found;
}
