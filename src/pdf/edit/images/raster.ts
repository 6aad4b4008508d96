import { encodePlanes, jpegSettings } from "../../core/codecs/jpeg-encoder.ts";
import { reducedJpeg } from "./jpeg/reduced.ts";

/** Eight bits a channel: grey, or red, green and blue. */
export interface Raster {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array;
}

export interface Size {
  width: number;
  height: number;
}

/** Rows of pixels as they lie in memory. `order` gives the place of each channel within a pixel. */
interface Rows extends Size {
  data: Uint8Array;
  stride: number;
  step: number;
  order: number[];
}

/** A JPEG file, and what it is to be reduced to. `share` is that size's part of its own, along a side. */
export interface JpegReduction {
  contents: Uint8Array;
  size: Size;
  share: number;
  channels: number;
}

/** Undefined where only a full decoder will do. */
export function rasterOfJpeg({ contents, size, share, channels }: JpegReduction): Raster | undefined {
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

export function resized(raster: Raster, size: Size): Raster {
  const { width, height, channels } = raster;
  if (size.width === width && size.height === height) return raster;
  return averaged(
    { ...raster, stride: width * channels, step: channels, order: channels === 1 ? [0] : [0, 1, 2] },
    size,
  );
}

/** Each new pixel is the mean of the area that it covers. */
export function averaged(source: Rows, { width, height }: Size): Raster {
  const { data, stride, step, order } = source,
    channels = order.length,
    result = new Uint8Array(width * height * channels);
  const across = source.width / width, down = source.height / height, share = 1 / (across * down);
  const sums = new Float32Array(Math.ceil(source.width) * step + step), length = sums.length - step;
  for (let y = 0; y < height; y++) {
    sums.fill(0);
    for (let top = y * down, row = Math.floor(top); row < top + down && row < source.height; row++) {
      const weight = Math.min(row + 1, top + down) - Math.max(row, top), start = row * stride;
      for (let at = 0; at < length; at++) sums[at] += data[start + at] * weight;
    }
    for (let channel = 0; channel < channels; channel++) {
      // The running total of the row, up to each new pixel's right edge.
      let column = 0, whole = 0, before = 0;
      for (let x = 0, to = y * width * channels + channel, at = order[channel]; x < width; x++, to += channels) {
        const edge = (x + 1) * across;
        for (; column + 1 <= edge; column++, at += step) whole += sums[at];
        const total = whole + sums[at] * (edge - column);
        result[to] = (total - before) * share + 0.5;
        before = total;
      }
    }
  }
  return { width, height, channels, data: result };
}
