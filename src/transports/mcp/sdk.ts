// All that the program takes from the SDK at start-up. The build trims the SDK down to this.
// The SDK's types resolve only without `.js`, and its code only with it.
export { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/types"
export { ElicitResultSchema, ErrorCode, JSONRPCMessageSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
