// OCR sees grey, in which red writing on a green as dark is not there at all.
import { greyOf } from "../../ocr/page.ts";

/** The two axes of colour that grey leaves out, from 0 to 255: red against green, and blue against yellow. */
const AXES = [
  (pixel: number): number => (pixel & 0xff) - (pixel >> 8 & 0xff) + 255 >> 1,
  (pixel: number): number => 2 * (pixel >> 16 & 0xff) - (pixel & 0xff) - (pixel >> 8 & 0xff) + 510 >> 2,
];
/** In pixels: an edge may be as soft as this. */
const STEP = 3;
/** In levels. */
const [MIN_HUE_CHANGE, MAX_GREY_CHANGE] = [24, 32];
/** A short word has more. */
const MIN_EDGES = 100;

/** The ink that only its hue shows, black on white. Undefined if there are too few such edges for a word. */
export function hueInkOf({ data }: { data: Uint32Array }): Uint8Array | undefined {
  const axes = AXES.map((levelOf) => ({
    levelOf,
    greys: new Uint32Array(256),
    changes: new Uint32Array(256),
    edges: 0,
  }));
  for (let at = STEP; at < data.length; at += STEP) {
    const one = data[at - STEP], other = data[at];
    if (one === other || Math.abs(greyOf(one) - greyOf(other)) > MAX_GREY_CHANGE) continue;
    for (const axis of axes) {
      const change = Math.abs(axis.levelOf(one) - axis.levelOf(other));
      if (change < MIN_HUE_CHANGE) continue;
      axis.edges++;
      axis.changes[change]++;
      axis.greys[greyOf(one)]++;
    }
  }
  const [{ levelOf, greys, changes, edges }] = axes.sort((a, b) => b.edges - a.edges);
  if (edges < MIN_EDGES) return undefined;

  // Among the pixels that are as dark as those edges, the ground has the usual hue.
  const grey = medianOf(greys),
    isAsDark = (pixel: number): boolean => Math.abs(greyOf(pixel) - grey) <= MAX_GREY_CHANGE;
  const levels = new Uint32Array(256), ink = new Uint8Array(data.length).fill(255);
  for (let at = 0; at < data.length; at += STEP) if (isAsDark(data[at])) levels[levelOf(data[at])]++;
  const ground = medianOf(levels), threshold = Math.max(MIN_HUE_CHANGE, 0.6 * medianOf(changes));
  for (let at = 0; at < data.length; at++) {
    if (Math.abs(levelOf(data[at]) - ground) >= threshold && isAsDark(data[at])) ink[at] = 0;
  }
  return ink;
}

/** Of a histogram. */
function medianOf(counts: Uint32Array): number {
  let left = counts.reduce((sum, count) => sum + count, 0) / 2;
  return counts.findIndex((count) => (left -= count) <= 0);
}
