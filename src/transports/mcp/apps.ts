// MCP Apps: a view of ours that the host shows in the conversation. Whatever is for that view alone travels in a
// result's `_meta`, from tools that only it can call. The model gets neither.
import type { CallToolResult, JSONRPCRequest } from "@modelcontextprotocol/sdk/types";
import type { Call, ToolListing, ViewAwaited } from "../../executor/call.ts";
import { TOKEN_ARGUMENT, VIEWER_PAGE } from "../../executor/listing.ts";
import { ErrorCode, McpError } from "./sdk.ts";

export const UI_EXTENSION = "io.modelcontextprotocol/ui";
export const UI_TYPE = "text/html;profile=mcp-app";

const VIEWER = { uri: "ui://nextpdf/viewer.html", name: "PDF viewer", mimeType: UI_TYPE };
/** An empty policy: the view loads nothing from outside. */
const VIEWER_META = { ui: { csp: {}, prefersBorder: true } };
const RESOURCE_NOT_FOUND = -32002;

const VIEWER_APPROVAL = {
  name: "viewer_approval",
  description: "For the viewer only: fetches what a human is to approve, and carries their answer.",
  inputSchema: {
    type: "object",
    properties: {
      request_id: { type: "string" },
      tool: { type: "string" },
      arguments: { type: "object" },
      secret: { type: "string" },
      approve: { type: "boolean" },
    },
    required: ["request_id", "tool", "arguments"],
  },
  annotations: { destructiveHint: false, openWorldHint: false },
};

export function canShowViews(capabilities: unknown): boolean {
  const declared = (capabilities as { extensions?: Record<string, { mimeTypes?: unknown }> })?.extensions
    ?.[UI_EXTENSION];
  return Boolean(declared) && (!Array.isArray(declared!.mimeTypes) || declared!.mimeTypes.includes(UI_TYPE));
}

/** Links the viewer to the tools that show a page or may need approval, and adds the viewer's own. */
export function withViewer(tools: Pick<ToolListing, "name" | "inputSchema">[]): object[] {
  // Some hosts know only the older, flat name.
  const linked = { ui: { resourceUri: VIEWER.uri }, "ui/resourceUri": VIEWER.uri };
  const { name, description, inputSchema, annotations } = VIEWER_PAGE;
  return [
    ...tools.map((tool) =>
      tool.name === "render_page" || TOKEN_ARGUMENT in tool.inputSchema.properties ? { ...tool, _meta: linked } : tool
    ),
    ...[{ name, description, inputSchema, annotations }, VIEWER_APPROVAL]
      .map((tool) => ({ ...tool, _meta: { ui: { visibility: ["app"] } } })),
  ];
}

/** The result of a `resources/*` method; nothing for any other. */
export async function resourceResult({ method, params }: JSONRPCRequest): Promise<object | undefined> {
  if (method === "resources/list") return { resources: [{ ...VIEWER, _meta: VIEWER_META }] };
  if (method === "resources/templates/list") return { resourceTemplates: [] };
  if (method !== "resources/read") return undefined;
  if (params?.uri !== VIEWER.uri) throw new McpError(RESOURCE_NOT_FOUND, "Resource not found", { uri: params?.uri });
  const { VIEWER_HTML: text } = await import("./viewer/page.ts");
  return { contents: [{ uri: VIEWER.uri, mimeType: UI_TYPE, text, _meta: VIEWER_META }] };
}

/** A call of one of the viewer's tools, as the executor takes it. An approval is the call that awaits it, sent again. */
export function viewerCall(call: Call): Call {
  if (call.tool === VIEWER_PAGE.name) return { ...call, fromView: {} };
  if (call.tool !== VIEWER_APPROVAL.name) return call;
  const { request_id: request, tool, arguments: args, secret, approve } = Object(call.args);
  if (typeof request !== "string" || typeof tool !== "string") {
    throw new McpError(ErrorCode.InvalidParams, `${call.tool} needs request_id and tool.`);
  }
  const answer = typeof secret === "string" && typeof approve === "boolean"
    ? { ticket: secret, approved: approve }
    : undefined;
  return { ...call, tool, args, answer, canAsk: false, fromView: { request } };
}

export function forViewOnly(data: object): CallToolResult {
  return { content: [{ type: "text", text: "For the viewer." }], _meta: { "nextpdf/viewer": data } };
}

/** The view finds its request in the first line, since some hosts pass it nothing of a result but the text. */
export function awaitingText({ request, tool, expiresIn }: ViewAwaited): string {
  return `Awaiting approval: ${tool}, ${request}\n\n` +
    "Nothing has been done yet. A viewer in this conversation shows the user the pages, with Approve and Decline. " +
    `Ask them to answer there within ${expiresIn} seconds, and do not repeat the call: you will be told the outcome. ` +
    "If they see no viewer, tell them that this app cannot show it, and that starting the server with the setting " +
    "approval: token lets them approve in the chat instead.";
}
