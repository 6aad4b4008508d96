// The stored form of a core font's widths and kerning, which `config/fonts/measure.ts` takes from HarfBuzz.
import type { SimpleMetrics } from "../model/glyphs.ts";

/** One entry for each slot. Slot 0 stands for no character, and kerns with none. */
export interface MeasuredCharacter {
  unit: number;
  glyph: number;
  advance: number;
  /** Against each slot that may follow. */
  kerning: number[];
}

/** 16-bit words: the slot count; each slot's character, glyph, advance and kerning row; the distinct rows. */
export function encodeMetrics(characters: MeasuredCharacter[]): Uint8Array {
  const keys = characters.map((character) => character.kerning.join());
  const rows = [...new Set(keys)];
  const words = Int16Array.from([
    [characters.length],
    characters.map((character) => character.unit),
    characters.map((character) => character.glyph),
    characters.map((character) => character.advance),
    keys.map((key) => rows.indexOf(key)),
    ...rows.map((row) => characters[keys.indexOf(row)].kerning),
  ].flat());
  return new Uint8Array(words.buffer);
}

export function decodeMetrics(bytes: Uint8Array): SimpleMetrics {
  const words = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const count = words[0];
  const [units, glyphs, advances, rows] = [0, 1, 2, 3].map((i) => words.subarray(1 + i * count, 1 + (i + 1) * count));
  const slots = new Uint16Array(0x10000), kerningRows = new Int32Array(count);
  for (let slot = 1; slot < count; slot++) {
    slots[units[slot] & 0xffff] = slot;
    kerningRows[slot] = rows[slot] * count;
  }
  return { slots, glyphs, advances, kerningRows, kerning: words.subarray(1 + 4 * count) };
}
