// Puts fonts and WebAssembly into the executable.
import { dirname, join } from "@std/path";
import { Buffer } from "node:buffer";
import { rmSync } from "node:fs";
import { crc32 } from "node:zlib";
import { ASSETS_FOLDER, embeddedName } from "../../src/assets/read.ts";
import { type Places, PLACES_FILE } from "../../src/assets/spliced.ts";

const TRAILER_BYTES = 16;
const TRAILER_MARK = 0x501e;

/**
 * `compile` embeds `folder` and returns the executable's path. Some Linux runtimes copy their whole payload twice at
 * every start, which for our assets would double the start-up time. Those find the payload from the end of the file,
 * so there the assets are spliced in before it, and read when they are needed.
 */
export function compileWithAssets(folder: string, compile: () => string): void {
  const names = Object.keys(JSON.parse(Deno.readTextFileSync(new URL("manifest.json", ASSETS_FOLDER))));
  const assets = new Map(names.map((name) => [name, Deno.readFileSync(new URL(name, ASSETS_FOLDER))]));
  fill(folder, assets, {});
  const start = copiedPayloadStart(Deno.readFileSync(compile()));
  if (start === undefined) return;

  const places: Places = {};
  let end = start;
  for (const [name, bytes] of assets) {
    places[name] = { start: end, length: bytes.length, crc: crc32(bytes) };
    end += bytes.length;
  }
  fill(folder, new Map(), places);
  const path = compile(), program = Deno.readFileSync(path);
  Deno.writeFileSync(path, Buffer.concat([program.subarray(0, start), ...assets.values(), program.subarray(start)]));
}

function fill(folder: string, assets: Map<string, Uint8Array>, places: Places): void {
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
