import { assertEquals, assertRejects } from "@std/assert";
import { memoryBackend } from "../../src/store/shared/memory-backend.ts";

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
