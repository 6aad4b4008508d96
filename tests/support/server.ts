// Starts the real server, from source or from the binary that NEXTPDF_TEST_BINARY names, and talks to it over stdio.
import { join } from "@std/path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

const BINARY = Deno.env.get("NEXTPDF_TEST_BINARY");
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function serverCommand(args = []) {
  if (BINARY) return { command: BINARY, args };
  const flags = ["--quiet", "--no-prompt", "-RWEN", "--allow-sys=uid,homedir", "--config", inProject("deno.json")];
  flags.push("--v8-flags=--expose-gc");
  return { command: Deno.execPath(), args: ["run", ...flags, inProject("main.ts"), ...args] };
}

let denoCache;

/** A home of its own keeps the user's configuration out. The binary gets no Deno cache, since it must need none. */
export function serverEnvironment(root) {
  const env = { HOME: root, USERPROFILE: root, APPDATA: root, TMPDIR: root, TEMP: root, NO_COLOR: "1" };
  if (Deno.build.os === "windows") env.SystemRoot = Deno.env.get("SystemRoot");
  if (BINARY) return env;
  const info = () => new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout;
  denoCache ??= JSON.parse(new TextDecoder().decode(info())).denoDir;
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => /^(npm_config|deno_)|_proxy$/i.test(name));
  return { ...Object.fromEntries(inherited), ...env, DENO_DIR: denoCache };
}

/** A folder with `out` inside it, removed when its `using` block ends. */
export function scratchFolder() {
  const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "nextpdf-test-" }));
  const out = join(root, "out");
  Deno.mkdirSync(out);
  return { root, out, [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }) };
}

/** `settings` may be a function of the scratch folder, which it may fill. `wrap` changes the command line. */
function spawn(args, { settings = {}, env = {}, cwd, wrap = (line) => line }, { root, out }) {
  const config = join(root, "nextpdf-mcp.yaml");
  const chosen = typeof settings === "function" ? settings(root) : settings;
  Deno.writeTextFileSync(config, JSON.stringify({ temp_dir: out, ...chosen }));
  const line = wrap(serverCommand(args));
  return new Deno.Command(line.command, {
    args: line.args,
    cwd: cwd ?? root,
    clearEnv: true,
    env: { ...serverEnvironment(root), NEXTPDF_MCP_CONFIG: config, ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Runs a command to its end. */
export async function runCommand(args, options = {}) {
  using own = scratchFolder();
  const child = spawn(args, options, options.scratch ?? own);
  await child.stdin.close();
  const { code, stdout, stderr } = await child.output();
  return { code, bytes: stdout, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** Options: `settings`, `env`, `args`, `cwd`, `wrap`, `scratch`, `capabilities`, `onRequest`, and `initialize: false`. */
export async function startServer(options = {}) {
  const server = new TestServer(options);
  if (options.initialize === false) return server;
  const clientInfo = { name: "test", version: "1" };
  const params = { protocolVersion: "2025-11-25", capabilities: options.capabilities ?? {}, clientInfo };
  server.initialized = (await server.request("initialize", params)).result;
  await server.send({ method: "notifications/initialized" });
  return server;
}

export const tokenIn = (result) => /confirm_[0-9a-f]{32}/.exec(result.content[0].text)?.[0];

class TestServer {
  /** Every message that the server has sent. A line that is not JSON fails the test. */
  messages = [];
  stderr = "";
  lastId = 0;
  #waiting = new Set();
  #ownScratch;
  #stdin;
  #ended;

  constructor(options) {
    const scratch = options.scratch ?? (this.#ownScratch = scratchFolder());
    this.root = scratch.root;
    this.out = scratch.out;
    this.child = spawn(options.args ?? [], options, scratch);
    this.#stdin = this.child.stdin.getWriter();
    this.#ended = Promise.all([this.child.status, this.#readMessages(options.onRequest), this.#readErrors()]);
    this.#ended.then(() => new Error(`The server ended: ${this.stderr}`), (error) => error).then((error) => {
      for (const { reject } of this.#waiting) reject(error);
    });
  }

  async #readMessages(onRequest) {
    for await (const line of createInterface({ input: Readable.fromWeb(this.child.stdout) })) {
      const message = JSON.parse(line);
      this.messages.push(message);
      for (const waiter of this.#waiting) {
        if (waiter.matches(message) && this.#waiting.delete(waiter)) waiter.resolve(message);
      }
      if (onRequest && message.method && "id" in message) {
        Promise.resolve(onRequest(message)).then((result) => this.send({ id: message.id, result }));
      }
    }
  }

  async #readErrors() {
    for await (const text of this.child.stderr.pipeThrough(new TextDecoderStream())) this.stderr += text;
  }

  /** The next message that `matches`. */
  next(matches) {
    return new Promise((resolve, reject) => this.#waiting.add({ matches, resolve, reject }));
  }

  write(data) {
    return this.#stdin.write(typeof data === "string" ? new TextEncoder().encode(data) : data).catch(() => {});
  }

  send(message) {
    return this.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
  }

  /** The whole reply. */
  request(method, params) {
    const id = ++this.lastId;
    const reply = this.next((message) => message.id === id && !message.method);
    this.send({ id, method, params });
    return reply;
  }

  /** A tool's result, whatever it is. */
  async call(name, args = {}) {
    const { result, error } = await this.request("tools/call", { name, arguments: args });
    if (error) throw new Error(`${name}: ${error.message}`);
    return result;
  }

  /** The structured result of a call that must succeed. */
  async data(name, args) {
    const result = await this.call(name, args);
    if ("isError" in result) throw new Error(`${name}: ${result.content[0].text}`);
    return result.structuredContent;
  }

  /** The text of a call that must fail. */
  async error(name, args) {
    const result = await this.call(name, args);
    if (!result.isError) throw new Error(`${name} did not fail: ${result.content[0].text?.slice(0, 300)}`);
    return result.content[0].text;
  }

  /** The token of a call that must be challenged. */
  async challenge(name, args) {
    const result = await this.call(name, args);
    if (!tokenIn(result)) throw new Error(`${name} was not challenged: ${result.content[0].text}`);
    return tokenIn(result);
  }

  async approved(name, args) {
    return await this.data(name, { ...args, _confirmation_token: await this.challenge(name, args) });
  }

  /** A new document with one line of text. */
  async document(text = "Hello") {
    const { document_id } = await this.data("create_pdf");
    await this.data("add_text", { document_id, text });
    return document_id;
  }

  /** A document's bytes. It stays open. */
  async pdf(document_id, args = {}) {
    return Uint8Array.fromBase64((await this.data("output_pdf", { document_id, destroy: false, ...args })).base64);
  }

  /** The audit lines so far; all of them once the server is closed. */
  audit() {
    return this.stderr.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  }

  /** Closes stdin and returns the exit status. */
  async close() {
    await this.#stdin.close().catch(() => {});
    return (await this.#ended)[0];
  }

  async [Symbol.asyncDispose]() {
    await this.close();
    this.#ownScratch?.[Symbol.dispose]();
  }
}
