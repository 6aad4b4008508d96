import { Buffer } from "node:buffer";

const [WORD_ARGUMENTS, ONE_SCALE, MORE_COMPONENTS, TWO_SCALES, FOUR_SCALES] = [0x01, 0x08, 0x20, 0x40, 0x80];

function tableOf(font: Buffer, tag: string): Buffer {
  for (let entry = 12; entry < 12 + 16 * font.readUInt16BE(4); entry += 16) {
    const start = font.readUInt32BE(entry + 8);
    if (font.toString("latin1", entry, entry + 4) === tag) {
      return font.subarray(start, start + font.readUInt32BE(entry + 12));
    }
  }
  return Buffer.alloc(0);
}

/** Reading past the end of a table means that the font is damaged, and it is then left alone. */
function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The glyph for each one-byte code, in a font whose only character map is a plain table, as office programs write it. */
export function byteCodeGlyphs(program: Uint8Array): ((code: number) => number) | undefined {
  return unlessDamaged(() => {
    const cmap = tableOf(Buffer.from(program), "cmap");
    const table = cmap.subarray(cmap.readUInt32BE(8));
    const format = cmap.readUInt16BE(2) === 1 ? table.readUInt16BE(0) : undefined;
    if (format === 0) return (code: number) => table[6 + code];
    if (format !== 6) return undefined;
    const first = table.readUInt16BE(6);
    const glyphs = Array.from({ length: table.readUInt16BE(8) }, (_, at) => table.readUInt16BE(10 + 2 * at));
    return (code: number) => glyphs[code - first] ?? 0;
  });
}

/** A copy of the font with these outlines zeroed, but for those that the kept glyphs are built from. */
export function withoutGlyphs(program: Uint8Array, removed: Set<number>, kept: Set<number>): Uint8Array | undefined {
  return unlessDamaged(() => {
    const font = Buffer.from(program);
    const [glyf, loca] = [tableOf(font, "glyf"), tableOf(font, "loca")];
    const size = tableOf(font, "head").readUInt16BE(50) ? 4 : 2;
    const offsetOf = (glyph: number): number => loca.readUIntBE(glyph * size, size) * (size === 2 ? 2 : 1);
    const outlineOf = (glyph: number): Buffer => glyf.subarray(offsetOf(glyph), offsetOf(glyph + 1));
    const withComponents = (glyphs: Set<number>): Set<number> => {
      const all = new Set(glyphs);
      for (const glyph of all) for (const component of componentsOf(outlineOf(glyph))) all.add(component);
      return all;
    };
    for (const glyph of withComponents(removed).difference(withComponents(kept))) outlineOf(glyph).fill(0);
    return font;
  });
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
