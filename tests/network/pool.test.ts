import { assertEquals, assertRejects } from "@std/assert";
import { setImmediate as turn } from "node:timers/promises";
import { Pool } from "../../src/app/listen/pool.ts";

/** A pool for two cores, whose calls last until they are let go. */
async function idlePool() {
  const deaths = [], running = new Map();
  const pool = new Pool(
    2,
    () => ({ executor: deaths.length, ready: Promise.resolve(), onDeath: (die) => deaths.push(die) }),
  );
  await pool.ready;
  const call = (name, booking) =>
    pool.use({ lane: name[0], ...booking }, (engine) => new Promise((finish) => running.set(name, { engine, finish })));
  const finish = (name) => (running.get(name).finish(), running.delete(name), turn());
  return { call, finish, running, deaths, names: () => [...running.keys()].sort() };
}

Deno.test("one lane fills every core and still leaves an engine for another, and lanes take turns", async () => {
  const { call, finish, names } = await idlePool();
  for (const name of ["a1", "a2", "a3", "a4"]) call(name);
  await turn();
  assertEquals(names(), ["a1", "a2"]);
  for (const name of ["b1", "c1"]) call(name);
  await turn();
  assertEquals(names(), ["a1", "a2", "b1"]);
  await finish("a1");
  await finish("a2");
  assertEquals(names(), ["a3", "b1", "c1"]);
});

Deno.test("a document goes back to its engine, but does not wait for it", async () => {
  const { call, finish, running } = await idlePool();
  call("a1", { document: "d" }), call("a2");
  await turn();
  const home = running.get("a1").engine;
  await finish("a1");
  await finish("a2");
  call("a3", { document: "d" }), call("a4", { document: "d" });
  await turn();
  assertEquals([running.get("a3").engine === home, running.get("a4").engine === home], [true, false]);
});

Deno.test("a call that is cancelled while it waits never runs", async () => {
  const { call, finish, names } = await idlePool(), cancellation = new AbortController();
  call("a1"), call("a2");
  const waiting = call("a3", { signal: cancellation.signal });
  cancellation.abort();
  await assertRejects(() => waiting);
  await turn();
  await finish("a1");
  assertEquals(names(), ["a2"]);
});

Deno.test("an engine's death fails only its own call, and another takes its place", async () => {
  const { call, running, deaths, names } = await idlePool();
  const doomed = call("a1");
  call("a2"), call("b1"), call("c1");
  await turn();
  deaths[running.get("a1").engine]();
  running.delete("a1");
  assertEquals((await assertRejects(() => doomed)).code, "internal_error");
  await turn();
  assertEquals(names(), ["a2", "b1", "c1"]);
});
