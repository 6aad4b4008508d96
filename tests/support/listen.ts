// Starts the real network server, and a store for it, on loopback.
import { join } from "@std/path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { newKey } from "../../src/transports/network/keys.ts";
import { scratchFolder, serverCommand, serverEnvironment } from "./server.ts";

/** A key, and the `record` that lets it in with these fields. */
export function apiKey(fields = {}) {
  const { key, id, sha256 } = newKey();
  return { key, id, record: { id, sha256, ...fields } };
}

/** Options: `keys` (from `apiKey`; one by default), `settings`, `args`, `env`, and a `scratch` folder to share. */
export async function startListener(options = {}) {
  const { keys = [apiKey()], settings = {}, args = [], env = {}, scratch = scratchFolder() } = options;
  const { root, out } = scratch;
  const config = join(root, "nextpdf-mcp.yaml");
  Deno.writeTextFileSync(join(root, "keys.jsonl"), keys.map(({ record }) => JSON.stringify(record) + "\n").join(""));
  Deno.writeTextFileSync(config, JSON.stringify({ temp_dir: out, api_keys_file: "keys.jsonl", ...settings }));
  const line = serverCommand(["listen", "--config", config, "--http", "0", "--grpc", "0", ...args]);
  const child = new Deno.Command(line.command, {
    args: line.args,
    cwd: root,
    clearEnv: true,
    env: { ...serverEnvironment(root), ...env },
    stdin: "null",
    stdout: "null",
    stderr: "piped",
  }).spawn();

  const lines = [], listening = Promise.withResolvers();
  let running = true;
  const ended = (async () => {
    for await (const text of createInterface({ input: Readable.fromWeb(child.stderr) })) {
      lines.push(text);
      if (text.includes('"event":"listening"')) listening.resolve(JSON.parse(text));
    }
    running = false;
    listening.reject(new Error(`The server ended: ${lines.join("\n")}`));
    return await child.status;
  })();
  const { http, grpc } = await listening.promise;
  const stop = (signal = "SIGTERM") => {
    if (running) child.kill(signal);
    return ended;
  };
  return {
    url: `${args.includes("--tls-cert") ? "https" : "http"}://${http}`,
    grpc,
    key: keys[0].key,
    /** The first key's own folder. */
    folder: join(out, keys[0].id),
    root,
    out,
    pid: child.pid,
    stop,
    /** Every line on stderr so far. One that is not JSON fails the test. */
    log: () => lines.map((text) => JSON.parse(text)),
    audit: () => lines.map((text) => JSON.parse(text)).filter((record) => record.tool),
    async [Symbol.asyncDispose]() {
      await stop("SIGKILL");
      if (!options.scratch) scratch[Symbol.dispose]();
    },
  };
}

/** A `valkey-server` that keeps its data across `stop` and `start`. */
export async function startValkey(password = "store-password") {
  const scratch = scratchFolder(), port = freePort();
  const settings = { bind: "127.0.0.1", port, dir: scratch.root, save: "", appendonly: "yes", requirepass: password };
  let child;
  async function start() {
    const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
    child = new Deno.Command("valkey-server", { args, stdin: "null", stdout: "null", stderr: "null" }).spawn();
    await until(() => Deno.connect({ hostname: "127.0.0.1", port }).then((socket) => !socket.close(), () => false));
  }
  async function stop() {
    child?.kill();
    await child?.status;
    child = undefined;
  }
  await start();
  return {
    url: `redis://:${password}@127.0.0.1:${port}`,
    /** Everything that it has ever been told to store, a character for each byte. */
    written() {
      const folder = join(scratch.root, "appendonlydir");
      return [...Deno.readDirSync(folder)]
        .map(({ name }) => new TextDecoder("latin1").decode(Deno.readFileSync(join(folder, name)))).join("");
    },
    start,
    stop,
    async [Symbol.asyncDispose]() {
      await stop();
      scratch[Symbol.dispose]();
    },
  };
}

export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Polls for a truthy value. */
export async function until(read, seconds = 90) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Still waiting for ${read}`);
}

/** A render of about a page for every 40 rows. */
export function tableRender(rowCount) {
  const rows = Array.from(
    { length: rowCount },
    (_, row) => `<tr><td>Item ${row}<td>${row * 7}<td>Shelf <b>${row % 97}</b>`,
  );
  return { operations: [{ op: "add_table", html: `<table>${rows.join("")}</table>` }] };
}

/** Keeps an engine busy for a good while, in many steps. */
export function longRender(steps = 30) {
  return { operations: Array.from({ length: steps }, () => tableRender(1000).operations[0]) };
}
