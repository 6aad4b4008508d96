// Decodes a JPEG that has one scan (ITU-T T.81, annex F).
import { ahead, type CodedBits, ENDS_BLOCK, entryOf, SKIP_BITS, skipsOf, unstuffed, valueAt } from "./codes.ts";
import type { Component, JpegFrame } from "./frame.ts";
import { block, transform, ZIGZAG } from "./transform.ts";

interface Reading {
  component: Component;
  dc: Uint16Array;
  ac: Uint16Array;
  skips: Uint16Array;
  level: number;
}

/** False if the data is damaged. */
export function decodeBaseline({ columns, rows, scans: [{ parts, interval, data }] }: JpegFrame): boolean {
  const coded = unstuffed(data);
  const readings = parts.map(({ component, dc, ac }): Reading => ({ component, dc, ac, skips: skipsOf(ac), level: 0 }));
  let position = 0;
  for (let row = 0; row < rows && position >= 0; row++) {
    position = readRow(coded, position, readings, row, columns, interval);
  }
  return position >= 0;
}

/** V8 optimises a function that is called for each row much sooner than one loop over the picture. */
function readRow(
  { bits, end, restarts }: CodedBits,
  position: number,
  readings: Reading[],
  row: number,
  columns: number,
  interval: number,
): number {
  for (let at = 0, count = readings.length; at < columns * count && position >= 0; at++) {
    const column = at / count | 0, unit = row * columns + column, reading = readings[at - column * count];
    if (interval > 0 && unit > 0 && unit % interval === 0) {
      if (reading === readings[0]) position = restarts[unit / interval - 1] ?? end;
      reading.level = 0;
    }
    position = readUnit(bits, position, end, reading, column, row);
  }
  return position;
}

/** Decodes a component's blocks in one unit of the picture. Returns the position of the next bit, or -1. */
function readUnit(
  bits: DataView,
  position: number,
  end: number,
  reading: Reading,
  column: number,
  row: number,
): number {
  const { across, down, size, samples, plane: { stride } } = reading.component;
  for (let y = row * down; y < (row + 1) * down; y++) {
    for (let x = column * across; x < (column + 1) * across; x++) {
      position = readBlock(bits, position, reading);
      if (position < 0 || position > end) return -1;
      transform(size, samples, (y * stride + x) * size, stride);
    }
  }
  return position;
}

/** Leaves the block's low frequencies in `block`, and returns the position of the next bit, or -1. */
function readBlock(bits: DataView, position: number, reading: Reading): number {
  const { ac, skips, component: { factors } } = reading, wanted = factors.length;
  const first = entryOf(reading.dc, ahead(bits, position));
  if (first === 0) return -1;
  block[0] = (reading.level += valueAt(bits, position += first >> 8, first & 15)) * factors[0];
  position += first & 15;
  let at = 1;
  for (; at < wanted; at++) {
    const entry = entryOf(ac, ahead(bits, position)), digits = entry & 15;
    position += entry >> 8;
    if ((entry & 0xff) === 0) return entry === 0 ? -1 : position;
    at += entry >> 4 & 15;
    if (at < wanted) block[ZIGZAG[at]] = valueAt(bits, position, digits) * factors[at];
    position += digits;
  }
  while (at < 64) {
    const next = ahead(bits, position), skip = skips[next >>> 32 - SKIP_BITS], after = at + (skip >> 8 & 0x7f);
    if (after < 64) {
      position += skip & 0xff;
      if (skip >= ENDS_BLOCK) return position;
      at = after;
      continue;
    }
    const entry = entryOf(ac, next);
    position += (entry >> 8) + (entry & 15);
    if ((entry & 0xff) === 0) return entry === 0 ? -1 : position;
    at += (entry >> 4 & 15) + 1;
  }
  return position;
}
