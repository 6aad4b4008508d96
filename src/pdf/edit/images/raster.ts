import { encodePlanes, jpegSettings } from "../../core/codecs/jpeg-encoder.ts";
import { reducedJpeg } from "./jpeg/reduced.ts";

/** Eight bits a channel: grey, or red, green and blue. */
export interface PixelRaster {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array;
}

export interface PixelSize {
  width: number;
  height: number;
}

/** Rows of pixels as they lie in memory. `order` gives the place of each channel within a pixel. */
interface Rows extends PixelSize {
  data: Uint8Array;
  stride: number;
  step: number;
  order: number[];
}

/** A JPEG file, and what it is to be reduced to. `share` is that size's part of its own, along a side. */
export interface JpegReduction {
  contents: Uint8Array;
  size: PixelSize;
  share: number;
  channels: number;
}

/** Undefined where only a full decoder will do. */
export function rasterOfJpeg({ contents, size, share, channels }: JpegReduction): PixelRaster | undefined {
  const planes = reducedJpeg(contents, share);
  if (planes?.length !== channels) return undefined;
  const [luma, blue, red] = planes.map((plane) => averaged({ ...plane, step: 1, order: [0] }, size).data);
  if (channels === 1) return { ...size, channels, data: luma };
  const rgb = new Uint8ClampedArray(luma.length * 3);
  for (let at = 0, to = 0; at < luma.length; at++) {
    rgb[to++] = luma[at] + 1.402 * (red[at] - 128);
    rgb[to++] = luma[at] - 0.344136 * (blue[at] - 128) - 0.714136 * (red[at] - 128);
    rgb[to++] = luma[at] + 1.772 * (blue[at] - 128);
  }
  return { ...size, channels, data: new Uint8Array(rgb.buffer) };
}

/** The smaller JPEG, which never passes through RGB. Undefined where only a full decoder will do. */
export function shrunkJpeg(
  { contents, size, share, channels }: JpegReduction,
  coarseness: number,
): Uint8Array | undefined {
  // A quarter of the new file's step at the lowest frequency.
  const planes = reducedJpeg(contents, share, 1.25 * coarseness);
  if (planes?.length !== channels) return undefined;
  const half = { width: size.width + 1 >> 1, height: size.height + 1 >> 1 };
  return encodePlanes(
    planes.map((plane, channel) => averaged({ ...plane, step: 1, order: [0] }, channel ? half : size)),
    jpegSettings(coarseness),
  );
}

export function resized(raster: PixelRaster, size: PixelSize): PixelRaster {
  const { width, height, channels } = raster;
  if (size.width === width && size.height === height) return raster;
  return averaged(
    { ...raster, stride: width * channels, step: channels, order: channels === 1 ? [0] : [0, 1, 2] },
    size,
  );
}

/** Each new pixel is the mean of the area that it covers. */
export function averaged(source: Rows, { width, height }: PixelSize): PixelRaster {
  const { data, stride, step, order } = source, channels = order.length;
  const result = { width, height, channels, data: new Uint8Array(width * height * channels) };
  const across = source.width / width, down = source.height / height, columns = Math.ceil(source.width);
  const sums = new Float64Array(columns * step), totals = new Float64Array(columns + 2);
  // The loops within a row are functions, which V8 optimises after a few rows and once for all pictures.
  for (let y = 0; y < height; y++) {
    const top = y * down, bottom = Math.min(top + down, source.height);
    sums.fill(0);
    for (let row = Math.floor(top); row < bottom; row++) {
      addRow(sums, data, row * stride, (Math.min(row + 1, bottom) - Math.max(row, top)) / (across * down));
    }
    for (let channel = 0; channel < channels; channel++) {
      addUp(totals, sums, order[channel], step);
      writeRow(result.data, y * width * channels + channel, channels, width, totals, across);
    }
  }
  return result;
}

function addRow(sums: Float64Array, data: Uint8Array, start: number, weight: number): void {
  for (let at = 0, { length } = sums; at < length; at++) sums[at] += data[start + at] * weight;
}

/** Leaves in `totals` the sum of one channel up to the left edge of each column. */
function addUp(totals: Float64Array, sums: Float64Array, first: number, step: number): void {
  let column = 0, total = 0;
  for (let at = first, { length } = sums; at < length; at += step) totals[++column] = total += sums[at];
}

/** A pixel is the difference between the totals at its two edges, which lie `across` columns apart. */
function writeRow(
  data: Uint8Array,
  to: number,
  step: number,
  width: number,
  totals: Float64Array,
  across: number,
): void {
  for (let x = 1, before = 0; x <= width; x++, to += step) {
    const edge = x * across, column = edge | 0;
    const total = totals[column] + (totals[column + 1] - totals[column]) * (edge - column);
    data[to] = total - before + 0.5;
    before = total;
  }
}
