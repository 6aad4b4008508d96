import { assertEquals, assertStringIncludes } from "@std/assert";
import { startServer } from "../support/server.ts";

Deno.test("a bad line gets an error, and the server carries on with its documents", async (t) => {
  await using server = await startServer();
  const document_id = await server.document();
  async function refusalOf(line) {
    const reply = server.next((message) => message.error || message.result);
    await server.write(line + "\n");
    const { id, error, result } = await reply;
    return [id, error?.code ?? result.content[0].text.split(":")[0]];
  }

  await t.step("malformed and invalid", async () => {
    assertEquals(await refusalOf("{not json"), [null, -32700]);
    assertEquals(await refusalOf("[]"), [null, -32600]);
    assertEquals(await refusalOf('{"id":"a","method":"ping"}'), ["a", -32600]);
    assertEquals(await refusalOf('{"jsonrpc":"2.0","id":"b","method":"resources/list"}'), ["b", -32601]);
    assertEquals(await refusalOf('{"jsonrpc":"2.0","id":"c","method":"tools/call"}'), ["c", -32602]);
  });

  await t.step("oversized, under its own id wherever that stands", async () => {
    const params = `"params":{"name":"add_text","arguments":{"id":1,"text":"${"x".repeat(33 * 2 ** 20)}"}}`;
    assertEquals(await refusalOf(`{"jsonrpc":"2.0","id":"first","method":"tools/call",${params}}`), ["first", -32600]);
    assertEquals(await refusalOf(`{"method":"tools/call",${params},"jsonrpc":"2.0","id":900}`), [900, -32600]);
  });

  await t.step("nested 100,000 deep", async () => {
    const params = `{"name":"add_table","arguments":{"rows":${"[".repeat(1e5)}${"]".repeat(1e5)}}}`;
    assertEquals(await refusalOf(`{"jsonrpc":"2.0","id":"d","method":"tools/call","params":${params}}`), [
      "d",
      "limit_exceeded",
    ]);
  });

  await t.step("millions of values, plain or inside a string", async () => {
    const rows = Array(2_000_001).fill(0);
    for (const given of [rows, JSON.stringify(rows)]) {
      assertStringIncludes(await server.error("add_table", { document_id, rows: given }), "more than 2000000");
    }
    const { error } = await server.request("tools/call", { name: "add_table", arguments: { rows: rows.fill([]) } });
    assertStringIncludes(error.message, "opening brackets");
  });

  await t.step("an unknown tool", async () => {
    const { error } = await server.request("tools/call", { name: "diagnostic.doctor" });
    assertEquals(error.code, -32602);
    assertStringIncludes(error.message, "Did you mean diagnostic_doctor?");
  });

  assertEquals((await server.request("ping")).result, {});
  assertEquals((await server.data("preview_layout", { document_id })).blocks.length, 1);
});

Deno.test("each revision is answered in kind, and an unknown one with the latest", async () => {
  await using server = await startServer({ initialize: false });
  const known = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"], answered = [];
  for (const protocolVersion of [...known, "2099-01-01"]) {
    const params = { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } };
    answered.push((await server.request("initialize", params)).result.protocolVersion);
  }
  assertEquals(answered, [...known, "2025-11-25"]);
});
