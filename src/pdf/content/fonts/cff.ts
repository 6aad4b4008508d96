// The Compact Font Format (Adobe Technical Note 5176), as far as it names and locates glyphs.
import type { Buffer } from "node:buffer";
import { fontTables, namedEncoding } from "./tables.ts";

const ESCAPE = 12;
/** Operators of a DICT. Those of two bytes are numbered from 1200. */
export const CFF = {
  charset: 15,
  encoding: 16,
  charStrings: 17,
  private: 18,
  ros: 1230,
  fdArray: 1236,
  fdSelect: 1237,
};
/** Offsets up to these stand for predefined tables. */
export const [LAST_PREDEFINED_CHARSET, LAST_PREDEFINED_ENCODING] = [2, 1];
const HAS_SUPPLEMENT = 0x80;

/** What was read, and where it lies. */
export interface CffTable<Item> {
  items: Item[];
  start: number;
  end: number;
}

/** By operator: its integer operands (a real counts as 0), and the whole entry as it is written. */
export type Dict = Map<number, { operands: number[]; bytes: Buffer }>;

export class CffProgram {
  readonly names: CffTable<Buffer>;
  readonly top: Dict;
  readonly strings: CffTable<Buffer>;
  readonly charStrings: CffTable<Buffer>;
  /** For each glyph, the id of its name, or its CID. */
  readonly charset: CffTable<number>;

  constructor(readonly bytes: Buffer) {
    this.names = readIndex(bytes, bytes.readUInt8(2));
    const tops = readIndex(bytes, this.names.end);
    if (tops.items.length === 0) throw new RangeError("No font");
    this.top = readDict(tops.items[0]);
    this.strings = readIndex(bytes, tops.end);
    this.charStrings = readIndex(bytes, this.offsetOf(CFF.charStrings));
    this.charset = this.#readCharset();
  }

  get hasCids(): boolean {
    return this.top.has(CFF.ros);
  }

  offsetOf(operator: number): number {
    return this.top.get(operator)?.operands.at(-1) ?? 0;
  }

  nameOf(glyph: number): string | undefined {
    const id = this.charset.items[glyph], { cffStrings } = fontTables();
    return this.hasCids ? undefined : cffStrings[id] ?? this.strings.items[id - cffStrings.length]?.toString("latin1");
  }

  /** The glyph name of each code. */
  encoding(): (string | undefined)[] {
    const offset = this.offsetOf(CFF.encoding);
    if (offset <= LAST_PREDEFINED_ENCODING) return namedEncoding(offset ? "ExpertEncoding" : "StandardEncoding")!;
    return this.ownEncoding().items.map((glyph) => this.nameOf(glyph));
  }

  /** The glyph of each code, in a font with an encoding of its own. */
  ownEncoding(): CffTable<number> {
    const { bytes } = this, start = this.offsetOf(CFF.encoding), items: number[] = [];
    const format = bytes.readUInt8(start);
    let at = start + 2, glyph = 1;
    for (let left = bytes.readUInt8(start + 1); left > 0; left--) {
      const first = bytes.readUInt8(at++), more = format & 1 ? bytes.readUInt8(at++) : 0;
      for (let code = first; code <= first + more; code++) items[code] = glyph++;
    }
    for (let left = format & HAS_SUPPLEMENT ? bytes.readUInt8(at++) : 0; left > 0; left--, at += 3) {
      items[bytes.readUInt8(at)] = this.charset.items.indexOf(bytes.readUInt16BE(at + 1));
    }
    return { items, start, end: at };
  }

  #readCharset(): CffTable<number> {
    const { bytes } = this, start = this.offsetOf(CFF.charset), count = this.charStrings.items.length;
    if (start <= LAST_PREDEFINED_CHARSET) {
      const { cffCharsets, cffStrings } = fontTables(), names = this.hasCids ? undefined : cffCharsets[start - 1];
      const items = Array.from({ length: count }, (_, glyph) => names ? cffStrings.indexOf(names[glyph]) : glyph);
      return { items, start: 0, end: 0 };
    }
    // The format is also the size of each range's count.
    const items = [0], format = bytes.readUInt8(start);
    let at = start + 1;
    for (; items.length < count; at += 2 + format) {
      const first = bytes.readUInt16BE(at), more = format ? bytes.readUIntBE(at + 2, format) : 0;
      for (let id = first; id <= first + more && items.length < count; id++) items.push(id);
    }
    return { items, start, end: at };
  }
}

export function readIndex(bytes: Buffer, start: number): CffTable<Buffer> {
  const count = bytes.readUInt16BE(start);
  if (count === 0) return { items: [], start, end: start + 2 };
  const size = bytes.readUInt8(start + 2), before = start + 2 + (count + 1) * size;
  const offsetOf = (item: number): number => before + bytes.readUIntBE(start + 3 + item * size, size);
  const items = Array.from({ length: count }, (_, item) => {
    if (offsetOf(item) > offsetOf(item + 1)) throw new RangeError("The index is out of order");
    return bytes.subarray(offsetOf(item), offsetOf(item + 1));
  });
  return { items, start, end: offsetOf(count) };
}

export function readDict(bytes: Buffer): Dict {
  const dict: Dict = new Map();
  let operands: number[] = [];
  for (let at = 0, start = 0; at < bytes.length;) {
    const byte = bytes[at++];
    if (byte <= 21) {
      const operator = byte === ESCAPE ? 1200 + bytes.readUInt8(at++) : byte;
      dict.set(operator, { operands, bytes: bytes.subarray(start, start = at) });
      operands = [];
    } else if (byte === 28) operands.push(bytes.readInt16BE((at += 2) - 2));
    else if (byte === 29) operands.push(bytes.readInt32BE((at += 4) - 4));
    else if (byte === 30) {
      while ((bytes.readUInt8(at++) & 0xf) !== 0xf);
      operands.push(0);
    } else if (byte <= 246) operands.push(byte - 139);
    else if (byte <= 250) operands.push((byte - 247) * 256 + bytes.readUInt8(at++) + 108);
    else operands.push(-(byte - 251) * 256 - bytes.readUInt8(at++) - 108);
  }
  return dict;
}
