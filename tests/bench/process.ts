// A JSON-RPC client that keeps nothing and adds as little as it can, for our server and the peers alike.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "@std/path";
import { scratchFolder, serverCommand, serverEnvironment } from "../support/server.ts";

const NEWLINE = 10;

export function startProcess({ command, args = [] }, scratch = scratchFolder()) {
  const env = { ...serverEnvironment(scratch.root), PATH: Deno.env.get("PATH") };
  const child = spawn(command, args, { cwd: scratch.root, env, stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(child, "exit"), waiting = new Map();
  let parts = [], lastId = 0;
  exited.then(() => waiting.forEach(({ reject }) => reject(new Error(`${command} ended`))));
  child.stdout.on("data", (chunk) => {
    for (let end; (end = chunk.indexOf(NEWLINE)) >= 0; chunk = chunk.subarray(end + 1), parts = []) {
      const { id, result, error } = JSON.parse(Buffer.concat([...parts, chunk.subarray(0, end)]).toString());
      if (error) waiting.get(id)?.reject(new Error(error.message));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    }
    parts.push(chunk);
  });
  const send = (message) => child.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
  const request = (method, params) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      send({ id: lastId, method, params });
    });
  return {
    request,
    async initialize() {
      const clientInfo = { name: "bench", version: "1" };
      await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
      send({ method: "notifications/initialized" });
      return this;
    },
    async call(name, args = {}) {
      const result = await request("tools/call", { name, arguments: args });
      if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
      return result.structuredContent ?? result;
    },
    /** Resident memory in MiB, on Linux: `VmHWM` is the peak and `VmRSS` the present. */
    memory: (field) => Deno.readTextFileSync(`/proc/${child.pid}/status`).split(`${field}:`)[1].match(/\d+/)[0] / 1024,
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
      scratch[Symbol.dispose]();
    },
  };
}

/** The largest PDFs here pass the size that hosts accept, so the limit on replies is raised. */
export const SETTINGS = { max_inline_bytes: 64 << 20 };

export function startOurs(settings = {}, scratch = scratchFolder()) {
  const config = join(scratch.root, "nextpdf-mcp.yaml");
  Deno.writeTextFileSync(config, JSON.stringify({ temp_dir: scratch.out, ...SETTINGS, ...settings }));
  return startProcess(serverCommand(["--config", config]), scratch);
}

/** A document in three calls. Returns the PDF as base64. */
export async function compose(server, tool, args) {
  const { document_id } = await server.call("create_pdf");
  await server.call(tool, { document_id, ...args });
  return (await server.call("output_pdf", { document_id })).base64;
}

/** A document in two calls: `args` give `create_pdf` its content. */
export async function create(server, args) {
  const { document_id } = await server.call("create_pdf", args);
  return (await server.call("output_pdf", { document_id })).base64;
}
