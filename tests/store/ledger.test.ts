import { assert, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { setTimeout as sleep } from "node:timers/promises";
import { applyChange } from "../../src/model/document.ts";
import { weightOf } from "../../src/model/weight.ts";
import { RedisConnection } from "../../src/store/redis/connection.ts";
import { redisLedger } from "../../src/store/redis/ledger.ts";
import { Sealer } from "../../src/store/redis/seal.ts";
import { randomHex } from "../../src/store/rules.ts";
import { Copies } from "../../src/store/shared/copies.ts";
import { ledgerDocuments } from "../../src/store/shared/ledger-repository.ts";
import { MemoryLedger } from "../../src/store/shared/memory-ledger.ts";
import { startValkey } from "../support/listen.ts";
import { needs } from "../support/readers.ts";

const composed = () => ({ kind: "composed", revision: 0, font: {}, bands: {}, entries: [] });
const opened = (length) => ({ kind: "opened", revision: 0, bytes: new Uint8Array(length), pageCount: 1, warnings: [] });
const splice = (start, deleteCount, ...texts) => ({
  kind: "splice",
  start,
  deleteCount,
  entries: texts.map((text) => ({ id: "b", source: { id: randomHex(8), text, weight: 20 * text.length } })),
});
const codeOf = async (call) => (await assertRejects(call)).code;

/** Two threads' repositories for one new owner. */
function repositories(ledger, quota = {}) {
  const owner = { id: randomHex(8), maxDocuments: 1000, maxBytes: 2 ** 30, ...quota };
  return [...[1, 2].map(() => ledgerDocuments(ledger, new Copies(2 ** 30)).repository(owner)), owner];
}

async function behavesAsARepository(test, ledgerWith) {
  const ledger = ledgerWith(60);
  const storedBytes = async (owner, id, since) =>
    (await ledger.read(owner, id, { since })).parts.reduce((sum, part) => sum + part.length, 0);

  await test.step("any changes, made through either repository, give both the same document", async () => {
    const step = fc.tuple(
      fc.nat(1),
      fc.nat(),
      fc.nat(3),
      fc.array(fc.constantFrom("a", "é😀", "x".repeat(90_000)), { maxLength: 2 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
        const [a, b, owner] = repositories(ledger), expected = composed(), id = await a.add(composed());
        for (const [turn, at, deleteCount, texts] of steps) {
          const repository = [a, b][turn];
          const change = splice(at % ((await repository.get(id)).entries.length + 1), deleteCount, ...texts);
          await repository.apply(id, change);
          applyChange(expected, change);
        }
        assertEquals([await a.get(id), await b.get(id)], [expected, expected]);
        assertEquals((await ledger.usage(owner)).bytes, weightOf(expected));
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  await test.step("appending stores only the change, and every repository keeps its object", async () => {
    const [a, b, owner] = repositories(ledger), id = await a.add(composed());
    await a.apply(id, splice(0, 0, "x".repeat(500_000)));
    const objects = [await a.get(id), await b.get(id)], { stamp } = await ledger.read(owner, id, {});
    await a.apply(id, splice(1, 0, "small"));
    assert(await storedBytes(owner, id, stamp) < 200);
    assert(await a.get(id) === objects[0] && await b.get(id) === objects[1]);
    assertEquals(objects[1].entries[1].source.text, "small");
  });

  await test.step("replacing a block again and again does not pile up history", async () => {
    const [a, , owner] = repositories(ledger), id = await a.add(composed());
    for (let round = 0; round < 500; round++) await a.apply(id, splice(0, 1, "x".repeat(1000)));
    assert(await storedBytes(owner, id) < 120_000);
  });

  await test.step("a change that does not follow the last one is refused, and changes nothing", async () => {
    const [a, b] = repositories(ledger), id = await a.add(composed());
    await b.apply(id, splice(0, 0, "first"));
    assertEquals(await codeOf(() => a.apply(id, splice(0, 0, "stale"))), "document_changed");
    assertEquals((await a.get(id)).entries.map(({ source }) => source.text), ["first"]);
  });

  await test.step("a large file comes back whole, and one that does not fit is refused", async () => {
    const [a, , owner] = repositories(ledger, { maxBytes: 8e6 }), document = opened(5e6);
    document.bytes.forEach((_, index) => document.bytes[index] = index % 251);
    const id = await a.add(document), other = ledger instanceof MemoryLedger ? ledger : ledgerWith(60);
    const { bytes, ...rest } = await ledgerDocuments(other, new Copies(0)).repository(owner).get(id);
    assertEquals({ ...rest, bytes: bytes.toBase64() }, { ...document, bytes: document.bytes.toBase64() });
    assertEquals(await codeOf(() => a.add(document)), "store_full");
  });

  await test.step("quotas refuse, and only retired documents make room", async () => {
    const [a, b] = repositories(ledger, { maxDocuments: 2, maxBytes: 10_000 });
    const large = await a.add(opened(6000));
    assertEquals(await codeOf(() => b.add(opened(6000))), "store_full");
    const small = await b.add(composed());
    assertEquals(await codeOf(() => a.add(composed())), "store_full");
    assertEquals(await codeOf(() => b.apply(small, splice(0, 0, "x".repeat(400)))), "store_full");
    await b.retire(large);
    assertEquals(await codeOf(() => a.get(large)), "unknown_document");
    assertEquals(await a.get(large, { orRetired: true }), opened(6000));
    await a.add(opened(6000));
    assertEquals(await codeOf(() => a.get(large, { orRetired: true })), "unknown_document");
  });

  await test.step("the room left counts live documents only, and a new call sees a discard at once", async () => {
    const [a, , owner] = repositories(ledger, { maxBytes: 10_000 });
    const store = ledgerDocuments(ledger, new Copies(0)), room = () => store.repository(owner).room();
    const first = await a.add(opened(3000)), second = await a.add(opened(4000));
    assertEquals(await room(), 10_000 - weightOf(opened(3000)) - weightOf(opened(4000)));
    await a.retire(first);
    assertEquals(await room(), 10_000 - weightOf(opened(4000)));
    await a.remove(second);
    assertEquals(await room(), 10_000);
  });

  await test.step("a copy in hand is no way round the owner, removal or expiry", async () => {
    const [a, b, owner] = repositories(ledger),
      copies = new Copies(2 ** 30),
      documents = ledgerDocuments(ledger, copies);
    const id = await documents.repository(owner).add(composed());
    assertEquals(await codeOf(() => documents.repository({ ...owner, id: "other" }).get(id)), "unknown_document");
    await a.get(id);
    await b.remove(id);
    assertEquals(await codeOf(() => a.get(id)), "unknown_document");
    const [brief] = repositories(ledgerWith(1), { maxDocuments: 1 }), idle = await brief.add(composed());
    await sleep(1100);
    assertEquals(await codeOf(() => brief.get(idle)), "unknown_document");
    await brief.add(composed());
  });
}

Deno.test("the ledger in memory", (test) => behavesAsARepository(test, (idleSeconds) => new MemoryLedger(idleSeconds)));

Deno.test(needs("valkey-server", "the ledger in Valkey"), async (test) => {
  await using valkey = await startValkey();
  const connection = new RedisConnection(valkey.url);
  await connection.connect();
  try {
    await behavesAsARepository(
      test,
      (idleSeconds) => redisLedger(connection, new Sealer(() => ["secret"]), idleSeconds),
    );
  } finally {
    await connection.client.quit();
  }
});
