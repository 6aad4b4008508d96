// Jobs that misbehave on purpose. `beats` is shared memory, through which a test sees whether a job still runs.
import { parentService, serveJobs, workerSetup } from "../../src/workers/serve.ts";
import { HeapMeter } from "../../src/workers/heap-meter.ts";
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
const shared = new Int32Array(new SharedArrayBuffer(4));

const jobs = {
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
  /** Commits when the gate first opens, and ends when it opens again. */
  change({ gate }) {
    const pass = (step) => {
      Atomics.store(gate, 1, step);
      while (Atomics.load(gate, 0) < step) Atomics.wait(gate, 0, step - 1, 10);
    };
    pass(1);
    currentTask().commit();
    pass(2);
    return "changed";
  },
  /** Takes memory bit by bit, with its MiB in the gate's second cell, and keeps it until the gate opens. */
  async grow({ gate, mebibytes }) {
    // Out of the watchdog's sight, as an engine is.
    await new Promise((resolve) => setTimeout(resolve));
    const held = [];
    for (; held.length < mebibytes || Atomics.load(gate, 0) === 0; checkpoint()) {
      if (held.length < mebibytes) Atomics.store(gate, 1, held.push(new Uint8Array(2 ** 20)));
      Atomics.wait(shared, 0, 0, 3);
    }
    return held.length;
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
  async growBeside({ inner, ...growth }) {
    const nested = jobs.nested({ name: "block", input: { gate: inner } });
    while (Atomics.load(inner, 1) === 0) await new Promise((resolve) => setTimeout(resolve, 10));
    return await Promise.all([nested, jobs.grow(growth)]);
  },
  ask: async () => [workerSetup(), await parentService("sums").add(2, 3)],
  load: async ({ url }) => (await import(url)).default,
  hoard() {
    for (const all = [];;) all.push({ numbers: [Math.random()] });
  },
};

serveJobs(jobs, { Meter: HeapMeter });
