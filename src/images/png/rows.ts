import type { Samples } from "../../model/image.ts";
import { compressed } from "../bytes.ts";

export const NO_FILTER = 0, SUB = 1, UP = 2, AVERAGE = 3, PAETH = 4;

/** Pixels as PNG and PDF both lay them out: each row is a filter type, then packed samples. */
export class Scanlines {
  readonly stride: number;
  readonly bytes: Uint8Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly channels: number,
    readonly bits: number,
    bytes?: Uint8Array,
  ) {
    this.stride = strideOf(columns, channels * bits);
    this.bytes = bytes ?? new Uint8Array(this.stride * rows);
  }

  /** The `index`th sample of an unfiltered row. */
  sample(row: number, index: number): number {
    const { bits, bytes } = this;
    const at = row * this.stride + 1 + (index * bits >> 3);
    if (bits === 16) return bytes[at] << 8 | bytes[at + 1];
    return bytes[at] >> 8 - bits - (index * bits & 7) & (1 << bits) - 1;
  }

  /** Sets a sample that is still zero. */
  setSample(row: number, index: number, value: number): void {
    const { bits, bytes } = this;
    const at = row * this.stride + 1 + (index * bits >> 3);
    if (bits < 16) bytes[at] |= value << 8 - bits - (index * bits & 7);
    else {
      bytes[at] = value >> 8;
      bytes[at + 1] = value;
    }
  }

  unfilter(): this {
    const { bytes, stride } = this;
    const step = Math.ceil(this.channels * this.bits / 8);
    let above: Uint8Array = new Uint8Array(stride - 1);
    for (let at = 0; at < bytes.length; at += stride) {
      const row = bytes.subarray(at + 1, at + stride);
      unfilterRow(bytes[at], row, above, step);
      bytes[at] = NO_FILTER;
      above = row;
    }
    return this;
  }

  /** Turns unfiltered rows into their differences from the row above, which compress better. */
  filter(): this {
    const { bytes, stride } = this;
    for (let start = bytes.length - stride; start > 0; start -= stride) {
      bytes[start] = UP;
      for (let at = start + 1; at < start + stride; at++) bytes[at] -= bytes[at - stride];
    }
    return this;
  }

  compress(): Samples {
    return { encoding: "png", bits: this.bits, data: compressed(this.bytes) };
  }
}

export function strideOf(columns: number, bitsPerPixel: number): number {
  return 1 + Math.ceil(columns * bitsPerPixel / 8);
}

function unfilterRow(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter === SUB) { for (let i = step; i < row.length; i++) row[i] += row[i - step]; }
  if (filter === UP) { for (let i = 0; i < row.length; i++) row[i] += above[i]; }
  if (filter === AVERAGE) {
    for (let i = 0; i < row.length; i++) row[i] += (i < step ? 0 : row[i - step]) + above[i] >> 1;
  }
  if (filter === PAETH) {
    for (let i = 0; i < row.length; i++) {
      row[i] += i < step ? above[i] : paeth(row[i - step], above[i], above[i - step]);
    }
  }
}

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner), toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}
