// In the executable, a copy of this is each thread's entry. It runs the program's chunks from bytecode that the build
// made, which halves the cost of running any code for the first time. Deno takes bytecode only for scripts, so the
// chunks are scripts in the `System.register` format.
import { Script } from "node:vm";
import { zstdDecompressSync } from "node:zlib";
import { CHUNK_INDEX, type ChunkIndex, CHUNKS } from "./chunks.ts";
import { openEmbedded, readAsset } from "./read.ts";

type Exports = Record<string, unknown>;
type Setter = (exports: Exports) => void;
type Declare = (
  publish: (name: string | Exports, value?: unknown) => unknown,
  context: { import(name: string): Promise<Exports>; meta: ImportMeta },
) => { setters?: (Setter | null)[]; execute(): void | Promise<void> };

interface Module {
  exports: Exports;
  /** Of the modules that import this one, and so see its variables change. */
  setters: Setter[];
}

const decoder = new TextDecoder();
const index: ChunkIndex = JSON.parse(decoder.decode(readAsset(CHUNK_INDEX)));
// Opened now, so that a thread can load code after it has given up its permissions.
const readChunk = openEmbedded(CHUNKS);
const modules = new Map<string, Promise<Module>>();
const context = { import: async (name: string): Promise<Exports> => (await moduleOf(name)).exports, meta: import.meta };

function moduleOf(name: string): Promise<Module> {
  if (!modules.has(name)) modules.set(name, name.startsWith("./") ? run(name.slice(2)) : builtIn(name));
  return modules.get(name)!;
}

async function builtIn(name: string): Promise<Module> {
  return { exports: await import(name), setters: [] };
}

/** Runs a chunk after those that it imports. The bundler makes no cycles among chunks. */
async function run(name: string): Promise<Module> {
  const module: Module = { exports: {}, setters: [] };
  const publish = (key: string | Exports, value?: unknown): unknown => {
    if (typeof key === "string") module.exports[key] = value;
    else Object.assign(module.exports, key);
    for (const set of module.setters) set(module.exports);
    return value;
  };
  const register = (imports: string[], declare: Declare) => ({ imports, ...declare(publish, context) });
  const { imports, setters, execute }: ReturnType<typeof register> = script(name).runInThisContext()({ register });
  for (const [at, imported] of imports.entries()) {
    const from = await moduleOf(imported), set = setters?.[at];
    if (!set) continue;
    from.setters.push(set);
    set(from.exports);
  }
  await execute();
  return module;
}

/** V8 compiles the source itself where there is no bytecode, or none for its version and flags. */
function script(name: string): Script {
  const { packed, sourceBytes, ...place } = index[name];
  const bytes = packed ? zstdDecompressSync(readChunk(place)) : readChunk(place);
  const cachedData = bytes.length > sourceBytes ? bytes.subarray(sourceBytes) : undefined;
  return new Script(decoder.decode(bytes.subarray(0, sourceBytes)), { filename: name, cachedData });
}

await moduleOf(import.meta.url.replace(/^.*\//, "./"));
