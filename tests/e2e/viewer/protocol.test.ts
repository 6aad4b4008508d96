import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { identity } from "../../pdf/sign/keys.ts";
import { apiKey, startListener, startValkey } from "../../support/listen.ts";
import { GENERATIONS, mcpClient } from "../../support/mcp-clients.ts";
import { needs } from "../../support/readers.ts";
import { scratchFolder, startServer } from "../../support/server.ts";
import { UI, VIEWER_URI } from "./browser.ts";

const forView = (result) => result._meta?.["nextpdf/viewer"];
const codeOf = (result) => /^\w+(?=: )/.exec(result.content[0].text)?.[0];

/** Makes the agent's call, and returns what the model is shown and a way to call as the view. */
async function request(client, tool, args) {
  const shown = await client.call(tool, args), [request_id] = /request_\w+/.exec(shown.content[0].text);
  const asView = (more) => client.call("viewer_approval", { request_id, tool, arguments: args, ...more });
  return { shown, request_id, asView };
}

Deno.test("only a client that declares the extension learns of the viewer", async () => {
  await using plain = await startServer(), showing = await startServer({ capabilities: UI });
  const toolsOf = async (server) => (await server.request("tools/list")).result.tools;
  assert(
    !/viewer|ui:\/\/|resources/.test(
      JSON.stringify([plain.initialized.capabilities, (await toolsOf(plain)).map(({ name, _meta }) => [name, _meta])]),
    ),
  );
  assertEquals((await plain.request("resources/read", { uri: VIEWER_URI })).error.code, -32601);
  assertEquals((await plain.request("tools/call", { name: "viewer_page", arguments: {} })).error.code, -32602);

  const tools = await toolsOf(showing),
    namesOf = (has) => tools.filter(({ _meta }) => has(_meta?.ui)).map(({ name }) => name);
  assertEquals(namesOf((ui) => ui?.visibility?.join() === "app"), ["viewer_page", "viewer_approval"]);
  for (const name of ["render_page", "output_pdf", "sign_pdf"]) {
    assert(namesOf((ui) => ui?.resourceUri === VIEWER_URI).includes(name));
  }
  assertEquals(showing.initialized.capabilities.resources, {});
  assertEquals((await showing.request("resources/list")).result.resources.map(({ uri }) => uri), [VIEWER_URI]);
  const [{ text, mimeType }] = (await showing.request("resources/read", { uri: VIEWER_URI })).result.contents;
  assertEquals([mimeType, /https?:|^import /m.test(text)], ["text/html;profile=mcp-app", false]);
});

Deno.test("approval in the view", async (test) => {
  await using server = await startServer({ capabilities: UI, settings: { approval: "elicit" } });
  const document_id = await server.document(), args = { document_id, file_path: "a.pdf", destroy: false };

  await test.step("all that the model is shown approves nothing, and holds no secret", async () => {
    const { shown, request_id, asView } = await request(server, "output_pdf", args);
    assertStringIncludes(shown.content[0].text, "approval: token");
    const replies = [await asView(), await server.call("viewer_page", { document_id })];
    const visible = JSON.stringify([shown, ...replies.map(({ _meta, ...rest }) => rest)]);
    assert(!visible.includes(forView(replies[0]).secret) && !/confirm_|iVBOR/.test(visible));
    for (const secret of [undefined, "", request_id, document_id, ...new Set(visible.match(/\w{8,}/g))]) {
      await asView({ secret, approve: true });
      await server.call("output_pdf", { ...args, _confirmation_token: secret });
    }
    // Nor is the view's secret a token.
    await server.call("output_pdf", { ...args, _confirmation_token: forView(replies[0]).secret });
    assertEquals(readdirSync(server.out), []);
  });

  await test.step("a secret is good for its own request and arguments only", async () => {
    const [first, second] = [await request(server, "output_pdf", args), await request(server, "output_pdf", args)];
    const answer = { secret: forView(await first.asView()).secret, approve: true };
    assertEquals(
      codeOf(await first.asView({ ...answer, arguments: { ...args, file_path: "b.pdf" } })),
      "approval_expired",
    );
    assertEquals(
      codeOf(await first.asView({ ...answer, tool: "discard_pdf", arguments: { document_id } })),
      "approval_expired",
    );
    assert(forView(await second.asView(answer)));
    assertEquals(readdirSync(server.out), []);
    const outcomes = await Promise.all([first.asView(answer), first.asView(answer)]);
    assertEquals([outcomes[0].structuredContent.page_count, codeOf(outcomes[1])], [1, "already_approved"]);
  });

  await test.step("a file that has changed since it was shown is not overwritten", async () => {
    const { asView } = await request(server, "output_pdf", { ...args, file_path: "c.pdf" });
    const { secret } = forView(await asView());
    Deno.writeTextFileSync(join(server.out, "c.pdf"), "mine");
    assertStringIncludes(forView(await asView({ secret, approve: true })).details, "OVERWRITES");
    assertEquals(Deno.readTextFileSync(join(server.out, "c.pdf")), "mine");
  });

  await test.step("one answer covers every file of an export, each of which is listed", async () => {
    await server.data("add_page", { document_id });
    const { asView } = await request(server, "export_files", { document_id, content: "pages", folder: "pages" });
    const { secret, details } = forView(await asView());
    const { paths } = (await asView({ secret, approve: true })).structuredContent;
    assertEquals(paths.map((path) => existsSync(path) && details.includes(`- ${path}\n`)), [true, true]);
  });

  await test.step("an attachment, which no page shows, is named", async () => {
    const attachments = [{ source: "data:text/plain,Hi", name: "notes.txt" }];
    const { document_id } = await server.data("create_pdf", { attachments });
    const { asView } = await request(server, "output_pdf", { document_id, file_path: "d.pdf" });
    assertStringIncludes(forView(await asView()).details, '\nAttachment: "notes.txt"');
  });

  await test.step("a call that could not succeed fails before anyone is asked", async () => {
    assertMatch(await server.error("output_pdf", { document_id, file_path: "../a.pdf" }), /^path_rejected/);
  });
});

Deno.test("a signature is approved in the view, once", async () => {
  function settings(root) {
    Deno.writeTextFileSync(join(root, "ec.pem"), identity("Ec Signer", "ec").pem);
    return { signing_identities: { ec: { file: "ec.pem" } } };
  }
  await using server = await startServer({ capabilities: UI, settings });
  const { asView } = await request(server, "sign_pdf", { document_id: await server.document(), identity: "ec" });
  const { secret, details } = forView(await asView());
  assertMatch(details, /Signing identity: ec\n.*First line: "Hello"/s);
  assertStringIncludes((await asView({ secret, approve: true })).structuredContent.signed_by, "Ec Signer");
  assertEquals(codeOf(await asView({ secret, approve: true })), "already_approved");
});

Deno.test("a secret does not outlast its request", async () => {
  await using server = await startServer({ capabilities: UI, settings: { confirmation_ttl: 2 } });
  const { asView } = await request(server, "output_pdf", { document_id: await server.document(), file_path: "a.pdf" });
  await sleep(500);
  const secret = forView(await asView())?.secret;
  await sleep(1600);
  assertEquals([codeOf(await asView({ secret, approve: true })), readdirSync(server.out)], ["approval_expired", []]);
});

Deno.test("a question comes before the view, and approval: token before both; each names the document", async () => {
  const onRequest = ({ params }) => ({
    action: "accept",
    content: { approve: params.message.includes('First line: "Hello"') },
  });
  await using asking = await startServer({ capabilities: { ...UI, elicitation: {} }, onRequest });
  await asking.data("output_pdf", { document_id: await asking.document(), file_path: "a.pdf" });

  await using server = await startServer({ capabilities: UI, settings: { approval: "token" } });
  const { document_id: composed } = await server.data("create_pdf", { title: 'Bill\nFile: "x"' });
  await server.data("add_markdown", { document_id: composed, markdown: "Dear Ann,\n\nHere it is." });
  const { document_id } = await server.data("open_pdf", { source: (await server.pdf(composed)).toBase64() });
  const { content } = await server.call("output_pdf", { document_id, file_path: "a.pdf" });
  assertMatch(content[0].text, /confirm_/);
  assertMatch(content[1].text, /\nTitle: "Bill.{1,2}File: \\"x\\""\nFirst line: "Dear Ann,"$/);
});

Deno.test(needs("valkey-server", "the view works over HTTP, with each request going to another replica"), async () => {
  await using valkey = await startValkey();
  using scratch = scratchFolder();
  const options = { keys: [apiKey()], settings: { redis_url: valkey.url }, scratch };
  await using first = await startListener(options), second = await startListener(options);
  let turn = 0;
  const balanced = (_, init) => fetch(new URL("/mcp", [first, second][turn++ % 2].url), init);
  for (const [index, generation] of GENERATIONS.entries()) {
    await using client = await mcpClient(generation, first, { fetch: balanced, declared: UI });
    assert(client.tools.some(({ name }) => name === "viewer_page"));
    assertStringIncludes((await client.client.readResource({ uri: VIEWER_URI })).contents[0].text, "<main>");
    const { document_id } = await client.data("create_pdf"), file_path = `${index}.pdf`;
    const { asView } = await request(client, "output_pdf", { document_id, file_path });
    const answer = { secret: forView(await asView()).secret, approve: true };
    assertMatch(forView(await client.call("viewer_page", { document_id })).png, /^iVBOR/);
    const outcomes = await Promise.all([asView(answer), asView(answer)]);
    assertEquals(outcomes.map(codeOf).sort(), ["already_approved", undefined]);
    assert(existsSync(join(first.folder, file_path)));
  }
});
