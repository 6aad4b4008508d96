import { type PDFDict, PDFName, PDFNumber, PDFRawStream } from "pdf-lib";
import { dictAt, itemsAt, nameAt, numberAt, numbersAt, textAt } from "../../core/objects.ts";
import { valuesIn } from "../../core/reachable.ts";
import { decodeRows } from "../../core/unpack.ts";
import type { PdfFace } from "../page-content.ts";
import { faceOf, FONT_FLAG } from "./face.ts";
import { isLegible, type Meaning, PdfFont } from "./font.ts";
import { textOfGlyphName } from "./glyph-names.ts";
import { programStreamOf, unlessDamaged } from "./program.ts";
import { textOfSymbol } from "./symbols.ts";
import { fontTables, namedEncoding } from "./tables.ts";
import { TrueTypeProgram } from "./truetype.ts";

const COURIER_WIDTH = 600;
const [NUMBERED, DINGBAT] = [/^a\d+$/, /^[\u2190-\u21ff\u2460-\u27bf]$/];
const SAMPLED_GLYPHS = 8;
const LIGATURE = /^(ff[il]?|f[il])$/;
/** Where TeX's text fonts keep their ligatures, in the older encoding and in the newer. */
const TEX_LIGATURES = ["ff", "fi", "fl", "ffi", "ffl"], TEX_LIGATURE_STARTS = [0x0b, 0x1b];

/** A Type 1, TrueType or Type 3 font: one byte a glyph. */
export class SimpleFont extends PdfFont {
  readonly face: PdfFace;
  override readonly em: number = 1;
  readonly isType3: boolean;
  readonly differences: (string | undefined)[] = [];
  readonly #widths: number[];
  readonly #firstCode: number;
  readonly #embedded: boolean;
  readonly #statedEncoding?: string[];
  #builtInEncoding?: (string | undefined)[];

  constructor(dict: PDFDict) {
    super(dict, dictAt(dict, "FontDescriptor"));
    this.isType3 = nameAt(dict, "Subtype") === "Type3";
    this.#embedded = this.isType3 || !!programStreamOf(this.descriptor);
    const encoding = dictAt(dict, "Encoding");
    this.#statedEncoding = namedEncoding(nameAt(dict, "Encoding") ?? nameAt(encoding, "BaseEncoding"));
    let code = 0;
    for (const item of itemsAt(encoding, "Differences")) {
      if (item instanceof PDFNumber) code = item.asNumber();
      else if (item instanceof PDFName && code >= 0 && code < 256) this.differences[code++] = spellingOf(item);
    }
    const scale = this.isType3 ? numbersAt(dict, "FontMatrix")[0] ?? 0.001 : 0.001;
    this.#widths = numbersAt(dict, "Widths").map((width) => width * scale);
    this.#firstCode = numberAt(dict, "FirstChar") ?? 0;
    if (this.isType3) this.em = type3Em(dict, this.#widths);
    const hasSpace = !this.isType3 && !this.differences[0x20] && (this.#statedEncoding || !this.#embedded);
    this.face = faceOf(dict, this.descriptor, this.#widths, hasSpace ? this.advanceOf(0x20) : 0);
  }

  advanceOf(code: number): number {
    if (this.#widths.length > 0) {
      return this.#widths[code - this.#firstCode] ?? (numberAt(this.descriptor, "MissingWidth") ?? 0) / 1000;
    }
    // The fourteen standard fonts need not list their widths.
    const widths = fontTables().widths[standardName(textAt(this.dict, "BaseFont") ?? "")];
    if (!widths) return COURIER_WIDTH / 1000;
    const name = this.nameOf(code) ?? "";
    return (Object.hasOwn(widths, name) ? widths[name] : this.differences[code] ? widths.n ?? 0 : 0) / 1000;
  }

  /** The name by which a code selects its glyph. */
  nameOf(code: number): string | undefined {
    return this.#statedName(code) || (this.#builtInEncoding ??= this.#readBuiltInEncoding())[code] || undefined;
  }

  /** The same where that is known without opening the font's program. */
  #statedName(code: number): string | undefined {
    return this.differences[code] ?? (this.#symbolEncoding() ?? this.#statedEncoding)?.[code];
  }

  #symbolEncoding(): string[] | undefined {
    const name = this.#embedded ? "" : standardName(textAt(this.dict, "BaseFont") ?? "");
    return namedEncoding(name === "Symbol" ? "SymbolSetEncoding" : `${name}Encoding`);
  }

  #readBuiltInEncoding(): (string | undefined)[] {
    if (this.isType3) return [];
    const { program } = this, isTrueType = nameAt(this.dict, "Subtype") === "TrueType";
    if (!program) return namedEncoding(isTrueType ? "WinAnsiEncoding" : "StandardEncoding")!;
    if (!(program instanceof TrueTypeProgram)) return unlessDamaged(() => program.encoding()) ?? [];
    const symbolic = (numberAt(this.descriptor, "Flags") ?? 0) & FONT_FLAG.symbolic;
    return unlessDamaged(() => program.cff()?.encoding()) ?? (symbolic ? [] : namedEncoding("StandardEncoding")!);
  }

  protected meaningOf(code: number, mapped: string | undefined): Meaning | undefined {
    // Ghostscript takes the numbered glyphs of a bitmap font for the dingbats of those names, and maps them so.
    if (this.isType3 && NUMBERED.test(this.differences[code] ?? "") && DINGBAT.test(mapped ?? "")) mapped = undefined;
    if (isLegible(mapped)) {
      return this.#reconciled(mapped, this.#textOfName(this.#embedded ? this.#statedName(code) : this.nameOf(code)));
    }
    const symbol = textOfSymbol(
      this.face.name,
      mapped ?? (this.#isWingdings ? String.fromCharCode(0xf000 + code) : ""),
    );
    if (this.#isWingdings) return symbol ? { text: symbol, doubtful: false } : undefined;
    const named = [symbol, this.#textOfName(this.nameOf(code))].find(isLegible) ?? this.#textInProgram(code);
    // Nothing holds a Type 3 glyph to its name.
    if (isLegible(named)) return { text: named, doubtful: this.isType3 };
    const guess = this.#guess(code);
    return guess ? { text: guess, doubtful: true } : undefined;
  }

  get #isWingdings(): boolean {
    return /^W(ing|eb)dings/i.test(this.face.name);
  }

  #textOfName(name: string | undefined): string | undefined {
    // Elsewhere than among the dingbats, `a12` only numbers a glyph.
    return !name || (NUMBERED.test(name) && !/dingbats/i.test(this.face.name)) ? undefined : textOfGlyphName(name);
  }

  /** Producers get Unicode maps wrong, above all for ligatures. A font that is not embedded is drawn by name. */
  #reconciled(mapped: string, named: string | undefined): Meaning {
    if (named === mapped || !isLegible(named) || this.isType3) return { text: mapped, doubtful: false };
    const [byName, byMap] = [named, mapped].map((text) => text.normalize("NFKC").toLowerCase());
    if (byName === byMap || !/^[\p{L}\p{N}]+$/u.test(byName)) return { text: mapped, doubtful: false };
    if (LIGATURE.test(byName) && (!this.#embedded || this.differences.length > 0)) {
      return { text: byName, doubtful: false };
    }
    return { text: mapped, doubtful: true };
  }

  #textInProgram(code: number): string | undefined {
    const { program } = this;
    if (!(program instanceof TrueTypeProgram)) return undefined;
    return unlessDamaged(() => program.glyphsOf(code, undefined).map((glyph) => program.textOf(glyph)).find(isLegible));
  }

  /** Fonts whose names only number their glyphs mostly keep to ASCII, unless they count up from the first code. */
  #guess(code: number): string | undefined {
    const name = this.nameOf(code);
    const [, hex, decimal] = /^(?:G([\dA-F]{2})|(?:[aCc]|char)?(\d{1,3}))$/.exec(name ?? "") ?? [];
    const number = hex ? parseInt(hex, 16) : decimal ? Number(decimal) : !name && this.#firstCode >= 0x20 ? code : 0;
    if (number >= 0x20 && number < 0x7f) return String.fromCharCode(number);
    return this.isType3 ? TEX_LIGATURE_STARTS.map((start) => TEX_LIGATURES[number - start]).find(Boolean) : undefined;
  }
}

/** One character a byte. */
function spellingOf(name: PDFName): string {
  return name.asString().includes("#") ? name.decodeText() : name.asString().slice(1);
}

/** The sum of the tops and feet that a few glyphs state. Ghostscript's FontBBox hides that they hang. */
function statedMiddleOf(font: PDFDict): number | undefined {
  const middles = valuesIn(dictAt(font, "CharProcs")).slice(0, SAMPLED_GLYPHS).flatMap((glyph) => {
    const start = glyph instanceof PDFRawStream ? decodeRows(glyph)?.subarray(0, 80) : undefined;
    const [, foot, top] = /(\S+)\s+\S+\s+(\S+)\s+d1\b/.exec(String.fromCharCode(...start ?? [])) ?? [];
    return Number(foot) + Number(top) || [];
  });
  return middles.length > 0 ? middles.reduce((sum, middle) => sum + middle) : undefined;
}

/** A Type 3 font whose widths are not those of an em of 1 is measured by them, and turned over if it hangs. */
function type3Em(font: PDFDict, widths: number[]): number {
  const used = widths.map(Math.abs).filter((width) => width > 0).sort((a, b) => a - b);
  const usual = used[used.length >> 1] ?? 0.5, [, bottom = 0, , top = 0] = numbersAt(font, "FontBBox");
  const upward = numbersAt(font, "FontMatrix")[3] ?? 1, height = Math.abs((top - bottom) * upward);
  const hangs = used.length > 8 && (statedMiddleOf(font) ?? bottom + top) * upward < 0;
  // Glyphs that are twice as wide as the font is high are words or rules, and no measure of it.
  const measured = height > 0 && usual > 2 * height ? height : 2 * usual;
  return (usual > 0.2 && usual < 1.4 ? 1 : measured) * (hangs ? -1 : 1);
}

function standardName(name: string): string {
  if (/^Symbol/.test(name)) return "Symbol";
  if (/Dingbats/.test(name)) return "ZapfDingbats";
  if (/courier/i.test(name)) return "Courier";
  const bold = /bold/i.test(name) ? "Bold" : "";
  if (/times/i.test(name)) return `Times-${bold + (/italic/i.test(name) ? "Italic" : "") || "Roman"}`;
  return bold ? "Helvetica-Bold" : "Helvetica";
}
