import { zstdDecompressSync } from "node:zlib";
import { type FilePlace, PLACES_FILE, readPlace } from "./places.ts";
import { BUNDLED } from "./workers.ts";

/** Filled by `config/assets.ts`. The bundle lies as deep as this file, so one path serves both. */
export const ASSETS_FOLDER = new URL("../../.assets/", import.meta.url);

let places: Record<string, FilePlace> | undefined;
/** Stays open, so that this thread goes on reading the old file when an upgrade replaces it. */
let executable: Deno.FsFile | undefined;

/** A font, WebAssembly module or table that ships inside the program. Names ending in `.zst` come back unpacked. */
export function readAsset(name: string): Uint8Array<ArrayBuffer> {
  const bytes = BUNDLED ? readEmbedded(name) : Deno.readFileSync(new URL(name, ASSETS_FOLDER));
  return name.endsWith(".zst") ? zstdDecompressSync(bytes) as Uint8Array<ArrayBuffer> : bytes;
}

export function readJsonAsset<Data>(name: string): Data {
  return JSON.parse(new TextDecoder().decode(readAsset(name)));
}

/** `deno compile` would take a `.wasm` file for a module, and fail on its imports. */
export function embeddedName(name: string): string {
  return name.replace(/\.wasm$/, ".bin");
}

/** Keeps a large asset of the executable open, to be read a part at a time. */
export function openEmbedded(name: string): (place: FilePlace) => Uint8Array<ArrayBuffer> {
  const whole = placeOf(name), file = whole ? openExecutable() : Deno.openSync(embeddedUrl(name));
  return (place) => readPlace(file, place, whole?.start);
}

function readEmbedded(name: string): Uint8Array<ArrayBuffer> {
  const place = placeOf(name);
  return place ? readPlace(openExecutable(), place) : Deno.readFileSync(embeddedUrl(name));
}

function placeOf(name: string): FilePlace | undefined {
  return (places ??= JSON.parse(Deno.readTextFileSync(embeddedUrl(PLACES_FILE))))[name];
}

const embeddedUrl = (name: string): URL => new URL(embeddedName(name), ASSETS_FOLDER);
const openExecutable = (): Deno.FsFile => executable ??= Deno.openSync(Deno.execPath());
