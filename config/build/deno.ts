import { join } from "@std/path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
/** Holds one build's intermediate files. */
export const STAGE = join(ROOT, ".build", "stage");

/**
 * A quarter of V8's default for new objects saves over 50 MiB a thread, for a tenth of the speed of reading long files.
 * With room for old objects from the start, a process's first document needs no full collection.
 * `gc` lets a thread give back a large document at once; see src/workers/garbage.ts.
 * Pretenuring would learn from one large page to make every later glyph in the old space, which doubles reading time.
 */
export const V8_FLAGS =
  "--v8-flags=--max-semi-space-size=8,--initial-old-space-size=64,--expose-gc,--no-allocation-site-pretenuring";

/** Runs the Deno that runs this script, and shows its output only if it fails. */
export function deno(args: string[]): void {
  const { success, stderr } = new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).outputSync();
  if (!success) throw new Error(`deno ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
}

/** Writes an intermediate file, and returns its path. */
export function stage(name: string, text: string): string {
  Deno.writeTextFileSync(join(STAGE, name), text);
  return join(STAGE, name);
}

export function denoIsAtLeast(version: string): boolean {
  return Deno.version.deno.localeCompare(version, "en", { numeric: true }) >= 0;
}

/** Edits every file in a folder. Throws if none matches: after an upgrade, that would slow or break the program unseen. */
export function patch(folder: string, pattern: RegExp, replacement: string | ((...match: string[]) => string)): void {
  let matched = false;
  for (const { name } of Deno.readDirSync(folder)) {
    const path = join(folder, name), text = Deno.readTextFileSync(path);
    if (text.search(pattern) < 0) continue;
    matched = true;
    Deno.writeTextFileSync(path, text.replace(pattern, replacement as string));
  }
  if (!matched) {
    throw new Error(`The build's patch ${pattern} no longer matches anything in ${folder}. Mend or drop it.`);
  }
}
