import { basename, join } from "@std/path";
import { globSync } from "node:fs";
import { BUILD_FOLDER, deno, ROOT } from "./deno.ts";

/** Bundles the program and each worker, split so that what is imported lazily is also parsed lazily. */
export function bundleProgram(folder: string): { main: string; workers: string[] } {
  const workers = globSync("src/**/*.worker.ts", { cwd: ROOT }).map((path) => join(ROOT, path));
  const entries = [join(ROOT, "main.ts"), ...workers].map(flatEntry);
  if (new Set(entries).size < entries.length) throw new Error(`Two workers share a name: ${workers.join(", ")}`);
  const config = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  const imports = { ...config.imports, "pdf-lib": `${config.imports["pdf-lib"]}/es/index.js` };
  delete imports["@std/assert"];
  const configFile = join(BUILD_FOLDER, "deno.json");
  Deno.copyFileSync(join(ROOT, "deno.lock"), join(BUILD_FOLDER, "deno.lock"));
  Deno.writeTextFileSync(configFile, JSON.stringify({ imports, unstable: config.unstable }));
  deno(["bundle", "--config", configFile, "--minify", "--code-splitting", "--outdir", folder, ...entries]);
  const [main, ...bundledWorkers] = entries.map((entry) => join(folder, basename(entry, ".ts") + ".js"));
  return { main, workers: bundledWorkers };
}

/** The bundler mirrors its entries' folders, and `workerUrl` expects them side by side. */
function flatEntry(path: string): string {
  const entry = join(BUILD_FOLDER, "entries", basename(path));
  Deno.mkdirSync(join(BUILD_FOLDER, "entries"), { recursive: true });
  Deno.writeTextFileSync(entry, `import ${JSON.stringify(new URL("file://" + path).href)};\n`);
  return entry;
}
