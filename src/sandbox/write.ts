import { dirname, join } from "@std/path";
import { entryAt } from "./paths.ts";

const UNFINISHED_NAME = /^\.nextpdf-[0-9a-f-]{36}\.part$/;
const ABANDONED_MILLISECONDS = 3_600_000;

/**
 * Puts `bytes` at `path` whole or not at all: they go to a hidden neighbour, which then takes the name.
 * `check` runs before anything is made and again just before the rename, and stops the write by throwing.
 */
export async function writeAtomically(path: string, bytes: Uint8Array, check: () => void): Promise<void> {
  check();
  const folder = dirname(path);
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  removeAbandoned(folder);
  const unfinished = join(folder, `.nextpdf-${crypto.randomUUID()}.part`);
  // A file that its owner has made private stays so when it is replaced.
  const mode = (entryAt(path)?.mode ?? 0o666) & 0o777;
  const file = Deno.openSync(unfinished, { write: true, createNew: true, mode });
  try {
    try {
      for (let written = 0; written < bytes.length;) written += await file.write(bytes.subarray(written));
      await file.syncData();
    } finally {
      file.close();
    }
    check();
    Deno.renameSync(unfinished, path);
  } catch (error) {
    Deno.removeSync(unfinished);
    throw error;
  }
}

/** Clears what a process that was killed in mid-write left behind. */
function removeAbandoned(folder: string): void {
  for (const { name } of Deno.readDirSync(folder)) {
    if (!UNFINISHED_NAME.test(name)) continue;
    const changed = entryAt(join(folder, name))?.mtime;
    if (changed && Date.now() - changed.getTime() > ABANDONED_MILLISECONDS) Deno.removeSync(join(folder, name));
  }
}
