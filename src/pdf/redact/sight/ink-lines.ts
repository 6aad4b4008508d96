// Finds lines of writing by their shape alone, as seen from afar. It needs no strokes, so it also finds those that are
// too blurred or too noisy for OCR to notice, and those in any script.
import type { Rect } from "../../../model/frames.ts";
import type { Matrix } from "../../../model/matrix.ts";
import { boundsOf } from "../../core/geometry.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { reduced, smoothed, transposed } from "./planes.ts";

/** The picture is halved this often, to find larger writing too. Lengths below are in pixels of each size. */
const SIZES = 3;
const [MIN_HEIGHT, MAX_HEIGHT] = [6, 20];
/** Ink no further apart is of one line. */
const MAX_GAP = 7;
const TILE = 40;
/** Ink differs from the ground by so many levels, and by so many times the ground's own noise. */
const [MIN_CONTRAST, NOISE_FACTOR] = [20, 3.5];
/** In heights of the line: a short word. */
const MIN_LENGTH = 1;
/** With ascenders and descenders, a line is this much higher than most of its strokes, and it may slope. */
const [MAX_REACH, MAX_SLOPE] = [1.8, 0.04];
/** Unlike a bar or a rule, writing lightens between its letters: by this share of its darkness, and so often. */
const [MIN_DIP, MIN_DIPS_A_HEIGHT] = [0.2, 0.55];
/** Just above and below a line, no more than this share is ink, and the ground is of one level within so many. */
const [MAX_INK_BESIDE, MAX_GROUND_STEP] = [0.12, 12];

/** A band of ink on an even ground. */
export interface InkLine extends Rect {
  /** It has the height and the rhythm of writing. A word of two or three letters is too short to show them. */
  written: boolean;
}

/** `picture` has about 100 pixels an inch. Gives lines that run across it or down it, in its pixels. */
export function inkLines(picture: Bitmap): InkLine[] {
  const lines: InkLine[] = [];
  for (let size = 0, bitmap = smoothed(picture); size < SIZES; size++, bitmap = reduced(bitmap, 2)) {
    const scale = 2 ** size;
    const add = (found: InkLine[], toPicture: Matrix): void =>
      found.forEach((line) => lines.push({ ...line, ...boundsOf(line, toPicture) }));
    add(levelLines(bitmap), [scale, 0, 0, scale, 0, 0]);
    add(levelLines(transposed(bitmap)), [0, scale, scale, 0, 0, 0]);
  }
  return lines;
}

/** Marks the pixels that differ from their tile's usual level by more than its noise. */
function inkOf({ width, height, data }: Bitmap): Uint8Array {
  const ink = new Uint8Array(data.length), counts = new Uint32Array(256);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const right = Math.min(left + TILE, width), bottom = Math.min(top + TILE, height);
      counts.fill(0);
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) counts[data[y * width + x]]++;
      // The ground is the narrowest range of levels that holds a third of the tile.
      const { middle, spread } = densest(counts, (right - left) * (bottom - top) / 3);
      const least = Math.max(MIN_CONTRAST, NOISE_FACTOR * spread);
      for (let y = top; y < bottom; y++) {
        for (let at = y * width + left; at < y * width + right; at++) {
          if (Math.abs(data[at] - middle) > least) ink[at] = 1;
        }
      }
    }
  }
  return ink;
}

function densest(counts: Uint32Array, wanted: number): { middle: number; spread: number } {
  let best = { middle: 0, spread: Infinity };
  for (let low = 0, high = 0, held = 0; high < 256; high++) {
    for (held += counts[high]; held - counts[low] >= wanted; low++) held -= counts[low];
    if (held >= wanted && high - low <= best.spread) best = { middle: (low + high) / 2, spread: high - low };
  }
  return best;
}

interface Line {
  top: number;
  bottom: number;
  left: number;
  right: number;
  /** Of each upright stretch of its ink. */
  heights: number[];
}

/** Follows bands of ink from left to right. What is taller than writing, such as a table's upright rules, is passed over. */
function levelLines(bitmap: Bitmap): InkLine[] {
  const { width, height } = bitmap,
    ink = inkOf(bitmap),
    lines: Line[] = [],
    owners = new Array<Line | undefined>(height);
  for (let x = 0; x < width; x++) {
    for (let top = 0, bottom = 0; top < height; top = ++bottom) {
      while (bottom < height && ink[bottom * width + x]) bottom++;
      if (bottom === top || bottom - top > MAX_HEIGHT) continue;
      let line = owners.slice(top, bottom).find((owner) => owner && x - owner.right <= MAX_GAP);
      if (!line) lines.push(line = { top, bottom, left: x, right: x, heights: [] });
      line.top = Math.min(line.top, top);
      line.bottom = Math.max(line.bottom, bottom);
      line.right = x;
      line.heights.push(bottom - top);
      owners.fill(line, top, bottom);
    }
  }
  return lines.flatMap((line) => judged(line, bitmap, ink) ?? []);
}

function judged(
  { left, right, top, bottom, heights }: Line,
  { width, height, data }: Bitmap,
  ink: Uint8Array,
): InkLine | undefined {
  const length = right + 1 - left;
  if (bottom - top < MIN_HEIGHT || length < MIN_LENGTH * (bottom - top)) return undefined;
  const [above, below] = [Math.max(top - 1, 0), Math.min(bottom, height - 1)].map((y) => {
    const start = y * width + left, inked = ink.subarray(start, start + length).filter(Boolean).length;
    return { inked, ground: data.slice(start, start + length).sort()[length >> 1] };
  });
  if (Math.max(above.inked, below.inked) > MAX_INK_BESIDE * length) return undefined;
  if (Math.abs(above.ground - below.ground) > MAX_GROUND_STEP) return undefined;
  const darkness = Array.from({ length }, (_, x) => {
    let sum = 0;
    for (let y = top; y < bottom; y++) sum += data[y * width + left + x] - above.ground;
    return Math.abs(sum);
  });
  const tall = heights.sort((a, b) => a - b)[Math.floor(heights.length * 0.8)], dips = dipsIn(darkness);
  const written = tall >= MIN_HEIGHT && bottom - top <= MAX_REACH * tall + MAX_SLOPE * length &&
    dips >= MIN_DIPS_A_HEIGHT * length / tall;
  return dips > 0 ? { x: left, y: top, width: length, height: bottom - top, written } : undefined;
}

/** How often the values fall markedly and rise again. */
function dipsIn(values: number[]): number {
  const depth = MIN_DIP * values.reduce((sum, value) => sum + value, 0) / values.length;
  let dips = 0, falling = false, extreme = 0;
  for (const value of values) {
    if (falling ? value < extreme : value > extreme) extreme = value;
    if (Math.abs(value - extreme) <= depth) continue;
    if (falling) dips++;
    [falling, extreme] = [!falling, value];
  }
  return dips;
}
