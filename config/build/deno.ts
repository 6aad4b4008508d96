import { join } from "@std/path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
/** Holds one build's intermediate files. */
export const STAGE = join(ROOT, ".build", "stage");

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

/** Edits every file in a folder. */
export function patch(folder: string, pattern: RegExp, replacement: string): void {
  for (const { name } of Deno.readDirSync(folder)) {
    const path = join(folder, name);
    Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(pattern, replacement));
  }
}
