import type { PDFDict } from "pdf-lib";
import { numberAt, textAt } from "../../core/objects.ts";
import type { PdfFace } from "../page-content.ts";

export const FONT_FLAG = { fixedPitch: 1, symbolic: 4, italic: 0x40, forceBold: 0x40000 };
export const SUBSET_PREFIX = /^[A-Z]{6}\+/;

/** The first that matches counts. The short forms are those of URW's, Libertine's and TeX's fonts. */
const WEIGHTS: [RegExp, number][] = [
  [/black|heavy|(extra|ultra)-?bold|[-,.]blk/i, 800],
  [/semi-?bold|demi|[-,.]sb\b/i, 600],
  [
    /bold|[-,.]bd|-Medi(Ital)?$|\.B(I)?$|^(CM|SF|EC)(SS)?(BX|B\d|SX)|^CM(MIB|BSY)|^Lin(Libertine|Biolinum)[TO][BZ]/i,
    700,
  ],
  [/medium|[-,.]md/i, 500],
  [/light|thin/i, 300],
];
const ITALIC = /ital|obli|slant|kursiv|[-,](\w*[a-z])?It$|\.B?I$|^(CM|SF|EC)(BX)?(TI|MI|SL)/i;
const MONOSPACE = /courier|mono(?!type)|consol|menlo|typewriter|NimbusMon|^(CM|SF|EC)TT/i;
const SPACE_WIDTH = 0.27;

/** `widths` are those that the font lists, and `spaceWidth` that of its space if it has one. */
export function faceOf(font: PDFDict, descriptor: PDFDict | undefined, widths: number[], spaceWidth = 0): PdfFace {
  const name = (textAt(font, "BaseFont") ?? textAt(descriptor, "FontName") ?? "").replace(SUBSET_PREFIX, "");
  const flags = numberAt(descriptor, "Flags") ?? 0, used = widths.filter((width) => width > 0);
  const stated = flags & FONT_FLAG.forceBold ? 700 : numberAt(descriptor, "FontWeight") || 400;
  // Digits, and East Asian characters, are all of one width in any font.
  const evenWidths = used.length > 16 && used[0] < 0.7 && used.every((width) => width === used[0]);
  const monospace = MONOSPACE.test(name) || evenWidths;
  // Some fonts claim several ems, and others nothing.
  const share = (entry: string, least: number, most: number): number =>
    Math.min(Math.max(Math.abs(numberAt(descriptor, entry) ?? 0) / 1000, least), most);
  return {
    name,
    weight: WEIGHTS.find(([pattern]) => pattern.test(name))?.[1] ?? (/regular|roman$/i.test(name) ? 400 : stated),
    italic: ITALIC.test(name) || !!(flags & FONT_FLAG.italic) || Math.abs(numberAt(descriptor, "ItalicAngle") ?? 0) > 4,
    monospace,
    ascent: share("Ascent", 0.8, 0.95),
    descent: share("Descent", 0.22, 0.3),
    spaceWidth: spaceWidth > 0.1 && spaceWidth < 0.7 ? spaceWidth : monospace ? used[0] ?? 0.6 : SPACE_WIDTH,
  };
}
