// Knuth and Plass's choice of line ends for justified text: "Breaking paragraphs into lines", 1981.
import { countSpaces } from "../../text/runs.ts";
import { EPSILON } from "../space.ts";
import type { Measure } from "./measure.ts";

/** The shares of its width by which a space stretches readily, and shrinks at most. */
const STRETCH = 0.6, SHRINK = 0.22;
/** In spaces: what a line stretches besides, so that one with few or none can still be judged. */
const LEAST_STRETCH = 0.5;
/** TeX's demerits, but with dearer hyphens. */
const LINE_PENALTY = 10, HYPHEN = 90 ** 2, DOUBLE_HYPHEN = 30_000, UNEVEN = 10_000, LONE_WORD = 20_000;
/** Tight, decent, loose and very loose lines. Neighbours should be at most one class apart. */
const CLASSES = 4, DECENT = 1;
/** A line looser than this is tried only where no fuller one can end there. */
const MAX_RATIO = 6;

/** A paragraph's possible line ends, from its start on. */
export interface Stops {
  offsets: number[];
  /** Where the text before each stops showing. */
  ends: number[];
  hyphens: number[];
  /** What a line from one to another leaves of its room. */
  slack(from: number, to: number): number;
}

/** The indexes of the chosen stops. Every piece must fit on a line. The work is bounded by the pieces in a line. */
export function justifiedEnds(measure: Measure, { offsets, ends, hyphens, slack }: Stops, loneWord: boolean): number[] {
  const { text } = measure.content, count = offsets.length - 1, space = spaceWidth(measure, offsets[0], ends[count]);
  // The spaces before each stop, with and without those that a line's end would drop.
  const spaces = new Uint32Array(count + 1), shown = new Uint32Array(count + 1);
  for (let i = 1; i <= count; i++) {
    spaces[i] = spaces[i - 1] + countSpaces(text, offsets[i - 1], offsets[i]);
    shown[i] = spaces[i] - countSpaces(text, ends[i], offsets[i]);
  }
  const unit = space || measure.content.box.style.fontSize / 4;
  const costs = new Float64Array((count + 1) * CLASSES).fill(Infinity), before = new Uint32Array(costs.length);
  costs[DECENT] = 0;
  for (let to = 1, first = 0; to <= count; to++) {
    for (let from = first, reached = false; from < to; from++) {
      const left = slack(from, to), gaps = Math.max(0, shown[to] - spaces[from]), give = gaps * space * SHRINK;
      if (left < -give - EPSILON) {
        if (!reached) first = from + 1;
        continue;
      }
      const ratio = left < -EPSILON ? left / give : to === count ? 0 : left / ((gaps * STRETCH + LEAST_STRETCH) * unit);
      if (ratio > MAX_RATIO && reached) break;
      reached = true;
      const fitness = ratio < -0.5 ? 0 : ratio <= 0.5 ? DECENT : ratio <= 1 ? 2 : 3;
      const own = (LINE_PENALTY + 100 * Math.abs(ratio * ratio * ratio)) ** 2 +
        (hyphens[to] > 0 ? HYPHEN + (hyphens[from] > 0 ? DOUBLE_HYPHEN : 0) : 0) +
        (loneWord && from === count - 1 ? LONE_WORD : 0);
      for (let above = 0, state = to * CLASSES + fitness; above < CLASSES; above++) {
        const cost = costs[from * CLASSES + above] + own + (Math.abs(above - fitness) > 1 ? UNEVEN : 0);
        if (cost >= costs[state]) continue;
        costs[state] = cost;
        before[state] = from * CLASSES + above;
      }
    }
  }
  let state = count * CLASSES;
  for (let other = state + 1; other < costs.length; other++) if (costs[other] < costs[state]) state = other;
  const chosen: number[] = [];
  for (; state >= CLASSES; state = before[state]) chosen.push(Math.floor(state / CLASSES));
  return chosen.reverse();
}

/** The narrowest among the first few, or 0 where there is none. */
function spaceWidth({ content: { text }, ruler }: Measure, start: number, end: number): number {
  const widths = text.slice(start, end).matchAll(/ /g).take(8)
    .map(({ index }) => ruler.width(start + index, start + index + 1)).toArray();
  return widths.length > 0 ? Math.max(0, Math.min(...widths)) : 0;
}
