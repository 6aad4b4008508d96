import { textOfGlyphName } from "./glyph-names.ts";
import { namedEncoding } from "./tables.ts";

const SYMBOL_PAGE = 0xf000;
/** The Wingdings that office programs offer as bullets and check boxes. */
const WINGDINGS: Record<number, string> = {
  0x20: " ",
  0x6c: "●",
  0x6e: "■",
  0x6f: "□",
  0x71: "❑",
  0x75: "◆",
  0x76: "❖",
  0x9f: "•",
  0xa7: "▪",
  0xa8: "☐",
  0xd8: "➢",
  0xe0: "→",
  0xe8: "➔",
  0xfb: "✗",
  0xfc: "✓",
  0xfd: "☒",
  0xfe: "☑",
};

/** Windows gives the signs of Symbol and Wingdings private code points, and producers pass those on. */
export function textOfSymbol(fontName: string, privateText: string | undefined): string | undefined {
  const code = privateText?.length === 1 ? privateText.charCodeAt(0) - SYMBOL_PAGE : -1;
  if (code < 0 || code > 0xff) return undefined;
  if (/^Wingdings(?![ -]?\d)/i.test(fontName)) return WINGDINGS[code];
  return /Symbol/i.test(fontName) ? textOfGlyphName(namedEncoding("SymbolSetEncoding")![code]) : undefined;
}
