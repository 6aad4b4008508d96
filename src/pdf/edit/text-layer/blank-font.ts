import { Buffer } from "node:buffer";
import { type PDFContext, type PDFRef, PDFString } from "pdf-lib";
import { EM } from "../../../model/glyphs.ts";
import { deflatedStream } from "../../write/deflate.ts";
import { writeTrueType } from "../../write/fonts/truetype.ts";

/** In ems. */
export const BLANK_WIDTH = 0.5;
const [ASCENT, DESCENT, WIDTH] = [750, -220, BLANK_WIDTH * EM];
const BOX = [0, DESCENT, WIDTH, ASCENT];
const NAME = "RecognizedText";
const MAPPINGS_PER_BLOCK = 100;

/** A font whose glyphs are all one blank, so that it carries text in any script in a few hundred bytes. */
export class BlankFont {
  readonly ref: PDFRef;
  readonly #codes = new Map<string, number>();

  constructor(private readonly context: PDFContext) {
    this.ref = context.nextRef();
  }

  /** A string operand, with one glyph for each of the characters. */
  encode(characters: string[]): string {
    const codes = characters.map((character) => {
      if (!this.#codes.has(character)) this.#codes.set(character, this.#codes.size + 1);
      return hex(this.#codes.get(character)!);
    });
    return `<${codes.join("")}>`;
  }

  /** Call it once, after the last `encode`. */
  finish(): void {
    const { context } = this, file = fontFile();
    const stream = (bytes: Uint8Array, entries = {}): PDFRef =>
      context.register(deflatedStream(context, bytes, entries));
    const descriptor = context.obj({
      Type: "FontDescriptor",
      FontName: NAME,
      Flags: 4,
      FontBBox: BOX,
      ItalicAngle: 0,
      Ascent: ASCENT,
      Descent: DESCENT,
      CapHeight: ASCENT,
      StemV: 80,
      FontFile2: stream(file, { Length1: file.length }),
    });
    const descendant = context.obj({
      Type: "Font",
      Subtype: "CIDFontType2",
      BaseFont: NAME,
      CIDSystemInfo: { Registry: PDFString.of("Adobe"), Ordering: PDFString.of("Identity"), Supplement: 0 },
      FontDescriptor: context.register(descriptor),
      DW: WIDTH,
      CIDToGIDMap: stream(Buffer.from(hex(0) + hex(1).repeat(this.#codes.size), "hex")),
    });
    const font = context.obj({
      Type: "Font",
      Subtype: "Type0",
      BaseFont: NAME,
      Encoding: "Identity-H",
      DescendantFonts: [context.register(descendant)],
      ToUnicode: stream(Buffer.from(this.#unicodeMap())),
    });
    context.assign(this.ref, font);
  }

  #unicodeMap(): string {
    const mappings = [...this.#codes].map(([text, code]) =>
      `<${hex(code)}> <${Buffer.from(text, "utf16le").swap16().toString("hex")}>\n`
    );
    let blocks = "";
    while (mappings.length > 0) {
      const block = mappings.splice(0, MAPPINGS_PER_BLOCK);
      blocks += `${block.length} beginbfchar\n${block.join("")}endbfchar\n`;
    }
    return "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
      "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n" +
      "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n1 begincodespacerange <0000> <ffff> endcodespacerange\n" +
      `${blocks}endcmap CMapName currentdict /CMap defineresource pop end end`;
  }
}

function hex(code: number): string {
  return code.toString(16).padStart(4, "0");
}

/** The glyph is a diagonal with no area, since some viewers select text by the extent of its outlines. */
function fontFile(): Uint8Array {
  const oneContour = [1, ...BOX], lastPoint = 1, noInstructions = 0, twoPointsOnCurve = 0x0101;
  const words = [...oneContour, lastPoint, noInstructions, twoPointsOnCurve, 0, WIDTH, DESCENT, ASCENT - DESCENT];
  const diagonal = Buffer.from(Int16Array.from(words).buffer).swap16();
  const metrics = { unitsPerEm: EM, box: BOX, ascent: ASCENT, descent: DESCENT, capHeight: ASCENT, italicAngle: 0 };
  const shapes = [0, 1].map((id) => ({ glyphs: [id, 0, 0], width: WIDTH }));
  return writeTrueType({ ...metrics, postScriptName: NAME, glyph: () => diagonal }, shapes, false).bytes;
}
