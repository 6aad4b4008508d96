// Compiles the inner loops of JPEG from AssemblyScript.
import { join } from "@std/path";
import { crc32 } from "node:zlib";
import type { Asset } from "../assets.ts";

const FOLDER = new URL("../../src/pdf/core/codecs/kernels/", import.meta.url);
/** The compiler wants `.ts`, which Deno would take for TypeScript. */
const SOURCES = Object.fromEntries(
  [...Deno.readDirSync(FOLDER)].map(({ name }) => name).sort()
    .map((name) => [name.replace(/\.as$/, ".ts"), Deno.readTextFileSync(new URL(name, FOLDER))]),
);
/** The first memory has room for a usual photograph, since growing it undoes the thread's optimised JavaScript. */
const OPTIONS = "-O3 --noAssert --enable simd --runtime stub --initialMemory 512 --use abort= --outFile jpeg.wasm";

export const JPEG_KERNELS: Asset = {
  name: "jpeg.wasm",
  source: "assemblyscript@0.28.20",
  recipe: String(crc32(JSON.stringify([SOURCES, OPTIONS]))),
  make(folder) {
    const scratch = join(folder, "..", ".."), compiler = Deno.realPathSync(join(folder, "bin/asc.js"));
    for (const [name, source] of Object.entries(SOURCES)) Deno.writeTextFileSync(join(scratch, name), source);
    const args = ["run", "--quiet", "-A", compiler, "--noColors", "index.ts", ...OPTIONS.split(" ")];
    const { success, stderr } = new Deno.Command(Deno.execPath(), { args, cwd: scratch }).outputSync();
    if (!success) throw new Error(`Could not compile the kernels: ${new TextDecoder().decode(stderr)}`);
    return Deno.readFileSync(join(scratch, "jpeg.wasm"));
  },
};
