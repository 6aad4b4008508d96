// Jobs that misbehave on purpose. `beats` is shared memory, through which a test sees whether a job still runs.
import { parentService, serveJobs, workerSetup } from "../../src/workers/serve.ts";
import { WorkerPool } from "../../src/workers/pool.ts";
import { checkpoint, currentTask } from "../../src/workers/task.ts";
import { watched } from "../../src/workers/watchdog.ts";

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
    for (;; checkpoint()) Atomics.add(beats, 0, 1);
  },
  /** Holds its thread, and reaches no checkpoint, until the test opens the gate. */
  block({ gate }) {
    Atomics.add(gate, 1, 1);
    while (Atomics.load(gate, 0) === 0) Atomics.wait(gate, 0, 0, 10);
  },
  async steps({ count, milliseconds }) {
    for (let done = 1; done <= count; done++) {
      currentTask().extend(1);
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      currentTask().progress(done, count);
    }
    return count;
  },
  nested({ name, input }) {
    const options = { entry: new URL(import.meta.url), size: 1, seconds: 20, heapMiB: 40, explain: () => new Error() };
    return new WorkerPool(options).run(name, input);
  },
  ask: async () => [workerSetup(), await parentService("sums").add(2, 3)],
  load: async ({ url }) => (await import(url)).default,
  hoard() {
    for (const all = [];;) all.push({ numbers: [Math.random()] });
  },
});
