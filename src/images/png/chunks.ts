import type { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { hasText, joined } from "../bytes.ts";
import { checkSize, damaged, truncated } from "../limits.ts";

export const SIGNATURE = "\x89PNG\r\n\x1a\n";
export const PALETTE = 3;
const MAX_CHUNKS = 200_000;

const COLOR_TYPES: Record<number, { channels: number; depths: number[] }> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

export interface Header {
  columns: number;
  rows: number;
  colorType: number;
  channels: number;
  bits: number;
  interlaced: boolean;
}

export interface PngFile {
  header: Header;
  /** The zlib stream of the pixels. */
  data: Uint8Array;
  /** Every other chunk, by type. */
  chunks: Map<string, Buffer>;
}

export function readChunks(file: Buffer): PngFile {
  const header = readHeader(file);
  const data: Buffer[] = [], chunks = new Map<string, Buffer>();
  for (let at = SIGNATURE.length, count = 0; !chunks.has("IEND"); count++) {
    const end = at + 12 > file.length ? Infinity : at + 8 + file.readUInt32BE(at);
    if (end + 4 > file.length) throw truncated("PNG");
    if (count === MAX_CHUNKS) throw damaged("PNG", `it has over ${MAX_CHUNKS} chunks`);
    const type = file.toString("latin1", at + 4, at + 8), body = file.subarray(at + 8, end);
    // zlib checks the pixels itself, and a fault in a comment harms nothing.
    if (["IHDR", "PLTE", "tRNS"].includes(type) && crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end)) {
      throw damaged("PNG", `its ${type} chunk fails its checksum`);
    }
    if (type === "IDAT") data.push(body);
    else chunks.set(type, body);
    at = end + 4;
  }
  return { header, data: joined(data), chunks };
}

function readHeader(file: Buffer): Header {
  if (file.length < 33) throw truncated("PNG");
  if (!hasText(file, 0, `${SIGNATURE}\0\0\0\rIHDR`)) throw damaged("PNG", "its header is missing or altered");
  const [bits, colorType, compression, filtering, interlace] = file.subarray(24, 29);
  if (!COLOR_TYPES[colorType]?.depths.includes(bits) || compression !== 0 || filtering !== 0 || interlace > 1) {
    throw damaged("PNG", "its header names an unknown pixel format");
  }
  const { channels } = COLOR_TYPES[colorType];
  const columns = file.readUInt32BE(16), rows = file.readUInt32BE(20);
  checkSize("PNG", columns, rows, channels * bits);
  return { columns, rows, colorType, channels, bits, interlaced: interlace === 1 };
}
