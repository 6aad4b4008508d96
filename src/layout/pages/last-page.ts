// A short document whose last page would hold a few lines is set a little smaller, to do without that page.
import type { Box } from "../../boxes/box.ts";
import type { Rect } from "../../model/frames.ts";
import { type BreakToken, HOLDS } from "../fragment.ts";
import { ifItFits } from "../fragmentation/figures.ts";
import { sliceWithNotes } from "./footnotes.ts";
import { type Root, shrunkRoot } from "./root.ts";

const SCALES = [0.96, 0.92, 0.88];
/** In points. */
const LEAST_TYPE = 9.1;
/** The share of a page by which it may run over. */
const MOST_EXCESS = 1 / 4;
/** In pages. A longer one is not worth laying out again. */
const LONGEST = 6;

/** The scale that saves a page, if one does and `root` runs over by only a little. */
export function scaleToSavePage(box: Box, root: Root, area: Rect): number | undefined {
  const length = root.fragment.height * root.scale / area.height;
  if (length > LONGEST || root.fragment.holds & HOLDS.forcedBreak) return undefined;
  const fewer = pageCountOf(root, area) - 1;
  if (fewer === 0 || fewer === Infinity || length >= fewer + MOST_EXCESS) return undefined;
  return SCALES.filter((scale) => scale * box.style.fontSize >= LEAST_TYPE).map((scale) => scale * root.scale)
    .find((scale) => ifItFits(() => pageCountOf(shrunkRoot(box, { ...area, y: 0 }, scale, 1), area) <= fewer));
}

/** Infinite if notes run over a page, or if it is far longer than its height suggests. */
function pageCountOf({ fragment, scale }: Root, area: Rect): number {
  const room = area.height / scale, request = { room, force: true, pageHeight: room, inColumns: false };
  let resume: BreakToken | undefined;
  for (let count = 1; count <= 2 * LONGEST; count++) {
    const taken = sliceWithNotes(fragment, request, resume, { notes: [], area, scale });
    if (!taken || taken.spilled) break;
    if (!taken.resume) return count;
    resume = taken.resume;
  }
  return Infinity;
}
