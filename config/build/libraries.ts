// Two libraries cost more at start-up than all our own code. Each is bundled by itself first, so that it can be trimmed.
import { dirname, join } from "@std/path";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { StandardFonts } from "pdf-lib";
import project from "../../deno.json" with { type: "json" };
import { deno, patch, ROOT, STAGE, stage } from "./deno.ts";

export interface ImportMap {
  imports: Record<string, string>;
  scopes?: Record<string, Record<string, string>>;
}

const PDF_LIB = project.imports["pdf-lib"];
const PDF_OBJECTS = "Array Bool Dict HexString Name Null Number Object RawStream Ref Stream String".split(" ");

export const urlOf = (...path: string[]): string => pathToFileURL(join(...path)).href;

/** The SDK builds some 160 schemas as it loads, and brings a JSON Schema compiler and two versions of zod. */
export function trimmedSdk(config: string): ImportMap {
  const entry = join(ROOT, "src/transports/mcp/sdk.ts"), folder = join(STAGE, "sdk");
  const unused = ["ajv", "ajv-formats", "zod-to-json-schema", "zod/v3"];
  bundleApart(config, [entry], unused, folder);
  // Marked as free of side effects, a schema that nothing uses is dropped.
  patch(folder, /^(var \w+Schema\d* = )(?!\/\*)([^]*?);\n(?=[^\s})\]])/gm, "$1/* @__PURE__ */ (() => $2)();\n");
  const nothing = urlOf(stage("nothing.js", "export default undefined; export const zodToJsonSchema = undefined;"));
  return {
    imports: { [urlOf(entry)]: urlOf(folder, "sdk.js") },
    scopes: { [urlOf(folder, "/")]: Object.fromEntries(unused.map((name) => [name, nothing])) },
  };
}

/** The writer needs only pdf-lib's objects. Its parser, forms and standard fonts then load with the first edit. */
export function splitPdfLib(config: string): ImportMap {
  const folder = join(STAGE, "pdf-lib");
  const classes = ["PDFContext", ...PDF_OBJECTS.map((name) => `objects/PDF${name}`)];
  const exported = (path: string): string =>
    `export { default as ${path.split("/").pop()} } from "${PDF_LIB}/es/core/${path}.js";`;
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
  return {
    imports: { "pdf-lib": urlOf(folder, "whole.js") },
    scopes: {
      [urlOf(folder, "/")]: dependencies,
      [urlOf(ROOT, "src/pdf/write/")]: { "pdf-lib": urlOf(folder, "objects.js") },
    },
  };
}

function bundleApart(config: string, entries: string[], external: string[], folder: string): void {
  const externals = external.map((name) => `--external=${name}`);
  deno(["bundle", "--config", config, "--code-splitting", "--outdir", folder, ...externals, ...entries]);
}

/** The version that the lock file holds, given a name and a major version. */
function locked(major: string): string {
  const { npm } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.lock")));
  return `npm:${Object.keys(npm).find((name) => name.startsWith(`${major}.`))}`;
}
