import type { CallToolResult } from "@modelcontextprotocol/sdk/types";
import type { Call, Outcome, Question, ToolResult } from "../../executor/call.ts";
import { VIEWER_PAGE } from "../../executor/listing.ts";
import { awaitingText, forViewOnly } from "./apps.ts";
import { ErrorCode, McpError } from "./sdk.ts";

const text = (text: string): { type: "text"; text: string } => ({ type: "text", text });

/** An outcome as MCP's reply to `tools/call`. */
export function callResult(outcome: Exclude<Outcome, Question>, call: Call): CallToolResult {
  if (outcome.kind === "done") {
    const { result } = outcome;
    return call.tool === VIEWER_PAGE.name && result.kind === "data" ? forViewOnly(result.data) : success(result);
  }
  if (outcome.kind === "needs-approval") {
    if (outcome.by === "view") return { content: [text(awaitingText(outcome))], isError: false };
    if (outcome.by === "review") {
      const { details, ticket: secret, revisions, expiresIn: expires_in } = outcome;
      return forViewOnly({ details, secret, revisions, expires_in });
    }
    return { content: [text(outcome.challenge), text(outcome.details)], isError: false };
  }
  if (outcome.code === "unknown_tool") throw new McpError(ErrorCode.InvalidParams, outcome.message);
  return { content: [text(`${outcome.code}: ${outcome.message}`)], isError: true };
}

function success(result: ToolResult): CallToolResult {
  switch (result.kind) {
    case "data":
      return { content: [text(JSON.stringify(result.data))], structuredContent: result.data };
    case "text":
      return { content: [text(result.text)] };
    case "image":
      return { content: [{ type: "image", data: result.png.toBase64(), mimeType: "image/png" }, text(result.text)] };
  }
}
