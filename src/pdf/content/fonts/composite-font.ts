import { PDFArray, type PDFDict, PDFNumber, type PDFObject } from "pdf-lib";
import {
  dictAt,
  dictsAt,
  itemsAt,
  nameAt,
  numberAt,
  numbersAt,
  streamAt,
  textAt,
  valueAt,
} from "../../core/objects.ts";
import { decodeRows } from "../../core/unpack.ts";
import type { PdfFace } from "../page-content.ts";
import { CffProgram } from "./cff.ts";
import { CMap, cmapOf, predefinedCMap } from "./cmap.ts";
import { faceOf } from "./face.ts";
import { isLegible, type Meaning, PdfFont } from "./font.ts";
import { textOfGlyphName } from "./glyph-names.ts";
import { unlessDamaged } from "./program.ts";
import { textOfSymbol } from "./symbols.ts";
import { TrueTypeProgram } from "./truetype.ts";

/** The first CID, the last, and the advance of each or of all. */
type WidthRange = [first: number, last: number, widths: PDFArray | number];

/** A Type 0 font: codes of one to four bytes select the glyphs of a descendant by number. */
export class CompositeFont extends PdfFont {
  readonly face: PdfFace;
  override readonly cmap: CMap;
  readonly descendant: PDFDict | undefined;
  readonly #widths: WidthRange[];
  readonly #usualWidth: number;
  #glyphTable?: Uint8Array | null;

  constructor(dict: PDFDict) {
    const descendant = dictsAt(dict, "DescendantFonts")[0] ?? dictAt(dict, "DescendantFonts");
    super(dict, dictAt(descendant, "FontDescriptor"));
    this.descendant = descendant;
    this.cmap = cmapOf(valueAt(dict, "Encoding")) ?? new CMap();
    this.#widths = widthRanges(itemsAt(descendant, this.vertical ? "W2" : "W"), this.#stride);
    this.#usualWidth = this.vertical ? numbersAt(descendant, "DW2")[1] ?? -1000 : numberAt(descendant, "DW") ?? 1000;
    this.face = faceOf(descendant ?? dict, this.descriptor, []);
  }

  /** In vertical writing each glyph has an advance and an origin. */
  get #stride(): number {
    return this.vertical ? 3 : 1;
  }

  advanceOf(code: number): number {
    const cid = this.cmap.cidOf(code) ?? 0;
    const [first, , widths] = this.#widths.find((range) => cid >= range[0] && cid <= range[1]) ??
      [0, 0, this.#usualWidth];
    return (typeof widths === "number" ? widths : numberOf(widths.lookup((cid - first) * this.#stride))) / 1000;
  }

  /** The number of a code's glyph in the font's program. */
  glyphNumberOf(code: number): number {
    const cid = this.cmap.cidOf(code) ?? 0, { program } = this;
    const cff = program instanceof TrueTypeProgram ? program.cff() : program;
    if (cff instanceof CffProgram) return cff.hasCids ? cff.charset.items.indexOf(cid) : cid;
    if (this.#glyphTable === undefined) {
      const stream = streamAt(this.descendant, "CIDToGIDMap");
      this.#glyphTable = (stream && decodeRows(stream)) ?? null;
    }
    return this.#glyphTable ? this.#glyphTable[2 * cid] << 8 | this.#glyphTable[2 * cid + 1] : cid;
  }

  protected meaningOf(code: number, mapped: string | undefined): Meaning | undefined {
    if (isLegible(mapped)) return { text: mapped, doubtful: false };
    const stated = textOfSymbol(this.face.name, mapped) ?? this.#textInCollection(code);
    if (isLegible(stated)) return { text: stated, doubtful: false };
    const own = unlessDamaged(() => this.#textInProgram(code));
    const text = textOfSymbol(this.face.name, own) ?? own;
    if (isLegible(text)) return { text, doubtful: false };
    // Naming an identity as the Unicode map claims that the codes are characters.
    const claimed = nameAt(this.dict, "ToUnicode")?.startsWith("Identity") ? String.fromCharCode(code) : undefined;
    return isLegible(claimed) ? { text: claimed, doubtful: true } : undefined;
  }

  #textInCollection(code: number): string | undefined {
    const collection = textAt(dictAt(this.descendant, "CIDSystemInfo"), "Ordering"), cid = this.cmap.cidOf(code);
    if (/^Uni.*-(UCS2|UTF16)/.test(nameAt(this.dict, "Encoding") ?? "")) {
      return code > 0xffff ? String.fromCharCode(code >>> 16, code & 0xffff) : String.fromCharCode(code);
    }
    return cid ? predefinedCMap(`Adobe-${collection}-UCS2`)?.textOf(cid) : undefined;
  }

  #textInProgram(code: number): string | undefined {
    const { program } = this;
    if (program instanceof TrueTypeProgram) return program.textOf(this.glyphNumberOf(code));
    const name = program instanceof CffProgram ? program.nameOf(this.glyphNumberOf(code)) : undefined;
    return name && textOfGlyphName(name);
  }
}

function numberOf(item: PDFObject | undefined): number {
  return item instanceof PDFNumber ? item.asNumber() : 0;
}

/** Reads `first [a b …]` and `first last a`, where each glyph has `stride` numbers and the first is its advance. */
function widthRanges(items: (PDFObject | undefined)[], stride: number): WidthRange[] {
  const ranges: WidthRange[] = [];
  for (let at = 0; at < items.length;) {
    const first = numberOf(items[at++]), next = items[at++];
    if (next instanceof PDFArray) ranges.push([first, first + Math.floor(next.size() / stride) - 1, next]);
    else ranges.push([first, numberOf(next), numberOf(items[(at += stride) - stride])]);
  }
  return ranges;
}
