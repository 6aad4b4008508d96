import { checkpoint } from "./task.ts";

/** What a module exports once config/build/checkpoints.ts has made its loops call out. */
export const CHECKPOINT_TABLE = "checkpoint_table";

/** `(module (import "a" "b" (func)) (export "b" (func 0)))`, since a table holds only WebAssembly's own functions. */
const WRAPPER = "0061736d0100000001040160000002070101610162000007050101620000";

/** Runs a library's `init`, and has the loops of the module that it instantiates reach checkpoints. */
export async function initWithCheckpoints(init: () => Promise<unknown>): Promise<void> {
  const wrapper = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.fromHex(WRAPPER)), {
    a: { b: checkpoint },
  });
  // The library shows its instance to nobody.
  const { instantiate } = WebAssembly;
  Reflect.set(WebAssembly, "instantiate", async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
    const instance = await instantiate(module, imports);
    (instance.exports[CHECKPOINT_TABLE] as WebAssembly.Table | undefined)?.set(0, wrapper.exports.b as () => void);
    return instance;
  });
  await init().finally(() => Reflect.set(WebAssembly, "instantiate", instantiate));
}
