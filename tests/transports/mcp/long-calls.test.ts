import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { assertEquals, assertRejects } from "@std/assert";
import { setTimeout as sleep } from "node:timers/promises";
import { createMcpServer } from "../../../src/transports/mcp/server.ts";
import { throttled } from "../../../src/workers/task.ts";

const DONE = { kind: "done", result: { kind: "text", text: "done" } };

/** The SDK's client, with `execute` behind a server. */
async function clientOf(execute) {
  const executor = { execute: (call, control) => execute(call, { ...control, progress: throttled(control.progress) }) };
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMcpServer({ executor, tools: [], caller: {}, version: "1" }).connect(far);
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  await client.connect(near);
  return Object.assign(client, { [Symbol.dispose]: () => client.close() });
}

Deno.test("a long call reports rising progress, and not every step", async () => {
  using client = await clientOf(async (_, { progress }) => {
    for (const stage of [100, 0, 200]) {
      await sleep(110);
      for (let step = 0; step < 50; step++) progress(stage + step, 300);
    }
    return DONE;
  });
  const seen = [];
  await client.callTool({ name: "slow" }, undefined, {
    onprogress: ({ progress, total }) => seen.push([progress, total]),
  });
  assertEquals(seen, [[100, 300], [200, 300]]);
});

Deno.test("a cancellation reaches the running call", async () => {
  const cancel = new AbortController(), stopped = Promise.withResolvers();
  using client = await clientOf((_, { signal }) => {
    signal.onabort = () => stopped.resolve(DONE);
    cancel.abort();
    return stopped.promise;
  });
  await assertRejects(() => client.callTool({ name: "slow" }, undefined, { signal: cancel.signal }), Error, "abort");
  assertEquals(await stopped.promise, DONE);
});

Deno.test("an approval after 75 seconds counts, though the SDK gives up after 60 by default", async () => {
  const answers = [], realSetTimeout = setTimeout;
  using client = await clientOf(({ answer }) => {
    if (answer) answers.push(answer.approved);
    return answer ? DONE : { kind: "needs-approval", by: "question", ticket: "t", expiresIn: 300, details: "Save?" };
  });
  client.setRequestHandler(ElicitRequestSchema, async () => {
    await new Promise((resolve) => setTimeout(resolve, 75_000));
    return { action: "accept", content: { approve: true } };
  });
  globalThis.setTimeout = (action, delay) => realSetTimeout(action, delay / 500);
  try {
    await client.callTool({ name: "save" }, undefined, { timeout: 5_000_000 });
  } finally {
    globalThis.setTimeout = realSetTimeout;
  }
  assertEquals(answers, [true]);
});
