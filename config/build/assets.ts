// Puts code, fonts and WebAssembly into the executable.
import { dirname, join } from "@std/path";
import { Buffer } from "node:buffer";
import { rmSync } from "node:fs";
import { ASSETS_FOLDER, embeddedName } from "../../src/assets/read.ts";
import { type FilePlace, PLACES_FILE, placesOf } from "../../src/assets/places.ts";

const TRAILER_BYTES = 16;
const TRAILER_MARK = 0x501e;

/**
 * `compile` embeds `folder` and returns the executable's path. Some Linux runtimes copy their whole payload twice at
 * every start, which for our assets would double the start-up time. Those find the payload from the end of the file,
 * so there the assets are spliced in before it, and read when they are needed.
 */
export function compileWithAssets(folder: string, code: Map<string, Uint8Array>, compile: () => string): void {
  const names = Object.keys(JSON.parse(Deno.readTextFileSync(new URL("manifest.json", ASSETS_FOLDER))));
  const assets = new Map(code);
  for (const name of names) assets.set(name, Deno.readFileSync(new URL(name, ASSETS_FOLDER)));
  fill(folder, assets, {});
  const start = copiedPayloadStart(Deno.readFileSync(compile()));
  if (start === undefined) return;

  fill(folder, new Map(), placesOf(assets, start));
  const path = compile(), program = Deno.readFileSync(path);
  Deno.writeFileSync(path, Buffer.concat([program.subarray(0, start), ...assets.values(), program.subarray(start)]));
}

function fill(folder: string, assets: Map<string, Uint8Array>, places: Record<string, FilePlace>): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [name, bytes] of [...assets, [PLACES_FILE, Buffer.from(JSON.stringify(places))] as const]) {
    const path = join(folder, embeddedName(name));
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeFileSync(path, bytes);
  }
}

/** Such a runtime's file ends with a mark and the payload's length. */
function copiedPayloadStart(program: Uint8Array): number | undefined {
  const trailer = new DataView(program.slice(-TRAILER_BYTES).buffer);
  return trailer.getUint32(0, true) === TRAILER_MARK
    ? program.length - Number(trailer.getBigUint64(8, true))
    : undefined;
}
