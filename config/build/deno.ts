import { join } from "@std/path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const BUILD_FOLDER = join(ROOT, ".build");

/** Runs the Deno that runs this script, and shows its output only if it fails. */
export function deno(args: string[]): void {
  const { success, stderr } = new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).outputSync();
  if (!success) throw new Error(`deno ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
}
