import { zstdDecompressSync } from "node:zlib";
import { BUNDLED } from "./workers.ts";

/** Filled by `config/assets.ts`. The bundle lies as deep as this file, so one path serves both. */
export const ASSETS_FOLDER = new URL("../../.assets/", import.meta.url);

/** `deno compile` would take a `.wasm` file for a module, and fail on its imports. */
export function embeddedName(name: string): string {
  return name.replace(/\.wasm$/, ".bin");
}

/** A font, WebAssembly module or table that ships inside the program. Names ending in `.zst` come back unpacked. */
export function readAsset(name: string): Uint8Array<ArrayBuffer> {
  const bytes = Deno.readFileSync(new URL(BUNDLED ? embeddedName(name) : name, ASSETS_FOLDER));
  return name.endsWith(".zst") ? zstdDecompressSync(bytes) as Uint8Array<ArrayBuffer> : bytes;
}
