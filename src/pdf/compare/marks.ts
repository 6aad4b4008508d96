// Lines and small drawings on a page whose text stands still: a tick in a box, a stroke through a clause.
import type { Rect } from "../../model/frames.ts";
import { grown, overlaps, unionOf } from "../core/geometry.ts";
import { SAME_PLACE } from "./lines.ts";

export interface PageMarks {
  rules: Rect[];
  drawings: Rect[];
  /** What lies in these is compared as a picture. */
  figures: Rect[];
}

/** On a page, each is held against every other. More make a drawing of the whole page. */
export const MAX_MARKS = 1000;

export function areSameMarks(a: PageMarks, b: PageMarks): boolean {
  return (["rules", "drawings"] as const).every((kind) =>
    a[kind].length === b[kind].length && a[kind].every((mark, at) => isAlike(mark, b[kind][at]))
  );
}

/** Where the page has marks that the other lacks. Those that touch are one. */
export function marksBeyond(own: PageMarks, other: PageMarks): Rect[] {
  const figures = [...own.figures, ...other.figures], others = [...other.rules, ...other.drawings], areas: Rect[] = [];
  const beyond = [
    ...own.drawings.filter((mark) => !others.some((each) => isAlike(mark, each))),
    ...own.rules.filter((rule) => !isDrawnBy(rule, other.rules) && !others.some((each) => isAlike(rule, each))),
  ];
  for (const mark of beyond.map((each) => grown(each, SAME_PLACE))) {
    if (figures.some((figure) => overlaps(figure, mark))) continue;
    const at = areas.findIndex((area) => overlaps(area, mark));
    if (at < 0) areas.push(mark);
    else areas[at] = unionOf(areas[at], mark);
  }
  return areas;
}

function isAlike(a: Rect, b: Rect): boolean {
  return (["x", "y", "width", "height"] as const).every((side) => Math.abs(a[side] - b[side]) <= SAME_PLACE);
}

/** One producer draws a table's border whole, and another cell by cell. */
function isDrawnBy({ x, y, width, height }: Rect, rules: Rect[]): boolean {
  return [0.1, 0.5, 0.9].every((share) => {
    const spot = grown({ x: x + width * share, y: y + height * share, width: 0, height: 0 }, SAME_PLACE);
    return rules.some((rule) => overlaps(rule, spot));
  });
}
