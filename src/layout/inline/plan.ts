// Chooses the ends of several lines together, for `text-wrap: balance` and `pretty`.
import type { Style } from "../../style/style.ts";
import { closesLine } from "../../text/lines.ts";
import { EPSILON } from "../space.ts";
import { justifiedEnds } from "./justified.ts";
import type { Measure } from "./measure.ts";

/** As in Chromium: the most lines that are balanced, and how many closing lines `pretty` may change. */
const MAX_BALANCED_LINES = 6, PRETTY_LINES = 4;
/** A last line of one word is unsightly when it is shorter than this share of the width. */
const SHORT_LINE = 1 / 3;
/** In square points, like the square of a line's slack. */
const LONE_WORD_COST = 28_000;
const MAX_PLANNED_PIECES = 5000, MAX_PIECES_IN_LINE = 150;

/**
 * The ends of the lines from the piece at `first` to the next forced break, or undefined where filling each line in turn
 * will do. A browser only mends a paragraph's last lines; under our own defaults `pretty` weighs them all.
 */
export function planLines(measure: Measure, first: number, room: number, indent: number): number[] | undefined {
  const { breaks, text, box: { style } } = measure.content;
  let last = first;
  while (!closesLine(text, breaks[last])) last++;
  if (last - first > MAX_PLANNED_PIECES) return undefined;
  const stops = [first > 0 ? breaks[first - 1] : 0, ...breaks.slice(first, last + 1)], count = stops.length - 1;
  const hyphens = stops.map((stop) => measure.hyphenWidth(stop));
  const ends = stops.map((stop, i) => i > 0 ? measure.fittedEnd(stops[i - 1], stop) : stop);
  const slack = (from: number, to: number): number =>
    room - (from === 0 ? indent : 0) - measure.width(stops[from], ends[to], stops[to]) - hyphens[to];

  const greedy = [0];
  for (let from = 0, to = 1; from < count; from = to++) {
    if (slack(from, to) < -EPSILON) return undefined;
    while (to < count && slack(from, to + 1) >= -EPSILON) to++;
    if (to - from > MAX_PIECES_IN_LINE) return undefined;
    greedy.push(to);
  }
  const lineCount = greedy.length - 1, balances = style.textWrap === "balance";
  if (lineCount < 2 || (balances && lineCount > MAX_BALANCED_LINES)) return undefined;
  const loneWord = slack(count - 1, count) > room * (1 - SHORT_LINE);
  if (shrinksSpaces(style)) {
    return justifiedEnds(measure, { offsets: stops, ends, hyphens, slack }, loneWord).map((at) => stops[at]);
  }
  let kept = 0;
  if (!balances && style.browser) {
    if (!loneWord || greedy[lineCount - 1] < count - 1) return undefined;
    kept = Math.max(0, lineCount - PRETTY_LINES);
  }

  const { hyphenCost, lineCost } = costsOf(style, room), start = greedy[kept];
  const costs = new Float64Array(count + 1).fill(Infinity), before = new Uint32Array(count + 1);
  costs[start] = 0;
  for (let to = start + 1; to <= count; to++) {
    const own = lineCost + (hyphens[to] > 0 ? hyphenCost : 0);
    for (let from = to - 1, left; from >= start && (left = slack(from, to)) >= -EPSILON; from--) {
      const closing = loneWord && from === count - 1 ? LONE_WORD_COST : 0;
      const cost = costs[from] + own + (to < count || balances ? left * left : closing);
      if (cost > costs[to]) continue;
      costs[to] = cost;
      before[to] = from;
    }
  }
  const chosen: number[] = [];
  for (let at = count; at > start; at = before[at]) chosen.push(at);
  return [...greedy.slice(1, kept + 1), ...chosen.reverse()].map((at) => stops[at]);
}

/** Whether a planned line may be wider than its room, and is then set with narrower spaces. */
export function shrinksSpaces({ textWrap, textAlign, browser }: Style): boolean {
  return textWrap === "pretty" && textAlign === "justify" && !browser;
}

/** A hyphen costs less in justified text, where the other choice is wide spaces. */
function costsOf({ textAlign, fontSize }: Style, room: number): { hyphenCost: number; lineCost: number } {
  const unit = room * fontSize;
  return textAlign === "justify"
    ? { hyphenCost: unit / 16, lineCost: 0 }
    : { hyphenCost: unit * 2, lineCost: unit * 4 };
}
