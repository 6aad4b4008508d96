// A subset font holds just the letters that were used, often in the order of their first use. Left alone, it would
// spell out a removed word whose letters occur nowhere else, as those of a Chinese name or a code often do.
import { Buffer } from "node:buffer";
import type { PDFDict, PDFRawStream } from "pdf-lib";
import { dictAt, dictsAt, nameAt, streamAt, valueAt } from "../core/objects.ts";
import { entriesIn, MAP_SECTION } from "../read/content/unicode-map.ts";
import { decodeRows } from "../core/unpack.ts";
import { overwrite } from "./canvas.ts";
import { byteCodeGlyphs, withoutGlyphs } from "./truetype.ts";

export interface FontUse {
  dict?: PDFDict;
  /** The codes seen so far, by what became of them. */
  kept: Set<number>;
  removed: Set<number>;
}

export function isSubset(font: PDFDict | undefined): boolean {
  return /^[A-Z]{6}(\+|#2B)/.test(nameAt(font, "BaseFont") ?? "") || nameAt(font, "Subtype") === "Type3";
}

/** Takes the characters that are no longer shown out of subset fonts' Unicode maps and TrueType outlines. */
export function eraseFontTraces(fonts: FontUse[]): void {
  for (const [map, users] of sharers(fonts, (font) => streamAt(font.dict, "ToUnicode"))) {
    const gone = union(users.map((font) => font.removed)).difference(union(users.map((font) => font.kept)));
    const source = gone.size > 0 && decodeRows(map);
    if (source) overwrite(map, Buffer.from(withoutCodes(Buffer.from(source).toString("latin1"), gone), "latin1"));
  }
  for (
    const [file, users] of sharers(fonts, (font) => streamAt(dictAt(descendantOf(font), "FontDescriptor"), "FontFile2"))
  ) {
    const program = decodeRows(file);
    const glyphMaps = users.map((font) => program && glyphMapOf(font, program));
    if (glyphMaps.includes(undefined)) continue;
    const glyphs = (fate: "kept" | "removed"): Set<number> =>
      union(users.map((font, at) => [...font[fate]].map(glyphMaps[at]!)));
    const erased = withoutGlyphs(program!, glyphs("removed"), glyphs("kept"));
    if (erased) overwrite(file, erased);
  }
}

/** Each stream of a subset that lost glyphs, with every font that uses it. */
function sharers(fonts: FontUse[], streamOf: (font: FontUse) => PDFRawStream | undefined): [PDFRawStream, FontUse[]][] {
  return [...Map.groupBy(fonts, streamOf)].filter((entry): entry is [PDFRawStream, FontUse[]] =>
    !!entry[0] && entry[1].some((font) => font.removed.size > 0 && isSubset(font.dict))
  );
}

function union(groups: Iterable<number>[]): Set<number> {
  return new Set(groups.flatMap((group) => [...group]));
}

function descendantOf({ dict }: FontUse): PDFDict | undefined {
  return dictsAt(dict, "DescendantFonts")[0] ?? dict;
}

/** From codes to glyph numbers, where that is certain. */
function glyphMapOf(font: FontUse, program: Uint8Array): ((code: number) => number) | undefined {
  if (nameAt(font.dict, "Subtype") !== "Type0") {
    return valueAt(font.dict, "Encoding") ? undefined : byteCodeGlyphs(program);
  }
  if (!nameAt(font.dict, "Encoding")?.startsWith("Identity")) return undefined;
  const stream = streamAt(descendantOf(font), "CIDToGIDMap");
  if (!stream) return (code) => code;
  const table = decodeRows(stream);
  return table && ((code) => table[code * 2] << 8 | table[code * 2 + 1]);
}

/** The most entries that one section of a map may hold. */
const SECTION_SIZE = 100;

function withoutCodes(source: string, gone: Set<number>): string {
  return source.replace(MAP_SECTION, (_, kind, body) => {
    const lines = entriesIn(kind, body).filter(([code]) => !gone.has(parseInt(code, 16))).map(([code, text]) =>
      `<${code}> <${text}>\n`
    );
    let sections = "";
    for (let at = 0; at < lines.length; at += SECTION_SIZE) {
      const section = lines.slice(at, at + SECTION_SIZE);
      sections += `${section.length} beginbfchar\n${section.join("")}endbfchar\n`;
    }
    return sections;
  });
}
