import { assertEquals, assertStringIncludes } from "@std/assert";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { readdirSync } from "node:fs";
import { scratchFolder, serverCommand, serverEnvironment, startServer, tokenIn } from "../support/server.ts";

const REVISION = "2026-07-28";

const meta = (capabilities, revision = REVISION) => ({
  "io.modelcontextprotocol/protocolVersion": revision,
  "io.modelcontextprotocol/clientCapabilities": capabilities,
});

Deno.test("the second-generation client saves a file at revision 2026-07-28 once the human approves", async () => {
  using scratch = scratchFolder();
  const options = { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: { pin: REVISION } } };
  const client = new Client({ name: "test", version: "1" }, options);
  const answers = [false, true];
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { approve: answers.shift() } }));
  const command = serverCommand(["--temp-dir", scratch.out]);
  await client.connect(
    new StdioClientTransport({ ...command, env: serverEnvironment(scratch.root), stderr: "ignore" }),
  );
  try {
    assertEquals((await client.listTools()).tools[0].name, "create_pdf");
    const { document_id } = (await client.callTool({ name: "create_pdf", arguments: {} })).structuredContent;
    const save = () => client.callTool({ name: "output_pdf", arguments: { document_id, file_path: "a.pdf" } });
    assertEquals([(await save()).isError, readdirSync(scratch.out)], [true, []]);
    assertEquals([(await save()).structuredContent.page_count, readdirSync(scratch.out)], [1, ["a.pdf"]]);
  } finally {
    await client.close();
  }
});

Deno.test("an answer counts only with the state that was issued for that very call, and only once", async () => {
  await using server = await startServer({ initialize: false });
  const args = { document_id: await server.document(), file_path: "a.pdf", destroy: false };
  const inputResponses = { approval: { action: "accept", content: { approve: true } } };
  const save = async (params) =>
    (await server.request("tools/call", {
      name: "output_pdf",
      arguments: args,
      _meta: meta({ elicitation: {} }),
      ...params,
    })).result;

  const { resultType, requestState } = await save();
  assertEquals(resultType, "input_required");
  for (const params of [{ inputResponses }, { inputResponses, requestState: "made-up" }, { requestState }]) {
    assertEquals((await save(params)).resultType, "input_required");
  }
  assertEquals(
    (await save({ inputResponses, requestState, arguments: { ...args, destroy: true } })).resultType,
    "input_required",
  );
  const asToken = await save({ arguments: { ...args, _confirmation_token: requestState }, _meta: meta({}) });
  assertStringIncludes(tokenIn(asToken), "confirm_");
  assertEquals(readdirSync(server.out), []);

  Deno.removeSync((await save({ inputResponses, requestState })).structuredContent.file_path);
  assertEquals((await save({ inputResponses, requestState })).resultType, "input_required");

  const { error } = await server.request("tools/list", { _meta: meta({}, "2030-01-01") });
  assertEquals([error.code, error.data.supported], [-32022, [REVISION]]);
});
