import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { startListener, tableRender, until } from "../../support/listen.ts";
import { GENERATIONS, mcpClient } from "../../support/mcp-clients.ts";

/** The rest call tools, prompts and resources that only the suite's own example server has. */
const SCENARIOS = [
  "server-initialize",
  "ping",
  "tools-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];

Deno.test("MCP over HTTP", async (test) => {
  await using server = await startListener({ settings: { max_inline_bytes: 2 ** 26 } });
  const post = async (body, headers = {}) => {
    const init = { method: "POST", body, headers: { authorization: `Bearer ${server.key}`, ...headers } };
    const response = await fetch(`${server.url}/mcp`, init);
    return { status: response.status, reply: await response.json() };
  };

  for (const generation of GENERATIONS) {
    await test.step(`${generation}: only a human's yes writes the file`, async () => {
      const questions = [], answers = [false, true];
      const onQuestion = (message) => answers[questions.push(message) - 1];
      await using client = await mcpClient(generation, server, { onQuestion });
      const { document_id } = await client.data("create_pdf");
      const save = { document_id, file_path: `${document_id}.pdf` }, path = join(server.folder, save.file_path);
      assertStringIncludes((await client.call("output_pdf", save)).content[0].text, "not_approved");
      assert(!existsSync(path));
      assertEquals((await client.data("output_pdf", save)).file_size, Deno.statSync(path).size);
      assertEquals(questions.map((question) => question.includes(path)), [true, true]);
    });

    await test.step(`${generation}: a yes after the call was cancelled writes nothing`, async () => {
      const cancellation = new AbortController();
      let answered = false;
      async function onQuestion() {
        cancellation.abort();
        await client.data("diagnostic_doctor");
        return answered = true;
      }
      await using client = await mcpClient(generation, server, { onQuestion });
      const { document_id } = await client.data("create_pdf");
      await assertRejects(() =>
        client.call("output_pdf", { document_id, file_path: "late.pdf" }, { signal: cancellation.signal })
      );
      await until(() => answered);
      assertEquals((await client.data("preview_layout", { document_id })).total_pages, 1);
      assert(!existsSync(join(server.folder, "late.pdf")));
    });

    await test.step(`${generation}: a long call reports progress`, async () => {
      await using client = await mcpClient(generation, server);
      const { document_id } = await client.data("create_pdf");
      await client.data("add_table", { document_id, html: tableRender(60_000).operations[0].html });
      const reports = [];
      await client.data("output_pdf", { document_id }, { onprogress: (report) => reports.push(report) });
      assert(reports.length > 0 && reports.every(({ progress, total }) => progress <= total));
    });
  }

  await test.step("faulty messages get JSON-RPC errors, and a batch gets a batch", async () => {
    const ping = (id, params) => ({ jsonrpc: "2.0", id, method: "ping", params });
    const faults = [
      ["{", {}, -32700],
      ["[]", {}, -32600],
      ['{"id":1}', {}, -32600],
      [JSON.stringify(ping(1)), { "mcp-protocol-version": "1999-01-01" }, -32022],
      [JSON.stringify(ping(1, { _meta: { "io.modelcontextprotocol/protocolVersion": "2026-07-28" } })), {}, -32020],
    ];
    for (const [body, headers, code] of faults) {
      const { status, reply } = await post(body, headers);
      assertEquals([status, reply.error.code], [400, code], body);
    }
    assertEquals((await post(JSON.stringify([ping(1), ping(2)]))).reply.map(({ id }) => id), [1, 2]);
  });

  await test.step("revision 2026-07-28: headers must agree with the body, and the envelope be whole", async () => {
    const revision = "2026-07-28", version = { "io.modelcontextprotocol/protocolVersion": revision };
    const whole = { ...version, "io.modelcontextprotocol/clientCapabilities": {} };
    async function outcome(method, _meta, headers) {
      const params = { _meta, ...method === "tools/call" && { name: "create_pdf" } };
      const { status, reply } = await post(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }), headers);
      return [status, reply.error?.code];
    }
    const headers = (method, name) => ({
      "mcp-protocol-version": revision,
      "mcp-method": method,
      ...name && { "mcp-name": name },
    });
    const call = (_meta, name) => outcome("tools/call", _meta, headers("tools/call", name));
    assertEquals(await call(whole, `=?base64?${btoa("create_pdf")}?=`), [200, undefined]);
    for (const [_meta, name] of [[undefined, "preview_layout"], [whole, "=?base64?*?="], [whole, undefined]]) {
      assertEquals(await call(_meta, name), [400, -32020]);
    }
    assertEquals(await outcome("tools/call", undefined, { "mcp-name": "preview_layout" }), [400, -32020]);
    for (const _meta of [undefined, version]) assertEquals(await call(_meta, "create_pdf"), [400, -32602]);
    assertEquals(await outcome("prompts/list", whole, headers("prompts/list")), [404, -32601]);
  });

  await test.step("the conformance suite's scenarios for a tools server pass", async () => {
    // The suite cannot send a key, so a proxy adds one and changes nothing else.
    const proxy = createServer((incoming, outgoing) => {
      const options = {
        method: incoming.method,
        headers: { ...incoming.headers, authorization: `Bearer ${server.key}` },
        agent: false,
      };
      const relay = (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
      incoming.pipe(request(`${server.url}/mcp`, options, relay).on("error", () => outgoing.destroy()));
    });
    await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    try {
      for (const scenario of SCENARIOS) {
        const suite = [
          "run",
          "--quiet",
          "-A",
          "--no-config",
          "--no-lock",
          "npm:@modelcontextprotocol/conformance@0.1.16",
        ];
        const args = [
          ...suite,
          "server",
          "--url",
          `http://127.0.0.1:${proxy.address().port}/mcp`,
          "--scenario",
          scenario,
        ];
        const { stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: server.root }).output();
        const report = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
        assert(/Passed: ([1-9]\d*)\/\1, 0 failed/.test(report), `${scenario}: ${report}`);
      }
    } finally {
      proxy.closeAllConnections();
      await new Promise((resolve) => proxy.close(resolve));
    }
  });
});
