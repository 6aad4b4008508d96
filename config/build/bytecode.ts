// Makes `<name>.bytecode` of each script in a folder, in two runs: `bytecode.ts compile|stamp FOLDER`.
// V8 compiles functions before their first call only under `--no-lazy`, and takes bytecode only from a run with its own
// flags. That flag changes no bytecode, so a second run, under the executable's flags, stamps the files as its own.
import { join } from "@std/path";
import { Script } from "node:vm";

/** Where V8's header keeps the hash of its flags. */
const FLAG_HASH_START = 12, FLAG_HASH_END = 16;

const [step, folder] = Deno.args;
const ownHash = new Script("").createCachedData().subarray(FLAG_HASH_START, FLAG_HASH_END);

for (const { name } of [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".js"))) {
  const source = Deno.readTextFileSync(join(folder, name)), path = join(folder, `${name}.bytecode`);
  Deno.writeFileSync(
    path,
    step === "compile" ? compiled(name, source) : stamped(name, source, Deno.readFileSync(path)),
  );
}

function compiled(filename: string, source: string): Uint8Array {
  return new Script(source, { filename }).createCachedData();
}

function stamped(filename: string, source: string, cachedData: Uint8Array): Uint8Array {
  cachedData.set(ownHash, FLAG_HASH_START);
  if (new Script(source, { filename, cachedData }).cachedDataRejected !== false) {
    throw new Error(`V8 refuses the bytecode of ${filename}. Its header may have changed: mend this script.`);
  }
  return cachedData;
}
