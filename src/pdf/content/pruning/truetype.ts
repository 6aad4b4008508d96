import { Buffer } from "node:buffer";
import type { CharacterMap, TrueTypeProgram } from "../fonts/truetype.ts";
import { prunedCff } from "./cff.ts";

const [WORD_ARGUMENTS, ONE_SCALE, MORE_COMPONENTS, TWO_SCALES, FOUR_SCALES] = [0x01, 0x08, 0x20, 0x40, 0x80];
/** What a viewer reads. The other tables, such as those for kerning and substitution, list glyphs too. */
const NEEDED = [
  "CFF ",
  "OS/2",
  "cmap",
  "cvt ",
  "fpgm",
  "gasp",
  "glyf",
  "head",
  "hhea",
  "hmtx",
  "loca",
  "maxp",
  "name",
  "post",
  "prep",
];
const [CHECKSUM_ADJUSTMENT, LOCA_FORMAT, METRICS_COUNT, POST_HEADER] = [8, 50, 34, 32];
const CHECKSUM_TOTAL = 0xb1b0afba;
const STANDARD_NAMES = 258;
const MACINTOSH = 1;
const MAX_SEGMENTS = 8000;

/** The font with only these glyphs, and those that they are built from. Every glyph keeps its number. */
export function prunedTrueType(font: TrueTypeProgram, shown: Set<number>): Buffer {
  const tables = new Map<string, Buffer>(
    NEEDED.filter((tag) => font.tables.has(tag)).map((tag) => [tag, Buffer.from(font.table(tag))]),
  );
  const kept = new Set([0, ...shown]), cff = font.cff(), count = font.table("maxp").readUInt16BE(4);
  if (cff) tables.set("CFF ", prunedCff(cff, kept));
  else pruneOutlines(font, count, kept, tables);
  const metrics = tables.get("hmtx"), full = font.table("hhea").readUInt16BE(METRICS_COUNT);
  // The last full entry also gives the advance of every later glyph.
  for (let glyph = 0; metrics && glyph < count; glyph++) {
    const start = glyph < full - 1 ? 4 * glyph : 4 * full + 2 * (glyph - full),
      end = start + (glyph < full - 1 ? 4 : 2);
    if (!kept.has(glyph) && start >= 0 && end <= metrics.length) metrics.fill(0, start, end);
  }
  if (tables.has("cmap")) tables.set("cmap", cmapTable(font.characterMaps, kept));
  if (tables.has("post")) tables.set("post", postTable(font, count, kept));
  return sfnt(font.bytes.subarray(0, 4), tables);
}

function pruneOutlines(font: TrueTypeProgram, count: number, kept: Set<number>, tables: Map<string, Buffer>): void {
  const size = font.table("head").readUInt16BE(LOCA_FORMAT) ? 4 : 2;
  const offsetOf = (glyph: number): number => font.table("loca").readUIntBE(glyph * size, size) * (size === 2 ? 2 : 1);
  const outlineOf = (glyph: number): Buffer =>
    glyph < count ? font.table("glyf").subarray(offsetOf(glyph), offsetOf(glyph + 1)) : Buffer.alloc(0);
  for (const glyph of kept) for (const component of componentsOf(outlineOf(glyph))) kept.add(component);
  const loca = Buffer.alloc(4 * count + 4), outlines: Buffer[] = [];
  for (let glyph = 0, end = 0; glyph < count; glyph++) {
    if (kept.has(glyph)) end += outlines[outlines.push(outlineOf(glyph)) - 1].length;
    loca.writeUInt32BE(end, 4 * glyph + 4);
  }
  tables.set("loca", loca).set("glyf", Buffer.concat([...outlines, Buffer.alloc(4)]));
  tables.get("head")!.writeUInt16BE(1, LOCA_FORMAT);
}

function componentsOf(outline: Buffer): number[] {
  const components: number[] = [];
  if (outline.length === 0 || outline.readInt16BE(0) >= 0) return components;
  for (let at = 10, flags = MORE_COMPONENTS; flags & MORE_COMPONENTS;) {
    flags = outline.readUInt16BE(at);
    components.push(outline.readUInt16BE(at + 2));
    at += (flags & WORD_ARGUMENTS ? 8 : 6) +
      (flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & FOUR_SCALES ? 8 : 0);
  }
  return components;
}

function words(values: number[]): Buffer {
  return Buffer.from(Uint16Array.from(values).buffer).swap16();
}

function longs(values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer).swap32();
}

/** The three numbers that speed a binary search through so many entries of a size. */
function searchHints(count: number, size: number): number[] {
  const steps = Math.floor(Math.log2(count));
  return [size << steps, steps, size * count - (size << steps)];
}

function cmapTable(maps: CharacterMap[], kept: Set<number>): Buffer {
  const subtables = maps.map(({ platform, glyphs }) => {
    const entries = [...glyphs].filter(([, glyph]) => kept.has(glyph)).sort(([a], [b]) => a - b);
    if (platform === MACINTOSH) {
      const byCode = new Map(entries);
      return words([6, 10 + 2 * 256, 0, 0, 256, ...Array.from({ length: 256 }, (_, code) => byCode.get(code) ?? 0)]);
    }
    if (entries.length > MAX_SEGMENTS || entries.some(([code]) => code >= 0xffff)) {
      const groups = entries.flatMap(([code, glyph]) => [code, code, glyph]);
      return longs([12 << 16, 16 + 4 * groups.length, 0, entries.length].concat(groups));
    }
    entries.push([0xffff, 0]);
    const codes = entries.map(([code]) => code), deltas = entries.map(([code, glyph]) => glyph - code);
    const header = [4, 16 + 8 * codes.length, 0, 2 * codes.length, ...searchHints(codes.length, 2)];
    return words([header, codes, 0, codes, deltas, codes.map(() => 0)].flat());
  });
  let offset = 4 + 8 * maps.length;
  const records = maps.map(({ platform, encoding }, at) =>
    longs([platform << 16 | encoding, (offset += subtables[at].length) - subtables[at].length])
  );
  return Buffer.concat([words([0, maps.length]), ...records, ...subtables]);
}

function postTable(font: TrueTypeProgram, count: number, kept: Set<number>): Buffer {
  const post = font.table("post"), names: Buffer[] = [];
  if (font.glyphNames.length === 0) return post;
  const ids = Array.from({ length: count }, (_, glyph) => {
    const name = glyph > 0 && kept.has(glyph) && font.glyphNames[glyph];
    return name ? STANDARD_NAMES + names.push(Buffer.from(String.fromCharCode(name.length) + name, "latin1")) - 1 : 0;
  });
  return Buffer.concat([post.subarray(0, POST_HEADER), words([count].concat(ids)), ...names]);
}

function sfnt(version: Buffer, tables: Map<string, Buffer>): Buffer {
  tables.get("head")?.writeUInt32BE(0, CHECKSUM_ADJUSTMENT);
  const records: Buffer[] = [], bodies: Buffer[] = [];
  let offset = 12 + 16 * tables.size, head = 0;
  for (const [tag, table] of [...tables].sort(([a], [b]) => a < b ? -1 : 1)) {
    const padded = Buffer.concat([table, Buffer.alloc(-table.length & 3)]);
    records.push(Buffer.from(tag, "latin1"), longs([checksum(padded), offset, table.length]));
    bodies.push(padded);
    if (tag === "head") head = offset;
    offset += padded.length;
  }
  const file = Buffer.concat([version, words([tables.size, ...searchHints(tables.size, 16)]), ...records, ...bodies]);
  if (head) file.writeUInt32BE(CHECKSUM_TOTAL - checksum(file) >>> 0, head + CHECKSUM_ADJUSTMENT);
  return file;
}

function checksum(bytes: Buffer): number {
  let sum = 0;
  for (let at = 0; at < bytes.length; at += 4) sum = sum + bytes.readUInt32BE(at) >>> 0;
  return sum;
}
