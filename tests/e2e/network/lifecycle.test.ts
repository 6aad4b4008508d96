import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { restClient } from "../../support/clients.ts";
import { apiKey, freePort, longRender, startListener, tableRender, until } from "../../support/listen.ts";
import { runCommand } from "../../support/server.ts";

const HELLO = { operations: [{ op: "add_text", text: "Hello" }] };

Deno.test("keygen prints the key on stderr, and on stdout a line that lets it in", async () => {
  const { stdout, stderr } = await runCommand(["keygen", "--name", "Billing"]);
  const [key, id] = /npk_live_(\w{8})_\w{64}/.exec(stderr);
  const record = JSON.parse(stdout);
  assertMatch(record.store_key, /^[0-9a-f]{64}$/);
  assertEquals(record, {
    id,
    sha256: createHash("sha256").update(key).digest("hex"),
    name: "Billing",
    store_key: record.store_key,
  });
  await using server = await startListener({ keys: [{ key, id, record }] });
  assertMatch(server.url, /^http:\/\/127\.0\.0\.1:/);
  await restClient(server).render(HELLO);
});

Deno.test("listen refuses to start, and says why", async () => {
  const { key, record } = apiKey(), line = JSON.stringify(record);
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const cases = [
    [undefined, ["--http", "0"], "needs api_keys_file"],
    ["# none yet\n", ["--http", "0"], "holds no key"],
    [`\ufeff${line}\r\n${key}\r\n`, ["--http", "0"], "line 2: This is not the JSON"],
    [JSON.stringify({ ...record, id: "../other" }), ["--http", "0"], "id must be"],
    [JSON.stringify({ ...record, read_dirs: ["."] }), ["--http", "0"], "not inside the configuration's read_dirs"],
    [line, [], "needs --http"],
    [line, ["--http", "web"], "[HOST:]PORT"],
    [line, ["--http", "0", "--tls-cert", "a.pem"], "together"],
    [line, ["--http", String(taken.addr.port)], "--http: cannot listen"],
    [line, ["--grpc", String(taken.addr.port)], "--grpc: cannot listen"],
    [
      line,
      ["--http", "0", "--redis-url", `redis://:hidden@127.0.0.1:${freePort()}`],
      "redis_url: cannot use the store",
    ],
  ];
  for (const [keyFile, args, reason] of cases) {
    const settings = (root) => {
      if (keyFile) Deno.writeTextFileSync(join(root, "keys.jsonl"), keyFile);
      return keyFile ? { api_keys_file: "keys.jsonl" } : {};
    };
    const { code, stderr } = await runCommand(["listen", ...args], { settings });
    assertStringIncludes(stderr, reason);
    assert(code !== 0 && !stderr.includes(key) && !stderr.includes("hidden"));
  }
});

Deno.test("a large render or tool call holds up neither the probes nor small calls", async () => {
  await using server = await startListener();
  const rest = restClient(server);
  // Both documents start in one engine, which the large call then takes.
  const [large, small] = [await rest.call("create_pdf"), await rest.call("create_pdf")].map((made) => made.document_id);
  const { html } = tableRender(40_000).operations[0];
  for (
    const start of [() => rest.call("add_table", { document_id: large, html }), () => rest.render(tableRender(40_000))]
  ) {
    let running = true, rounds = 0;
    const finished = start().finally(() => running = false);
    // A server that made small calls wait would finish only the few rounds that fit before the body has arrived.
    for (await sleep(100); running; rounds++) {
      await (await fetch(`${server.url}/healthz`)).text();
      await rest.call("add_text", { document_id: small, text: "Small" });
      await rest.render(HELLO);
    }
    await finished;
    assert(rounds > 5, `Only ${rounds} rounds`);
  }
});

Deno.test({
  name: "on SIGTERM, calls in progress are answered, new ones are refused, and the exit is clean (not on Windows)",
  ignore: Deno.build.os === "windows",
  async fn() {
    await using server = await startListener();
    const reply = restClient(server).render(longRender(10));
    const status = sleep(500).then(() => server.stop());
    await until(() => server.log().some(({ event }) => event === "draining"));
    await until(() =>
      fetch(`${server.url}/readyz`).then((response) => response.text().then(() => !response.ok), () => true)
    );
    assert((await reply).length > 100_000);
    assertEquals((await status).code, 0);
  },
});
