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
    /** On Linux: the processor time used so far, in seconds. */
    cpuSeconds() {
      const fields = Deno.readTextFileSync(`/proc/${child.pid}/stat`).split(") ")[1].split(" ");
      return (Number(fields[11]) + Number(fields[12])) / 100;
    },
    /** On Linux: `VmRSS` or its peak `VmHWM`, in MiB. */
    memory: (field) => Deno.readTextFileSync(`/proc/${child.pid}/status`).split(`${field}:`)[1].match(/\d+/)[0] / 1024,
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

/** A `valkey-server` that keeps its data across `stop` and `start`. `options` are its own. */
export async function startValkey(password = "store-password", options = {}) {
  const scratch = scratchFolder(), port = freePort();
  const settings = { bind: "127.0.0.1", port, dir: scratch.root, save: "", appendonly: "yes", requirepass: password };
  let child;
  async function start() {
    const args = Object.entries({ ...settings, ...options }).flatMap(([name, value]) => [`--${name}`, String(value)]);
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
    port,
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

/** A connection to a test's own server that sends `text` and reads nothing until it is asked to. */
export async function rawConnection(address, text = "") {
  const { hostname, port } = new URL(address.includes("://") ? address : `http://${address}`);
  const socket = await Deno.connect({ hostname, port: Number(port) });
  const close = () => Promise.try(() => socket.close()).catch(() => {});
  async function send(text) {
    const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
    for (let sent = 0; sent < bytes.length;) sent += await socket.write(bytes.subarray(sent));
  }
  /** All that comes until the server hangs up. */
  async function rest() {
    const buffer = new Uint8Array(65_536), decoder = new TextDecoder("latin1");
    let text = "";
    for (let count; (count = await socket.read(buffer).catch(() => null)) !== null;) {
      text += decoder.decode(buffer.subarray(0, count));
    }
    close();
    return text;
  }
  await send(text);
  return { send, rest, close, [Symbol.dispose]: close };
}

/** An HTTP/1.1 request to `/api/v1`, as text. */
export function rawRequest(key, route, body) {
  const [method, path] = route.split(" "), json = body ? JSON.stringify(body) : "";
  return `${method} /api/v1${path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${key}\r\n` +
    `Content-Length: ${new TextEncoder().encode(json).length}\r\n\r\n${json}`;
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

/** A render of about a page for every 40 rows. The underline keeps them off the fast path for plain rows. */
export function tableRender(rowCount) {
  const rows = Array.from(
    { length: rowCount },
    (_, row) => `<tr><td>Item ${row}<td>${row * 7}<td>Shelf <u>${row % 97}</u>`,
  );
  return { operations: [{ op: "add_table", html: `<table>${rows.join("")}</table>` }] };
}

/** Keeps an engine busy for a good while, in many steps. */
export function longRender(steps = 30) {
  return { operations: Array.from({ length: steps }, () => tableRender(1000).operations[0]) };
}
