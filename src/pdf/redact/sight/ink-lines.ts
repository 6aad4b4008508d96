// Finds lines of writing by their shape alone, as seen from afar. It needs no strokes, so it also finds those that are
// too blurred or too noisy for OCR to notice, and those in any script.
import type { Rect } from "../../../model/frames.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";

/** The picture is halved this often, to find larger writing too. Lengths below are in pixels of each size. */
const SIZES = 3;
const [MIN_HEIGHT, MAX_HEIGHT] = [6, 20];
/** Ink no further apart is of one line. */
const MAX_GAP = 7;
const TILE = 40;
/** Ink differs from the ground by so many levels, and by so many times the ground's own noise. */
const [MIN_CONTRAST, NOISE_FACTOR] = [20, 3.5];
/** In heights of the line: three Chinese characters. */
const MIN_LENGTH = 2.5;
/** Unlike a bar or a rule, writing lightens between its letters: by this share of its darkness, and so often. */
const [MIN_DIP, MIN_DIPS, MIN_DIPS_A_HEIGHT] = [0.2, 3, 0.55];
/** Just above and below a line, no more than this share is ink, and the ground is of one level within so many. */
const [MAX_INK_BESIDE, MAX_GROUND_STEP] = [0.12, 12];

/** `picture` has about 100 pixels an inch. Gives lines that run across it or down it, in its pixels. */
export function inkLines(picture: Bitmap): Rect[] {
  const lines: Rect[] = [];
  for (
    let size = 0, scale = 1, bitmap = smoothed(picture);
    size < SIZES;
    size++, scale *= 2, bitmap = reduced(bitmap, 2)
  ) {
    const scaled = (x: number, y: number, width: number, height: number): Rect => (
      { x: x * scale, y: y * scale, width: width * scale, height: height * scale }
    );
    for (const { x, y, width, height } of levelLines(bitmap)) lines.push(scaled(x, y, width, height));
    for (const { x, y, width, height } of levelLines(transposed(bitmap))) lines.push(scaled(y, x, height, width));
  }
  return lines;
}

function mapped(width: number, height: number, levelAt: (x: number, y: number) => number): Bitmap {
  const data = new Uint8Array(width * height);
  for (let y = 0, at = 0; y < height; y++) for (let x = 0; x < width; x++) data[at++] = levelAt(x, y);
  return { width, height, data };
}

function smoothed({ width, height, data }: Bitmap): Bitmap {
  return mapped(width, height, (x, y) => {
    let sum = 0;
    for (let row = y - 1; row <= y + 1; row++) {
      const start = Math.min(Math.max(row, 0), height - 1) * width;
      sum += data[start + Math.max(x - 1, 0)] + data[start + x] + data[start + Math.min(x + 1, width - 1)];
    }
    return sum / 9;
  });
}

/** Each pixel is the mean of `step` × `step`. */
export function reduced({ width, height, data }: Bitmap, step: number): Bitmap {
  return mapped(Math.floor(width / step), Math.floor(height / step), (x, y) => {
    let sum = 0;
    for (let row = y * step; row < (y + 1) * step; row++) {
      for (let at = row * width + x * step, end = at + step; at < end; at++) sum += data[at];
    }
    return sum / (step * step);
  });
}

function transposed({ width, height, data }: Bitmap): Bitmap {
  return mapped(height, width, (x, y) => data[x * width + y]);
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
function levelLines(bitmap: Bitmap): Rect[] {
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
  return lines.filter((line) => isWriting(line, bitmap, ink))
    .map(({ left, right, top, bottom }) => ({ x: left, y: top, width: right + 1 - left, height: bottom - top }));
}

function isWriting(
  { left, right, top, bottom, heights }: Line,
  { width, height, data }: Bitmap,
  ink: Uint8Array,
): boolean {
  const length = right + 1 - left;
  if (length < MIN_LENGTH * MIN_HEIGHT) return false;
  const tall = heights.sort((a, b) => a - b)[Math.floor(heights.length * 0.8)];
  if (tall < MIN_HEIGHT || length < MIN_LENGTH * tall || bottom - top > 1.8 * tall + length / 25) return false;
  const [above, below] = [Math.max(top - 1, 0), Math.min(bottom, height - 1)].map((y) => {
    const start = y * width + left, inked = ink.subarray(start, start + length).filter(Boolean).length;
    return { inked, ground: data.slice(start, start + length).sort()[length >> 1] };
  });
  if (Math.max(above.inked, below.inked) > MAX_INK_BESIDE * length) return false;
  if (Math.abs(above.ground - below.ground) > MAX_GROUND_STEP) return false;
  const darkness = Array.from({ length }, (_, x) => {
    let sum = 0;
    for (let y = top; y < bottom; y++) sum += data[y * width + left + x] - above.ground;
    return Math.abs(sum);
  });
  return dipsIn(darkness) >= Math.max(MIN_DIPS, MIN_DIPS_A_HEIGHT * length / tall);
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
