import { zstdDecompressSync } from "node:zlib";

/** Filled by `config/assets.ts`. The bundle lies as deep as this file, so one path serves both. */
export const ASSETS_FOLDER = new URL("../../.assets/", import.meta.url);

/** A font, WebAssembly module or table that ships inside the program. Names ending in `.zst` come back unpacked. */
export function readAsset(name: string): Uint8Array<ArrayBuffer> {
  const bytes = Deno.readFileSync(new URL(name, ASSETS_FOLDER));
  return name.endsWith(".zst") ? zstdDecompressSync(bytes) as Uint8Array<ArrayBuffer> : bytes;
}
