import { dirname, join } from "@std/path";
import { entryAt } from "./paths.ts";

const UNFINISHED_NAME = /^\.nextpdf-[0-9a-f-]{36}\.part$/;
const WRITE_BYTES = 2 ** 20;
const ABANDONED_MILLISECONDS = 3_600_000;

/**
 * Writes every file whole, or none: each goes to a hidden neighbour, and these then take their names.
 * `check` runs before anything is made and again, `staged`, just before the renames. It stops the write by throwing.
 */
export async function writeAtomically(
  files: { path: string; bytes: Uint8Array }[],
  check: (staged: boolean) => void,
): Promise<void> {
  check(false);
  for (const folder of new Set(files.map(({ path }) => dirname(path)))) {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    removeAbandoned(folder);
  }
  const unfinished = files.map(({ path }) => join(dirname(path), `.nextpdf-${crypto.randomUUID()}.part`));
  try {
    for (const [index, { path, bytes }] of files.entries()) {
      // A file that its owner has made private stays so when it is replaced.
      const mode = (entryAt(path)?.mode ?? 0o666) & 0o777;
      using file = Deno.openSync(unfinished[index], { write: true, createNew: true, mode });
      const piece = new Uint8Array(Math.min(bytes.length, WRITE_BYTES));
      for (let written = 0; written < bytes.length;) {
        // Deno cannot write from shared memory.
        const next = bytes.subarray(written, written + piece.length);
        piece.set(next);
        written += await file.write(piece.subarray(0, next.length));
      }
      await file.syncData();
    }
    check(true);
    files.forEach(({ path }, index) => Deno.renameSync(unfinished[index], path));
  } catch (error) {
    for (const path of unfinished) if (entryAt(path)) Deno.removeSync(path);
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
