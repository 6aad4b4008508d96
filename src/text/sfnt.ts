// The few tables of a TrueType or OpenType file that we read ourselves.
import type { Outlines } from "../model/glyphs.ts";

/** Gives `length` bytes of a font file from `offset`, or throws a RangeError. */
export type ReadRange = (offset: number, length: number) => DataView;

export const NAME_IDS = { family: 1, postScript: 6, typographicFamily: 16 } as const;

const WINDOWS = 3, MACINTOSH = 1, AMERICAN_ENGLISH = 0x409;
const USE_TYPO_METRICS = 0x80;
/** For a font that does not say. */
const USUAL = { xHeight: 0.5, underlineOffset: 0.1, underlineThickness: 0.05 };

/** In ems. `descent` and `underlineOffset` run down from the baseline. */
export interface Proportions {
  ascent: number;
  descent: number;
  lineGap: number;
  xHeight: number;
  underlineOffset: number;
  underlineThickness: number;
}

export function rangeReader(bytes: Uint8Array): ReadRange {
  return (offset, length) => {
    if (offset + length > bytes.length) throw new RangeError("The font is cut short");
    return new DataView(bytes.buffer, bytes.byteOffset + offset, length);
  };
}

export function tagAt(view: DataView, offset: number): string {
  return String.fromCharCode(...[0, 1, 2, 3].map((i) => view.getUint8(offset + i)));
}

/** Where each font of a file starts. Only a collection has more than one. */
export function fontOffsets(read: ReadRange): number[] {
  const header = read(0, 12);
  if (tagAt(header, 0) !== "ttcf") return [0];
  const offsets = read(12, header.getUint32(8) * 4);
  return Array.from({ length: offsets.byteLength / 4 }, (_, i) => offsets.getUint32(i * 4));
}

export class Sfnt {
  readonly #tables = new Map<string, [offset: number, length: number]>();

  constructor(private readonly read: ReadRange, index = 0) {
    const start = fontOffsets(read)[index];
    const records = read(start + 12, read(start + 4, 2).getUint16(0) * 16);
    for (let at = 0; at < records.byteLength; at += 16) {
      const offset = records.getUint32(at + 8), length = records.getUint32(at + 12);
      read(offset + length, 0); // Refuses a file that is cut short.
      this.#tables.set(tagAt(records, at), [offset, length]);
    }
  }

  has(tag: string): boolean {
    return this.#tables.has(tag);
  }

  /** A table that is absent is empty, so reading from it throws a RangeError. */
  table(tag: string): DataView {
    return this.read(...this.#tables.get(tag) ?? [0, 0]);
  }

  /** In English, if the font has it so. */
  name(id: number): string | undefined {
    const table = this.table("name");
    let found: string | undefined;
    for (let at = 6; at < 6 + table.getUint16(2) * 12; at += 12) {
      if (table.getUint16(at + 6) !== id) continue;
      const platform = table.getUint16(at);
      const start = table.byteOffset + table.getUint16(4) + table.getUint16(at + 10);
      const bytes = new Uint8Array(table.buffer, start, table.getUint16(at + 8));
      const text = new TextDecoder(platform === MACINTOSH ? "macintosh" : "utf-16be").decode(bytes);
      if (platform === WINDOWS && table.getUint16(at + 4) === AMERICAN_ENGLISH) return text;
      found ??= text;
    }
    return found;
  }

  /** Everything but the glyphs, for an em of `unitsPerEm`. */
  describe(unitsPerEm = this.table("head").getUint16(18)): Omit<Outlines, "glyph"> {
    const head = this.table("head"), hhea = this.table("hhea"), os2 = this.table("OS/2");
    const scaled = (table: DataView, at: number): number =>
      Math.round(table.getInt16(at) * unitsPerEm / head.getUint16(18));
    return {
      postScriptName: this.name(NAME_IDS.postScript) ?? "Font",
      unitsPerEm,
      box: [36, 38, 40, 42].map((at) => scaled(head, at)),
      ascent: scaled(hhea, 4),
      descent: scaled(hhea, 6),
      capHeight: os2.byteLength >= 90 ? scaled(os2, 88) : scaled(hhea, 4),
      italicAngle: this.table("post").byteLength >= 8 ? this.table("post").getInt16(4) : 0,
    };
  }

  /** Gives a glyph's advance in ems. */
  advances(): (glyph: number) => number {
    const em = this.table("head").getUint16(18), hmtx = this.table("hmtx"), last = this.table("hhea").getUint16(34) - 1;
    return (glyph) => hmtx.getUint16(Math.min(glyph, last) * 4) / em;
  }

  proportions(): Proportions {
    const em = this.table("head").getUint16(18), hhea = this.table("hhea");
    const os2 = this.table("OS/2"), post = this.table("post");
    const read = (table: DataView, at: number): number => at + 2 <= table.byteLength ? table.getInt16(at) / em : 0;
    const typographic = os2.byteLength >= 74 && (os2.getUint16(62) & USE_TYPO_METRICS || hhea.getInt16(4) === 0);
    const [table, at] = typographic ? [os2, 68] : [hhea, 4];
    return {
      ascent: read(table, at),
      descent: -read(table, at + 2),
      lineGap: Math.max(0, read(table, at + 4)),
      xHeight: read(os2, 86) || USUAL.xHeight,
      underlineOffset: -read(post, 8) || USUAL.underlineOffset,
      underlineThickness: read(post, 10) || USUAL.underlineThickness,
    };
  }

  /** The glyphs as they are stored. Only for our own files, which are static TrueType and sound. */
  storedOutlines(): Outlines {
    const loca = this.table("loca"), glyf = this.table("glyf");
    const long = this.table("head").getInt16(50) === 1;
    const start = (id: number): number => long ? loca.getUint32(id * 4) : loca.getUint16(id * 2) * 2;
    return {
      ...this.describe(),
      glyph: (id) => new Uint8Array(glyf.buffer, glyf.byteOffset + start(id), start(id + 1) - start(id)),
    };
  }
}
