import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { connectClient, EXCHANGES, replayCalls } from "../support/conversation.ts";
import { needs, readPages, runOn, withPdfjs } from "../support/readers.ts";
import { scratchFolder, serverEnvironment, startServer } from "../support/server.ts";

/** Their values are this server's own: wider margins, embedded fonts, more tools, and fuller help. */
const OUR_OWN = /position\.[xy]$|^\.margins\.|file_size$|\.tiers\.|tool_count$|description$/;

function assertCovers(actual, recorded, live = {}, path = "") {
  if (typeof recorded === "object" && !Array.isArray(recorded)) {
    for (const key in recorded) assertCovers(actual[key], live[key] ?? recorded[key], live, `${path}.${key}`);
  } else if (OUR_OWN.test(path)) assertEquals(typeof actual, typeof recorded, path);
  else assertEquals(actual, recorded, `${path} is ${JSON.stringify(actual)}, not ${JSON.stringify(recorded)}`);
}

function assertListsRecordedTools(tools) {
  for (const tool of EXCHANGES[1].recorded.tools) assertCovers(tools.find(({ name }) => name === tool.name), tool);
}

/** Returns the last call's structured result. */
async function assertReplays(call, path) {
  let last;
  for await (const { recorded, result, live } of replayCalls(call, path)) {
    assertEquals(result.isError, recorded.isError, result.content[0].text);
    if (recorded.structuredContent) {
      assertCovers(result.structuredContent, recorded.structuredContent, live);
      assertEquals(result.content, [{ type: "text", text: JSON.stringify(result.structuredContent) }]);
    } else {
      const text = recorded.content[0].text.replace(/doc_\w+/, live.document_id)
        .replace("confirm_<single-use-hex>", live._confirmation_token);
      assertEquals(result.content[0], { type: "text", text });
      assertEquals(result.structuredContent, undefined);
    }
    assertMatch(live.document_id, /^doc_[0-9a-f]{24}$/);
    last = result.structuredContent;
  }
  return last;
}

async function recordedBrief() {
  await using server = await startServer();
  const result = await assertReplays(
    ({ name, arguments: args }) => server.call(name, args),
    join(server.out, "brief.pdf"),
  );
  return { result, bytes: Deno.readFileSync(result.file_path) };
}

Deno.test("the recorded conversation replays over raw stdio", async () => {
  await using server = await startServer({ initialize: false });
  const { result } = await server.request("initialize", EXCHANGES[0].request.params);
  assertCovers(result, EXCHANGES[0].recorded);
  await server.send({ method: "notifications/initialized" });
  const { tools } = (await server.request("tools/list")).result;
  assertListsRecordedTools(tools);

  const { nextpdf, experimental } = result.capabilities;
  assertEquals(nextpdf.tool_count, tools.length);
  assertEquals(nextpdf.tiers.core + nextpdf.tiers.pro + nextpdf.tiers.enterprise, tools.length);
  assertEquals(experimental.nextpdf, nextpdf);
  await assertReplays(({ name, arguments: args }) => server.call(name, args), join(server.out, "brief.pdf"));
});

Deno.test("the recorded conversation replays through the SDK's client", async () => {
  using scratch = scratchFolder();
  const client = await connectClient({ env: serverEnvironment(scratch.root), args: ["--temp-dir", scratch.out] });
  try {
    assertListsRecordedTools((await client.listTools()).tools);
    assertStringIncludes(client.getInstructions(), "create_pdf");
    assertEquals(client.getServerCapabilities().experimental.nextpdf.hitl_enabled, true);
    await assertReplays((call) => client.callTool(call), join(scratch.out, "brief.pdf"));
  } finally {
    await client.close();
  }
});

Deno.test("the brief is what the reply says, and its text reads in order with nothing overlapping", async () => {
  const { result, bytes } = await recordedBrief();
  const pages = await readPages(bytes);
  assertEquals([result.file_size, result.page_count], [bytes.length, pages.length]);
  const { info } = await withPdfjs(bytes, (pdf) => pdf.getMetadata());
  assertEquals([info.PDFFormatVersion, info.Title, info.Author], ["2.0", "Project kickoff brief", "Planning agent"]);

  const items = pages[0].items.filter((item) => item.text.trim());
  assertMatch(
    items.map((item) => item.text.trim()).join(" "),
    /^Project kickoff brief Prepared by .* tabled below\. Work item Owner Due Repository bootstrap .* Priya 2026-07-21$/,
  );
  const apart = (a, b) => a.x + a.width <= b.x + 0.5 || a.y + a.size * 0.2 <= b.y - b.size * 0.8;
  for (const a of items) for (const b of items) assert(a === b || apart(a, b) || apart(b, a), `${a.text} / ${b.text}`);
});

Deno.test(needs("qpdf", "qpdf finds no fault in the brief"), async () => {
  const { code, stdout } = await runOn((await recordedBrief()).bytes, "qpdf", "--check", "{}");
  assertEquals(code, 0);
  assertStringIncludes(stdout, "PDF Version: 2.0");
});

Deno.test("with the original's margins, the paragraph advances as it did there", async () => {
  await using server = await startServer();
  const { document_id } = await server.data("create_pdf", { margin: 10 });
  await server.call("set_font", { document_id, family: "helvetica", style: "", size: 11 });
  const args = { ...EXCHANGES[6].request.params.arguments, document_id, text: "Prepared by the planning agent." };
  const [first, second] = [await server.data("add_text", args), await server.data("add_text", args)];
  assertEquals([first.position.x, second.position.y - first.position.y], [10, 13.75]);
});
