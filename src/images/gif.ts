import type { Buffer } from "node:buffer";
import { bitmapPicture, type DecodedPicture } from "./bitmap.ts";
import { checkSize, damaged, truncated } from "./limits.ts";
import { alphaBy } from "./png/alpha.ts";
import { Scanlines } from "./png/rows.ts";

const EXTENSION = 0x21, FRAME = 0x2c, TRAILER = 0x3b, GRAPHIC_CONTROL = 0xf9;
const HAS_PALETTE = 0x80, INTERLACED = 0x40;
const MAX_CODES = 4096;

class Cursor {
  at = 0;
  constructor(readonly file: Buffer) {}

  take(count: number): Buffer {
    if (this.at + count > this.file.length) throw truncated("GIF");
    return this.file.subarray(this.at, this.at += count);
  }

  byte(): number {
    if (this.at >= this.file.length) throw truncated("GIF");
    return this.file[this.at++];
  }

  palette(flags: number): Buffer | undefined {
    return flags & HAS_PALETTE ? this.take(6 << (flags & 7)) : undefined;
  }

  /** Passes over extensions, and says whether a frame follows them. */
  findFrame(onControl?: (control: Buffer) => void): boolean {
    while (this.file[this.at] === EXTENSION) {
      this.at++;
      if (this.byte() === GRAPHIC_CONTROL) onControl?.(this.file.subarray(this.at + 1, this.at + 5));
      for (let size = this.byte(); size > 0; size = this.byte()) this.at += size;
    }
    const next = this.byte();
    if (next !== FRAME && next !== TRAILER) throw damaged("GIF", "it holds an unknown block");
    return next === FRAME;
  }

  /** Joins a run of sub-blocks. */
  data(): Uint8Array {
    const data = new Uint8Array(this.file.length - this.at);
    let length = 0;
    for (let size = this.byte(); size > 0; size = this.byte()) while (size-- > 0) data[length++] = this.byte();
    return data.subarray(0, length);
  }
}

/** The first frame, where it lies on the canvas. */
export function readGif(file: Buffer): DecodedPicture {
  const cursor = new Cursor(file);
  const screen = cursor.take(13);
  const sharedColors = cursor.palette(screen[10]);
  let transparent = -1;
  if (!cursor.findFrame((control) => transparent = control[0] & 1 ? control[3] : -1)) {
    throw damaged("GIF", "it holds no picture");
  }
  const frame = cursor.take(9);
  const [left, top, width, height] = [0, 2, 4, 6].map((at) => frame.readUInt16LE(at));
  const columns = Math.max(screen.readUInt16LE(6), left + width), rows = Math.max(screen.readUInt16LE(8), top + height);
  checkSize("GIF", columns, rows, 32);
  const colors = cursor.palette(frame[8]) ?? sharedColors;
  if (!colors) throw damaged("GIF", "its palette is missing");
  const palette = new Uint8Array(3 * 256);
  palette.set(colors);

  const indices = decodeLzw(cursor.byte(), cursor.data(), width * height);
  const canvas = new Scanlines(columns, rows, 1, 8);
  rowOrder(height, frame[8]).forEach((row, stored) => {
    canvas.bytes.set(indices.subarray(stored * width, (stored + 1) * width), (top + row) * canvas.stride + 1 + left);
  });
  const alpha = alphaBy(canvas, (row, column) => {
    const inFrame = row >= top && row < top + height && column >= left && column < left + width;
    return inFrame && canvas.sample(row, column) !== transparent ? 255 : 0;
  });
  const animated = cursor.at < file.length && cursor.findFrame();
  return bitmapPicture({ columns, rows, channels: 3, palette, color: canvas.compress(), alpha }, { animated });
}

function rowOrder(height: number, flags: number): number[] {
  const passes = flags & INTERLACED ? [[0, 8], [4, 8], [2, 4], [1, 2]] : [[0, 1]];
  return passes.flatMap(([first, step]) =>
    Array.from({ length: Math.ceil((height - first) / step) }, (_, i) => first + i * step)
  );
}

/** A code names a stretch of the output so far, so the table needs only its start and length. */
function decodeLzw(literalBits: number, data: Uint8Array, count: number): Uint8Array {
  if (literalBits < 1 || literalBits > 8) throw damaged("GIF", "its code size is wrong");
  const output = new Uint8Array(count), starts = new Int32Array(MAX_CODES), lengths = new Int32Array(MAX_CODES);
  const clear = 1 << literalBits, end = clear + 1;
  let newest = end, codeBits = literalBits + 1;
  for (let written = 0, bit = 0; written < count;) {
    const at = bit >> 3;
    const code = (data[at] | data[at + 1] << 8 | data[at + 2] << 16) >> (bit & 7) & (1 << codeBits) - 1;
    bit += codeBits;
    if (bit > data.length * 8 || code === end || code > newest) throw damaged("GIF", "its pixel data is corrupt");
    if (code === clear) {
      newest = end;
      codeBits = literalBits + 1;
      continue;
    }
    const start = written;
    if (code < clear) output[written++] = code;
    else for (let from = starts[code], rest = lengths[code]; rest > 0; rest--) output[written++] = output[from++];
    if (newest === MAX_CODES - 1) continue;
    starts[++newest] = start;
    lengths[newest] = written - start + 1;
    if (newest >= 1 << codeBits) codeBits++;
  }
  return output;
}
