import { crc32 } from "node:zlib";

/** Some builds keep their assets in the executable but outside Deno's payload; `config/build/assets.ts` says why. */
export const PLACES_FILE = "places.json";

/** A part of a file. */
export interface FilePlace {
  start: number;
  length: number;
  crc: number;
}

/** `offset` is where the place counts from. */
export function readPlace(file: Deno.FsFile, { start, length, crc }: FilePlace, offset = 0): Uint8Array<ArrayBuffer> {
  file.seekSync(offset + start, Deno.SeekMode.Start);
  const bytes = new Uint8Array(length);
  file.readSync(bytes);
  if (crc32(bytes) !== crc) throw new Error("The executable has changed since it started. Restart the server");
  return bytes;
}

/** Where each part would lie if they were written one after another from `start`. */
export function placesOf(parts: Iterable<[string, Uint8Array]>, start = 0): Record<string, FilePlace> {
  const places: Record<string, FilePlace> = {};
  for (const [name, bytes] of parts) {
    places[name] = { start, length: bytes.length, crc: crc32(bytes) };
    start += bytes.length;
  }
  return places;
}
