// A hatching repeats itself and the writing on it does not, so under each letter it is as it is some periods away.
import type { Point } from "../../../model/matrix.ts";
import type { Bitmap } from "../../ocr/bitmap.ts";
import { against } from "./planes.ts";

/** In pixels, as are the shifts: the side of the tiles that each have one pattern. */
const TILE = 96;
/** A shorter shift would find a stroke like itself. */
const [MIN_SHIFT, MAX_SHIFT] = [12, 40];
const SHIFTS = Array.from(
  { length: (MAX_SHIFT + 1) * (2 * MAX_SHIFT + 1) },
  (_, at): Point => [Math.floor(at / (MAX_SHIFT + 1)) - MAX_SHIFT, at % (MAX_SHIFT + 1)],
).filter(([dx, dy]) => Math.max(Math.abs(dx), dy) >= MIN_SHIFT);
/** So far aside, a line of a hatching has ended. */
const ASIDE = 5;
const SAMPLES = 160;
/** Steps that spread samples evenly over a square: the reciprocals of the plastic number and of its square. */
const SPREAD = [0.7548777, 0.5698403];
/** In levels: how much pixels differ on average in a pattern that could hide writing. */
const MIN_DIFFERENCE = 20;
/** Of that difference, what may be left between pixels a period apart. */
const MAX_MISMATCH = { bare: 0.4, written: 0.9 };
/** Fewer may repeat by chance. */
const MIN_TILES = 2;
/** Of a tile's blocks, this share is uneven. Print and ruled tables have blanks. */
const [BLOCK, MIN_UNEVEN, MIN_RANGE] = [24, 0.9, 48];
/** How many periods away, on each side, the ground is looked for. */
const REACH = 3;

/** The hatched parts of a picture, on white, with their hatching taken out. Undefined if there are none. */
export function withoutHatching(picture: Bitmap): Bitmap | undefined {
  const { width, height, data: from } = picture, columns = Math.ceil(width / TILE);
  const cornerOf = (tile: number): Point => [tile % columns * TILE, Math.floor(tile / columns) * TILE];
  const tiles = Array.from(
    { length: columns * Math.ceil(height / TILE) },
    (_, tile) => isUneven(picture, cornerOf(tile)) ? samplesIn(picture, cornerOf(tile)) : undefined,
  );
  const around = (tile: number): number[] =>
    [-columns, 0, columns].flatMap((row) => [-1, 0, 1].map((column) => tile + row + column)).filter((near) =>
      near in tiles
    );
  const periods = new Map<number, number>();
  for (const [tile, samples] of tiles.entries()) {
    const period = samples && periodOf(picture, samples);
    if (period) periods.set(tile, period);
  }
  if (periods.size < MIN_TILES) return undefined;
  // Where writing is dense, the period is known only from the tiles around. The loop takes in those that it adds.
  for (const [tile, period] of periods) {
    for (const near of around(tile).filter((near) => tiles[near] && !periods.has(near))) {
      const { places, usual } = tiles[near]!, most = MAX_MISMATCH.written * usual;
      if (mismatchOf(from, places, period, most) < most) periods.set(near, period);
    }
  }
  // The hatching ends somewhere in the next tile.
  for (const [tile, period] of [...periods]) {
    for (const near of around(tile)) periods.set(near, periods.get(near) ?? period);
  }
  const data = new Uint8Array(from.length).fill(255);
  for (const [tile, step] of periods) {
    const [left, top] = cornerOf(tile);
    for (let y = top; y < Math.min(height, top + TILE); y++) {
      for (let at = y * width + left, end = y * width + Math.min(width, left + TILE); at < end; at++) {
        data[at] = against(from[at], Math.min(groundOf(from, at, step), groundOf(from, at, -step)));
      }
    }
  }
  return { width, height, data };
}

/** Ink only darkens, so the lightest is the ground. */
function groundOf(data: Uint8Array, at: number, step: number): number {
  let lightest = 0;
  for (let period = 1; period <= REACH; period++) lightest = Math.max(lightest, data[at + period * step] ?? 255);
  return lightest;
}

function isUneven({ width, height, data }: Bitmap, [left, top]: Point): boolean {
  if (left + TILE > width || top + TILE > height) return false;
  let uneven = 0;
  for (let y = top; y < top + TILE; y += BLOCK) {
    for (let x = left; x < left + TILE; x += BLOCK) {
      let low = 255, high = 0;
      for (let row = y; row < y + BLOCK && high - low < MIN_RANGE; row++) {
        for (let at = row * width + x, end = at + BLOCK; at < end; at++) {
          low = Math.min(low, data[at]), high = Math.max(high, data[at]);
        }
      }
      if (high - low >= MIN_RANGE) uneven++;
    }
  }
  return uneven >= MIN_UNEVEN * (TILE / BLOCK) ** 2;
}

interface Samples {
  places: Int32Array;
  /** The sum of the differences between unrelated ones. */
  usual: number;
}

function samplesIn({ width, data }: Bitmap, [left, top]: Point): Samples {
  const places = Int32Array.from(
    { length: SAMPLES },
    (_, at) => (top + at * SPREAD[1] % 1 * TILE | 0) * width + (left + at * SPREAD[0] % 1 * TILE | 0),
  );
  return {
    places,
    usual: places.reduce((sum, place, at) => sum + Math.abs(data[place] - data[places.at(at - 1)!]), 0),
  };
}

/** As a step through the data. An edge is like itself along its length, but only a pattern is so in a second direction. */
function periodOf(picture: Bitmap, { places, usual }: Samples): number | undefined {
  const { width, data } = picture,
    nearby = Math.max(...[1, width].map((step) => mismatchOf(data, places, ASIDE * step, usual)));
  if (nearby < MIN_DIFFERENCE * SAMPLES) return undefined;
  const most = MAX_MISMATCH.bare * nearby, best = bestShift(picture, places, most, SHIFTS);
  if (!best) return undefined;
  const [x, y] = best, others = SHIFTS.filter(([dx, dy]) => Math.abs(dx * y - dy * x) >= ASIDE * Math.hypot(x, y));
  return bestShift(picture, places, most, others) && y * width + x;
}

/** That under which the samples differ least, if by less than `most`. */
function bestShift({ width, data }: Bitmap, places: Int32Array, most: number, shifts: Point[]): Point | undefined {
  let best: Point | undefined;
  for (const shift of shifts) {
    const mismatch = mismatchOf(data, places, shift[1] * width + shift[0], most);
    if (mismatch < most) most = mismatch, best = shift;
  }
  return best;
}

/** Stops at `most`. */
function mismatchOf(data: Uint8Array, places: Int32Array, step: number, most: number): number {
  let sum = 0;
  for (let at = 0; at < SAMPLES && sum < most; at++) {
    sum += Math.abs(data[places[at]] - (data[places[at] + step] ?? 255));
  }
  return sum;
}
