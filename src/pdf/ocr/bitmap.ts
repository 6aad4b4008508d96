import type { Matrix } from "../../model/matrix.ts";

/** One byte a pixel, row by row. In a grey one, 0 is black. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array;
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

const CELL = 16;
/** Less difference than this is the texture of paper. */
const MIN_CONTRAST = 48;
const MAX_GRAIN = 128;
/** An even area below this level is a dark ground. */
const DARK_GROUND = 100;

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
      } else if (middle < DARK_GROUND) mask.fill(1, at, stop);
      at = stop;
    }
  }
  return { width, height, data: mask };
}

function amongNeighbours(cells: Uint8Array, columns: number, pick: (...values: number[]) => number): Uint8Array {
  const across = cells.map((value, at) =>
    pick(value, at % columns > 0 ? cells[at - 1] : value, (at + 1) % columns > 0 ? cells[at + 1] : value)
  );
  return across.map((value, at) => pick(value, across[at - columns] ?? value, across[at + columns] ?? value));
}
