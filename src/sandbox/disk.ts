import { join } from "@std/path";
import { entryAt } from "./paths.ts";

/** The least that a file or folder takes on disk. */
export const FILE_BYTES = 4096;
/** A folder that takes longer than this to count is recounted only often enough to cost a hundredth of the time. */
const SLOW_MILLISECONDS = 20, REST_FACTOR = 100;

const slowCounts = new Map<string, { bytes: number; trustedUntil: number }>();

/** What lies in and below a folder. `added` is what the caller has put there since it last asked. */
export function bytesOnDisk(folder: string, added: number): number {
  const known = slowCounts.get(folder), started = performance.now();
  if (known && started < known.trustedUntil) return known.bytes += added;
  const bytes = count(folder), took = performance.now() - started;
  if (took > SLOW_MILLISECONDS) slowCounts.set(folder, { bytes, trustedUntil: started + took * REST_FACTOR });
  return bytes;
}

function count(path: string): number {
  const entry = entryAt(path);
  if (!entry?.isDirectory) return entry ? Math.max(entry.size, FILE_BYTES) : 0;
  return [...Deno.readDirSync(path)].reduce((sum, { name }) => sum + count(join(path, name)), FILE_BYTES);
}
