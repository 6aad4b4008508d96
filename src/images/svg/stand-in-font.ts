// The least TrueType font that resvg reads. It never reaches a PDF.
import { Buffer } from "node:buffer";
import { TRACED_UNITS_PER_EM as EM } from "../../text/trace.ts";

export interface StandInGlyph {
  outline: Uint8Array;
  advance: number;
}

/** The character of the first glyph, in a private-use plane. The rest follow in order. */
export const FIRST_CHARACTER = 0xf0000;
/** The font's own first glyphs: the missing one, and a space. */
const RESERVED = 2;
const WORD_OFFSETS = 0x03, MORE_PARTS = 0x20;

function words(values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 2);
  values.forEach((value, i) => bytes.writeUInt16BE(Math.round(value) & 0xffff, i * 2));
  return bytes;
}

const longs = (values: number[]): Buffer => words(values.flatMap((value) => [value >>> 16, value & 0xffff]));
const zeros = (count: number): number[] => Array(count).fill(0);

/** An outline made of others, each given as its index, x and y. */
export function composite(parts: number[][]): Uint8Array {
  const records = parts.flatMap(([index, x, y], i) => {
    return [WORD_OFFSETS | (i < parts.length - 1 ? MORE_PARTS : 0), RESERVED + index, x, y];
  });
  return words([-1, ...zeros(4), ...records]);
}

export function trueTypeFont(own: StandInGlyph[]): Uint8Array {
  const glyphs: StandInGlyph[] = [...Array(RESERVED).fill({ outline: new Uint8Array(), advance: EM / 4 }), ...own];
  let end = 0;
  const name = Buffer.from("StandIn", "utf16le").swap16();
  const nameRecord = (id: number): number[] => [3, 1, 0x409, id, name.length, 0];
  const ranges = [0x20, 0x20, 1, FIRST_CHARACTER, FIRST_CHARACTER + own.length - 1, RESERVED];
  const tables = Object.entries({
    cmap: Buffer.concat([words([0, 1, 3, 10, 0, 12, 12, 0]), longs([40, 0, 2, ...ranges])]),
    glyf: Buffer.concat(glyphs.map(({ outline }) => outline)),
    head: words([1, ...zeros(8), EM, ...zeros(15), 1, 0]),
    hhea: words([1, 0, EM * 0.9, EM * -0.2, ...zeros(13), glyphs.length]),
    hmtx: words(glyphs.flatMap(({ advance }) => [Math.max(0, advance), 0])),
    loca: longs([0, ...glyphs.map(({ outline }) => end += outline.length)]),
    maxp: words([0, 0x5000, glyphs.length]),
    name: Buffer.concat([words([0, 2, 30, ...nameRecord(1), ...nameRecord(6)]), name]),
  });
  end = 12 + tables.length * 16;
  const directory = tables.flatMap((
    [tag, { length }],
  ) => [Buffer.from(tag), longs([0, (end += length) - length, length])]);
  return new Uint8Array(
    Buffer.concat([words([1, 0, tables.length, 0, 0, 0]), ...directory, ...tables.map(([, t]) => t)]),
  );
}
