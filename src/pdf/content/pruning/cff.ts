import { Buffer } from "node:buffer";
import { CFF, type CffProgram, type Dict, LAST_PREDEFINED_ENCODING, readDict, readIndex } from "../fonts/cff.ts";
import { fontTables } from "../fonts/tables.ts";

const END_CHARACTER = Buffer.of(14);
const LONG_INTEGER = 29;
const WITH_SUPPLEMENT = 0x80;

/**
 * The font with only these glyphs' outlines, names and codes. Every glyph keeps its number. The old tables are zeroed
 * where they lie and new ones are appended, so what points into the rest only shifts.
 */
export function prunedCff(font: CffProgram, kept: Set<number>): Buffer {
  const keeps = (glyph: number): boolean => glyph === 0 || kept.has(glyph);
  const ids = font.charset.items.map((id, glyph) => keeps(glyph) ? id : 0);
  const droppedIds = new Set(font.hasCids ? [] : font.charset.items).difference(new Set(ids));
  const firstId = fontTables().cffStrings.length;
  const strings = index(font.strings.items.map((text, at) => droppedIds.has(firstId + at) ? Buffer.from("_") : text));
  const encoding = !font.hasCids && font.offsetOf(CFF.encoding) > LAST_PREDEFINED_ENCODING
    ? font.ownEncoding()
    : undefined;
  const fontDicts = font.top.has(CFF.fdArray) ? readIndex(font.bytes, font.offsetOf(CFF.fdArray)) : undefined;

  const old = Buffer.from(font.bytes);
  for (const table of [font.charStrings, font.charset, encoding]) if (table) old.fill(0, table.start, table.end);
  const rest = old.subarray(font.strings.end), header = old.subarray(0, font.names.end);
  const layOut = (shift: number): Buffer[] => {
    const appended = new Map<number, Buffer>([
      [CFF.charStrings, index(font.charStrings.items.map((outline, glyph) => keeps(glyph) ? outline : END_CHARACTER))],
      [CFF.charset, Buffer.from([0].concat(ids.slice(1).flatMap((id) => [id >> 8, id & 0xff])))],
    ]);
    if (encoding) appended.set(CFF.encoding, encodingTable(encoding.items, ids));
    if (fontDicts) appended.set(CFF.fdArray, index(fontDicts.items.map((dict) => written(readDict(dict), shift))));
    let end = old.length + shift;
    const offsets = new Map([...appended].map(([operator, { length }]) => [operator, (end += length) - length]));
    return [header, index([written(font.top, shift, offsets)]), strings, rest, ...appended.values()];
  };
  // Offsets are written at full length, so their values do not change the size of what holds them.
  const [, top] = layOut(0);
  return Buffer.concat(layOut(header.length + top.length + strings.length - font.strings.end));
}

/** Format 0 gives each glyph in turn a code. Those that are gone get one that nothing uses. */
function encodingTable(glyphs: number[], ids: number[]): Buffer {
  const used = glyphs.flatMap((glyph, code) => ids[glyph] ? [{ glyph, code }] : []);
  let spare = 0xff;
  while (spare > 0 && ids[glyphs[spare]]) spare--;
  const codes = new Array<number>(Math.min(ids.length - 1, 0xff)).fill(spare), supplement: number[] = [];
  for (const { glyph, code } of used) {
    if (codes[glyph - 1] === spare) codes[glyph - 1] = code;
    else supplement.push(code, ids[glyph] >> 8, ids[glyph] & 0xff);
  }
  const more = supplement.length > 0 ? [supplement.length / 3, ...supplement] : [];
  return Buffer.from([more.length > 0 ? WITH_SUPPLEMENT : 0, codes.length, ...codes, ...more]);
}

/** A DICT with some offsets given anew, and those that point into the rest shifted. */
function written(dict: Dict, shift: number, offsets = new Map<number, number>()): Buffer {
  const entry = (operator: number, operands: number[]): Buffer =>
    Buffer.from([
      ...operands.flatMap((value) => [LONG_INTEGER, value >> 24, value >> 16, value >> 8, value]),
      ...operator >= 1200 ? [12, operator - 1200] : [operator],
    ]);
  const entries = [...dict].filter(([operator]) => !offsets.has(operator)).map(([operator, { operands, bytes }]) =>
    operator === CFF.private || operator === CFF.fdSelect
      ? entry(operator, [...operands.slice(0, -1), operands.at(-1)! + shift])
      : bytes
  );
  return Buffer.concat([...entries, ...[...offsets].map(([operator, offset]) => entry(operator, [offset]))]);
}

function index(items: Buffer[]): Buffer {
  if (items.length === 0) return Buffer.alloc(2);
  const head = Buffer.alloc(3 + 4 * (items.length + 1));
  head.writeUInt16BE(items.length);
  head[2] = 4;
  for (let at = 0, offset = 1; at <= items.length; offset += items[at++]?.length ?? 0) {
    head.writeUInt32BE(offset, 3 + 4 * at);
  }
  return Buffer.concat([head, Buffer.concat(items)]);
}
