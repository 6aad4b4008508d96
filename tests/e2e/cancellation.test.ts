import { assert, assertEquals, assertMatch } from "@std/assert";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder, serverCommand, serverEnvironment, startServer } from "../support/server.ts";

const LONG_LIST = "- item\n".repeat(60_000);

Deno.test("while a call computes, a ping is answered and a cancellation keeps the document as it was", async () => {
  await using server = await startServer();
  const document_id = await server.document(), layout = () => server.data("preview_layout", { document_id });
  await server.data("add_markdown", { document_id, markdown: "- first" });
  const before = await layout();
  for (const id of [0, "long"]) {
    const params = { name: "add_markdown", arguments: { document_id, markdown: LONG_LIST } };
    await server.send({ id, method: "tools/call", params });
    await sleep(30);
    assertEquals((await server.request("ping")).result, {});
    await server.send({ method: "notifications/cancelled", params: { requestId: id } });
    assertEquals(await layout(), before);
    assertEquals(server.messages.filter((message) => message.id === id), []);
  }
  await server.close();
  assertEquals(server.audit().slice(-2).map(({ code }) => code), ["cancelled", "cancelled"]);
});

Deno.test("a call that passes call_timeout changes nothing", async () => {
  await using server = await startServer({ settings: { call_timeout: 1 } });
  const { document_id } = await server.data("create_pdf");
  const svg = (seed) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"><filter id="f"><feTurbulence seed="${seed}" baseFrequency=".1" numOctaves="60"/>` +
    `</filter><rect width="400" height="400" filter="url(#f)"/></svg>`;
  const html = Array.from({ length: 200 }, (_, seed) => `<img src="data:image/svg+xml;base64,${btoa(svg(seed))}">`)
    .join("");
  assertMatch(await server.error("add_html", { document_id, html }), /^limit_exceeded: .*call_timeout/);
  assertEquals((await server.data("preview_layout", { document_id })).blocks, []);
});

Deno.test("a closed stdout ends the program without a stack trace", async () => {
  using scratch = scratchFolder();
  const ping = new TextEncoder().encode('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  for (const words of [["--help"], ["doctor"], []]) {
    const { command, args } = serverCommand(words), env = serverEnvironment(scratch.root);
    const child = new Deno.Command(command, { args, env, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
    await child.stdout.cancel();
    const stdin = child.stdin.getWriter();
    await stdin.write(ping).catch(() => {});
    assertEquals(await new Response(child.stderr).text(), "");
    assert((await child.status).code <= 1);
    await stdin.close().catch(() => {});
  }
});
