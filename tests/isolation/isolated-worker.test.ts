import { assert, assertEquals, assertRejects } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { IsolatedWorker } from "../../src/pdf/isolation/isolated-worker.ts";

const entry = new URL("faulty.worker.js", import.meta.url);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const sharedCounter = () => new Int32Array(new SharedArrayBuffer(4));

function start(seconds = 20) {
  const worker = new IsolatedWorker({ entry, seconds, heapMiB: 40 });
  return Object.assign(worker, { [Symbol.dispose]: () => worker.close() });
}

async function assertStops(beats) {
  assert(beats[0] !== 0);
  for (let attempt = 0; attempt < 50; attempt++) {
    const before = Atomics.load(beats, 0);
    await pause(200);
    if (Atomics.load(beats, 0) === before) return;
  }
  assert(false, "The job is still running");
}

Deno.test("a job reaches no file, variable, network or program, though its caller can", async () => {
  using worker = start();
  const folder = await Deno.makeTempDir();
  await Deno.writeTextFile(`${folder}/private.txt`, "private");
  const outcomes = await worker.run("reach", { folder }).finally(() => Deno.remove(folder, { recursive: true }));
  assertEquals(outcomes, [...Array(4).fill("NotCapable"), ...Array(4).fill(false)]);
});

Deno.test("the worker stays warm, and is given each job's own bytes", async () => {
  using worker = start();
  for (const [index, byte] of [1, 1, 2, 1].entries()) {
    const bytes = Uint8Array.of(byte);
    assertEquals(await worker.run("count", { bytes }), { calls: index + 1, bytes });
  }
});

Deno.test("an endless loop, in JavaScript or WebAssembly, really ends and costs one call", async () => {
  using worker = start(0.5);
  const beats = sharedCounter();
  await assertRejects(() => worker.run("spin", { beats }), UserError, "more than 0.5 seconds");
  await assertStops(beats);
  await assertRejects(() => worker.run("spinInWasm", {}), UserError, "more than 0.5 seconds");
  assertEquals((await worker.run("count", {})).calls, 1);
});

Deno.test("running out of memory costs one call", async () => {
  using worker = start();
  await assertRejects(() => worker.run("hoard", {}), UserError, "more than 40 MiB");
  assertEquals((await worker.run("count", {})).calls, 1);
});

Deno.test("cancelling stops the job before its deadline", async () => {
  using worker = start();
  const [beats, controller] = [sharedCounter(), new AbortController()];
  const running = worker.run("toil", { beats }, controller.signal);
  while (Atomics.load(beats, 0) === 0) await pause(20);
  controller.abort();
  await assertRejects(() => running, DOMException);
  await assertStops(beats);
});

Deno.test("an idle worker lets the program end, and prints nothing", async () => {
  const program = `import { IsolatedWorker } from "${
    import.meta.resolve("../../src/pdf/isolation/isolated-worker.ts")
  }";
    await new IsolatedWorker({ entry: new URL("${entry}"), seconds: 20, heapMiB: 40 }).run("print", {});`;
  const args = ["eval", "--quiet", "--unstable-worker-options", program];
  const { code, stdout } = await new Deno.Command(Deno.execPath(), { args, signal: AbortSignal.timeout(30_000) })
    .output();
  assertEquals([code, stdout.length], [0, 0]);
});
