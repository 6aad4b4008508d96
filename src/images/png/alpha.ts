import type { Samples } from "../../model/image.ts";
import type { EncodedPixels } from "../bitmap.ts";
import { Scanlines } from "./rows.ts";

/**
 * Parts colour from alpha, which PDF stores separately, overwriting `pixels`.
 * PNG's filters work on each channel alone, so filtered rows can be parted as they are.
 */
export function splitAlpha(pixels: Scanlines): Pick<EncodedPixels, "color" | "alpha"> {
  const { columns, rows, channels, bits, bytes } = pixels;
  const alpha = new Scanlines(columns, rows, 1, bits);
  const alphaBytes = alpha.bytes, alphaSize = bits / 8, colorSize = (channels - 1) * alphaSize;
  let colorAt = 0;
  for (let row = 0, from = 0, alphaAt = 0; row < rows; row++) {
    bytes[colorAt++] = alphaBytes[alphaAt++] = bytes[from++];
    for (let column = 0; column < columns; column++) {
      for (let i = 0; i < colorSize; i++) bytes[colorAt++] = bytes[from++];
      for (let i = 0; i < alphaSize; i++) alphaBytes[alphaAt++] = bytes[from++];
    }
  }
  const color = new Scanlines(columns, rows, channels - 1, bits, bytes.subarray(0, colorAt));
  return { color: color.compress(), alpha: unlessOpaque(alpha.unfilter()) };
}

/** Colour and alpha from 8-bit RGBA with no filter bytes, as decoders and renderers give it. */
export function fromRgba(rgba: Uint8Array, columns: number, rows: number): EncodedPixels {
  const pixels = new Scanlines(columns, rows, 4, 8);
  for (let row = 0; row < rows; row++) {
    pixels.bytes.set(rgba.subarray(row * columns * 4, (row + 1) * columns * 4), row * pixels.stride + 1);
  }
  return { columns, rows, channels: 3, ...splitAlpha(pixels.filter()) };
}

/** Alpha from a rule that gives each pixel's opacity, 0 to 255. */
export function alphaBy(size: Scanlines, opacity: (row: number, column: number) => number): Samples | undefined {
  const alpha = new Scanlines(size.columns, size.rows, 1, 8);
  for (let row = 0; row < size.rows; row++) {
    const start = row * alpha.stride + 1;
    for (let column = 0; column < size.columns; column++) alpha.bytes[start + column] = opacity(row, column);
  }
  return unlessOpaque(alpha);
}

function unlessOpaque(alpha: Scanlines): Samples | undefined {
  const { bytes, stride } = alpha;
  for (let start = 0; start < bytes.length; start += stride) {
    for (let at = start + 1; at < start + stride; at++) if (bytes[at] !== 255) return alpha.filter().compress();
  }
  return undefined;
}
