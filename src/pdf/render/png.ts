import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";

export interface Pixels {
  width: number;
  height: number;
  /** Red in the lowest byte, then green and blue. */
  data: Uint32Array;
}

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
const COLOR_TYPES = [0, 4, 2, 6];
const FILTER_SUB = 1;

/** `coarse` keeps 32 levels a channel, which makes a photograph or a scan less than half as large. */
export function encodePng(pixels: Pixels, coarse: boolean): Uint8Array {
  const channels = isGrey(pixels.data) ? 1 : 3;
  const rows = rowsOf(pixels, channels);
  if (coarse) coarsen(rows, pixels.width * channels + 1, channels);
  return pngOfRows(rows, { ...pixels, channels }, coarse ? 4 : 2);
}

/** Each row starts with its filter. Two channels are grey with alpha, and four RGB with alpha. */
export function pngOfRows(
  rows: Uint8Array,
  image: { width: number; height: number; channels: number },
  level: number,
): Uint8Array {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(image.width, 0);
  header.writeUInt32BE(image.height, 4);
  header.set([8, COLOR_TYPES[image.channels - 1]], 8);
  const data = deflateSync(rows, { level });
  return new Uint8Array(
    Buffer.concat([SIGNATURE, chunk("IHDR", header), chunk("IDAT", data), chunk("IEND", Buffer.alloc(0))]),
  );
}

function isGrey(data: Uint32Array): boolean {
  for (let at = 0; at < data.length; at++) if ((data[at] ^ data[at] >>> 8) & 0xffff) return false;
  return true;
}

/** Each row starts with its filter, which is none. */
function rowsOf({ width, height, data }: Pixels, channels: number): Uint8Array {
  const rows = new Uint8Array((width * channels + 1) * height);
  for (let from = 0, to = 1; from < data.length; to++) {
    for (const end = from + width; from < end; from++) {
      const pixel = data[from];
      rows[to++] = pixel;
      if (channels === 1) continue;
      rows[to++] = pixel >> 8;
      rows[to++] = pixel >> 16;
    }
  }
  return rows;
}

function coarsen(rows: Uint8Array, stride: number, channels: number): void {
  for (let row = 0; row < rows.length; row += stride) {
    rows[row] = FILTER_SUB;
    for (let at = row + stride - 1; at > row; at--) {
      rows[at] = (rows[at] | 7) - (at - channels > row ? rows[at - channels] | 7 : 0);
    }
  }
}

function chunk(type: string, data: Uint8Array): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4);
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}
