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
  const paths = files.map(({ path }) => path), unfinished = paths.map(hiddenNeighbourOf), newFolders: string[] = [];
  try {
    for (const folder of new Set(paths.map((path) => dirname(path)))) {
      for (let at = folder; !entryAt(at); at = dirname(at)) newFolders.push(at);
      Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
      removeAbandoned(folder);
    }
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
    renameAll(unfinished, paths);
  } catch (error) {
    for (const path of [...unfinished, ...newFolders]) discard(path);
    throw error;
  }
}

function hiddenNeighbourOf(path: string): string {
  return join(dirname(path), `.nextpdf-${crypto.randomUUID()}.part`);
}

/** If a rename fails, those before it are undone. Old files are copied, not moved, so that a kill leaves no name empty. */
function renameAll(sources: string[], paths: string[]): void {
  // Nothing can fail after the last.
  const earlier = paths.slice(0, -1).map((path) => {
    const entry = entryAt(path);
    return entry && { entry, copy: hiddenNeighbourOf(path) };
  });
  let renamed = 0;
  try {
    earlier.forEach((old, index) => old && Deno.copyFileSync(paths[index], old.copy));
    for (; renamed < paths.length; renamed++) Deno.renameSync(sources[renamed], paths[renamed]);
  } catch (error) {
    const stuck = earlier.splice(0, renamed).flatMap((old, index) =>
      restored(paths[index], old)
        ? []
        : paths[index] + (old ? `, whose earlier content is in ${old.copy} for an hour` : "")
    );
    throw stuck.length > 0
      ? new Error(`a rename failed, and these could not be taken back: ${stuck.join("; ")}`)
      : error;
  } finally {
    for (const old of earlier) if (old) discard(old.copy);
  }
}

function restored(path: string, old: { entry: Deno.FileInfo; copy: string } | undefined): boolean {
  if (!old) return discard(path);
  try {
    Deno.renameSync(old.copy, path);
    Deno.utimeSync(path, old.entry.atime ?? new Date(), old.entry.mtime ?? new Date());
    return true;
  } catch {
    return false;
  }
}

/** Removes a file or an empty folder if it can, since one failure must not stop the clearing up. */
function discard(path: string): boolean {
  try {
    Deno.removeSync(path);
    return true;
  } catch {
    return false;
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
