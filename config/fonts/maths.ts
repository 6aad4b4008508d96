// Reads the OpenType MATH table of STIX Two Math, with the substitutions and glyph bounds that formulas need.
import { join } from "@std/path";
import { crc32 } from "node:zlib";
import {
  type AssemblyPart,
  CODE_POINTS,
  CONSTANT_NAMES,
  type Constants,
  type Construction,
  type CornerKerns,
  FIELDS,
  MATH_ASSETS,
  type MathTables,
  RECORD_WORDS,
} from "../../src/maths/font-tables.ts";
import { EM } from "../../src/model/glyphs.ts";
import { rangeReader, Sfnt, tagAt } from "../../src/text/sfnt.ts";

const source = "@expo-google-fonts/stix-two-math@0.4.0";
const recipe = ["./maths.ts", "../../src/maths/font-tables.ts"]
  .map((path) => crc32(Deno.readFileSync(new URL(path, import.meta.url)))).join(" ");
const SINGLE = 1, ALTERNATE = 3, SEGMENTED_COVERAGE = 12;

const readFont = (folder: string): Uint8Array =>
  Deno.readFileSync(join(folder, "400Regular/STIXTwoMath_400Regular.ttf"));
const openFont = (folder: string): Sfnt => new Sfnt(rangeReader(readFont(folder)));

export const MATHS_ASSETS = [
  { name: MATH_ASSETS.font, source, make: readFont },
  { name: MATH_ASSETS.glyphs, source, recipe, make: (folder: string) => glyphRecords(openFont(folder)) },
  {
    name: MATH_ASSETS.tables,
    source,
    recipe,
    make: (folder: string) => new TextEncoder().encode(JSON.stringify(mathTables(openFont(folder)))),
  },
];

/** A subtable, whose offsets count from its own start. */
class Table {
  constructor(private readonly view: DataView, readonly start = 0) {}

  unsigned(at: number): number {
    return this.view.getUint16(this.start + at);
  }

  signed(at: number): number {
    return this.view.getInt16(this.start + at);
  }

  /** Follows the offset that is stored here. */
  at(at: number): Table {
    return new Table(this.view, this.start + this.unsigned(at));
  }

  /** Records of `size` bytes, which follow their count. */
  list<T>(at: number, size: number, read: (at: number) => T): T[] {
    return Array.from({ length: this.unsigned(at) }, (_, i) => read(at + 2 + i * size));
  }

  /** As a coverage table. */
  glyphs(): number[] {
    if (this.unsigned(0) === 1) return this.list(2, 2, (at) => this.unsigned(at));
    return this.list(2, 6, (at) => range(this.unsigned(at), this.unsigned(at + 2))).flat();
  }
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function byGlyph<T>(coverage: Table, read: (index: number, glyph: number) => T): Record<number, T> {
  return Object.fromEntries(coverage.glyphs().map((glyph, index) => [glyph, read(index, glyph)]));
}

function glyphRecords(font: Sfnt): Uint8Array {
  const count = font.table("maxp").getUint16(4), words = new Int16Array(CODE_POINTS + count * RECORD_WORDS);
  const info = new Table(font.table("MATH")).at(6), advance = font.advances(), outlines = font.storedOutlines();
  const values = (table: Table): Record<number, number> => byGlyph(table.at(0), (i) => table.signed(4 + i * 4));
  const italics = values(info.at(0)), accents = values(info.at(2)), scripts = substitutions(font, "ssty");
  mapCharacters(font.table("cmap"), words.subarray(0, CODE_POINTS));
  for (let glyph = 0; glyph < count; glyph++) {
    const record = words.subarray(CODE_POINTS + glyph * RECORD_WORDS),
      { buffer, byteOffset, length } = outlines.glyph(glyph);
    const bound = (at: number): number => length && new DataView(buffer, byteOffset).getInt16(at);
    const width = record[FIELDS.advance] = Math.round(advance(glyph) * EM);
    record[FIELDS.left] = bound(2);
    record[FIELDS.bottom] = bound(4);
    record[FIELDS.right] = bound(6);
    record[FIELDS.top] = bound(8);
    record[FIELDS.italic] = italics[glyph] ?? 0;
    record[FIELDS.accent] = accents[glyph] ?? (width || bound(2) + bound(6)) / 2;
    record[FIELDS.script] = scripts[glyph]?.[0] ?? glyph;
    record[FIELDS.script + 1] = scripts[glyph]?.at(-1) ?? glyph;
  }
  return new Uint8Array(words.buffer);
}

function mapCharacters(cmap: DataView, glyphs: Int16Array): void {
  const start = new Table(cmap).list(2, 8, (at) => cmap.getUint32(at + 4))
    .find((offset) => cmap.getUint16(offset) === SEGMENTED_COVERAGE)!;
  for (let i = 0, at = start + 16; i < cmap.getUint32(start + 12); i++, at += 12) {
    range(cmap.getUint32(at), cmap.getUint32(at + 4)).forEach((code, n) => glyphs[code] = cmap.getUint32(at + 8) + n);
  }
}

/** What a feature of single or alternate substitutions offers for each glyph. */
function substitutions(font: Sfnt, tag: string): Record<number, number[]> {
  const view = font.table("GSUB"), features = new Table(view).at(6), lookups = new Table(view).at(8);
  const feature = features.at(
    features.list(0, 6, (at) => at).find((at) => tagAt(view, features.start + at) === tag)! + 4,
  );
  const found = feature.list(2, 2, (at) => lookups.at(2 + feature.unsigned(at) * 2)).flatMap((lookup) =>
    lookup.list(4, 2, (at) => {
      const type = lookup.unsigned(0), table = lookup.at(at);
      if (type !== SINGLE && type !== ALTERNATE) throw new Error(`${tag} has a lookup of type ${type}`);
      return byGlyph(table.at(2), (i, glyph) => {
        if (type === SINGLE) return [table.unsigned(0) === 1 ? glyph + table.signed(4) : table.unsigned(6 + i * 2)];
        const set = table.at(6 + i * 2);
        return set.list(0, 2, (at) => set.unsigned(at));
      });
    })
  );
  return Object.assign({}, ...found);
}

function mathTables(font: Sfnt): MathTables {
  const math = new Table(font.table("MATH")), values = math.at(4), kerns = math.at(6).at(6), variants = math.at(8);
  const single = (tag: string): Record<number, number> =>
    Object.fromEntries(Object.entries(substitutions(font, tag)).map(([glyph, [other]]) => [glyph, other]));
  const constants = {
    ...Object.fromEntries(CONSTANT_NAMES.map((name, i) => [name, values.signed(8 + i * 4) / EM])),
    scriptScale: values.signed(0) / 100,
    scriptScriptScale: values.signed(2) / 100,
    displayOperatorMinHeight: values.unsigned(6) / EM,
    radicalDegreeBottomRaise: values.signed(8 + CONSTANT_NAMES.length * 4) / 100,
    minConnectorOverlap: variants.unsigned(0) / EM,
    xHeight: font.proportions().xHeight,
  } as Constants;
  return {
    constants,
    vertical: byGlyph(variants.at(2), (i) => construction(variants.at(10 + i * 2))),
    horizontal: byGlyph(variants.at(4), (i) => construction(variants.at(10 + (variants.unsigned(6) + i) * 2))),
    kerns: byGlyph(kerns.at(0), (i) =>
      range(0, 3).map((corner) => 4 + i * 8 + corner * 2)
        .map((at) => kerns.unsigned(at) ? cornerKerns(kerns.at(at)) : null)),
    dotless: single("dtls"),
    flatAccents: single("flac"),
    roundhand: single("ss01"),
  };
}

function construction(table: Table): Construction {
  const assembly = table.unsigned(0) ? table.at(0) : undefined;
  return {
    variants: table.list(2, 4, (at) => [table.unsigned(at), table.unsigned(at + 2)]),
    parts: assembly?.list(4, 10, (at) => range(0, 4).map((i) => assembly.unsigned(at + i * 2)) as AssemblyPart) ?? [],
  };
}

function cornerKerns(table: Table): CornerKerns {
  const count = table.unsigned(0), values = range(0, count * 2).map((i) => table.signed(2 + i * 4));
  return [values.slice(0, count), values.slice(count)];
}
