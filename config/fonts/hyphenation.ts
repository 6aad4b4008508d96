// The hyphenation patterns of the hyph-utf8 project, as the `hyphen` package compiles them.
import { createRequire } from "node:module";
import { join } from "@std/path";
import { HYPHENATED_LANGUAGES, patternsAsset } from "../../src/text/hyphenation.ts";

const FILE_NAMES: Record<string, string> = { en: "en-us", de: "de-1996" };

export const HYPHENATION_ASSETS = Object.keys(HYPHENATED_LANGUAGES).map((language) => ({
  name: patternsAsset(language),
  source: "hyphen@1.14.1",
  make(folder: string): Uint8Array {
    const patterns = createRequire(import.meta.url)(join(folder, `patterns/${FILE_NAMES[language] ?? language}.js`));
    // The package counts an exception's earlier hyphens among its letters.
    for (const points of Object.values<number[]>(patterns[2] ?? {})) points.forEach((at, i) => points[i] = at - i);
    return new TextEncoder().encode(JSON.stringify(patterns));
  },
}));
