// A conversation recorded with the original NextPDF Connect, to be held again with this server.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { serverCommand } from "./server.ts";

const messages = Deno.readTextFileSync(new URL("../fixtures/transcript.jsonl", import.meta.url))
  .trim().split("\n").map((line) => JSON.parse(line));

/** Each request with the reply that the original gave. */
export const EXCHANGES = messages.filter((message) => message.method && message.id).map((request) => ({
  request,
  recorded: messages.find((message) => message.id === request.id && message.result).result,
}));

/** Makes the recorded tool calls through `call`, with this run's id, token and path, and yields each result. */
export async function* replayCalls(call, filePath) {
  const live = { file_path: filePath };
  for (const { request, recorded } of EXCHANGES.filter(({ request }) => request.method === "tools/call")) {
    const args = Object.fromEntries(
      Object.entries(request.params.arguments).map(([name, value]) => [name, live[name] ?? value]),
    );
    const result = await call({ name: request.params.name, arguments: args });
    live.document_id ??= result.structuredContent?.document_id;
    live._confirmation_token ??= /confirm_[0-9a-f]{32}/.exec(result.content[0].text)?.[0];
    yield { name: request.params.name, recorded, result, live };
  }
}

/** The SDK's own client, connected to the real server. */
export async function connectClient({ env, args }) {
  const client = new Client({ name: "planning-agent", version: "1.0.0" });
  const transport = new StdioClientTransport({ ...serverCommand(args), env, stderr: "pipe" });
  let complaint = "";
  transport.stderr.on("data", (text) => complaint += text);
  await client.connect(transport).catch(() => Promise.reject(new Error(`The server did not start. ${complaint}`)));
  return client;
}
