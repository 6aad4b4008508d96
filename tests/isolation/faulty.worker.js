// Jobs that misbehave on purpose. `beats` is shared memory, through which a test sees whether a job still runs.
import { serveJobs } from "../../src/pdf/isolation/serve.ts";
import { stopIfAbandoned, watched } from "../../src/pdf/isolation/watchdog.ts";

/** A module whose one function loops for ever. */
const ENDLESS_WASM = "0061736d0100000001040160000003020100070501016600000a0901070003400c000b0b";

function errorOf(action) {
  try {
    action();
  } catch (error) {
    return error.name;
  }
}

let calls = 0;

serveJobs({
  count: ({ bytes }) => ({ calls: ++calls, bytes }),
  reach: ({ folder }) => [
    errorOf(() => Deno.readFileSync(`${folder}/private.txt`)),
    errorOf(() => [...Deno.readDirSync(folder)]),
    errorOf(() => Deno.writeTextFileSync(`${folder}/new.txt`, "x")),
    errorOf(() => Deno.env.get("HOME")),
    ...["net", "run", "ffi", "sys"].map((name) => Deno.permissions.querySync({ name }).state === "granted"),
  ],
  print: () => globalThis.console.log("noise"),
  async spin({ beats }) {
    await new Promise((resolve) => setTimeout(resolve));
    await watched();
    for (;;) Atomics.add(beats, 0, 1);
  },
  spinInWasm: () => new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.fromHex(ENDLESS_WASM))).exports.f(),
  toil({ beats }) {
    for (;; stopIfAbandoned()) Atomics.add(beats, 0, 1);
  },
  hoard() {
    for (const all = [];;) all.push({ numbers: [Math.random()] });
  },
});
