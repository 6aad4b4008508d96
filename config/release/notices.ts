// The licences of all that is inside the executable, found from the bundle and the assets rather than from a list.
import { existsSync, globSync } from "node:fs";
import { dirname, join, resolve } from "@std/path";
import { ASSET_PACKAGES, withPackages } from "../assets.ts";
import { deno, ROOT } from "../build/deno.ts";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  repository?: string | { url: string };
}

const LICENCE_FILES = ["", "codec/", "cmaps/"].map((folder) => `${folder}{LICEN[CS]E,[Ll]icen[cs]e,COPYING,NOTICE}*`);
const RULE = "=".repeat(100);

/** What a package's own files leave unsaid about the code compiled into it. */
const REMARKS: Record<string, string> = {
  "@embedpdf/pdfium":
    "PDFium is built with FreeType, libjpeg-turbo, OpenJPEG, Little CMS, libpng, zlib and Anti-Grain " +
    "Geometry; their licences are under third_party at https://pdfium.googlesource.com/pdfium. This software is " +
    "based in part on the work of the FreeType Team and of the Independent JPEG Group.",
  "tesseract.js-core": "Tesseract is built with Leptonica (BSD-2-Clause, copyright Leptonica), libjpeg, libpng, " +
    "libtiff, libwebp, giflib, OpenLibm and zlib; their licences are under third_party at the address above.",
  "@tesseract.js-data/eng": "The model is the Tesseract project's, under the Apache License 2.0: " +
    "https://github.com/tesseract-ocr/tessdata_best.",
  "@resvg/resvg-wasm": "Its source is available at the address above under the Mozilla Public License 2.0, " +
    "https://www.mozilla.org/MPL/2.0/.",
  "twemoji-colr-font": "The emoji are Twemoji, copyright Twitter, Inc. and other contributors, under CC-BY 4.0: " +
    "https://creativecommons.org/licenses/by/4.0/.",
  "hyphen": "The patterns come from hyph-utf8, https://github.com/hyphenation/tex-hyphen, where each file has its " +
    "notice. Under the MIT licence: Danish, copyright Frank Jensen; British English, Dominik Wujastyk and Graham Toal; " +
    "Estonian, Enn Saar; French, Daniel Flipo, Bernard Gaulle and Arthur Reutenauer; German, the Deutschsprachige " +
    "Trennmustermannschaft; Italian, Claudio Beccari; Polish, Hanna Kołodziejska, Bogusław Jackowski and Marek Ryćko; " +
    "Slovenian, Matjaž Vrečko; Spanish, Javier Bezos and CervanTeX. Under BSD-3-Clause: Portuguese, Pedro J. de " +
    "Rezende and J. Joao Dias Almeida. Free to distribute with their notice: American English, Gerard D.C. Kuiken; " +
    "Finnish, Kauko Saarinen; Norwegian, Rune Kleveland, Ole Michael Selberg and Karl Ove Hufthammer.",
};

export async function thirdPartyNotices(): Promise<string> {
  const modules = bundledModules();
  const npm = new Set(
    modules.filter((path) => !path.includes("://")).map((path) => packageFolder(resolve(ROOT, path))),
  );
  const jsr = modules.flatMap((path) =>
    path.match(/https:\/\/jsr\.io\/(@std\/[^/]+)\/([^/]+)/)?.slice(1).join(" ") ?? []
  );
  const notices = [
    ...[...npm].filter((folder) => folder !== undefined).map(noticeOf),
    ...await withPackages(ASSET_PACKAGES, (folderOf) => ASSET_PACKAGES.map((source) => noticeOf(folderOf(source)))),
    ...jsr.map((name) => `${name}\nLicence: MIT, copyright the Deno authors\nSource: https://github.com/denoland/std`),
    `Deno ${Deno.version.deno}, with V8 and its Rust crates\nLicence: MIT, copyright the Deno authors; V8 is ` +
    "BSD-3-Clause, copyright the V8 project authors\nSource: https://github.com/denoland/deno",
  ];
  const heading = "nextpdf-mcp contains the following software and fonts.";
  return [heading, ...[...new Set(notices)].sort()].join(`\n\n${RULE}\n`) + "\n";
}

/** An unminified bundle heads each module that it kept with a comment that gives its path. */
function bundledModules(): string[] {
  const folder = Deno.makeTempDirSync();
  try {
    deno([
      "bundle",
      "--code-splitting",
      "--outdir",
      folder,
      "main.ts",
      ...globSync("src/**/*.worker.ts", { cwd: ROOT }),
    ]);
    const code = globSync("**/*.js", { cwd: folder }).map((file) => Deno.readTextFileSync(join(folder, file))).join(
      "\n",
    );
    return [...code.matchAll(/^\/\/ (\S+\.(?:[cm]?js|ts|json))$/gm)].map(([, path]) => path);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

function manifestIn(folder: string): Manifest | undefined {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(Deno.readTextFileSync(path)) : undefined;
}

/** Undefined for the project's own files. */
function packageFolder(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path || folder === resolve(ROOT)) return undefined;
  const manifest = manifestIn(folder);
  return manifest?.name && manifest.version ? folder : packageFolder(folder);
}

function noticeOf(folder: string): string {
  const { name, version, license, repository } = manifestIn(folder)!;
  const texts = globSync(LICENCE_FILES, { cwd: folder }).sort().map((file) =>
    Deno.readTextFileSync(join(folder, file))
  );
  const source = (typeof repository === "object" ? repository.url : repository) ?? `npm:${name}`;
  const heading = `${name} ${version}\nLicence: ${license}\nSource: ${source}`;
  return [heading, REMARKS[name] ?? [], texts.map((text) => text.trim())].flat().join("\n\n");
}
