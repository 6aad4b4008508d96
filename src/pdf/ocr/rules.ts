import type { Rect } from "../../model/frames.ts";
import type { Bitmap } from "./bitmap.ts";

/** In sizes of the page's letters. The borders of a single row of cells are short. */
const MIN_LENGTH = { horizontal: 5, vertical: 2.6 };
const MAX_THICKNESS = 0.5;
/** The stem of a large letter is stouter than this. */
const MIN_SLENDERNESS = 16;
/** Letters hang from more of the line that heads a word in Devanagari, and stand on more of a row of serifs. */
const MIN_FREE_SHARE = 0.85;
/** In pixels: the gaps of a faint line. */
const MAX_BREAK = 2;

/** A rule's extent along its direction and across it, in pixels. */
interface Stroke {
  from: number;
  to: number;
  first: number;
  last: number;
}

/** Finds the rules of a straight page, and takes them out of the bitmap and its mask, sparing letters that cross them. */
export function liftRules(grey: Bitmap, mask: Bitmap, letterSize: number): Rect[] {
  const { width, height, data } = mask, maxThickness = Math.ceil(letterSize * MAX_THICKNESS);
  const erasures: [start: number, end: number, step: number][] = [];
  const rules = (["horizontal", "vertical"] as const).flatMap((direction) => {
    const horizontal = direction === "horizontal";
    const [along, across, length, lines] = horizontal ? [1, width, width, height] : [width, 1, height, width];
    return strokesOf(data, along, across, length, lines, letterSize * MIN_LENGTH[direction]).flatMap((stroke) => {
      const { from, to, first, last } = stroke, free: typeof erasures = [];
      if (last - first > 2 * maxThickness) return [];
      let ink = 0;
      for (let place = from; place < to; place++) {
        const base = place * along;
        let [top, bottom] = [first, last];
        while (top < bottom && !data[base + top * across]) top++;
        while (bottom > top && !data[base + bottom * across]) bottom--;
        const limit = Math.min(maxThickness, last - first + 3);
        while (top > 0 && bottom - top <= limit && data[base + (top - 1) * across]) top--;
        while (bottom < lines - 1 && bottom - top <= limit && data[base + (bottom + 1) * across]) bottom++;
        if (bottom - top >= limit) continue;
        ink += bottom - top + 1;
        free.push([base + Math.max(0, top - 1) * across, base + Math.min(lines - 1, bottom + 1) * across, across]);
      }
      const thickness = ink / free.length, size = to - from;
      if (free.length < size * MIN_FREE_SHARE || size < thickness * MIN_SLENDERNESS) return [];
      for (const erasure of free) erasures.push(erasure);
      const edge = (first + last + 1 - thickness) / 2;
      return horizontal
        ? { x: from, y: edge, width: size, height: thickness }
        : { x: edge, y: from, width: thickness, height: size };
    });
  });
  for (const [start, end, step] of erasures) {
    const paper = Math.max(grey.data[start - step] ?? 0, grey.data[end + step] ?? 0);
    for (let at = start; at <= end; at += step) [grey.data[at], data[at]] = [paper, 0];
  }
  return rules;
}

/** Long runs of ink, joined with those that they touch in the next line of pixels. */
function strokesOf(
  data: Uint8Array,
  along: number,
  across: number,
  length: number,
  lines: number,
  minLength: number,
): Stroke[] {
  const strokes: Stroke[] = [];
  let open: Stroke[] = [];
  for (let line = 0; line < lines; line++) {
    open = open.filter(({ last }) => last >= line - 1);
    for (const { from, to } of longRunsIn(data, line * across, along, length, minLength)) {
      const stroke = { from, to, first: line, last: line };
      open = open.filter((other) => {
        if (other.from >= to || other.to <= from) return true;
        stroke.from = Math.min(stroke.from, other.from);
        stroke.to = Math.max(stroke.to, other.to);
        stroke.first = Math.min(stroke.first, other.first);
        other.to = other.from;
        return false;
      });
      open.push(stroke);
      strokes.push(stroke);
    }
  }
  return strokes.filter(({ from, to }) => to > from);
}

/** In the line of pixels that starts at `base`. A long run meets one of a few probes, so the rest is not looked at. */
function longRunsIn(
  data: Uint8Array,
  base: number,
  step: number,
  length: number,
  minLength: number,
): Pick<Stroke, "from" | "to">[] {
  const runs = [], probe = Math.max(1, minLength >> 2);
  for (let place = 0; place < length; place += probe) {
    if (!data[base + place * step]) continue;
    let from = place, to = place + 1;
    for (let at = place - 1; at >= 0 && from - at <= MAX_BREAK + 1; at--) if (data[base + at * step]) from = at;
    for (let at = to; at < length && at - to <= MAX_BREAK; at++) if (data[base + at * step]) to = at + 1;
    place = to;
    if (to - from >= minLength) runs.push({ from, to });
  }
  return runs;
}
