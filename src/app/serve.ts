import { listTools } from "../executor/toolset.ts";
import { revokePermissions } from "../sandbox/permissions.ts";
import { print, readInput } from "../sandbox/streams.ts";
import type { CommandLine } from "./command-line.ts";
import { startEngine } from "./engine.ts";
import { loadSetup, localCaller } from "./setup.ts";

/**
 * MCP over stdio. This thread gives up every permission and only speaks the protocol, so it answers pings and
 * cancellations while the engine's thread works. The two load their code side by side.
 */
export async function serve(line: CommandLine): Promise<void> {
  const setup = await loadSetup(line);
  const tools = listTools(setup.settings);
  const [executor, { createMcpServer }, { StdioTransport }] = await Promise.all([
    startEngine(setup, { audit: true, warm: true }),
    import("../transports/mcp/server.ts"),
    import("../transports/mcp/stdio.ts"),
  ]);
  revokePermissions();

  const transport = new StdioTransport({
    read: readInput,
    write: (text) => print(Deno.stdout, text),
  });
  const service = { executor, tools, caller: localCaller(setup), version: setup.version };
  await createMcpServer({ ...service, inputClosed: transport.inputClosed }).connect(transport);
  await transport.finished;
  // A cancelled call is owed no reply, but it may have a half-written file to remove.
  await executor.settled();
}
