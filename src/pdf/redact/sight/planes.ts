// Filters for one channel of a picture.
import type { Bitmap } from "../../ocr/bitmap.ts";

/** In pixels: the tiles in which grain is measured. */
const TILE = 24;
/** In pixels of the ground, which has half the resolution. */
const NEARBY = 2;

export function inverted({ width, height, data: from }: Bitmap): Bitmap {
  const data = new Uint8Array(from.length);
  for (let at = 0; at < data.length; at++) data[at] = 255 - from[at];
  return { width, height, data };
}

/** Each pixel is the lightest of the nine around it, so that dark strokes two pixels wide are gone. */
export function thinned({ width, height, data: from }: Bitmap): Bitmap {
  const data = new Uint8Array(from.length), lightest = new Uint8Array(width + 2);
  for (let y = 0; y < height; y++) {
    const row = y * width, above = y > 0 ? row - width : row, below = y < height - 1 ? row + width : row;
    for (let x = 0; x < width; x++) lightest[x + 1] = Math.max(from[above + x], from[row + x], from[below + x]);
    for (let x = 0; x < width; x++) data[row + x] = Math.max(lightest[x], lightest[x + 1], lightest[x + 2]);
  }
  return { width, height, data };
}

/** Each pixel is the mean of `step` × `step`. */
export function reduced(source: Bitmap, step: number): Bitmap {
  if (step === 1) return source;
  const width = Math.floor(source.width / step), height = Math.floor(source.height / step), from = source.data;
  const data = new Uint8Array(width * height), sums = new Uint32Array(width), area = step * step;
  for (let y = 0; y < height; y++) {
    sums.fill(area >> 1);
    for (let row = y * step; row < (y + 1) * step; row++) {
      for (let x = 0, at = row * source.width; x < width; x++) {
        for (const end = at + step; at < end; at++) sums[x] += from[at];
      }
    }
    for (let x = 0; x < width; x++) data[y * width + x] = sums[x] / area;
  }
  return { width, height, data };
}

/** Each pixel is the mean of the nine around it. */
export function smoothed({ width, height, data: from }: Bitmap): Bitmap {
  const data = new Uint8Array(from.length), sums = new Uint16Array(width + 2);
  for (let y = 0; y < height; y++) {
    const row = y * width, above = y > 0 ? row - width : row, below = y < height - 1 ? row + width : row;
    for (let x = 0; x < width; x++) sums[x + 1] = from[above + x] + from[row + x] + from[below + x];
    sums[0] = sums[1];
    sums[width + 1] = sums[width];
    for (let x = 0; x < width; x++) data[row + x] = (sums[x] + sums[x + 1] + sums[x + 2] + 4) / 9;
  }
  return { width, height, data };
}

export function transposed({ width, height, data: from }: Bitmap): Bitmap {
  const data = new Uint8Array(from.length);
  for (let y = 0, at = 0; y < height; y++) for (let x = 0; x < width; x++) data[x * height + y] = from[at++];
  return { width: height, height: width, data };
}

/**
 * How far each pixel is from its ground, which is the median of the pixels within reach: that keeps gradients and the
 * edges of panels, and drops thinner strokes. It also rounds corners, so a pixel may match any ground nearby.
 */
export function contrastOf(plane: Bitmap, reach: number): Bitmap {
  const { width, height, data: from } = plane, data = new Uint8Array(from.length);
  const { width: columns, height: rows, data: ground } = medians(everyOther(plane), reach >> 1);
  const lows = new Uint8Array(columns), highs = new Uint8Array(columns);
  for (let y = 0, at = 0; y < height; y++) {
    const row = y >> 1, above = Math.max(row - NEARBY, 0) * columns, below = Math.min(row + NEARBY, rows - 1) * columns;
    for (let x = 0; x < columns && y % 2 === 0; x++) {
      const left = Math.max(x - NEARBY, 0), right = Math.min(x + NEARBY, columns - 1), own = ground[row * columns + x];
      const a = ground[above + left], b = ground[above + right], c = ground[below + left], d = ground[below + right];
      lows[x] = Math.min(own, a, b, c, d);
      highs[x] = Math.max(own, a, b, c, d);
    }
    for (let x = 0; x < width; x++, at++) data[at] = Math.max(0, lows[x >> 1] - from[at], from[at] - highs[x >> 1]);
  }
  return { width, height, data };
}

function everyOther(source: Bitmap): Bitmap {
  const width = source.width + 1 >> 1, height = source.height + 1 >> 1, data = new Uint8Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data[at++] = source.data[2 * (y * source.width + x)];
  }
  return { width, height, data };
}

/** Huang's method: a histogram slides along each row. */
function medians({ width, height, data: from }: Bitmap, reach: number): Bitmap {
  const data = new Uint8Array(from.length), counts = new Int32Array(256);
  for (let y = 0; y < height; y++) {
    const first = Math.max(0, y - reach) * width, end = Math.min(height, y + reach + 1) * width;
    const half = (end - first) / width * (2 * reach + 1) >> 1;
    let median = 0, darker = 0;
    counts.fill(0);
    // Beyond the picture's side, its last column goes on.
    for (let at = first; at < end; at += width) counts[from[at]] += 2 * reach + 1;
    for (let x = -reach; x < width; x++) {
      const entering = Math.min(x + reach, width - 1), leaving = Math.max(x - reach - 1, 0);
      for (let row = first; row < end; row += width) {
        const enters = from[row + entering], leaves = from[row + leaving];
        if (enters === leaves) continue;
        counts[enters]++;
        counts[leaves]--;
        darker += (enters - median >>> 31) - (leaves - median >>> 31);
      }
      while (darker > half) darker -= counts[--median];
      while (darker + counts[median] <= half) darker += counts[median++];
      if (x >= 0) data[y * width + x] = median;
    }
  }
  return { width, height, data };
}

/** Gives a margin of that depth the usual level of the pixels just inside it. */
export function withGroundAround({ width, height, data: from }: Bitmap, depth: number): Bitmap {
  const data = from.slice(), rim: number[] = [];
  for (let y = depth; y < height - depth; y++) {
    const line = from.subarray(y * width + depth, (y + 1) * width - depth);
    if (y === depth || y === height - depth - 1) rim.push(...line);
    else rim.push(line[0], line.at(-1)!);
  }
  if (rim.length > 0) data.fill(Uint8Array.from(rim).sort()[rim.length >> 1]);
  for (let y = depth; y < height - depth; y++) {
    data.set(from.subarray(y * width + depth, (y + 1) * width - depth), y * width + depth);
  }
  return { width, height, data };
}

/** About the deviation of the noise, from a plane of contrasts. A fifth of any page is blank, so it shows there. */
export function grainOf({ width, height, data }: Bitmap): number {
  const means: number[] = [];
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const right = Math.min(left + TILE, width), bottom = Math.min(top + TILE, height);
      let sum = 0;
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) sum += data[y * width + x];
      means.push(sum / ((right - left) * (bottom - top)));
    }
  }
  return Math.sqrt(Math.PI / 2) * Float32Array.from(means).sort()[Math.floor(means.length / 5)];
}

/** A copy in which each masked pixel has the mean of the two at the ends of its shorter gap, across or down. */
export function filledIn({ width, height, data: from }: Bitmap, mask: Uint8Array): Bitmap {
  const data = from.slice(), gaps = new Uint16Array(from.length), runs = new Uint16Array(width);
  const fill = (after: number, gap: number, step: number): void => {
    const level = from[after] + (from[after - (gap + 1) * step] ?? from[after]) >> 1;
    for (let at = after - gap * step; at < after; at += step) {
      if (gaps[at] === 0 || gap < gaps[at]) gaps[at] = gap, data[at] = level;
    }
  };
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0, run = 0; x < width; x++, at++) {
      if (mask[at]) run++, runs[x]++;
      else {
        if (run > 0) fill(at, run, 1), run = 0;
        if (runs[x] > 0) fill(at, runs[x], width), runs[x] = 0;
      }
    }
  }
  return { width, height, data };
}
