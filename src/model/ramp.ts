// A gradient's colours along its line.
import { alphaOf, channelsOf, type Color, colorOf } from "./style.ts";

export interface Stop {
  offset: number;
  color: Color;
}

/** Past this many stops a repeating gradient is too fine to see, and is its average colour. */
const MAX_STOPS = 4000;

/** As CSS mixes colours: the more opaque one counts for more. */
export function mixed(from: Color, to: Color, share: number): Color {
  if (from === to) return from;
  const alpha = alphaOf(from) * (1 - share) + alphaOf(to) * share,
    weight = alpha > 0 ? alphaOf(to) * share / alpha : share;
  const end = channelsOf(to);
  return colorOf(channelsOf(from).map((level, i) => level + (end[i] - level) * weight), alpha);
}

/** `next` is the stop towards which the colour is mixed, or -1 past the last. */
export function colorAt(
  stops: readonly Stop[],
  offset: number,
  next = stops.findIndex((stop) => stop.offset > offset),
): Color {
  if (next <= 0) return stops.at(next)!.color;
  const from = stops[next - 1], to = stops[next];
  return mixed(from.color, to.color, (offset - from.offset) / (to.offset - from.offset));
}

/** The stops from `start` to `end`, with one at each. They lie in order, and their end colours go on for ever. */
export function between(stops: readonly Stop[], start: number, end: number): Stop[] {
  const at = (offset: number, next?: number): Stop => ({ offset, color: colorAt(stops, offset, next) });
  return [
    at(start),
    ...stops.filter(({ offset }) => offset > start && offset < end),
    at(end, stops.findIndex(({ offset }) => offset >= end)),
  ];
}

/** The stops, again and again from `start` to `end`. */
export function repeated(stops: readonly Stop[], start: number, end: number, reflects = false): Stop[] {
  const first = stops[0].offset, period = stops.at(-1)!.offset - first;
  if (!(period > 0)) return between(stops.slice(-1), start, end);
  const from = Math.floor((start - first) / period), count = Math.ceil((end - first) / period) - from;
  if (!(count > 0 && count * stops.length <= MAX_STOPS)) {
    return between([{ offset: 0, color: average(stops) }], start, end);
  }
  const mirrored = stops.map(({ offset, color }) => ({ offset: 2 * first + period - offset, color })).reverse();
  const all = Array.from(
    { length: count },
    (_, i) =>
      (reflects && (from + i) % 2 ? mirrored : stops).map(({ offset, color }) => ({
        offset: offset + (from + i) * period,
        color,
      })),
  ).flat();
  // Sums of fractions may put a stop just before the one that it meets.
  for (let i = 1; i < all.length; i++) {
    if (all[i].offset - all[i - 1].offset < period * 1e-9) all[i].offset = all[i - 1].offset;
  }
  return between(all, start, end);
}

function average(stops: readonly Stop[]): Color {
  let { color } = stops[0];
  stops.slice(1).forEach((to, i) => {
    const length = to.offset - stops[i].offset;
    if (length > 0) color = mixed(color, mixed(stops[i].color, to.color, 0.5), length / (to.offset - stops[0].offset));
  });
  return color;
}

/** With offsets from 0 to 1. */
export function normalized(stops: readonly Stop[]): Stop[] {
  const start = stops[0].offset, length = stops.at(-1)!.offset - start;
  return stops.map(({ offset, color }) => ({ offset: (offset - start) / length, color }));
}

/** Each pair of neighbouring stops with some length between them. */
export function stretchesOf(stops: readonly Stop[]): [from: Stop, to: Stop][] {
  return stops.slice(1).flatMap((to, i): [Stop, Stop][] => to.offset > stops[i].offset ? [[stops[i], to]] : []);
}
