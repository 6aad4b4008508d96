import { CORE_FONTS } from "./built-in.ts";
import { type FolderFont, type FontFolder, scanFontFolder } from "./font-folder.ts";

const CORE_FAMILIES = Object.keys(CORE_FONTS);

/** Names that people ask for, by the built-in family that stands in for them. */
const STAND_INS: Record<string, string> = {
  helvetica: "sans-serif|sans|system-ui|ui-sans-serif|-apple-system|blinkmacsystemfont|arial|arimo|helvetica neue|" +
    "liberation sans|segoe ui|roboto|inter|calibri|verdana|tahoma|trebuchet ms|open sans|lato|noto sans|dejavu sans",
  times: "serif|ui-serif|times new roman|times-roman|times roman|tinos|liberation serif|georgia|cambria|garamond|" +
    "palatino|palatino linotype|book antiqua|baskerville|noto serif|dejavu serif",
  courier: "monospace|mono|ui-monospace|courier new|cousine|liberation mono|consolas|menlo|monaco|sf mono|" +
    "sfmono-regular|lucida console|source code pro|fira code|jetbrains mono|roboto mono|dejavu sans mono",
};
const ALIASES = new Map(
  CORE_FAMILIES.flatMap((family) => STAND_INS[family].split("|").map((name) => [name, family] as const)),
);

let folderPath: string | undefined;
let scanned: FontFolder | undefined;

/** The folder is read when a family other than the built-in three is first asked for. */
export function useFontsFolder(path: string | undefined): void {
  folderPath = path;
  scanned = undefined;
}

export function fontsFolder(): string | undefined {
  return folderPath;
}

function folder(): FontFolder {
  return scanned ??= folderPath ? scanFontFolder(folderPath) : { families: new Map(), problems: [] };
}

export function fontFamilies(): string[] {
  return [...new Set([...CORE_FAMILIES, ...[...folder().families.keys()].sort()])];
}

/** For each file of the folder that cannot be used, a sentence on why not. */
export function fontProblems(): string[] {
  return folder().problems;
}

/** The family to put in a style, for a name in any letter case. An operator's font wins over a stand-in. */
export function resolveFamily(name: string): string | undefined {
  const family = name.trim().toLowerCase();
  return CORE_FAMILIES.includes(family) || folder().families.has(family) ? family : ALIASES.get(family);
}

export function folderFonts(family: string): FolderFont[] | undefined {
  return CORE_FAMILIES.includes(family) ? undefined : folder().families.get(family);
}
