import { assert, assertEquals } from "@std/assert";
import { join } from "@std/path";
import { existsSync } from "node:fs";
import { grpcClient, restClient } from "../../support/clients.ts";
import { startListener } from "../../support/listen.ts";
import { GENERATIONS, mcpClient } from "../../support/mcp-clients.ts";
import { readPages, renderPixels } from "../../support/readers.ts";
import { startServer, tokenIn } from "../../support/server.ts";

const settings = {
  risk_overrides: { add_page: "approval_required" },
  enabled_tools: [
    "create_pdf",
    "add_markdown",
    "add_table",
    "add_page",
    "preview_layout",
    "output_pdf",
  ],
};

/** `call` returns a result's data, or `{confirmation_token}`, or nothing for a refusal. */
async function play(call, folder) {
  const approved = async (name, args) =>
    await call(name, { ...args, _confirmation_token: (await call(name, args)).confirmation_token });
  const { document_id } = await call("create_pdf", { title: "Brief" });
  await call("add_markdown", { document_id, markdown: "# Kick-off\n\nŁódź → Київ, **on time**." });
  assertEquals(await call("add_text", { document_id, text: "Not on the allowlist" }), undefined);
  await approved("add_page", { document_id });
  await call("add_table", { document_id, rows: [["Item", "Due"], ["Deploy", "2026-07-21"]] });
  assertEquals((await call("preview_layout", { document_id })).total_pages, 2);
  assertEquals(await call("output_pdf", { document_id, file_path: "../escape.pdf" }), undefined);
  await call("output_pdf", { document_id, file_path: "brief.pdf", _confirmation_token: `confirm_${"0".repeat(32)}` });
  assert(!existsSync(join(folder, "brief.pdf")));
  const { file_path } = await approved("output_pdf", { document_id, file_path: "brief.pdf" });
  assertEquals(file_path, join(folder, "brief.pdf"));
  const bytes = Deno.readFileSync(file_path);
  Deno.removeSync(file_path);
  const pixels = await Promise.all(
    [0, 1].map(async (page) => (await renderPixels(bytes, { page, scale: 1 })).data.toHex()),
  );
  return { pages: await readPages(bytes), pixels };
}

const overMcp = (client) => (name, args) =>
  client.call(name, args).then(
    (result) => tokenIn(result) ? { confirmation_token: tokenIn(result) } : result.structuredContent,
    () => {},
  );

const directly = (client) => (name, args) => client.call(name, args).catch(() => {});

function comparable(records) {
  const varying = ["time", "caller", "request_id", "duration_ms", "document_id"];
  return JSON.parse(JSON.stringify(records, (key, value) => varying.includes(key) ? undefined : value));
}

Deno.test("one scenario, approvals included, gives the same pages and audit trail on every transport", async () => {
  await using stdio = await startServer({ settings });
  const expected = await play(overMcp(stdio), stdio.out);
  await stdio.close();
  const trail = comparable(stdio.audit());
  assertEquals(expected.pages.length, 2);
  assertEquals(trail.filter((record) => record.approved_by).length, 2);

  await using server = await startListener({ settings });
  for (const generation of GENERATIONS) {
    await using client = await mcpClient(generation, server);
    assertEquals(await play(overMcp(client), server.folder), expected, generation);
  }
  assertEquals(await play(directly(restClient(server)), server.folder), expected, "REST");
  {
    using grpc = grpcClient(server);
    assertEquals(await play(directly(grpc), server.folder), expected, "gRPC");
  }
  await server.stop();
  assertEquals(comparable(server.audit()), [...trail, ...trail, ...trail, ...trail]);
  assert(server.audit().every((record) => record.request_id && server.key.includes(`_${record.caller}_`)));
  assert(!/confirm_|npk_live/.test(JSON.stringify(server.log())));
});
