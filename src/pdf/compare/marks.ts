// Lines and small drawings: a tick in a box, a stroke through a clause.
import type { Rect } from "../../model/frames.ts";
import type { PageContent } from "../content/page-content.ts";
import { grown, overlaps, unionOf } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import { SAME_PLACE } from "./lines.ts";

export interface PageMarks {
  rules: Rect[];
  drawings: Rect[];
  /** What lies in these is compared as a picture. */
  figures: Rect[];
}

/** On a page, each is held against every other. More make a drawing of the whole page. */
export const MAX_MARKS = 1000;

/** As shares of a word's box: where a stroke through it runs, and how much of its width that covers at least. */
const STRIKE = { top: 0.35, bottom: 0.68, width: 0.6 };

/** The rules that strike words out. These go with their words wherever the text flows. */
export class Strokes {
  readonly used = new Set<Rect>();
  readonly #rules?: RectIndex<Rect>;

  constructor({ rules, height }: PageContent) {
    const level = rules.length > MAX_MARKS ? [] : rules.filter((rule) => rule.width > rule.height);
    if (level.length > 0) this.#rules = new RectIndex(height, level);
  }

  /** The places, counted from `first`, of the words that are struck out. `boxes` has four numbers for each word. */
  through(boxes: number[], first: number): number[] | undefined {
    let struck: number[] | undefined;
    for (let at = first * 4; this.#rules && at < boxes.length; at += 4) {
      const x = boxes[at], width = boxes[at + 2], height = boxes[at + 3], y = boxes[at + 1] + height * STRIKE.top;
      const middle = { x, y, width, height: height * (STRIKE.bottom - STRIKE.top) };
      const rules = this.#rules.overlapping(middle);
      const covered = rules.reduce(
        (sum, rule) => sum + Math.min(rule.x + rule.width, x + width) - Math.max(rule.x, x),
        0,
      );
      if (covered <= width * STRIKE.width) continue;
      for (const rule of rules) this.used.add(rule);
      (struck ??= []).push(at / 4 - first);
    }
    return struck;
  }
}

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
