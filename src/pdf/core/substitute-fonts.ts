import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { familyBytes, fontsCovering } from "../../text/font-bytes.ts";

interface Engine {
  pdfium: WrappedPdfiumModule;
  allocate(size: number): number;
  heap(): Uint8Array;
}

/** For each Windows character set that needs a font of its own: a sample of it, and its language. */
const CHARSET_SAMPLES: Record<number, [string, string?]> = {
  128: ["漢", "ja"],
  129: ["한", "ko"],
  134: ["汉", "zh"],
  136: ["漢", "zh-Hant"],
  178: ["ع"],
  222: ["ก"],
};
const SYMBOL_CHARSET = 2;
const FIXED_PITCH = 1;
const SERIF = 16;

/** Answers PDFium's requests for fonts that a file does not embed from ours, so pages look the same everywhere. */
export function substituteFonts({ pdfium, allocate, heap }: Engine): void {
  const { addFunction, setValue, UTF8ToString } = pdfium.pdfium;
  const fonts: Uint8Array[] = [];
  const handles = new Map<string, number>();
  const handleOf = (name: string, load: () => Uint8Array): number => {
    if (!handles.has(name)) handles.set(name, fonts.push(load()));
    return handles.get(name)!;
  };

  const mapFont = (_: number, weight: number, italic: number, charset: number, pitch: number, face: number): number => {
    if (charset in CHARSET_SAMPLES) {
      const [sample, language] = CHARSET_SAMPLES[charset];
      return handleOf(`${charset}`, () => fontsCovering(sample, { family: "helvetica", language })[0].bytes);
    }
    const name = UTF8ToString(face);
    // PDFium has its own for symbols.
    if (charset === SYMBOL_CHARSET || /symbol|dings|dingbats/i.test(name)) return 0;
    const family = familyFor(name, pitch);
    const [bold, slanted] = [weight >= 600 || /bold/i.test(name), italic !== 0 || /italic|oblique/i.test(name)];
    return handleOf([family, bold, slanted].join(), () => familyBytes(family, bold, slanted));
  };
  const getFontData = (_: number, handle: number, table: number, buffer: number, size: number): number => {
    if (table !== 0) return 0;
    const bytes = fonts[handle - 1];
    if (size >= bytes.length) heap().set(bytes, buffer);
    return bytes.length;
  };
  // PDFium keeps one face for each name.
  const getFaceName = (_: number, handle: number, buffer: number, size: number): number => {
    const name = new TextEncoder().encode(`Substitute${handle}\0`);
    if (size >= name.length) heap().set(name, buffer);
    return name.length;
  };

  // FPDF_SYSFONTINFO: version, Release, EnumFonts, MapFont, GetFont, GetFontData, GetFaceName, GetFontCharset, DeleteFont.
  const fields = [
    1,
    0,
    0,
    addFunction(mapFont, "iiiiiiii"),
    0,
    addFunction(getFontData, "iiiiii"),
    addFunction(getFaceName, "iiiii"),
    0,
    0,
  ];
  const info = allocate(fields.length * 4);
  fields.forEach((value, index) => setValue(info + index * 4, value, "i32"));
  pdfium.FPDF_SetSystemFontInfo(info);
}

function familyFor(name: string, pitch: number): string {
  if (pitch & FIXED_PITCH || /courier|mono|consol/i.test(name)) return "courier";
  if (/helvetica|arial|sans/i.test(name)) return "helvetica";
  return pitch & SERIF || /times|serif|georgia|garamond|cambria/i.test(name) ? "times" : "helvetica";
}
