// All that the program takes from the SDK at start-up. The build trims the SDK down to this.
export { Server } from "@modelcontextprotocol/sdk/server/index.js";
export { ElicitResultSchema, ErrorCode, JSONRPCMessageSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
