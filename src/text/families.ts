import { FAMILY_FONTS, STANDARD_FONTS } from "./built-in.ts";
import { type FolderFont, type FontFolder, scanFontFolder } from "./font-folder.ts";

const STANDARD_FAMILIES = Object.keys(STANDARD_FONTS), BUILT_IN_FAMILIES = Object.keys(FAMILY_FONTS);

/** Names that people ask for, by the built-in family that is nearest in its widths and its look. */
export const STAND_INS: Record<string, string> = {
  "helvetica": "sans-serif|sans|arial|arimo|helvetica neue|liberation sans|nimbus sans|segoe ui|roboto|tahoma|" +
    "trebuchet ms|lato|ubuntu|aptos|ibm plex sans|nunito|nunito sans|barlow|archivo|karla|oswald|roboto condensed",
  "times": "serif|times new roman|times-roman|times roman|tinos|liberation serif|nimbus roman|garamond|eb garamond|" +
    "cormorant|cormorant garamond|crimson text|crimson pro|baskerville|instrument serif",
  "courier": "monospace|mono|courier new|cousine|liberation mono|consolas|lucida console|courier prime|andale mono",
  "inter": "system-ui|ui-sans-serif|ui-rounded|-apple-system|blinkmacsystemfont|sf pro|sf pro text|sf pro display|" +
    "inter var|inter variable|intervariable|inter tight|inter display|geist|geist sans|verdana|open sans|noto sans|" +
    "dejavu sans|poppins|montserrat|manrope|dm sans|work sans|plus jakarta sans|space grotesk|outfit|figtree|sora|" +
    "public sans|raleway|rubik|mulish|lexend|urbanist|instrument sans|avenir|avenir next|futura|century gothic",
  "source serif":
    "ui-serif|source serif 4|source serif pro|cambria|charter|bitstream charter|iowan old style|palatino|" +
    "palatino linotype|book antiqua|new york|constantia|minion pro|pt serif|ibm plex serif|lora|spectral|literata|" +
    "newsreader|fraunces|playfair display|dm serif display|didot|computer modern|latin modern roman",
  "jetbrains mono":
    "ui-monospace|menlo|monaco|sf mono|sfmono-regular|source code pro|fira code|fira mono|roboto mono|" +
    "ibm plex mono|cascadia code|cascadia mono|geist mono|space mono|dm mono|dejavu sans mono|noto sans mono",
  "carlito": "calibri|calibri light|candara|corbel|gill sans|source sans pro|source sans 3|pt sans|myriad pro",
  "gelasio": "georgia|merriweather|libre baskerville|noto serif|droid serif|dejavu serif|roboto slab|bookman old style",
};
const ALIASES = new Map(
  BUILT_IN_FAMILIES.flatMap((family) =>
    [family, ...STAND_INS[family].split("|")].map((name) => [name, family] as const)
  ),
);

let folderPath: string | undefined;
let scanned: FontFolder | undefined;

/** The folder is read when a family other than the standard three is first asked for. */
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
  return [...new Set([...BUILT_IN_FAMILIES, ...[...folder().families.keys()].sort()])];
}

/** For each file of the folder that cannot be used, a sentence on why not. */
export function fontProblems(): string[] {
  return folder().problems;
}

/** The family to put in a style, for a name in any letter case. An operator's font wins over a stand-in. */
export function resolveFamily(name: string): string | undefined {
  const family = name.trim().toLowerCase();
  return STANDARD_FAMILIES.includes(family) || folder().families.has(family) ? family : ALIASES.get(family);
}

export function folderFonts(family: string): FolderFont[] | undefined {
  return STANDARD_FAMILIES.includes(family) ? undefined : folder().families.get(family);
}
