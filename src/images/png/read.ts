import type { Buffer } from "node:buffer";
import { constants, inflateSync } from "node:zlib";
import type { Samples } from "../../model/image.ts";
import { bitmapPicture, type Declared, type DecodedPicture, type EncodedPixels } from "../bitmap.ts";
import { exifOrientation } from "../exif.ts";
import { damaged, MAX_PROFILE_BYTES } from "../limits.ts";
import { alphaBy, splitAlpha } from "./alpha.ts";
import { type Header, PALETTE, type PngFile, readChunks } from "./chunks.ts";
import { PAETH, Scanlines, strideOf } from "./rows.ts";

type Pass = [left: number, top: number, across: number, down: number];

const WHOLE: Pass[] = [[0, 0, 1, 1]];
// deno-fmt-ignore
const ADAM7: Pass[] = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
const METRES_PER_INCH = 0.0254;

/** PDF reads PNG's compressed rows, so they are only checked, unless they are interlaced or carry alpha. */
export function readPng(file: Buffer): DecodedPicture {
  const png = readChunks(file);
  const { columns, rows, channels, colorType } = png.header;
  const palette = colorType === PALETTE ? readPalette(png) : undefined;
  const isGray = !palette && channels < 3;
  return bitmapPicture({ columns, rows, channels: isGray ? 1 : 3, palette, ...readSamples(png) }, declaredIn(png));
}

function readSamples(png: PngFile): Pick<EncodedPixels, "color" | "alpha"> {
  const { channels, bits, interlaced } = png.header;
  const passes = inflatePasses(png);
  const pixels = interlaced ? interleave(png.header, passes) : passes[0];
  if (channels % 2 === 0) return splitAlpha(pixels);
  const color: Samples = interlaced ? pixels.compress() : { encoding: "png", bits, data: png.data };
  const transparency = png.chunks.get("tRNS");
  return { color, alpha: transparency && alphaFrom(transparency, png.header, pixels.unfilter()) };
}

function inflatePasses({ header, data }: PngFile): Scanlines[] {
  const { channels, bits } = header;
  const sizes = (header.interlaced ? ADAM7 : WHOLE).map(([left, top, across, down]) => {
    const columns = Math.ceil((header.columns - left) / across);
    const rows = columns > 0 ? Math.ceil((header.rows - top) / down) : 0;
    return { columns, rows, length: strideOf(columns, channels * bits) * rows };
  });
  const expected = sizes.reduce((sum, { length }) => sum + length, 0);
  const bytes = inflated(data, expected);
  if (bytes?.length !== expected) throw damaged("PNG", "its pixel data is corrupt or does not match its size");
  let at = 0;
  return sizes.map(({ columns, rows, length }) => {
    const pass = new Scanlines(columns, rows, channels, bits, bytes.subarray(at, at += length));
    for (let start = 0; start < length; start += pass.stride) {
      if (pass.bytes[start] > PAETH) throw damaged("PNG", "a row has an unknown filter");
    }
    return pass;
  });
}

/** Unpacks into one buffer, so that a large picture is never held twice. */
function inflated(data: Uint8Array, maxOutputLength: number): Uint8Array | undefined {
  try {
    const bytes = inflateSync(data, { maxOutputLength, chunkSize: maxOutputLength + constants.Z_MIN_CHUNK });
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch {
    return undefined;
  }
}

function interleave({ columns, rows, channels, bits }: Header, passes: Scanlines[]): Scanlines {
  const whole = new Scanlines(columns, rows, channels, bits);
  passes.forEach((pass, index) => {
    const [left, top, across, down] = ADAM7[index];
    pass.unfilter();
    for (let row = 0; row < pass.rows; row++) {
      for (let column = 0; column < pass.columns; column++) {
        const from = column * channels, to = (left + column * across) * channels;
        for (let i = 0; i < channels; i++) whole.setSample(top + row * down, to + i, pass.sample(row, from + i));
      }
    }
  });
  return whole.filter();
}

/** Padded with black, so that every index has a colour. */
function readPalette({ header, chunks }: PngFile): Uint8Array {
  const colors = chunks.get("PLTE");
  if (!colors?.length) throw damaged("PNG", "its palette is missing");
  const palette = new Uint8Array(3 << header.bits);
  palette.set(colors.subarray(0, palette.length));
  return palette;
}

/** `transparency` holds each palette entry's alpha, or else the one colour that is see-through. */
function alphaFrom(transparency: Buffer, { colorType, channels }: Header, pixels: Scanlines): Samples | undefined {
  if (colorType === PALETTE) return alphaBy(pixels, (row, column) => transparency[pixels.sample(row, column)] ?? 255);
  if (transparency.length !== channels * 2) return undefined;
  const key = Array.from({ length: channels }, (_, i) => transparency.readUInt16BE(i * 2));
  return alphaBy(pixels, (row, column) => {
    for (let i = 0; i < channels; i++) if (pixels.sample(row, column * channels + i) !== key[i]) return 255;
    return 0;
  });
}

function declaredIn({ chunks }: PngFile): Declared {
  const exif = chunks.get("eXIf"), profile = chunks.get("iCCP"), density = chunks.get("pHYs");
  const dpi = (at: number): number => Math.round(density!.readUInt32BE(at) * METRES_PER_INCH);
  return {
    orientation: exif && exifOrientation(exif),
    profile: profile && inflated(profile.subarray(profile.indexOf(0) + 2), MAX_PROFILE_BYTES),
    resolution: density?.[8] === 1 ? [dpi(0), dpi(4)] : undefined,
    animated: chunks.has("acTL"),
  };
}
