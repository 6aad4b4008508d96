// The style sheets that ship inside the program.
import { join } from "@std/path";
import { crc32 } from "node:zlib";
import denoConfig from "../../deno.json" with { type: "json" };
import { THEME_NAMES } from "../../src/model/design.ts";
import { PALETTE } from "../../src/model/theme.ts";
import { BOOTSTRAP_VERSIONS, bootstrapAsset, tailwindAsset } from "../../src/style/frameworks/links.ts";
import { defaultSheetAsset, type DefaultSheetName, packRules, themeAsset } from "../../src/style/syntax/packed.ts";
import { parseSheet } from "../../src/style/syntax/parse.ts";
import type { Asset } from "../assets.ts";
import { currentSheet, olderSheet } from "./tailwind.ts";

const TAILWIND_3 = "tailwindcss@3.4.17";
const BOOTSTRAP = { 3: "bootstrap@3.4.1", 4: "bootstrap@4.6.2", 5: "bootstrap@5.3.8" };

/** The code that decides how a sheet is parsed and packed. */
const PARSING = ["packed", "parse", "selectors", "sheet", "tokens", "value"].reduce(
  (sum, name) => crc32(Deno.readFileSync(new URL(`../../src/style/syntax/${name}.ts`, import.meta.url)), sum),
  0,
);

export const STYLE_ASSETS: Asset[] = [
  ...(["common", "browser", "quirks", "ours"] as const).map(defaultSheet),
  ...["base", ...THEME_NAMES].map(theme),
  ...BOOTSTRAP_VERSIONS.map((version) => bootstrap(version, false)),
  bootstrap(5, true),
  ...([2, 3, 4] as const).map(tailwind),
];

function withPalette(file: string): string {
  return Deno.readTextFileSync(new URL(file, import.meta.url)).replace(
    /var\(--(\w+)\)/g,
    (use, color: keyof typeof PALETTE) => color in PALETTE ? `#${PALETTE[color].toString(16).padStart(6, "0")}` : use,
  );
}

function theme(name: string): Asset {
  const css = withPalette(`themes/${name}.css`);
  return {
    name: themeAsset(name),
    source: denoConfig.imports["css-what"].replace(/^npm:/, ""),
    recipe: String(crc32(css)),
    make: () => new TextEncoder().encode(css),
  };
}

function defaultSheet(name: DefaultSheetName): Asset {
  const rules = parseSheet(withPalette(`${name}.css`)), other = rules.find((rule) => rule.kind !== "style");
  if (other) throw new Error(`${name}.css holds something other than style rules: ${other.text}`);
  const packed = JSON.stringify(packRules(rules));
  return {
    name: defaultSheetAsset(name),
    source: denoConfig.imports["css-what"].replace(/^npm:/, ""),
    recipe: String(crc32(packed)),
    make: () => new TextEncoder().encode(packed),
  };
}

function bootstrap(version: keyof typeof BOOTSTRAP, rightToLeft: boolean): Asset {
  const file = `dist/css/bootstrap${rightToLeft ? ".rtl" : ""}.min.css`;
  return {
    name: bootstrapAsset(version, rightToLeft),
    source: BOOTSTRAP[version],
    recipe: `${file} ${PARSING}`,
    make: (folder) =>
      new TextEncoder().encode(JSON.stringify(packRules(parseSheet(Deno.readTextFileSync(join(folder, file)))))),
  };
}

function tailwind(version: 2 | 3 | 4): Asset {
  return {
    name: tailwindAsset(version),
    source: version === 4 ? denoConfig.imports.tailwindcss.replace(/^npm:/, "") : TAILWIND_3,
    recipe: String(crc32(Deno.readFileSync(new URL("tailwind.ts", import.meta.url)))),
    make: (folder) => new TextEncoder().encode(version === 4 ? currentSheet(folder) : olderSheet(folder, version)),
  };
}
