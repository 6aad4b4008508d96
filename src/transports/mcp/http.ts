// MCP Streamable HTTP. The SDK's transport keeps each session in one process; here any replica serves any request.
import type { JSONRPCMessage, JSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import { Hono } from "hono";
import { UserError } from "../../model/errors.ts";
import type { NetworkService } from "../network/service.ts";
import { type HttpContext, type HttpEnvironment, readJson } from "../rest/context.ts";
import { Exchange, newSession, relayToExchange } from "./http-exchange.ts";
import { ErrorCode, JSONRPCMessageSchema } from "./sdk.ts";
import { envelopeFault, isStateless, STATELESS_REVISION } from "./stateless.ts";

const REVISIONS = [STATELESS_REVISION, "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const HEADER_MISMATCH = -32020, UNSUPPORTED_REVISION = -32022;
/** A batch is one request to the rate limit. */
const MAX_BATCH = 20;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function mcpRoutes(service: NetworkService): Hono<HttpEnvironment> {
  return new Hono<HttpEnvironment>().post("/", async (context) => {
    let body: unknown;
    try {
      body = await readJson(context);
    } catch (error) {
      if (!(error instanceof UserError && error.code.startsWith("invalid_"))) throw error;
      return refuse(context, null, { code: ErrorCode.ParseError, message: error.message });
    }
    const messages = (Array.isArray(body) ? body : [body]) as JSONRPCMessage[];
    const isValid = (message: unknown): boolean => JSONRPCMessageSchema.safeParse(message).success;
    if (messages.length === 0 || messages.length > MAX_BATCH || !messages.every(isValid)) {
      const message = `Send one JSON-RPC 2.0 message, or a batch of up to ${MAX_BATCH}.`;
      return refuse(context, null, { code: ErrorCode.InvalidRequest, message });
    }
    return await answer(service, context, messages, Array.isArray(body));
  });
}

async function answer(
  service: NetworkService,
  context: HttpContext,
  messages: JSONRPCMessage[],
  isBatch: boolean,
): Promise<Response> {
  const requests = messages.filter((message) => "method" in message && "id" in message) as JSONRPCRequest[];
  for (const request of requests) {
    const fault = headerFault(context, request);
    if (fault) return refuse(context, request.id, fault);
  }
  const { origin } = context.var.admission;
  const initialize = requests.find(({ method }) => method === "initialize");
  const session = initialize ? newSession(initialize) : context.req.header("mcp-session-id");
  if (initialize) context.header("mcp-session-id", session);
  for (const message of messages) await relayToExchange(service, origin.caller, session, message);
  if (requests.length === 0) return context.body(null, 202);

  const exchange = new Exchange(service, origin, session);
  const { signal } = context.env.stream;
  if (signal.aborted) exchange.close();
  signal.addEventListener("abort", () => exchange.close());
  const reply = await exchange.run(requests);
  if (!Array.isArray(reply)) {
    return context.body(reply, 200, {
      "content-type": "text/event-stream",
      "cache-control": "no-cache",
      "x-accel-buffering": "no",
    });
  }
  if (isBatch) return context.json(reply);
  const isUnknown = "error" in reply[0] && reply[0].error.code === ErrorCode.MethodNotFound;
  return context.json(reply[0], isUnknown && isStateless(requests[0]) ? 404 : 200);
}

/** Revision 2026-07-28 repeats parts of the body in headers, for proxies to act on. They must never disagree. */
function headerFault({ req }: HttpContext, request: JSONRPCRequest): object | undefined {
  const { method, params } = request, header = req.header("mcp-protocol-version");
  const claimed = params?._meta?.["io.modelcontextprotocol/protocolVersion"], requested = claimed ?? header;
  const stateless = isStateless(request) || (header === STATELESS_REVISION && method !== "initialize");
  if (requested !== undefined && method !== "initialize" && !REVISIONS.includes(requested as string)) {
    const data = { supported: stateless ? [STATELESS_REVISION] : REVISIONS, requested };
    return { code: UNSUPPORTED_REVISION, message: "Unsupported protocol version", data };
  }
  const expected = { "mcp-protocol-version": claimed, "mcp-method": method, "mcp-name": params?.name ?? params?.uri };
  const [wrong] = Object.entries(expected).find(([name, value]) => {
    const given = req.header(name);
    if (given === undefined) return stateless && value !== undefined;
    return name === "mcp-name" ? headerText(given) !== value : value !== undefined && given !== value;
  }) ?? [];
  if (wrong) return { code: HEADER_MISMATCH, message: `The ${wrong} header must repeat what the body says.` };
  return stateless ? envelopeFault(request) : undefined;
}

/** A name that is not plain ASCII comes as `=?base64?...?=`. Null if that cannot be read. */
function headerText(value: string): string | null {
  const [, encoded] = /^=\?base64\?(.*)\?=$/.exec(value) ?? [];
  try {
    return encoded === undefined
      ? value
      : decoder.decode(Uint8Array.fromBase64(encoded, { lastChunkHandling: "strict" }));
  } catch {
    return null;
  }
}

function refuse(context: HttpContext, id: JSONRPCRequest["id"] | null, error: object): Response {
  return context.json({ jsonrpc: "2.0", id, error }, 400);
}
