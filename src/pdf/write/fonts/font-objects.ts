// The PDF objects of one subset: its dictionary, descriptor, font file and map back to text.
import { type PDFContext, PDFDict, PDFName, PDFObject, type PDFRef, PDFString } from "pdf-lib";
import { EM } from "../../../model/glyphs.ts";
import { SHAPE_TEXT } from "./shape-text.ts";
import { deflatedStream, type Entries } from "../deflate.ts";
import { writeColorFont } from "./color-font.ts";
import { NarrowSubset, type Subset, type SubsetEntry } from "./subsets.ts";
import { writeTrueType } from "./truetype.ts";

const SYMBOLIC = 4, ITALIC = 64;
const USUAL_STEM = 80;
const MAX_CMAP_BLOCK = 100;
/** Below this many bytes, compressing costs more than it saves. */
const MIN_DEFLATED = 1024;

export function writeFont(context: PDFContext, subset: Subset): PDFRef {
  const { entries } = subset, outlines = subset.face.outlines();
  const glyphOfCode = subset instanceof NarrowSubset ? new Uint8Array(256) : undefined;
  const oneByte = glyphOfCode !== undefined || subset.face.layers !== undefined;
  const map = toUnicode(entries.slice(1), oneByte ? 2 : 4, glyphOfCode !== undefined);
  const ToUnicode = addStream(context, new TextEncoder().encode(map));
  if (subset.face.layers) return writeColorFont(context, subset, ToUnicode);
  if (glyphOfCode) entries.forEach(({ code }, glyph) => glyphOfCode[code] = glyph);
  const { bytes, checksum } = writeTrueType(outlines, entries, subset.slanted, glyphOfCode);

  const BaseFont = new SubsetName(checksum, outlines.postScriptName);
  const scaled = (length: number): number => Math.round(length * EM / outlines.unitsPerEm);
  const FontDescriptor = context.register(context.obj({
    Type: "FontDescriptor",
    FontName: BaseFont,
    Flags: SYMBOLIC | (outlines.italicAngle ? ITALIC : 0),
    FontBBox: outlines.box.map(scaled),
    ItalicAngle: outlines.italicAngle,
    Ascent: scaled(outlines.ascent),
    Descent: scaled(outlines.descent),
    CapHeight: scaled(outlines.capHeight),
    StemV: USUAL_STEM,
    FontFile2: addStream(context, bytes, { Length1: bytes.length }),
  }));
  const font = { Type: "Font", BaseFont, ToUnicode };

  if (glyphOfCode) {
    const FirstChar = glyphOfCode.findIndex(Boolean), LastChar = glyphOfCode.findLastIndex(Boolean);
    const Widths = Array.from(glyphOfCode.subarray(FirstChar, LastChar + 1), (glyph) => entries[glyph].width);
    return context.register(context.obj({ ...font, Subtype: "TrueType", FontDescriptor, FirstChar, LastChar, Widths }));
  }
  const descendant = context.register(context.obj({
    Type: "Font",
    Subtype: "CIDFontType2",
    BaseFont,
    CIDSystemInfo: { Registry: PDFString.of("Adobe"), Ordering: PDFString.of("Identity"), Supplement: 0 },
    FontDescriptor,
    CIDToGIDMap: "Identity",
    W: [0, entries.map((entry) => entry.width)],
  }));
  return context.register(
    context.obj({ ...font, Subtype: "Type0", Encoding: "Identity-H", DescendantFonts: [descendant] }),
  );
}

/** The same font, with every glyph read as a space: for text that is only a shape, such as a shadow. */
export function writeMuteFont(context: PDFContext, subset: Subset, font: PDFRef): PDFRef {
  const digits = subset instanceof NarrowSubset || subset.face.layers ? 2 : 4,
    mute = context.lookup(font, PDFDict).clone();
  const map = toUnicode(subset.entries.slice(1).map((entry) => ({ ...entry, text: " " })), digits, false);
  mute.set(PDFName.of(SHAPE_TEXT), mute.get(PDFName.of("ToUnicode"))!);
  mute.set(PDFName.of("ToUnicode"), addStream(context, new TextEncoder().encode(map)));
  return context.register(mute);
}

function addStream(context: PDFContext, bytes: Uint8Array, entries: Entries = {}): PDFRef {
  const small = bytes.length < MIN_DEFLATED;
  return context.register(small ? context.stream(bytes, entries) : deflatedStream(context, bytes, entries));
}

/** Not a `PDFName`, because pdf-lib keeps each of those for good, and nearly every document has subsets of its own. */
class SubsetName extends PDFObject {
  constructor(private readonly checksum: number, private readonly fontName: string) {
    super();
  }

  override toString(): string {
    const tag = String.fromCharCode(...[0, 1, 2, 3, 4, 5].map((i) => 65 + Math.floor(this.checksum / 26 ** i) % 26));
    return `/${tag}+${this.fontName.replace(/[^\w-]/g, "").slice(0, 63)}`;
  }
}

function toUnicode(entries: SubsetEntry[], digits: number, keepsAscii: boolean): string {
  const hex = (value: number, length: number): string => value.toString(16).padStart(length, "0");
  const utf16 = (text: string): string => text && hex(text.charCodeAt(0), 4) + utf16(text.slice(1));
  const listed = keepsAscii ? entries.filter(({ code }) => code > 0x7e) : entries;
  let mappings = keepsAscii ? "1 beginbfrange\n<20><7e><0020>\nendbfrange\n" : "";
  for (let start = 0; start < listed.length; start += MAX_CMAP_BLOCK) {
    const block = listed.slice(start, start + MAX_CMAP_BLOCK);
    const lines = block.map(({ code, text }) => `<${hex(code, digits)}><${utf16(text)}>\n`);
    mappings += `${block.length} beginbfchar\n${lines.join("")}endbfchar\n`;
  }
  return `/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<${"0".repeat(digits)}> <${"f".repeat(digits)}>
endcodespacerange
${mappings}endcmap
CMapName currentdict /CMap defineresource pop
end
end
`;
}
