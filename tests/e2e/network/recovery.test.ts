import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { connect, createServer } from "node:net";
import { openClient } from "../../../src/store/redis/connection.ts";
import { restClient } from "../../support/clients.ts";
import { apiKey, freePort, longRender, startListener, startValkey, until } from "../../support/listen.ts";
import { needs } from "../../support/readers.ts";
import { runCommand } from "../../support/server.ts";

const readiness = (server) => fetch(`${server.url}/readyz`).then((reply) => reply.text().then(() => reply.status));
const accepts = async (server, key) => (await restClient(server, key).refusal("GET /capabilities")).startsWith("200");

function adminOf(valkey) {
  const client = openClient(valkey.url);
  return Object.assign(client, { [Symbol.dispose]: () => client.disconnect() });
}

/** Stands for a store's address, which may come to lead elsewhere, and for a network that may lose all in silence. */
async function addressOf(valkey) {
  const port = freePort(), links = [], address = { target: valkey, url: valkey.url.replace(/\d+$/, port) };
  const server = createServer((near) => {
    const far = connect(address.target.port, "127.0.0.1");
    links.push(...[near, far].map((end) => end.on("error", () => {})));
    near.pipe(far).pipe(near);
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  return Object.assign(address, {
    silence: () => links.forEach((end) => end.unpipe().resume()),
    [Symbol.dispose]: () => (links.forEach((end) => end.destroy()), server.close()),
  });
}

Deno.test("keys are added and revoked without a restart, and a broken file changes nothing", async () => {
  const [first, second] = [apiKey(), apiKey()];
  await using server = await startListener({ keys: [first] });
  const file = join(server.root, "keys.jsonl");
  Deno.writeTextFileSync(file, "{ not JSON");
  await until(() => server.log().some(({ event }) => event === "keys_not_reloaded"));
  assert(await accepts(server, first.key));
  Deno.writeTextFileSync(file, JSON.stringify(second.record));
  await until(() => accepts(server, second.key));
  assert(!await accepts(server, first.key));
});

Deno.test(needs("valkey-server", "a key's new secret opens what the old one stored, on any replica"), async () => {
  await using valkey = await startValkey();
  const old = apiKey({ max_documents: 7 }), settings = { redis_url: valkey.url };
  await using server = await startListener({ keys: [old], settings });
  const { document_id } = await restClient(server).call("create_pdf"), file = join(server.root, "keys.jsonl");
  const { stdout, stderr } = await runCommand(["keygen", "--rotate", old.id, "--api-keys-file", file]);
  const [key] = /npk_live_\w+/.exec(stderr), record = JSON.parse(stdout);
  Deno.writeTextFileSync(file, stdout, { append: true });
  await until(() => accepts(server, key));
  assertEquals([await accepts(server, old.key), record.max_documents], [false, 7]);
  await using fresh = await startListener({ keys: [{ key, id: old.id, record }], settings });
  await restClient(fresh).call("add_text", { document_id, text: "Still mine" });
});

Deno.test(needs("valkey-server", "a store that could evict documents stops start-up"), async () => {
  await using valkey = await startValkey(undefined, { "maxmemory-policy": "volatile-lru" });
  const error = await assertRejects(() => startListener({ settings: { redis_url: valkey.url } }));
  assertStringIncludes(error.message, "noeviction");
});

Deno.test(needs("valkey-server", "trouble with the store"), async (test) => {
  await using first = await startValkey();
  await using second = await startValkey();
  using address = await addressOf(first);
  using admin = adminOf(first);
  await using server = await startListener({ settings: { redis_url: address.url } });
  const rest = restClient(server);
  async function recovers() {
    await until(async () => await readiness(server) === 200, 30);
    const { job_id } = await rest.json("POST /jobs", { operations: [{ op: "add_text", text: "Hi" }] });
    await until(async () => (await rest.json(`GET /jobs/${job_id}`)).status === "completed", 60);
  }

  await test.step("when it is full, the server is not ready, but a document can be fetched and discarded", async () => {
    const { document_id } = await rest.call("create_pdf");
    await admin.config("SET", "maxmemory", 1);
    assertEquals(await readiness(server), 503);
    assertEquals(await rest.refusal("POST /tools/create_pdf", {}), "503 service-unavailable store_unavailable");
    await rest.call("output_pdf", { document_id, destroy: false });
    await rest.call("discard_pdf", { document_id });
    assertEquals(await admin.keys("*:document:*"), []);
    await admin.config("SET", "maxmemory", 0);
    await recovers();
  });

  await test.step("a job whose result finds it full fails, and is not rendered again", async () => {
    const { job_id } = await rest.json("POST /jobs", longRender(10));
    const status = () => rest.json(`GET /jobs/${job_id}`);
    await until(async () => (await status()).status === "running");
    await admin.config("SET", "maxmemory", 1);
    assertStringIncludes((await until(async () => (await status()).error)).message, "out of memory");
    await admin.config("SET", "maxmemory", 0);
    await recovers();
  });

  await test.step("after a failover, the server leaves the old primary", async () => {
    await admin.replicaof("127.0.0.1", second.port);
    address.target = second;
    assertEquals(await readiness(server), 503);
    await recovers();
  });

  await test.step("a connection that has died in silence is replaced", async () => {
    address.silence();
    assertEquals(await readiness(server), 503);
    await recovers();
  });
});
