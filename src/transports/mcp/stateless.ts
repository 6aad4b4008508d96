// Revision 2026-07-28, which the SDK does not know. It has no handshake: each request states its revision and its
// client's capabilities, and a question comes back as an `input_required` result that the client answers by retrying.
import type { JSONRPCRequest, Result } from "@modelcontextprotocol/sdk/types";
import { isRecord } from "../../executor/arguments.ts";
import type { Control } from "../../executor/call.ts";
import { elicitation, isApproval } from "./question.ts";
import { callResult } from "./results.ts";
import { ErrorCode, McpError } from "./sdk.ts";
import { callOf, capabilities, INSTRUCTIONS, type McpService, otherResult, serverInfo, toolList } from "./service.ts";

export const STATELESS_REVISION = "2026-07-28";

const META = "io.modelcontextprotocol/";
const UNSUPPORTED_REVISION = -32022;
/** The tools never change while the server runs, but a restart may bring other settings. */
const CACHING = { ttlMs: 60_000, cacheScope: "private" };

export function isStateless({ method, params }: JSONRPCRequest): boolean {
  return method === "server/discover" || params?._meta?.[`${META}protocolVersion`] !== undefined;
}

/** Every request of this revision states both its revision and its client's capabilities. */
export function envelopeFault({ params }: JSONRPCRequest): { code: number; message: string } | undefined {
  const { [`${META}protocolVersion`]: version, [`${META}clientCapabilities`]: capabilities } = params?._meta ?? {};
  const missing = typeof version !== "string" ? "protocolVersion" : !isRecord(capabilities) && "clientCapabilities";
  return missing ? { code: ErrorCode.InvalidParams, message: `_meta must hold ${META}${missing}.` } : undefined;
}

export async function answerStateless(service: McpService, request: JSONRPCRequest, control: Control): Promise<Result> {
  const requested = request.params?._meta?.[`${META}protocolVersion`] ?? STATELESS_REVISION;
  if (requested !== STATELESS_REVISION) {
    throw new McpError(UNSUPPORTED_REVISION, "Unsupported protocol version", {
      supported: [STATELESS_REVISION],
      requested,
    });
  }
  const result = await resultOf(service, request, control);
  return {
    resultType: "complete",
    ...result,
    _meta: { ...(result as Result)._meta, [`${META}serverInfo`]: serverInfo(service) },
  };
}

function resultOf(service: McpService, request: JSONRPCRequest, control: Control): object | Promise<object> {
  const client = request.params?._meta?.[`${META}clientCapabilities`];
  switch (request.method) {
    case "server/discover":
      return {
        supportedVersions: [STATELESS_REVISION],
        capabilities: capabilities(service, client),
        instructions: INSTRUCTIONS,
        ...CACHING,
      };
    case "tools/list":
      return { ...toolList(service, client), ...CACHING };
    case "tools/call":
      return callTool(service, request, control);
    default:
      return otherResult(request, client).then((result) => ({ ...result, ...CACHING }));
  }
}

async function callTool(service: McpService, request: JSONRPCRequest, control: Control): Promise<object> {
  const { _meta, requestState, inputResponses } = request.params ?? {};
  const call = callOf(service, request, _meta?.[`${META}clientCapabilities`]);
  const answer = (inputResponses as { approval?: unknown } | undefined)?.approval;
  if (typeof requestState === "string" && answer) call.answer = { ticket: requestState, approved: isApproval(answer) };
  const outcome = await service.executor.execute(call, control);
  if (outcome.kind !== "needs-approval" || outcome.by !== "question") return callResult(outcome, call);
  return {
    resultType: "input_required",
    inputRequests: { approval: elicitation(outcome) },
    requestState: outcome.ticket,
  };
}
