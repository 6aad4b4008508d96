import type { Rect } from "../../model/frames.ts";
import type { Matrix } from "../../model/matrix.ts";

/** One byte a pixel, row by row. In a grey one, 0 is black. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array;
}

export function greyOf(red: number, green: number, blue: number): number {
  return red * 77 + green * 150 + blue * 29 >> 8;
}

/** A part of a grey bitmap, turned or scaled. Beyond the source's edge, the edge goes on. */
export function resample(source: Bitmap, toSource: Matrix, width: number, height: number): Bitmap {
  const [a, b, c, d, e, f] = toSource, from = source.data, stride = source.width;
  const data = new Uint8Array(width * height), maxX = stride - 1.001, maxY = source.height - 1.001;
  for (let row = 0, to = 0; row < height; row++) {
    let exactX = a / 2 + c * (row + 0.5) + e - 0.5, exactY = b / 2 + d * (row + 0.5) + f - 0.5;
    for (let column = 0; column < width; column++, exactX += a, exactY += b) {
      const x = exactX < 0 ? 0 : exactX > maxX ? maxX : exactX, y = exactY < 0 ? 0 : exactY > maxY ? maxY : exactY;
      const left = x | 0, top = y | 0, at = top * stride + left, across = x - left;
      const upper = from[at] + (from[at + 1] - from[at]) * across;
      const lower = from[at + stride] + (from[at + stride + 1] - from[at + stride]) * across;
      data[to++] = upper + (lower - upper) * (y - top) + 0.5;
    }
  }
  return { width, height, data };
}

/** Fills a box with the level that is commonest just above and below it. */
export function wipe({ width, height, data }: Bitmap, box: Rect): void {
  const left = Math.max(0, Math.floor(box.x) - 1), right = Math.min(width, Math.ceil(box.x + box.width) + 1);
  const top = Math.max(0, Math.floor(box.y) - 2), bottom = Math.min(height - 1, Math.ceil(box.y + box.height) + 1);
  const edges = [top, bottom].flatMap((y) => [...data.subarray(y * width + left, y * width + right)]);
  const ground = Uint8Array.from(edges).sort()[edges.length >> 1];
  for (let y = top; y <= bottom; y++) data.fill(ground, y * width + left, y * width + right);
}

const LIGHT_CELL = 96;
/** Anything darker is ink or a dark ground, and not paper in shadow. */
const DARKEST_PAPER = 100;

/** A copy in which the paper is white throughout. The engine looks for text with one threshold for the whole page. */
export function evenlyLit(source: Bitmap): Bitmap {
  const { width, height, data } = source;
  const columns = Math.ceil(width / LIGHT_CELL) + 1, rows = Math.ceil(height / LIGHT_CELL) + 1;
  const paper = new Uint8Array(columns * rows).fill(DARKEST_PAPER);
  for (let y = 0; y < height; y += 3) {
    for (let x = 0, row = Math.round(y / LIGHT_CELL) * columns; x < width; x += 3) {
      const cell = row + (x / LIGHT_CELL + 0.5 | 0);
      paper[cell] = Math.max(paper[cell], data[y * width + x]);
    }
  }
  const lit = new Uint8ClampedArray(data), gains = Float32Array.from(paper, (level) => 255 / level);
  for (let y = 0; y < height; y++) {
    const down = y % LIGHT_CELL / LIGHT_CELL;
    const gainAt = (cell: number): number => gains[cell] + (gains[cell + columns] - gains[cell]) * down;
    for (let x = 0, cell = Math.floor(y / LIGHT_CELL) * columns; x < width; x += LIGHT_CELL, cell++) {
      let gain = gainAt(cell);
      const step = (gainAt(cell + 1) - gain) / LIGHT_CELL, end = y * width + Math.min(width, x + LIGHT_CELL);
      if (gain === 1 && step === 0) continue;
      for (let at = y * width + x; at < end; at++, gain += step) lit[at] *= gain;
    }
  }
  return { width, height, data: new Uint8Array(lit.buffer) };
}

const CELL = 16;
/** Less difference than this is the texture of paper. */
const MIN_CONTRAST = 48;
const MAX_GRAIN = 128;
/** An even area of a middle tone is dark if its edge was. */
const LIGHTEST_PANEL = 200;

/** 1 where a pixel is nearer the darkest than the lightest around it, which holds in shadow and on tinted paper. */
export function darkMask({ width, height, data }: Bitmap): Bitmap {
  const columns = Math.ceil(width / CELL), rows = Math.ceil(height / CELL);
  const least = new Uint8Array(columns * rows).fill(255), most = new Uint8Array(columns * rows);
  for (let y = 0; y < height; y++) {
    for (let at = y * width, end = at + width, cell = (y / CELL | 0) * columns; at < end; cell++) {
      let low = least[cell], high = most[cell];
      for (const stop = Math.min(end, at + CELL); at < stop; at++) {
        if (data[at] < low) low = data[at];
        if (data[at] > high) high = data[at];
      }
      least[cell] = low;
      most[cell] = high;
    }
  }
  const lows = amongNeighbours(least, columns, Math.min), highs = amongNeighbours(most, columns, Math.max);
  // A fifth of any page is blank, so that is where its grain shows.
  const grain = highs.map((high, cell) => high - lows[cell]).sort()[Math.floor(lows.length / 5)];
  const minContrast = Math.max(MIN_CONTRAST, Math.min(MAX_GRAIN, grain * 1.6));
  const mask = new Uint8Array(data.length);
  for (let y = 0; y < height; y++) {
    for (let at = y * width, end = at + width, cell = (y / CELL | 0) * columns; at < end; cell++) {
      const middle = (lows[cell] + highs[cell]) >> 1, stop = Math.min(end, at + CELL);
      if (highs[cell] - lows[cell] >= minContrast) {
        for (; at < stop; at++) mask[at] = (data[at] - middle - 1) >>> 31;
      } else if (middle < DARKEST_PAPER || (middle < LIGHTEST_PANEL && mask[at - 1])) mask.fill(1, at, stop);
      at = stop;
    }
  }
  return { width, height, data: mask };
}

export function amongNeighbours(cells: Uint8Array, columns: number, pick: (...values: number[]) => number): Uint8Array {
  const across = cells.map((value, at) =>
    pick(value, at % columns > 0 ? cells[at - 1] : value, (at + 1) % columns > 0 ? cells[at + 1] : value)
  );
  return across.map((value, at) => pick(value, across[at - columns] ?? value, across[at + columns] ?? value));
}
