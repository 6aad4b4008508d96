// All that the program takes from the SDK at start-up. The build trims the SDK down to this.
// The SDK's types resolve only without `.js`, and its code only with it.
export { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/types"
export { ErrorCode, JSONRPCMessageSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { ElicitResultSchema } from "@modelcontextprotocol/sdk/types.js";

/** Behind a function, so that the built program makes the schema only when it asks a question. */
export const elicitResultSchema = (): typeof ElicitResultSchema => ElicitResultSchema;
