// Both generations of the MCP SDK's client, over HTTP, with one way to call them.
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as FirstTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export const GENERATIONS = ["1.x", "2.x on 2026-07-28"];

/** With `onQuestion`, the client declares elicitation, besides what is `declared`. `fetch` may stand in for a load balancer. */
export async function mcpClient(generation, server, { onQuestion, fetch, declared } = {}) {
  const isFirst = generation === GENERATIONS[0];
  const capabilities = { ...declared, ...onQuestion && { elicitation: { form: {} } } };
  const options = { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } };
  const client = new (isFirst ? FirstClient : Client)({ name: "test", version: "1" }, options);
  if (onQuestion) {
    client.setRequestHandler(isFirst ? ElicitRequestSchema : "elicitation/create", async ({ params }) => ({
      action: "accept",
      content: { approve: await onQuestion(params.message) },
    }));
  }
  const Transport = isFirst ? FirstTransport : StreamableHTTPClientTransport;
  const requestInit = { headers: { authorization: `Bearer ${server.key}` } };
  await client.connect(new Transport(new URL("/mcp", server.url), { requestInit, fetch }));
  const { tools } = await client.listTools();
  const call = (name, args = {}, control = {}) =>
    client.callTool({ name, arguments: args }, ...isFirst ? [undefined, control] : [control]);
  return {
    client,
    tools,
    call,
    data: async (...args) => (await call(...args)).structuredContent,
    [Symbol.asyncDispose]: () => client.close(),
  };
}
