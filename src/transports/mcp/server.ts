import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol";
import type {
  CallToolResult,
  JSONRPCRequest,
  ServerNotification,
  ServerRequest,
} from "@modelcontextprotocol/sdk/types";
import type { Question } from "../../executor/call.ts";
import { elicitation, isApproval } from "./question.ts";
import { callResult } from "./results.ts";
import { elicitResultSchema, Server } from "./sdk.ts";
import {
  callOf,
  capabilities,
  controlOf,
  INSTRUCTIONS,
  type McpService,
  otherResult,
  serverInfo,
  toolList,
} from "./service.ts";
import { answerStateless, isStateless } from "./stateless.ts";

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** The SDK would otherwise build a JSON Schema compiler, for a method that this server does not call. */
const NO_VALIDATOR = {
  getValidator(): never {
    throw new Error("Answers are checked by isApproval.");
  },
};

/** An MCP server for one caller. Give any SDK transport to its `connect`. */
export function createMcpServer(service: McpService): Server {
  const server = new Server(serverInfo(service), {
    capabilities: capabilities(service),
    instructions: INSTRUCTIONS,
    jsonSchemaValidator: NO_VALIDATOR,
  });
  // What the server offers depends on the client, whose capabilities the SDK has noted by the time it asks.
  Reflect.set(server, "getCapabilities", () => capabilities(service, server.getClientCapabilities()));
  // One handler serves every revision, and spares large arguments and results the SDK's three validating copies.
  server.fallbackRequestHandler = async (request, extra) => {
    if (isStateless(request)) return await answerStateless(service, request, controlOf(service, request, extra));
    const client = server.getClientCapabilities();
    if (request.method === "tools/list") return toolList(service, client);
    return await (request.method === "tools/call"
      ? callTool(service, request, extra, client)
      : otherResult(request, client));
  };
  // The SDK's own handler takes the ids 0 and "" for none.
  const running = Reflect.get(server, "_requestHandlerAbortControllers") as Map<unknown, AbortController>;
  server.removeNotificationHandler("notifications/cancelled");
  server.fallbackNotificationHandler = ({ method, params }) =>
    Promise.resolve(method === "notifications/cancelled" ? running.get(params?.requestId)?.abort() : undefined);
  return server;
}

/** The document's queue is free while the human decides. If it changed meanwhile, they are asked about the new state. */
async function callTool(
  service: McpService,
  request: JSONRPCRequest,
  extra: Extra,
  client: unknown,
): Promise<CallToolResult> {
  const call = callOf(service, request, client);
  const control = controlOf(service, request, extra);
  let outcome = await service.executor.execute(call, control);
  while (outcome.kind === "needs-approval" && outcome.by === "question") {
    const answer = { ticket: outcome.ticket, approved: await ask(outcome, extra, service.inputClosed) };
    outcome = await service.executor.execute({ ...call, answer }, control);
  }
  return callResult(outcome, call);
}

async function ask(question: Question, extra: Extra, inputClosed?: AbortSignal): Promise<boolean> {
  // The SDK cancels a request whenever its signal aborts, even one that was answered long ago.
  const open = new AbortController();
  const ended = AbortSignal.any(inputClosed ? [extra.signal, inputClosed] : [extra.signal]);
  const withdraw = (): void => open.abort();
  if (ended.aborted) return false;
  ended.addEventListener("abort", withdraw);
  try {
    const options = { signal: open.signal, timeout: question.expiresIn * 1000 };
    return isApproval(await extra.sendRequest(elicitation(question), elicitResultSchema(), options));
  } catch {
    return false;
  } finally {
    ended.removeEventListener("abort", withdraw);
  }
}
