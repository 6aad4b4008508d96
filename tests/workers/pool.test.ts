import { assert, assertEquals, assertRejects } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { WorkerPool } from "../../src/workers/pool.ts";
import { Task } from "../../src/workers/task.ts";
import { until } from "../support/listen.ts";

const entry = new URL("faulty.worker.js", import.meta.url);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const shared = () => new Int32Array(new SharedArrayBuffer(8));
const explain = (fault) => new UserError("fault", fault.kind);

function start(options = {}) {
  const pool = new WorkerPool({ entry, size: 1, seconds: 20, heapMiB: 40, explain, ...options });
  return Object.assign(pool, { [Symbol.dispose]: () => pool.close() });
}

async function assertStops(beats) {
  assert(beats[0] !== 0);
  await until(async () => {
    const before = Atomics.load(beats, 0);
    await pause(200);
    return Atomics.load(beats, 0) === before;
  }, 10);
}

/** Runs a program of its own, which has `WorkerPool` and `options`. */
async function runProgram(code, flags) {
  const path = await Deno.makeTempFile({ suffix: ".js" });
  await Deno.writeTextFile(
    path,
    `import { WorkerPool } from "${import.meta.resolve("../../src/workers/pool.ts")}";
    const options = { entry: new URL("${entry}"), size: 1, seconds: 20, heapMiB: 40 }; ${code}`,
  );
  const args = ["run", "--quiet", "--no-config", "--no-lock", "--unstable-worker-options", ...flags, path];
  const output = await new Deno.Command(Deno.execPath(), { args, signal: AbortSignal.timeout(20_000) }).output();
  await Deno.remove(path);
  return [output.code, new TextDecoder().decode(output.stdout) + new TextDecoder().decode(output.stderr)];
}

Deno.test("a job reaches no file, variable, network or program, though its caller can", async () => {
  using pool = start();
  const folder = await Deno.makeTempDir();
  await Deno.writeTextFile(`${folder}/private.txt`, "private");
  const outcomes = await pool.run("reach", { folder }).finally(() => Deno.remove(folder, { recursive: true }));
  assertEquals(outcomes, [...Array(4).fill("NotCapable"), ...Array(4).fill(false)]);
});

Deno.test("the worker stays warm, and is given each job's own bytes", async () => {
  using pool = start();
  for (const [index, byte] of [1, 1, 2, 1].entries()) {
    const bytes = Uint8Array.of(byte);
    assertEquals(await pool.run("count", { bytes }), { calls: index + 1, bytes });
  }
});

Deno.test("a large file is copied for a job, unless its caller gives it up", async () => {
  using pool = start();
  for (const givesBytes of [false, true]) {
    const file = new Uint8Array(2 ** 20);
    await pool.run("count", { file }, { givesBytes });
    assertEquals(file.buffer.detached, givesBytes);
  }
});

Deno.test("a worker has its set-up, and can call its parent", async () => {
  using pool = start({ setup: "ready", services: { sums: { add: (a, b) => a + b } } });
  assertEquals(await pool.run("ask", {}), ["ready", 5]);
});

Deno.test("an endless loop, in JavaScript or WebAssembly, really ends and costs one job", async () => {
  using pool = start({ seconds: 0.5 });
  const beats = shared();
  await assertRejects(() => pool.run("spin", { beats }), UserError, "timed-out");
  await assertStops(beats);
  await assertRejects(() => pool.run("spinInWasm", {}), UserError, "timed-out");
  assertEquals((await pool.run("count", {})).calls, 1);
});

Deno.test("running out of memory costs one job", async () => {
  using pool = start();
  await assertRejects(() => pool.run("hoard", {}), UserError, "out-of-memory");
  assertEquals((await pool.run("count", {})).calls, 1);
});

Deno.test("cancelling a call stops its job, and the job that this one started", async () => {
  using pool = start();
  const beats = shared(), controller = new AbortController();
  const call = new Task({ seconds: 60, signal: controller.signal });
  const running = call.run(() => pool.run("nested", { name: "toil", input: { beats } }));
  await until(() => Atomics.load(beats, 0));
  controller.abort();
  await assertRejects(() => running, DOMException);
  await assertStops(beats);
});

Deno.test("a cancellation before a job commits stops the change, and one after it does not hide the result", async () => {
  using pool = start();
  for (const [step, outcome] of [[1, "AbortError"], [2, "changed"]]) {
    const gate = shared(), controller = new AbortController();
    gate[0] = step - 1;
    const running = pool.run("change", { gate }, { signal: controller.signal }).catch((error) => error.name);
    await until(() => Atomics.load(gate, 1) === step);
    controller.abort();
    Atomics.store(gate, 0, 2);
    assertEquals(await running, outcome);
    await pool.run("count", {});
    assertEquals(gate[1], step);
  }
});

Deno.test("past a lane's memory its smaller job waits for the largest, off the clock, and other lanes go on", async () => {
  using pool = start({ size: 3, warm: 3 });
  await pool.warmUp();
  const [large, small, foreign] = [shared(), shared(), shared()], laneBytes = 80 * 2 ** 20;
  const grow = (gate, lane, seconds) => pool.run("grow", { gate, mebibytes: 150 }, { lane, laneBytes, seconds });
  const first = grow(large, "greedy");
  await until(() => Atomics.load(large, 1) === 150);
  small[0] = foreign[0] = 1;
  const second = grow(small, "greedy", 3);
  assertEquals(await grow(foreign, "modest"), 150);
  await pause(4000);
  assert(small[1] > 0 && small[1] < 120, `It took ${small[1]} MiB`);
  Atomics.store(large, 0, 1);
  assertEquals(await Promise.all([first, second]), [150, 150]);
});

Deno.test("a modest job does not wait for its lane's largest, however large that is", async () => {
  using pool = start({ size: 2 });
  const [large, modest] = [shared(), shared()], options = { laneBytes: 100 * 2 ** 20 };
  const first = pool.run("grow", { gate: large, mebibytes: 150 }, options);
  await until(() => Atomics.load(large, 1) === 150);
  modest[0] = 1;
  const second = pool.run("grow", { gate: modest, mebibytes: 70 }, options);
  await until(() => Atomics.load(modest, 1) === 70, 20).finally(() => Atomics.store(large, 0, 1));
  await Promise.all([first, second]);
});

Deno.test("a job is not made to wait while the clock runs for a job of its own", async () => {
  using pool = start({ size: 2 });
  const [large, small, inner] = [shared(), shared(), shared()], options = { laneBytes: 0 };
  const first = pool.run("grow", { gate: large, mebibytes: 150 }, options);
  await until(() => Atomics.load(large, 1) === 150);
  const second = pool.run("growBeside", { gate: small, mebibytes: 100, inner }, options);
  try {
    await until(() => Atomics.load(small, 1) === 100, 15);
  } finally {
    for (const gate of [large, small, inner]) Atomics.store(gate, 0, 1);
    await Promise.all([first, second]);
  }
});

Deno.test("a job that advances reports it, and may outlast its own deadline and its caller's", async () => {
  using pool = start({ seconds: 0.3 });
  await pool.run("count", {}, { seconds: 20 });
  const reports = [], call = new Task({ seconds: 0.5 });
  const progress = (done) => reports.push(done);
  assertEquals(await call.run(() => pool.run("steps", { count: 10, milliseconds: 150 }, { progress })), 10);
  assertEquals(reports.at(-1), 10);
});

Deno.test("a lane holds only its share, even with jobs that it gave up, and others are served", async () => {
  using pool = start({ size: 2, share: 1 });
  const gate = shared(), controller = new AbortController();
  const first = pool.run("block", { gate }, { lane: "greedy", signal: controller.signal });
  const second = pool.run("block", { gate }, { lane: "greedy" });
  await until(() => Atomics.load(gate, 1));
  controller.abort();
  await assertRejects(() => first, DOMException);
  await pause(600);
  assertEquals((await pool.run("count", {}, { lane: "modest" })).calls, 1);
  assertEquals(gate[1], 1);
  Atomics.store(gate, 0, 1);
  await second;
});

Deno.test("while workers start, a lane that has one leaves the last that is ready to another", async () => {
  using pool = start({ size: 3, share: 2, warm: 2 });
  await pool.warmUp();
  await Promise.all(["a", "b"].map((lane) => pool.run("count", {}, { lane })));
  const gate = shared(), blocked = [1, 2].map(() => pool.run("block", { gate }, { lane: "greedy" }));
  assertEquals((await pool.run("count", {}, { lane: "modest" })).calls, 2);
  Atomics.store(gate, 0, 1);
  await Promise.all(blocked);
});

Deno.test("a job goes back to the worker that had its affinity, but does not wait long for it", async () => {
  using pool = start({ size: 2, warm: 2 });
  await pool.warmUp();
  const count = async (affinity) => (await pool.run("count", {}, { affinity })).calls, gate = shared();
  assertEquals(await count("a"), 1);
  const blocked = pool.run("block", { gate }, { affinity: "a" });
  assertEquals([await count("b"), await count("a")], [1, 2]);
  Atomics.store(gate, 0, 1);
  await blocked;
  assertEquals(await count("b"), 3);
});

Deno.test("a worker that cannot start, or cannot load its code, does not blame the input", async () => {
  using missing = start({ entry: new URL("missing.worker.js", import.meta.url) });
  using pool = start();
  const url = import.meta.resolve("../../src/missing.ts");
  for (const run of [() => missing.run("count", {}), () => pool.run("load", { url })]) {
    assertEquals((await assertRejects(run, UserError, "The input is not at fault")).code, "internal_error");
  }
});

Deno.test("from source, a nested worker can import from a registry that the program may", async () => {
  const headers = { "content-type": "text/javascript" };
  const address = { hostname: "127.0.0.1", port: 0, onListen() {} };
  await using registry = Deno.serve(address, () => new Response("export default 42", { headers }));
  const host = `127.0.0.1:${registry.addr.port}`;
  const job = JSON.stringify({ name: "load", input: { url: `http://${host}/${crypto.randomUUID()}.js` } });
  const code = `console.log(String(await new WorkerPool(options).run("nested", ${job})));`;
  assertEquals(await runProgram(code, ["-R", `--allow-import=${host}`]), [0, "42\n"]);
});

Deno.test("an idle worker lets the program end, and prints nothing", async () => {
  assertEquals(await runProgram(`await new WorkerPool(options).run("print", {});`, ["-R"]), [0, ""]);
});
