// Finds the fonts in the operator's folder, reading only the tables that name them.
import { join } from "@std/path";
import { UserError } from "../model/errors.ts";
import { checkUsable, type FileStyle, problemOf, stylesOf, UnusableFont } from "./font-file.ts";
import { fontOffsets, NAME_IDS, rangeReader, type ReadRange, Sfnt, tagAt } from "./sfnt.ts";
import { unpackFont } from "./woff.ts";

const MAX_FOLDER_DEPTH = 4;
const FONT_FILE = /^[^.].*\.(ttf|otf|ttc|otc|woff2?)$/i;

export interface FolderFont extends FileStyle {
  path: string;
}

export interface FontFolder {
  /** By name, in lower case. */
  families: Map<string, FolderFont[]>;
  /** One sentence for each file that cannot be used. */
  problems: string[];
}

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

export function readFolderFont(font: FolderFont): Uint8Array {
  try {
    return unpackFont(Deno.readFileSync(font.path));
  } catch (error) {
    throw unusableFont(font, error);
  }
}

/** For a file that seemed sound when the folder was read. A RangeError means that it is damaged. */
export function unusableFont({ path }: FolderFont, cause: unknown): UserError {
  return new UserError("unusable_font", `${problemWith(path, cause)} Until then, choose another family.`);
}

function problemWith(path: string, error: unknown): string {
  return `${path} ${problemOf(error)}`;
}

function addFile(found: FontFolder, path: string): void {
  try {
    using file = Deno.openSync(path);
    let read = fileReader(file);
    if (tagAt(read(0, 4), 0).startsWith("wOF")) read = rangeReader(unpackFont(Deno.readFileSync(path)));
    fontOffsets(read).forEach((_, index) => {
      const sfnt = new Sfnt(read, index);
      checkUsable(sfnt);
      const styles = stylesOf(sfnt, index).map((style) => ({ ...style, path }));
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
