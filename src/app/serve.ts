import { revokePermissions } from "../sandbox/permissions.ts";
import { print } from "../sandbox/streams.ts";
import type { CommandLine } from "./command-line.ts";
import { startEngine } from "./engine.ts";
import { loadSetup, localCaller } from "./setup.ts";

/**
 * MCP over stdio. This thread gives up every permission and only speaks the protocol, so it answers pings and
 * cancellations while the engine's thread works. The two load their code side by side.
 */
export async function serve(line: CommandLine): Promise<void> {
  const setup = await loadSetup(line);
  const executor = startEngine(setup, { audit: true, warm: true });
  const [{ listTools }, { createMcpServer }, { StdioTransport }] = await Promise.all([
    import("../executor/toolset.ts"),
    import("../transports/mcp/server.ts"),
    import("../transports/mcp/stdio.ts"),
  ]);
  revokePermissions();

  const transport = new StdioTransport({
    read: (buffer) => Deno.stdin.read(buffer),
    write: (text) => print(Deno.stdout, text),
  });
  const service = { executor, tools: listTools(setup.settings), caller: localCaller(setup), version: setup.version };
  await createMcpServer({ ...service, inputClosed: transport.inputClosed }).connect(transport);
  await transport.finished;
}
