// Two libraries cost more at start-up than all our own code. Each is bundled by itself first, so that it can be trimmed.
import { basename, dirname, join } from "@std/path";
import { globSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { StandardFonts } from "pdf-lib";
import project from "../../deno.json" with { type: "json" };
import { deno, denoIsAtLeast, patch, ROOT, STAGE, stage } from "./deno.ts";

export interface ImportMap {
  imports: Record<string, string>;
  scopes?: Record<string, Record<string, string>>;
}

const PDF_LIB = project.imports["pdf-lib"];
const PDF_OBJECTS = "Array Bool Dict HexString InvalidObject Name Null Number Object RawStream Ref Stream String".split(
  " ",
);

/** A table of every zod function, which keeps them all in the bundle. Deno 2.9's bundler drops it unaided. */
const ZOD_TABLE =
  /^\/\/ .*from-json-schema\.js\n[^]*?(?=^\/\/ \S+\.js$)|^__export\((schemas|checks)_exports[^]*?^\}\);/gm;

/** In a pattern's source: escapes and classes, and the bracket that starts a capturing group. */
const NO_GROUPS = /\\[^]|\[(?:\\[^]|[^\]\\])*\]/g, GROUP_START = /\((?!\?(?!<[^=!]))/;

export const urlOf = (start: string, ...names: string[]): string => pathToFileURL(join(start, ...names)).href;

/** The SDK builds some 160 schemas as it loads, and brings a JSON Schema compiler and two versions of zod. */
export function trimmedSdk(config: string): ImportMap {
  const entry = join(ROOT, "src/transports/mcp/sdk.ts"), folder = join(STAGE, "sdk");
  const unused = ["ajv", "ajv-formats", "zod-to-json-schema", "zod/v3"];
  bundleApart(config, [entry], unused, folder);
  if (!denoIsAtLeast("2.9")) patch(folder, ZOD_TABLE, "");
  patch(folder, /^(?=[^]*\nvar JSONRPCMessageSchema = )[^]*/, withLazySchemas);
  // Compiling a checker for each schema costs more than a server's few small messages win back.
  patch(folder, /\bjit = !globalConfig\.jitless/, "jit = false");
  const nothing = urlOf(stage("nothing.js", "export default undefined; export const zodToJsonSchema = undefined;"));
  return {
    imports: { [urlOf(entry)]: urlOf(folder, "sdk.js") },
    scopes: { [urlOf(folder, "/")]: Object.fromEntries(unused.map((name) => [name, nothing])) },
  };
}

/** Turns each `var XSchema = …` into a function that builds it on first use, and each mention into a call. */
function withLazySchemas(code: string): string {
  const declaration = /^var ([A-Z]\w*Schema\d*) = ([^]*?);\n(?=[^\s})\]])/gm;
  const [body, exported] = code.split(/^(?=export \{)/m);
  const names = new Set([...body.matchAll(declaration)].map(([, name]) => name));
  const lazy = body.replace(declaration, "var built_$1; function get_$1() { return built_$1 ??= $2; }\n")
    .replace(/\b[A-Z]\w*Schema\d*\b/g, (name) => names.has(name) ? `get_${name}()` : name);
  const eager = exported.match(/\w+/g)!.filter((name) => names.has(name));
  return lazy + eager.map((name) => `var ${name} = get_${name}();\n`).join("") + exported;
}

/** The writer needs only pdf-lib's objects. Its parser, forms and standard fonts then load with the first edit. */
export function splitPdfLib(config: string): ImportMap {
  const folder = join(STAGE, "pdf-lib");
  const classes = ["PDFContext", ...PDF_OBJECTS.map((name) => `objects/PDF${name}`)];
  const exported = (path: string): string =>
    `export { default as ${basename(path)} } from "${PDF_LIB}/es/core/${path}.js";`;
  const entries = [
    stage("objects.js", classes.map(exported).join("\n")),
    stage("whole.js", `export * from "${PDF_LIB}/es/index.js";`),
  ];
  const require = createRequire(import.meta.resolve("pdf-lib"));
  const dependencies = {
    "pako": urlOf(
      stage("pako.js", 'import { deflateSync } from "node:zlib"; export default { deflate: deflateSync };'),
    ),
    // Its default entry does not survive bundling.
    "tslib": urlOf(stage("tslib.js", Deno.readTextFileSync(join(dirname(require.resolve("tslib")), "tslib.es6.js")))),
    "@pdf-lib/standard-fonts": locked("@pdf-lib/standard-fonts@1"),
    "@pdf-lib/upng": locked("@pdf-lib/upng@1"),
  };
  bundleApart(config, entries, Object.keys(dependencies), folder);
  // Importing the names alone would unpack the fonts' encodings.
  patch(
    folder,
    /import \{ FontNames \} from "@pdf-lib\/standard-fonts"/,
    `var FontNames = ${JSON.stringify(StandardFonts)}`,
  );
  const light = globSync("src/pdf/**/*.ts", { cwd: ROOT }).filter((file) =>
    pdfLibImports(file).every((name) => classes.some((path) => basename(path) === name))
  );
  const writer = light.some((file) => pdfLibImports(file).length > 0);
  if (!writer) {
    throw new Error("No source file takes only pdf-lib's objects, so splitting it gains nothing. Mend or drop it.");
  }
  return {
    imports: { "pdf-lib": urlOf(folder, "whole.js") },
    scopes: {
      [urlOf(folder, "/")]: dependencies,
      ...Object.fromEntries(light.map((file) => [urlOf(ROOT, file), { "pdf-lib": urlOf(folder, "objects.js") }])),
    },
  };
}

/** Work that Temml and highlight.js would do before a document's first formula or listing. For the minified bundle. */
export function trimFirstUse(folder: string): void {
  // mhchem builds its state machines as it loads. Each can wait until it is read.
  patch(
    folder,
    /\bcreateTransitions:function\(/,
    "createTransitions(given){let built;return new Proxy({},{get:(_,state)=>(built??=this.build(given))[state]})}," +
      "build:function(",
  );
  // highlight.js compiles every pattern of a grammar only to count its groups.
  patch(
    folder,
    /new RegExp\((\w+)\.toString\(\)\+"\|"\)\.exec\(""\)\.length-1/,
    (_, pattern) => `String(${pattern}).replace(${NO_GROUPS},"_").split(${GROUP_START}).length-1`,
  );
}

/** The values, not the types, that a source file takes from pdf-lib. */
function pdfLibImports(file: string): string[] {
  const [, list = ""] = /import \{([^}]*)\} from "pdf-lib"/.exec(Deno.readTextFileSync(join(ROOT, file))) ?? [];
  return list.split(",").map((name) => name.trim()).filter((name) => name && !name.startsWith("type "));
}

function bundleApart(config: string, entries: string[], external: string[], folder: string): void {
  const externals = external.map((name) => `--external=${name}`);
  deno(["bundle", "--config", config, "--code-splitting", "--outdir", folder, ...externals, ...entries]);
}

/** The version that the lock file holds, given a name and a major version. */
function locked(major: string): string {
  const { npm } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.lock")));
  const found = Object.keys(npm).find((name) => name.startsWith(`${major}.`));
  if (!found) throw new Error(`deno.lock no longer holds ${major}.`);
  return `npm:${found}`;
}
