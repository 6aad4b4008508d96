// Writes the TrueType file of one subset: a glyph for each cluster, with no hinting and no layout tables.
import type { Outlines } from "../../../model/glyphs.ts";
import { Bytes } from "../../../text/bytes.ts";
import { type GlyphShape, GlyphTables } from "./glyph-tables.ts";

const CHECKSUM_TARGET = 0xb1b0afba;
/** Room enough for the points, contours, components and nesting of any glyph. It declares no instructions. */
const MAXIMA = [4096, 512, 16_384, 2048, 1, 0, 0, 0, 0, 0, 0, 128, 8];

/**
 * Shape `i` becomes glyph `i`. `glyphOfCode` gives the file the character map that a one-byte font needs.
 * The checksum tells one subset from another.
 */
export function writeTrueType(
  outlines: Outlines,
  shapes: GlyphShape[],
  slanted: boolean,
  glyphOfCode?: Uint8Array,
): { bytes: Uint8Array; checksum: number } {
  const { glyf, loca, hmtx, count, widest } = new GlyphTables(outlines, shapes, slanted);
  const { unitsPerEm, box, ascent, descent } = outlines;
  const version = (): Bytes => new Bytes(64).long(0x10000);
  const noDates = new Array(8).fill(0), longOffsets = 1;
  const head = version().long(0x10000).long(0).long(0x5f0f3cf5).words([3, unitsPerEm, ...noDates, ...box]);
  const tables: [string, Bytes][] = [
    ["glyf", glyf],
    ["head", head.words([0, 8, 2, longOffsets, 0])],
    ["hhea", version().words([ascent, descent, 0, widest, box[0], 0, box[2], 1, 0, 0, 0, 0, 0, 0, 0, count])],
    ["hmtx", hmtx],
    ["loca", loca],
    ["maxp", version().word(count).words(MAXIMA)],
  ];
  // One subtable: Macintosh, Roman, format 0.
  if (glyphOfCode) tables.unshift(["cmap", new Bytes(280).words([0, 1, 1, 0, 0, 12, 0, 262, 0]).copy(glyphOfCode)]);
  return assemble(tables);
}

function assemble(tables: [string, Bytes][]): { bytes: Uint8Array; checksum: number } {
  let offset = 12 + tables.length * 16, headOffset = 0, checksum = 0;
  const file = new Bytes(tables.reduce((size, [, table]) => size + table.length + 8, offset));
  const depth = Math.floor(Math.log2(tables.length));
  file.long(0x10000).words([tables.length, 16 << depth, depth, tables.length * 16 - (16 << depth)]);
  for (const [tag, table] of tables) {
    const { length } = table, sum = checksumOf(table.align());
    file.words([0, 2].map((i) => tag.charCodeAt(i) << 8 | tag.charCodeAt(i + 1))).long(sum).long(offset).long(length);
    if (tag === "head") headOffset = offset;
    offset += table.length;
    checksum += sum;
  }
  checksum = (checksum + checksumOf(file)) >>> 0;
  for (const [, table] of tables) file.copy(table.view());
  new DataView(file.bytes.buffer).setUint32(headOffset + 8, CHECKSUM_TARGET - checksum);
  return { bytes: file.view(), checksum };
}

function checksumOf({ bytes, length }: Bytes): number {
  let sum = 0;
  for (let at = 0; at < length; at += 4) {
    sum = sum + (bytes[at] << 24 | bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3]) | 0;
  }
  return sum;
}
