// Fills `.assets/` from pinned npm packages. They are installed in a scratch folder, so none enters the module graph.
import { existsSync } from "node:fs";
import { dirname, join } from "@std/path";
import { fileURLToPath } from "node:url";
import { constants, crc32, gunzipSync, zstdCompressSync } from "node:zlib";
import denoConfig from "../deno.json" with { type: "json" };
import { withCheckpoints } from "./build/checkpoints.ts";
import { ASSETS_FOLDER } from "../src/assets/read.ts";
import { cmapAsset, FONT_TABLES, PREDEFINED_CMAPS } from "../src/pdf/content/fonts/tables.ts";
import { type BuiltIn, coverageAsset, fontAsset, isCore, metricsAsset, tableFeaturesOf } from "../src/text/built-in.ts";
import { unpackFont } from "../src/text/woff.ts";
import { HYPHENATION_ASSETS } from "./fonts/hyphenation.ts";
import { MATHS_ASSETS } from "./fonts/maths.ts";
import { measureCoverage, measureMetrics } from "./fonts/measure.ts";
import { FONT_FILES, fontPackage, styleFolder } from "./fonts/packages.ts";
import { fontTables, predefinedCMap } from "./fonts/pdf-tables.ts";
import { STYLE_ASSETS } from "./style/assets.ts";

export interface Asset {
  name: string;
  /** The package that it comes from, as `name@version`. */
  source: string;
  /** Whatever else decides its bytes. */
  recipe?: string;
  make(packageFolder: string): Uint8Array | Promise<Uint8Array>;
}

const FOLDER = fileURLToPath(ASSETS_FOLDER);
const MANIFEST = "manifest.json";
const ZSTD_LEVEL = 9;
const HARFBUZZ = pinned("harfbuzzjs");
/** The code that decides what is measured from the fonts, and how it is stored. */
const MEASURING_CODE = ["./fonts/measure.ts", "../src/text/metrics.ts"];
const MEASURING = MEASURING_CODE.reduce(
  (sum, path) => crc32(Deno.readFileSync(new URL(path, import.meta.url)), sum),
  0,
);
const CHECKPOINTS = String(crc32(Deno.readFileSync(new URL("./build/checkpoints.ts", import.meta.url))));

/** In the order of making: an asset may read those before it. */
const ASSETS: Asset[] = [
  ...HYPHENATION_ASSETS,
  copied("pdfium.wasm.zst", pinned("@embedpdf/pdfium"), "dist/pdfium.wasm"),
  {
    name: "resvg.wasm.zst",
    source: pinned("@resvg/resvg-wasm"),
    recipe: CHECKPOINTS,
    make: (folder) => withCheckpoints(Deno.readFileSync(join(folder, "index_bg.wasm"))),
  },
  copied("webp-decoder.wasm", pinned("@jsquash/webp"), "codec/dec/webp_dec.wasm"),
  copied("harfbuzz.wasm", HARFBUZZ, "dist/harfbuzz.wasm"),
  copied("tesseract.wasm.zst", pinned("tesseract.js-core"), "tesseract-core-relaxedsimd-lstm.wasm"),
  {
    name: "eng.traineddata.zst",
    source: "@tesseract.js-data/eng@1.0.0",
    make: (folder) => gunzipSync(Deno.readFileSync(join(folder, "4.0.0_best_int/eng.traineddata.gz"))),
  },
  ...FONT_FILES.flatMap(fontAssets),
  ...MATHS_ASSETS,
  ...pdfFontAssets(),
  ...STYLE_ASSETS,
];

/** Every package of which a part ships in `.assets/`, as `name@version`. */
export const ASSET_PACKAGES: string[] = [...new Set(ASSETS.map((asset) => asset.source))];

/** Installs packages for the length of `use`, which is told where each one lies. */
export async function withPackages<T>(
  packages: string[],
  use: (folderOf: (source: string) => string) => T | Promise<T>,
): Promise<T> {
  const scratch = Deno.makeTempDirSync({ prefix: "nextpdf-assets-" });
  try {
    Deno.writeTextFileSync(join(scratch, "deno.json"), JSON.stringify({ nodeModulesDir: "auto", lock: false }));
    const dependencies = Object.fromEntries(packages.map((source) => [aliasOf(source), `npm:${source}`]));
    Deno.writeTextFileSync(join(scratch, "package.json"), JSON.stringify({ dependencies }));
    const args = ["install", "--quiet"];
    const install = new Deno.Command(Deno.execPath(), { args, cwd: scratch, stdin: "null" }).outputSync();
    if (!install.success) throw new Error(`Could not install the assets: ${new TextDecoder().decode(install.stderr)}`);
    return await use((source) => join(scratch, "node_modules", aliasOf(source)));
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

/** A name of its own, so that several versions of one package can lie side by side. */
function aliasOf(source: string): string {
  return source.replace(/^@/, "").replace(/\W/g, "-");
}

/** From the import map, so that a module's wasm and its JavaScript are of one version. */
function pinned(name: keyof typeof denoConfig.imports): string {
  return denoConfig.imports[name].replace(/^npm:/, "");
}

function copied(name: string, source: string, path: string): Asset {
  return { name, source, make: (folder) => Deno.readFileSync(join(folder, path)) };
}

function fontAssets(file: BuiltIn): Asset[] {
  const source = fontPackage(file), recipe = `${HARFBUZZ} ${MEASURING}`, forTables = tableFeaturesOf(file);
  const metrics = (features?: string): Asset => (
    {
      name: metricsAsset(file, features),
      source,
      recipe: recipe + (features ?? ""),
      make: () => measureMetrics(file, features),
    }
  );
  return [
    { name: fontAsset(file), source, make: (folder) => readFont(join(folder, styleFolder(file))) },
    { name: coverageAsset(file), source, recipe, make: () => measureCoverage(file) },
    ...isCore(file.font) ? [metrics()] : [],
    ...forTables ? [metrics(forTables)] : [],
  ];
}

function pdfFontAssets(): Asset[] {
  const source = pinned("pdfjs-dist");
  const recipe = String(crc32(Deno.readFileSync(new URL("./fonts/pdf-tables.ts", import.meta.url))));
  return [
    { name: FONT_TABLES, source, recipe, make: fontTables },
    ...PREDEFINED_CMAPS.map((map): Asset => (
      { name: cmapAsset(map), source, recipe, make: (folder) => predefinedCMap(folder, map) }
    )),
  ];
}

function readFont(folder: string): Uint8Array {
  const file = [...Deno.readDirSync(folder)].find((entry) => /\.(ttf|woff2)$/.test(entry.name))!;
  return unpackFont(Deno.readFileSync(join(folder, file.name)));
}

function stamp(asset: Asset): string {
  return `${asset.source} ${asset.recipe ?? ""}`.trim();
}

function exists(name: string): boolean {
  return existsSync(join(FOLDER, name));
}

/** By renaming, so that a running program never reads half a file. */
function write(name: string, bytes: Uint8Array): void {
  const path = join(FOLDER, name);
  const params = { [constants.ZSTD_c_compressionLevel]: ZSTD_LEVEL };
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeFileSync(`${path}.part`, name.endsWith(".zst") ? zstdCompressSync(bytes, { params }) : bytes);
  Deno.renameSync(`${path}.part`, path);
}

async function update(): Promise<void> {
  Deno.mkdirSync(FOLDER, { recursive: true });
  using lock = Deno.openSync(join(FOLDER, "lock"), { create: true, write: true });
  lock.lockSync(true);

  const made: Record<string, string> = exists(MANIFEST)
    ? JSON.parse(Deno.readTextFileSync(join(FOLDER, MANIFEST)))
    : {};
  const wanted = Object.fromEntries(ASSETS.map((asset) => [asset.name, stamp(asset)]));
  const stale = ASSETS.filter(({ name }) => made[name] !== wanted[name] || !exists(name));
  const unwanted = Object.keys(made).filter((name) => !(name in wanted) && exists(name));
  if (stale.length + unwanted.length === 0) return;

  for (const name of unwanted) Deno.removeSync(join(FOLDER, name));
  await withPackages([...new Set(stale.map((asset) => asset.source))], async (folderOf) => {
    for (const asset of stale) write(asset.name, await asset.make(folderOf(asset.source)));
  });
  write(MANIFEST, new TextEncoder().encode(JSON.stringify(wanted)));
}

if (import.meta.main) await update();
