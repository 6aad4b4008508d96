import { assert, assertEquals, assertMatch, assertNotEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer, tokenIn } from "../support/server.ts";

Deno.test("a token approves one call, exactly as it was described", async (t) => {
  await using server = await startServer();
  const tokens = [];
  let count = 0;

  /** A challenged call to write a new file. */
  async function pending() {
    const args = {
      document_id: await server.document(),
      file_path: join(server.out, `${++count}.pdf`),
      destroy: false,
    };
    tokens.push(await server.challenge("output_pdf", args));
    return { ...args, _confirmation_token: tokens.at(-1) };
  }

  async function assertChallengedAfresh(args) {
    const before = readdirSync(server.out);
    tokens.push(await server.challenge("output_pdf", args));
    assertNotEquals(tokens.at(-1), args._confirmation_token);
    assertEquals(readdirSync(server.out), before);
  }

  await t.step("a changed argument is challenged, and does not spend the token", async () => {
    const args = await pending();
    await assertChallengedAfresh({ ...args, destroy: true });
    await assertChallengedAfresh({ ...args, file_path: "elsewhere.pdf" });
    await assertChallengedAfresh({ ...args, document_id: await server.document() });
    const reordered = Object.fromEntries(Object.entries({ ...args, destroy: "false" }).reverse());
    assertEquals((await server.data("output_pdf", reordered)).file_path, args.file_path);
  });

  await t.step("an edit to the document is challenged", async () => {
    const args = await pending();
    await server.data("add_text", { document_id: args.document_id, text: "Slipped in" });
    await assertChallengedAfresh(args);
  });

  await t.step("a file that appeared or changed meanwhile is kept, and the human is told of it", async () => {
    const args = await pending();
    Deno.writeTextFileSync(args.file_path, "theirs");
    const again = await server.call("output_pdf", args);
    assertStringIncludes(again.content[1].text, "OVERWRITES");
    Deno.writeTextFileSync(args.file_path, "theirs, edited");
    await assertChallengedAfresh({ ...args, _confirmation_token: tokenIn(again) });
    assertEquals(Deno.readTextFileSync(args.file_path), "theirs, edited");
    await server.data("output_pdf", { ...args, _confirmation_token: tokens.at(-1) });
    assertMatch(Deno.readTextFileSync(args.file_path), /^%PDF-2\.0/);
  });

  await t.step("a spent token is challenged, even when all is as it was", async () => {
    const args = await pending();
    await server.data("output_pdf", args);
    Deno.removeSync(args.file_path);
    await assertChallengedAfresh(args);
  });

  await t.step("an invented token is challenged", async () => {
    await assertChallengedAfresh({ ...await pending(), _confirmation_token: `confirm_${"0".repeat(32)}` });
  });

  await t.step("two concurrent calls with one token write once", async () => {
    const args = await pending();
    const results = await Promise.all([server.call("output_pdf", args), server.call("output_pdf", args)]);
    assertEquals(results.map((result) => tokenIn(result) ? "challenged" : "written"), ["written", "challenged"]);
  });

  await t.step("the details name the resolved path, the pages and standing warnings", async () => {
    const document_id = await server.document("\u{10FFFD}");
    const { content } = await server.call("output_pdf", { document_id, file_path: "a\nPages: 9.pdf" });
    assertStringIncludes(
      content[1].text,
      `File: ${join(server.out, "a\ufffdPages: 9.pdf")}\nThis is a new file.\nPages: 1\n`,
    );
    assertStringIncludes(content[1].text, "missing_glyph");
  });

  await t.step("no token reaches stderr, even from the wrong argument", async () => {
    const args = await pending();
    await server.error("output_pdf", { document_id: args._confirmation_token });
    await server.error("output_pdf", { document_id: args.document_id, token: args._confirmation_token });
    await server.close();
    assert(server.audit().length > 30);
    for (const token of tokens) assert(!server.stderr.includes(token.slice("confirm_".length)));
  });
});

Deno.test("an expired token writes nothing and brings a fresh challenge", async () => {
  await using server = await startServer({ settings: { confirmation_ttl: 1 } });
  const args = { document_id: await server.document(), file_path: "a.pdf" };
  const _confirmation_token = await server.challenge("output_pdf", args);
  await sleep(1100);
  assertStringIncludes(
    (await server.call("output_pdf", { ...args, _confirmation_token })).content[0].text,
    "in 1 seconds",
  );
  assert(!existsSync(join(server.out, "a.pdf")));
});

Deno.test("a raised tool is gated in the same way, and a disabled one is unknown", async () => {
  const enabled_tools = ["create_pdf", "add_text", "preview_layout"];
  await using server = await startServer({
    settings: { enabled_tools, risk_overrides: { add_text: "approval_required" } },
  });
  const { tools } = (await server.request("tools/list")).result;
  assertEquals(tools.map((tool) => "_confirmation_token" in tool.inputSchema.properties), [false, true, false]);
  assertEquals(server.initialized.capabilities.nextpdf.tiers, { core: 3, pro: 0, enterprise: 0 });

  const { document_id } = await server.data("create_pdf");
  await server.challenge("add_text", { document_id, text: "Never approved" });
  await server.approved("add_text", { document_id, text: "Approved" });
  assertEquals((await server.data("preview_layout", { document_id })).blocks.length, 1);
  assertEquals(
    (await server.request("tools/call", { name: "output_pdf", arguments: { document_id } })).error.code,
    -32602,
  );
});
