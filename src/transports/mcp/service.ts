import type { JSONRPCRequest, RequestId, ServerNotification } from "@modelcontextprotocol/sdk/types";
import type { Call, Caller, Control, Executor, ToolListing } from "../../executor/call.ts";
import { canShowViews, resourceResult, UI_EXTENSION, UI_TYPE, viewerCall, withViewer } from "./apps.ts";
import { canShowForms } from "./question.ts";
import { ErrorCode, McpError } from "./sdk.ts";

/** What one MCP connection serves, in any revision of the protocol. */
export interface McpService {
  executor: Executor;
  tools: readonly ToolListing[];
  caller: Caller;
  version: string;
  /** Aborts when the client can no longer answer, which declines every open question. */
  inputClosed?: AbortSignal;
  /** Knows of a cancellation before this thread has had time to read it. */
  isCancelled?(id: RequestId): boolean;
}

export const INSTRUCTIONS = "To make a PDF: create_pdf, then add content (add_markdown or add_html for whole " +
  "sections; any language works), check it with preview_layout and render_page, correct a block by passing its id as " +
  "`replace`, and finish with output_pdf. Text wraps and breaks across pages by itself. Lengths are points from the " +
  "top left. Read each result's `warnings`: they name whatever is not on the page as asked. To work on an existing " +
  "PDF, start with open_pdf. A relative path starts in the server's own folder, the only one it writes to. Saving a " +
  "file needs a human's approval: show them the challenge's details, and send its token only after they agree.";

export function serverInfo({ version }: McpService): { name: string; version: string } {
  return { name: "NextPDF Connect", version };
}

/** SDK clients strip `nextpdf`, so it is repeated under `experimental`. */
export function capabilities({ tools }: McpService, client?: unknown): Record<string, object> {
  const tiers = { core: 0, pro: 0, enterprise: 0 };
  for (const tool of tools) tiers[tool.tier]++;
  const nextpdf = { tiers, tool_count: tools.length, risk_model_version: 1, hitl_enabled: true };
  const views = canShowViews(client) && { resources: {}, extensions: { [UI_EXTENSION]: { mimeTypes: [UI_TYPE] } } };
  return { tools: { listChanged: false }, ...views, nextpdf, experimental: { nextpdf } };
}

/** `client` is the client's capabilities, here and below. */
export function toolList({ tools }: McpService, client: unknown): { tools: object[] } {
  const listed = tools.map(({ name, description, inputSchema, annotations }) => ({
    name,
    description,
    inputSchema,
    annotations,
  }));
  return { tools: canShowViews(client) ? withViewer(listed) : listed };
}

export function callOf({ caller }: McpService, { params }: JSONRPCRequest, client: unknown): Call {
  if (typeof params?.name !== "string") throw new McpError(ErrorCode.InvalidParams, "tools/call needs a tool's name.");
  const call = { caller, tool: params.name, args: params.arguments, canAsk: canShowForms(client) };
  return canShowViews(client) ? viewerCall({ ...call, canShow: true }) : call;
}

/** Every method but those of tools. */
export async function otherResult(request: JSONRPCRequest, client: unknown): Promise<Record<string, unknown>> {
  const result = canShowViews(client) && await resourceResult(request);
  if (!result) throw new McpError(ErrorCode.MethodNotFound, "Method not found");
  return { ...result };
}

/** Links a call to its request's cancellation and progress token. */
export function controlOf(
  service: McpService,
  { id, params }: JSONRPCRequest,
  { signal, sendNotification }: { signal: AbortSignal; sendNotification(message: ServerNotification): Promise<void> },
): Control {
  const progressToken = params?._meta?.progressToken;
  const isCancelled = service.isCancelled?.bind(undefined, id);
  if (progressToken === undefined) return { signal, isCancelled };
  let reached = -1;
  return {
    signal,
    isCancelled,
    progress(progress, total): void {
      // The protocol wants each figure above the last, and a call's second stage counts from 0 again.
      if (progress <= reached) return;
      reached = progress;
      sendNotification({ method: "notifications/progress", params: { progressToken, progress, total } }).catch(
        () => {},
      );
    },
  };
}
