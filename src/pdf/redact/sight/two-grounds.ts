// A word across the edge of a panel may be darker than one ground and lighter than the other, so no threshold frees it
// from both. It still has the tone of neither.
import type { Rect } from "../../../model/frames.ts";
import { grown } from "../../core/geometry.ts";
import { amongNeighbours, type Bitmap } from "../../ocr/bitmap.ts";
import { smoothed } from "./planes.ts";

/** In pixels: the tiles in which grounds are looked for, and how far an edge is blurred. */
const [TILE, BLUR] = [12, 3];
/** In tiles: how far a ground reaches, and how far a word goes on from an edge. */
const [GROUND_REACH, WORD_REACH] = [3, 12];
/** In levels: how much a ground varies, how far two are apart, and how far from both ink is black. */
const [EVENNESS, MIN_STEP, FULL_INK] = [8, 40, 10];

export interface BetweenGrounds {
  /** Around the edges, what has the tone of no ground, black on white. */
  plane: Bitmap;
  /** Whether a box lies on both grounds. */
  straddles(box: Rect): boolean;
}

/** Undefined if no two even grounds meet. */
export function betweenGrounds(plane: Bitmap): BetweenGrounds | undefined {
  const { width, height, data: from } = plane, columns = Math.ceil(width / TILE);
  const [darks, lights] = groundsAround(smoothed(plane), columns);
  const meetings = lights.map((light, tile) => Number(light - darks[tile] >= MIN_STEP));
  if (!meetings.includes(1)) return undefined;
  const tileAt = (x: number, y: number): number => (y / TILE | 0) * columns + (x / TILE | 0);
  const near = widened(meetings, columns, Math.max, WORD_REACH), data = new Uint8Array(from.length).fill(255);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const tile = tileAt(x, y), dark = darks[tile], light = lights[tile];
      if (!near[tile] || light < dark) continue;
      const off = Math.min(Math.abs(from[at] - dark), Math.abs(from[at] - light)) - EVENNESS / 2;
      if (off <= 0) continue;
      const isEdge = (step: number): boolean => {
        const [one, other] = [from[at - step], from[at + step]];
        return Math.abs(Math.min(one, other) - dark) <= EVENNESS && light - Math.max(one, other) <= EVENNESS;
      };
      if (meetings[tile] && (isEdge(BLUR) || isEdge(BLUR * width))) continue;
      data[at] = Math.max(0, 255 * (1 - off / FULL_INK));
    }
  }
  const straddles = (box: Rect): boolean => {
    const counts = [0, 0], { x: left, y: top, width: across, height: down } = grown(box, BLUR);
    for (let x = Math.max(0, left | 0); x < Math.min(width, left + across); x++) {
      for (const y of [Math.max(0, top | 0), Math.min(height - 1, top + down | 0)]) {
        const tile = tileAt(x, y);
        for (const [side, tones] of [darks, lights].entries()) {
          if (meetings[tile] && Math.abs(from[y * width + x] - tones[tile]) <= EVENNESS) counts[side]++;
        }
      }
    }
    return Math.min(...counts) >= TILE;
  };
  return { plane: { width, height, data }, straddles };
}

/** For each tile, the darkest and the lightest tone that fills one within reach. */
function groundsAround({ width, height, data }: Bitmap, columns: number): [Uint8Array, Uint8Array] {
  const lows = new Uint8Array(columns * Math.ceil(height / TILE)).fill(255), highs = new Uint8Array(lows.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, row = (y / TILE | 0) * columns; x < width; x++, at++) {
      const tile = row + (x / TILE | 0);
      if (data[at] < lows[tile]) lows[tile] = data[at];
      if (data[at] > highs[tile]) highs[tile] = data[at];
    }
  }
  const tonesOr = (uneven: number): Uint8Array =>
    lows.map((low, tile) => highs[tile] - low <= EVENNESS ? low + highs[tile] >> 1 : uneven);
  return [widened(tonesOr(255), columns, Math.min, GROUND_REACH), widened(tonesOr(0), columns, Math.max, GROUND_REACH)];
}

function widened(tiles: Uint8Array, columns: number, pick: (...values: number[]) => number, reach: number): Uint8Array {
  for (let step = 0; step < reach; step++) tiles = amongNeighbours(tiles, columns, pick);
  return tiles;
}
