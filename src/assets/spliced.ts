// Some builds keep their assets in the executable but outside Deno's payload; `config/build/assets.ts` says why.
import { crc32 } from "node:zlib";

export const PLACES_FILE = "places.json";

/** Where each asset lies in the executable. */
export type Places = Record<string, { start: number; length: number; crc: number }>;

/** Stays open, so that this thread goes on reading the old file when an upgrade replaces it. */
let executable: Deno.FsFile | undefined;

export function readSpliced({ start, length, crc }: Places[string]): Uint8Array<ArrayBuffer> {
  executable ??= Deno.openSync(Deno.execPath());
  executable.seekSync(start, Deno.SeekMode.Start);
  const bytes = new Uint8Array(length);
  executable.readSync(bytes);
  if (crc32(bytes) !== crc) throw new Error("The executable has changed since it started. Restart the server");
  return bytes;
}
