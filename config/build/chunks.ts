// Turns the bundle's modules into scripts with bytecode, which `src/assets/launcher.ts` runs.
import { basename, join } from "@std/path";
import { Buffer } from "node:buffer";
import { zstdCompressSync } from "node:zlib";
import { rollup, type RollupLog } from "rollup";
import { CHUNK_INDEX, type ChunkIndex, CHUNKS } from "../../src/assets/chunks.ts";
import { placesOf } from "../../src/assets/places.ts";
import { deno, ROOT, STAGE, V8_FLAGS } from "./deno.ts";

/** Larger chunks are libraries that few calls need, so their size counts for more than the time to unpack them. */
const MAX_UNPACKED_SOURCE = 280_000;

export async function codeAssets(
  entries: string[],
  { bytecode }: { bytecode: boolean },
): Promise<Map<string, Uint8Array>> {
  const folder = join(STAGE, "scripts"), sources = await asScripts(entries);
  Deno.mkdirSync(folder);
  for (const [name, source] of sources) Deno.writeFileSync(join(folder, name), source);
  if (bytecode) compileToBytecode(folder);

  const isPacked = (name: string): boolean => sources.get(name)!.length > MAX_UNPACKED_SOURCE;
  const chunks = new Map([...sources].map(([name, source]) => {
    const bytes = bytecode ? Buffer.concat([source, Deno.readFileSync(join(folder, `${name}.bytecode`))]) : source;
    return [name, isPacked(name) ? zstdCompressSync(bytes) : bytes];
  }));
  const index: ChunkIndex = {};
  for (const [name, place] of Object.entries(placesOf(chunks))) {
    index[name] = { ...place, sourceBytes: sources.get(name)!.length, packed: isPacked(name) };
  }
  return new Map([[CHUNKS, Buffer.concat([...chunks.values()])], [CHUNK_INDEX, Buffer.from(JSON.stringify(index))]]);
}

/** A copy of the launcher under each entry's name, which tells it what to run. Returns their paths. */
export function writeLaunchers(folder: string, entries: string[]): string[] {
  const launcher = join(STAGE, "launcher.js"), paths = entries.map((entry) => join(folder, basename(entry)));
  deno(["bundle", "--minify", "--output", launcher, join(ROOT, "src/assets/launcher.ts")]);
  Deno.mkdirSync(folder, { recursive: true });
  for (const path of paths) Deno.copyFileSync(launcher, path);
  return paths;
}

/**
 * Each script is a function of `System`, which returns what `System.register` does. Chunks that always load together
 * become one, since each costs a read and a call into V8.
 */
async function asScripts(input: string[]): Promise<Map<string, Uint8Array>> {
  const onwarn = ({ code, message }: RollupLog): void => {
    if (code === "CIRCULAR_CHUNK") throw new Error(`The launcher cannot run a cycle. ${message}`);
  };
  const build = await rollup({ input, external: [/^node:/], treeshake: false, preserveEntrySignatures: false, onwarn });
  const { output } = await build.generate({ format: "system", compact: true, hoistTransitiveImports: false });
  return new Map(
    output.filter((file) => file.type === "chunk")
      .map(({ fileName, code }) => [fileName, Buffer.from(`(System=>${code.replace(/;\s*$/, "")})`)]),
  );
}

function compileToBytecode(folder: string): void {
  const script = join(ROOT, "config/build/bytecode.ts");
  deno(["run", "-RW", `${V8_FLAGS},--no-lazy`, script, "compile", folder]);
  deno(["run", "-RW", V8_FLAGS, script, "stamp", folder]);
}
