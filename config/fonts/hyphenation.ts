// The hyphenation patterns of the hyph-utf8 project, as the `hyphen` package compiles them.
import { join } from "@std/path";
import { HYPHENATED_LANGUAGES, patternsAsset } from "../../src/text/hyphenation.ts";

const FILE_NAMES: Record<string, string> = { en: "en-us", de: "de-1996" };

export const HYPHENATION_ASSETS = Object.keys(HYPHENATED_LANGUAGES).map((language) => ({
  name: patternsAsset(language),
  source: "hyphen@1.14.1",
  make(folder: string): Uint8Array {
    // Deno 2.7's `require` does not take these files for CommonJS.
    const module = { exports: [] as Record<string, number[]>[] };
    const script = Deno.readTextFileSync(join(folder, `patterns/${FILE_NAMES[language] ?? language}.js`));
    new Function("module", "exports", script)(module, module.exports);
    const patterns = module.exports;
    // The package counts an exception's earlier hyphens among its letters.
    for (const points of Object.values<number[]>(patterns[2] ?? {})) points.forEach((at, i) => points[i] = at - i);
    return new TextEncoder().encode(JSON.stringify(patterns));
  },
}));
