import { zstdDecompressSync } from "node:zlib";
import { type Places, PLACES_FILE, readSpliced } from "./spliced.ts";
import { BUNDLED } from "./workers.ts";

/** Filled by `config/assets.ts`. The bundle lies as deep as this file, so one path serves both. */
export const ASSETS_FOLDER = new URL("../../.assets/", import.meta.url);

let places: Places | undefined;

/** A font, WebAssembly module or table that ships inside the program. Names ending in `.zst` come back unpacked. */
export function readAsset(name: string): Uint8Array<ArrayBuffer> {
  const bytes = BUNDLED ? readEmbedded(name) : Deno.readFileSync(new URL(name, ASSETS_FOLDER));
  return name.endsWith(".zst") ? zstdDecompressSync(bytes) as Uint8Array<ArrayBuffer> : bytes;
}

/** `deno compile` would take a `.wasm` file for a module, and fail on its imports. */
export function embeddedName(name: string): string {
  return name.replace(/\.wasm$/, ".bin");
}

function readEmbedded(name: string): Uint8Array<ArrayBuffer> {
  places ??= JSON.parse(Deno.readTextFileSync(new URL(PLACES_FILE, ASSETS_FOLDER))) as Places;
  return places[name] ? readSpliced(places[name]) : Deno.readFileSync(new URL(embeddedName(name), ASSETS_FOLDER));
}
