import type { CallToolResult } from "@modelcontextprotocol/sdk/types";
import type { Outcome, Question, ToolResult } from "../../executor/call.ts";
import { ErrorCode, McpError } from "./sdk.ts";

const text = (text: string): { type: "text"; text: string } => ({ type: "text", text });

/** An outcome as MCP's reply to `tools/call`. */
export function callResult(outcome: Exclude<Outcome, Question>): CallToolResult {
  if (outcome.kind === "done") return success(outcome.result);
  if (outcome.kind === "needs-approval") {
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
