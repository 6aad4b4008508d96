import { assert, assertEquals } from "@std/assert";
import { createHash } from "node:crypto";
import { setImmediate as turn } from "node:timers/promises";
import { readOrder, writeOrder } from "../../../src/app/listen/orders.ts";
import { packed } from "../../../src/executor/packed.ts";
import { encode } from "../../../src/store/shared/encoding.ts";

const textOf = ({ request }) => new TextDecoder().decode(request);

Deno.test("a large order comes back whole, is hashed as its JSON, and leaves the thread to others meanwhile", async () => {
  const request = { title: "A\nB", markdown: Array.from({ length: 400_000 }, (_, index) => `é${index}`).join(" ") };
  const json = JSON.stringify(request);
  async function yielding(work) {
    let yielded = false;
    turn().then(() => yielded = true);
    const result = await work();
    assert(yielded);
    return result;
  }
  for (const requestId of ["first-1", undefined]) {
    const hash = createHash("sha256"), stored = await yielding(() => writeOrder(packed(request), requestId, hash));
    const order = await yielding(() => readOrder(stored));
    assert(textOf(order) === json);
    assertEquals([order.requestId, hash.digest("hex")], [requestId, createHash("sha256").update(json).digest("hex")]);
  }
});

Deno.test("an order of format 1 is still read, and a cancelled job has none", async () => {
  const json = '{"markdown":"é"}', order = await readOrder(encode({ json, requestId: "old" }));
  assertEquals([textOf(order), order.requestId], [json, "old"]);
  assertEquals(await readOrder(encode(null)), undefined);
});
