import { assert, assertEquals, assertRejects } from "@std/assert";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { RedisConnection } from "../../src/store/redis/connection.ts";
import { RedisJobs } from "../../src/store/redis/jobs.ts";
import { Sealer } from "../../src/store/redis/seal.ts";
import { memoryBackend } from "../../src/store/shared/memory-backend.ts";
import { startValkey } from "../support/listen.ts";
import { needs } from "../support/readers.ts";

Deno.test("in memory, what a key's jobs hold is taken from the room for its documents, and no other key's", async () => {
  const { jobs, ledger } = memoryBackend(60);
  const [owner, other] = ["a", "b"].map((id) => ({ id, maxDocuments: 9, maxBytes: 1000 }));
  const snapshot = { stamp: "", bytes: new Uint8Array(), size: 500 };
  await jobs.submit(owner, "job", { status: "pending", progress: 0, run: "", fingerprint: "" }, new Uint8Array(600));
  assertEquals([await ledger.room(owner), await ledger.room(other)], [400, 1000]);
  assertEquals((await assertRejects(() => ledger.create(owner, "document", snapshot))).code, "store_full");
  await jobs.remove(owner, "job");
  await ledger.create(owner, "document", snapshot);
});

Deno.test(
  needs("valkey-server", "in Redis, a large payload lies in chunks that last just as long as it does"),
  async () => {
    await using valkey = await startValkey();
    const connection = new RedisConnection(valkey.url), { client } = connection;
    await connection.connect();
    using _ = { [Symbol.dispose]: () => client.disconnect() };
    const jobs = new RedisJobs(valkey.url, connection, new Sealer(() => ["secret"]));
    const owner = { id: "a", maxBytes: 4_000_000 }, ticket = { owner: "a", id: "job", run: "1" };
    const record = { status: "pending", progress: 0, run: "1", fingerprint: "" },
      done = { status: "completed", progress: 1 };
    const [request, result] = [2_500_000, 3_000_000].map((length) => new Uint8Array(randomBytes(length)));
    const chunkKeys = () => client.keys("nextpdf:a:job:*:*");
    async function assertHolds(payload) {
      assertEquals(Buffer.compare(await jobs.payload(owner, "job"), payload), 0);
      const [key, ...others] = await chunkKeys();
      assertEquals(others, []);
      assert(Math.abs(await client.ttl(key) - await client.ttl("nextpdf:a:job:job")) < 30);
    }

    await jobs.submit(owner, "job", record, request);
    await jobs.submit(owner, "job", record, result);
    assertEquals((await assertRejects(() => jobs.submit(owner, "other", record, request))).code, "store_full");
    await jobs.update(owner, ticket, { status: "running", progress: 0 });
    await assertHolds(request);
    assertEquals([await jobs.update(owner, ticket, done, result), await jobs.update(owner, ticket, done, request)], [
      true,
      false,
    ]);
    await assertHolds(result);
    await jobs.remove(owner, "job");
    assertEquals([await chunkKeys(), await jobs.payload(owner, "job")], [[], undefined]);
  },
);
