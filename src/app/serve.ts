import { print, readInputEagerly } from "../sandbox/streams.ts";
import { StdioLink } from "../transports/mcp/stdio-link.ts";
import { type LineReceiver, readLines } from "../transports/mcp/stdio-reader.ts";
import type { CommandLine } from "./command-line.ts";
import { engineGrants, handOverTo } from "./engine.ts";
import { loadSetup, localCaller } from "./setup.ts";
import type { StdioEngine } from "./stdio.worker.ts";

/**
 * MCP over stdio. This thread reads, so that a ping or a cancellation gets through however busy the engine is.
 * The engine speaks the protocol and writes its own replies, which saves each call a change of thread.
 */
export async function serve(line: CommandLine): Promise<void> {
  const setup = await loadSetup(line);
  const [engine, tools] = await Promise.all([
    handOverTo<StdioEngine>("app/stdio.worker.ts", engineGrants(setup)),
    import("../executor/toolset.ts").then(({ listTools }) => listTools(setup.settings)),
  ]);
  const link = new StdioLink((text) => print(Deno.stdout, text));
  const finished = engine.call("serve", { setup, tools, caller: localCaller(setup), memory: link.memory });
  const receiver: LineReceiver = (input) => engine.tell("receive", input);
  readLines(readInputEagerly, link, receiver);
  await finished;
}
