import { basename, join } from "@std/path";
import { globSync } from "node:fs";
import project from "../../deno.json" with { type: "json" };
import { deno, denoIsAtLeast, patch, ROOT, STAGE, stage } from "./deno.ts";
import { type ImportMap, splitPdfLib, trimFirstUse, trimmedSdk, urlOf } from "./libraries.ts";

/**
 * Bundles the program and each worker, split so that what is imported lazily is also loaded lazily. Returns the entries'
 * paths, the program's first.
 */
export function bundleProgram(folder: string): string[] {
  const sources = ["main.ts", ...globSync("src/**/*.worker.ts", { cwd: ROOT })];
  // The bundler mirrors its entries' folders, and `workerUrl` expects the workers side by side.
  const entries = sources.map((path) => stage(basename(path), `import ${JSON.stringify(urlOf(ROOT, path))};`));
  if (new Set(entries).size < entries.length) throw new Error(`Two workers share a name: ${sources.join(", ")}`);

  Deno.copyFileSync(join(ROOT, "deno.lock"), join(STAGE, "deno.lock"));
  const plain = configWith([]);
  const config = configWith([trimmedSdk(plain), splitPdfLib(plain)]);
  deno(["bundle", "--config", config, "--minify", "--code-splitting", "--outdir", folder, ...entries]);
  trimFirstUse(folder);
  // Bundled CommonJS packages still call `require` for Node's own modules. Deno 2.9's bundler supplies one itself.
  if (!denoIsAtLeast("2.9")) {
    patch(folder, /^(?=[^]*Dynamic require of)/, "const require = (name) => process.getBuiltinModule(name);");
  }

  return entries.map((entry) => join(folder, basename(entry, ".ts") + ".js"));
}

function configWith(maps: ImportMap[]): string {
  const imports = Object.assign({}, project.imports, ...maps.map((map) => map.imports));
  const scopes = Object.assign({}, ...maps.map((map) => map.scopes));
  return stage("deno.json", JSON.stringify({ imports, scopes, unstable: project.unstable }));
}
