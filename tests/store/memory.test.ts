import { assert, assertEquals, assertRejects } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { memoryLocks, memoryStores } from "../../src/store/memory.ts";
import { MAX_PENDING_TOKENS } from "../../src/store/rules.ts";

const OWNER = { id: "a", maxDocuments: 2, maxBytes: 10_000 };
const opened = (size = 10) => ({
  kind: "opened",
  revision: 0,
  bytes: new Uint8Array(size),
  pageCount: 1,
  warnings: [],
});

function storesWithClock() {
  let seconds = 0;
  const stores = memoryStores(1800, () => seconds * 1000);
  return { ...stores, repository: stores.documents.repository(OWNER), wait: (more) => seconds += more };
}

Deno.test("a document expires when idle, and use restarts its clock", async () => {
  const { repository, wait, documents } = storesWithClock();
  const [used, idle] = [await repository.add(opened()), await repository.add(opened())];
  wait(1799);
  await repository.get(used);
  wait(1);
  await assertRejects(() => repository.get(idle), UserError, "unknown or has expired");
  assertEquals((await documents.usage(OWNER)).documents, 1);
  wait(1800);
  assertEquals(await documents.usage(OWNER), { documents: 0, bytes: 0 });
});

Deno.test("one owner can neither see nor crowd out another's documents", async () => {
  const { repository, documents } = storesWithClock();
  const [id] = [await repository.add(opened()), await repository.add(opened())];
  await assertRejects(() => repository.add(opened()), UserError, "max_documents");
  const other = documents.repository({ ...OWNER, id: "b" });
  await other.add(opened());
  await assertRejects(() => other.get(id), UserError);
  await assertRejects(() => other.remove(id), UserError);
});

Deno.test("a change over the byte budget changes nothing, and removed content frees its bytes", async () => {
  const { repository, documents } = storesWithClock();
  const id = await repository.add({ kind: "composed", revision: 0, entries: [], bands: {} });
  const empty = await documents.usage(OWNER);
  const append = (length) =>
    repository.apply(id, {
      kind: "splice",
      start: 0,
      deleteCount: 0,
      entries: [{ id: "b", source: { id: crypto.randomUUID(), weight: 16 * length } }],
    });
  await append(400);
  await assertRejects(() => append(400), UserError, "max_store_bytes");
  assertEquals((await repository.get(id)).revision, 1);
  await repository.apply(id, { kind: "splice", start: 0, deleteCount: 1, entries: [] });
  assertEquals(await documents.usage(OWNER), empty);
});

Deno.test("a retired document counts no more, lasts five minutes, and yields its bytes to a live one", async () => {
  const { repository, wait } = storesWithClock();
  const ids = [];
  for (let count = 0; count < 3; count++) await repository.retire(ids[count] = await repository.add(opened(2000)));
  await assertRejects(() => repository.get(ids[0]), UserError);
  await repository.get(ids[0], { orRetired: true });
  await repository.add(opened(4000));
  await assertRejects(() => repository.get(ids[0], { orRetired: true }), UserError);
  wait(299);
  await repository.get(ids[2], { orRetired: true });
  wait(1);
  await assertRejects(() => repository.get(ids[2], { orRetired: true }), UserError);
});

Deno.test("a flood of tokens drops only the flooder's oldest", async () => {
  const { tokens } = storesWithClock(), other = { ...OWNER, id: "b" };
  await tokens.put(other, "theirs", 300);
  for (let key = 0; key <= MAX_PENDING_TOKENS; key++) await tokens.put(OWNER, `${key}`, 300);
  const taken = [[OWNER, "0"], [OWNER, "1"], [OWNER, "1"], [OWNER, "theirs"], [other, "theirs"]];
  assertEquals(await Promise.all(taken.map((pair) => tokens.take(...pair))), [false, true, false, false, true]);
});

Deno.test("calls that share a key run in turn, past a failure, while others run freely", async () => {
  const locks = memoryLocks(), order = [], first = Promise.withResolvers();
  const failing = locks.hold(["a", "b"], () => first.promise);
  const queued = [["b", "a"], ["a"]].map((keys) => locks.hold(keys, () => Promise.resolve(order.push(keys.join()))));
  assert(await locks.hold(["c"], () => Promise.resolve(order.length === 0)));
  first.reject(new Error("failed"));
  await assertRejects(() => failing);
  await Promise.all(queued);
  assertEquals(order, ["b,a", "a"]);
});

Deno.test("a call that is cancelled in a queue leaves at once, and those behind it still wait their turn", async () => {
  const locks = memoryLocks(), order = [], first = Promise.withResolvers(), controller = new AbortController();
  const note = (name) => () => Promise.resolve(order.push(name));
  const holding = locks.hold(["a"], () => first.promise.then(note("first")));
  const cancelled = locks.hold(["a"], note("cancelled"), controller.signal), last = locks.hold(["a"], note("last"));
  controller.abort();
  await assertRejects(() => cancelled, DOMException);
  await new Promise((resolve) => setTimeout(resolve));
  first.resolve();
  await Promise.all([holding, last]);
  assertEquals(order, ["first", "last"]);
});
