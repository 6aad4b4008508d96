import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { LineSplitter } from "../../../src/transports/mcp/lines.ts";
import { createMcpServer } from "../../../src/transports/mcp/server.ts";
import { StdioLink } from "../../../src/transports/mcp/stdio-link.ts";
import { readLines } from "../../../src/transports/mcp/stdio-reader.ts";
import { StdioTransport } from "../../../src/transports/mcp/stdio.ts";

const encode = (text) => new TextEncoder().encode(text);
const ping = (id) => ({ jsonrpc: "2.0", id, method: "ping" });

/** Feeds the chunks to a server with no tools, and returns all that it wrote by the time it finished. */
async function repliesTo(chunks) {
  const replies = [];
  const link = new StdioLink((text) => replies.push(JSON.parse(text))), transport = new StdioTransport(link);
  function read(buffer) {
    const chunk = chunks.shift();
    if (chunk) buffer.set(chunk);
    return chunk?.length ?? null;
  }
  const executor = { execute: () => Promise.resolve({ kind: "failed", code: "unknown_tool", message: "" }) };
  await createMcpServer({ executor, tools: [], caller: {}, version: "1" }).connect(transport);
  readLines(read, link, (input) => input.kind === "mark" ? link.acknowledgeMark() : transport.receive(input));
  await transport.finished;
  return replies;
}

Deno.test("lines come out the same wherever the chunks are cut, even inside a character", async () => {
  const line = fc.string({ unit: "grapheme", minLength: 1, maxLength: 20 });
  await fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 50 }), (lines, size) => {
      const bytes = encode(lines.join("\n")), found = [];
      const splitter = new LineSplitter(40, (line) => found.push(line), () => found.push(null));
      for (let start = 0; start < bytes.length; start += size) splitter.push(bytes.subarray(start, start + size));
      splitter.end();
      assertEquals(found, lines.map((line) => encode(line).length > 40 ? null : line));
    }),
    { seed: 7, numRuns: 300 },
  );
});

Deno.test("a byte order mark, CRLF, blank lines and a missing last newline are all read", async () => {
  const replies = await repliesTo([encode(`\ufeff${JSON.stringify(ping(1))}\r\n\r\n${JSON.stringify(ping(2))}`)]);
  assertEquals(replies.map(({ id, result }) => [id, result]), [[1, {}], [2, {}]]);
});

Deno.test("a batch is answered with one array", async () => {
  const [batch, ...more] = await repliesTo([
    encode(JSON.stringify([ping(1), 5, { jsonrpc: "2.0", method: "hint" }, ping(2)])),
  ]);
  assertEquals([batch.map((reply) => reply.id), more], [[null, 1, 2], []]);
});

Deno.test("a cancelled request is owed nothing, whatever its id", async () => {
  for (const requestId of [0, 1, ""]) {
    const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } };
    const request = { ...ping(requestId), method: "tools/list" };
    assertEquals(await repliesTo([encode(`${JSON.stringify(request)}\n${JSON.stringify(cancel)}\n`)]), []);
  }
});

Deno.test("after any bytes or any JSON, the next request is answered and the server ends", async () => {
  const json = fc.jsonValue({ maxDepth: 2 });
  const methods = [
    "initialize",
    "ping",
    "tools/list",
    "tools/call",
    "server/discover",
    "notifications/cancelled",
    "toString",
  ];
  const message = fc.record({
    jsonrpc: fc.constant("2.0"),
    id: fc.oneof(fc.nat(3), json),
    method: fc.constantFrom(...methods),
    params: fc.oneof(json, fc.dictionary(fc.constantFrom("name", "arguments", "_meta", "task", "requestId"), json)),
    result: json,
  }, { requiredKeys: ["jsonrpc"] });
  const line = fc.oneof(
    fc.uint8Array(),
    fc.oneof(json, message, fc.array(message)).map((value) => encode(JSON.stringify(value))),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line), async (lines) => {
      const replies = await repliesTo([
        ...lines.flatMap((bytes) => [bytes, encode("\n")]),
        encode(JSON.stringify(ping("last"))),
      ]);
      assert(replies.flat().every((reply) => reply.jsonrpc === "2.0" && ("result" in reply || "error" in reply)));
      assert(replies.some((reply) => reply.id === "last" && reply.result));
    }),
    { seed: 7, numRuns: 400 },
  );
});
