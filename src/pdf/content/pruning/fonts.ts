// A subset font holds just the letters that were used, often in the order of their first use. Left alone, it would
// spell out a removed word whose letters occur nowhere else, as those of a Chinese name or a code often do. All that
// is not shown goes, and not only what was removed, since a gap in a table would tell as much.
import { Buffer } from "node:buffer";
import { PDFName, type PDFRawStream } from "pdf-lib";
import { dictAt, numberAt, numbersAt, put, remove, streamAt } from "../../core/objects.ts";
import { decodeRows } from "../../core/unpack.ts";
import { unicodeMapKey } from "../../write/fonts/shape-text.ts";
import { deflatedStream } from "../../write/deflate.ts";
import { overwrite } from "../canvas.ts";
import { CffProgram } from "../fonts/cff.ts";
import { CompositeFont } from "../fonts/composite-font.ts";
import type { FontGlyph, PdfFont } from "../fonts/font.ts";
import { type Program, unlessDamaged } from "../fonts/program.ts";
import type { SimpleFont } from "../fonts/simple-font.ts";
import { TrueTypeProgram } from "../fonts/truetype.ts";
import { Type1Program } from "../fonts/type1.ts";
import { prunedCff } from "./cff.ts";
import { prunedTrueType } from "./truetype.ts";
import { prunedType1 } from "./type1.ts";

export interface FontUse {
  font: PdfFont;
  shown: FontGlyph[];
}

/** The most entries that one section of a Unicode map may hold. */
const SECTION_SIZE = 100;
const ACCENTED =
  /^(\w+?)(acute|grave|circumflex|tilde|dieresis|ring|cedilla|caron|macron|breve|ogonek|dotaccent|hungarumlaut)$/;

/** Leaves in a font program only what the fonts that share it show. One that cannot be understood stays as it is. */
export function pruneProgram(stream: PDFRawStream, uses: FontUse[]): void {
  const { program } = uses[0].font;
  const parts = program && unlessDamaged(() => prunedProgram(program, uses));
  if (!parts) return;
  overwrite(stream, Buffer.concat(parts));
  if (numberAt(stream.dict, "Length1")) parts.forEach(({ length }, at) => put(stream.dict, `Length${at + 1}`, length));
}

function prunedProgram(program: Program, uses: FontUse[]): Buffer[] | undefined {
  const names = shownNames(uses);
  if (program instanceof Type1Program) {
    return uses.some(({ font }) => font instanceof CompositeFont)
      ? undefined
      : prunedType1(program, (name) => names.has(name));
  }
  const cff = program instanceof CffProgram ? program : program.cff();
  const kept = new Set(cff?.charset.items.flatMap((_, glyph) => names.has(cff.nameOf(glyph)) ? [glyph] : []));
  for (const { font, shown } of uses) {
    for (const { code, text } of shown) {
      if (font instanceof CompositeFont) {
        kept.add(font.glyphNumberOf(code));
        continue;
      }
      const name = (font as SimpleFont).nameOf(code);
      const glyphs = program instanceof TrueTypeProgram ? program.glyphsOf(code, name) : [];
      for (const glyph of glyphs) kept.add(glyph);
      // Viewers each have a way of their own to find such a glyph, so any might be the one.
      if (cff ? cff.hasCids : glyphs.length === 0 && text.trim()) return undefined;
    }
  }
  return [program instanceof TrueTypeProgram ? prunedTrueType(program, kept) : prunedCff(program, kept)];
}

/** With the letters and accents from which a font may build the accented ones. */
function shownNames(uses: FontUse[]): Set<string | undefined> {
  const names = uses.flatMap(({ font, shown }) =>
    font instanceof CompositeFont ? [] : shown.flatMap(({ code }) => (font as SimpleFont).nameOf(code) ?? [])
  );
  const parts = names.flatMap((name) => ACCENTED.exec(name)?.slice(1) ?? []);
  return new Set([...names, ...parts, ...parts.includes("i") ? ["dotlessi"] : []]);
}

/** Leaves in a font's own tables only what it shows. They are replaced, not changed, since other fonts may share them. */
export function pruneTables({ font, shown }: FontUse): void {
  const { dict, unicodeMap } = font, { context } = dict;
  if (unicodeMap && streamAt(dict, "ToUnicode")) {
    put(
      dict,
      unicodeMapKey(dict),
      context.register(deflatedStream(context, Buffer.from(unicodeMapSyntax(font, shown)))),
    );
  }
  remove(font.descriptor, "CharSet", "CIDSet");
  if (font instanceof CompositeFont) pruneCidTables(font, shown);
  else pruneByteTables(font as SimpleFont, new Set(shown.map(({ code }) => code)));
}

function pruneByteTables(font: SimpleFont, codes: Set<number>): void {
  const { dict } = font, sorted = [...codes].sort((a, b) => a - b);
  const widths = numbersAt(dict, "Widths"), first = numberAt(dict, "FirstChar") ?? 0;
  if (widths.length > 0) {
    const low = sorted[0] ?? 0, high = sorted.at(-1) ?? 0, missing = numberAt(font.descriptor, "MissingWidth") ?? 0;
    const widthOf = (code: number): number => codes.has(code) ? widths[code - first] ?? missing : 0;
    put(dict, "Widths", Array.from({ length: high - low + 1 }, (_, at) => widthOf(low + at)));
    put(dict, "FirstChar", low);
    put(dict, "LastChar", high);
  }
  const named = sorted.filter((code) => font.differences[code] !== undefined);
  const encoding = dictAt(dict, "Encoding")?.clone(), procedures = dictAt(dict, "CharProcs")?.clone();
  if (encoding) {
    put(encoding, "Differences", named.flatMap((code) => [code, PDFName.of(font.differences[code]!)]));
    put(dict, "Encoding", encoding);
  }
  if (procedures) {
    const names = new Set(sorted.map((code) => font.nameOf(code)));
    for (const name of procedures.keys()) if (!names.has(name.decodeText())) procedures.delete(name);
    put(dict, "CharProcs", procedures);
  }
}

function pruneCidTables(font: CompositeFont, shown: FontGlyph[]): void {
  if (!font.descendant) return;
  const descendant = font.descendant.clone(), { context } = descendant;
  const widths = new Map(
    shown.map(({ code, advance }) => [font.cmap.cidOf(code) ?? 0, Number((advance * 1000).toFixed(5))]),
  );
  if (!font.vertical) {
    put(
      descendant,
      "W",
      [...widths].sort(([a], [b]) => a - b).flatMap(([cid, width]) => [cid, [width]]),
    );
  }
  const stream = streamAt(descendant, "CIDToGIDMap"), table = stream && decodeRows(stream);
  if (table) {
    const pruned = Uint8Array.from(table, (byte, at) => widths.has(at >> 1) ? byte : 0);
    put(descendant, "CIDToGIDMap", context.register(deflatedStream(context, pruned)));
  }
  put(font.dict, "DescendantFonts", [context.register(descendant)]);
}

function unicodeMapSyntax(font: PdfFont, shown: FontGlyph[]): string {
  const lines = shown.toSorted((a, b) => a.code - b.code).flatMap(({ code, length }) => {
    const text = font.unicodeMap!.textOf(code);
    const digits = text === undefined ? undefined : Buffer.from(text, "utf16le").swap16().toString("hex");
    return digits === undefined ? [] : `<${code.toString(16).padStart(2 * length, "0")}> <${digits}>\n`;
  });
  let sections = "";
  for (let at = 0; at < lines.length; at += SECTION_SIZE) {
    const section = lines.slice(at, at + SECTION_SIZE);
    sections += `${section.length} beginbfchar\n${section.join("")}endbfchar\n`;
  }
  const spaces = font.cmap?.codeSpaceSyntax ?? ["<00> <ff>"];
  return "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n" +
    `/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n${spaces.length} begincodespacerange\n${spaces.join("\n")}\n` +
    `endcodespacerange\n${sections}endcmap CMapName currentdict /CMap defineresource pop end end\n`;
}
