// Finds the fonts in the operator's folder, reading only the tables that name them.
import { join } from "@std/path";
import { UserError } from "../model/errors.ts";
import { fontOffsets, NAME_IDS, type ReadRange, Sfnt, tagAt } from "./sfnt.ts";

const MAX_FOLDER_DEPTH = 4;
const FONT_FILE = /^[^.].*\.(ttf|otf|ttc|otc|woff2?)$/i;
const REQUIRED_TABLES = ["head", "hhea", "hmtx", "maxp", "cmap", "name"];
const REGULAR = 400, BOLD = 700, NORMAL_WIDTH = 5;
const EMBEDDING_BITS = 0xf, EMBEDDING_FORBIDDEN = 2;

/** One style that a file offers. */
export interface FolderFont {
  path: string;
  index: number;
  axes: Record<string, number>;
  weight: number;
  /** From 1, the most condensed, to 9. */
  width: number;
  italic: boolean;
}

export interface FontFolder {
  /** By name, in lower case. */
  families: Map<string, FolderFont[]>;
  /** One sentence for each file that cannot be used. */
  problems: string[];
}

class UnusableFont extends Error {}

export function scanFontFolder(folder: string): FontFolder {
  const found: FontFolder = { families: new Map(), problems: [] };
  const visit = (path: string, depth: number): void => {
    try {
      for (const entry of [...Deno.readDirSync(path)].sort((a, b) => a.name < b.name ? -1 : 1)) {
        if (entry.isDirectory && depth < MAX_FOLDER_DEPTH) visit(join(path, entry.name), depth + 1);
        else if (FONT_FILE.test(entry.name)) addFile(found, join(path, entry.name));
      }
    } catch (error) {
      found.problems.push(problemWith(path, error));
    }
  };
  visit(folder, 0);
  return found;
}

export function nearestStyle(fonts: FolderFont[], bold: boolean, italic: boolean): FolderFont {
  const distance = (font: FolderFont): number =>
    Math.abs(font.width - NORMAL_WIDTH) * 10_000 + (font.italic === italic ? 0 : 1000) +
    Math.abs(font.weight - (bold ? BOLD + 1 : REGULAR + 1));
  return fonts.reduce((best, font) => distance(font) < distance(best) ? font : best);
}

export function readFolderFont(font: FolderFont): Uint8Array {
  try {
    return Deno.readFileSync(font.path);
  } catch (error) {
    throw unusableFont(font, error);
  }
}

/** For a file that seemed sound when the folder was read. A RangeError means that it is damaged. */
export function unusableFont({ path }: FolderFont, cause: unknown): UserError {
  return new UserError("unusable_font", `${problemWith(path, cause)} Until then, choose another family.`);
}

function problemWith(path: string, error: unknown): string {
  if (error instanceof UnusableFont) return `${path} ${error.message}`;
  if (error instanceof RangeError) return `${path} is damaged, cut short or not a font. Replace it.`;
  return `${path} cannot be read (${(error as Error).message}). Make it readable.`;
}

function addFile(found: FontFolder, path: string): void {
  try {
    using file = Deno.openSync(path);
    const read = fileReader(file);
    if (tagAt(read(0, 4), 0).startsWith("wOF")) {
      throw new UnusableFont("is a WOFF web font. Use the font's TTF or OTF file.");
    }
    fontOffsets(read).forEach((_, index) => {
      const sfnt = new Sfnt(read, index);
      checkUsable(sfnt);
      const styles = stylesOf(sfnt, path, index);
      const names = [NAME_IDS.typographicFamily, NAME_IDS.family].map((id) => sfnt.name(id)?.trim().toLowerCase());
      if (!names.some(Boolean)) throw new UnusableFont("names no font family. Replace it.");
      for (const name of new Set(names)) {
        if (name) found.families.set(name, [...found.families.get(name) ?? [], ...styles]);
      }
    });
  } catch (error) {
    found.problems.push(problemWith(path, error));
  }
}

function fileReader(file: Deno.FsFile): ReadRange {
  const { size } = file.statSync();
  return (offset, length) => {
    if (offset + length > size) throw new RangeError();
    const bytes = new Uint8Array(length);
    file.seekSync(offset, Deno.SeekMode.Start);
    for (let at = 0; at < length;) at += file.readSync(bytes.subarray(at)) ?? length;
    return new DataView(bytes.buffer);
  };
}

function checkUsable(sfnt: Sfnt): void {
  if (!REQUIRED_TABLES.every((tag) => sfnt.has(tag)) || sfnt.describe().unitsPerEm === 0) throw new RangeError();
  if (!["glyf", "CFF ", "CFF2"].some((tag) => sfnt.has(tag)) || sfnt.has("sbix")) {
    throw new UnusableFont("holds pictures, not outlines. Use an outline font.");
  }
  if (sfnt.has("OS/2") && (sfnt.table("OS/2").getUint16(8) & EMBEDDING_BITS) === EMBEDDING_FORBIDDEN) {
    throw new UnusableFont("has a licence that forbids embedding it in a document. Use another font.");
  }
}

/** A static font has one style. A variable one gives regular and bold, upright and italic, as far as its axes reach. */
function stylesOf(sfnt: Sfnt, path: string, index: number): FolderFont[] {
  const macStyle = sfnt.table("head").getUint16(44);
  const os2 = sfnt.has("OS/2") ? sfnt.table("OS/2") : undefined;
  const weight = os2?.getUint16(4) ?? (macStyle & 1 ? BOLD : REGULAR);
  const italic = Boolean(macStyle & 2 || (os2?.getUint16(62) ?? 0) & 1);
  let styles: FolderFont[] = [{ path, index, axes: {}, weight, width: os2?.getUint16(6) ?? NORMAL_WIDTH, italic }];

  for (const { tag, min, max } of axesOf(sfnt)) {
    const at = (style: FolderFont, value: number): FolderFont => ({
      ...style,
      axes: { ...style.axes, [tag]: Math.min(max, Math.max(min, value)) },
    });
    if (tag === "wght") {
      styles = styles.flatMap((style) => [at(style, REGULAR), at(style, BOLD)]);
      for (const style of styles) style.weight = style.axes.wght;
    } else if (tag === "wdth") {
      styles = styles.map((style) => at(style, 100));
    } else if (!italic && (tag === "ital" || (tag === "slnt" && min < 0))) {
      styles = styles.flatMap((style) => [style, { ...at(style, tag === "ital" ? 1 : -12), italic: true }]);
    }
  }
  return styles;
}

function axesOf(sfnt: Sfnt): Iterable<{ tag: string; min: number; max: number }> {
  if (!sfnt.has("fvar")) return [];
  const fvar = sfnt.table("fvar");
  const axes = Array.from({ length: fvar.getUint16(8) }, (_, i) => {
    const at = fvar.getUint16(4) + i * fvar.getUint16(10);
    return { tag: tagAt(fvar, at), min: fvar.getInt32(at + 4) / 0x10000, max: fvar.getInt32(at + 12) / 0x10000 };
  });
  return new Map(axes.map((axis) => [axis.tag, axis])).values();
}
