import type { Caller, Executor, Outcome, ToolListing } from "../executor/call.ts";
import { withinLimits } from "../executor/limits.ts";
import { throttled } from "../executor/progress.ts";
import type { Setup } from "../executor/settings.ts";
import { print, readInput } from "../sandbox/streams.ts";
import { createMcpServer } from "../transports/mcp/server.ts";
import { StdioTransport } from "../transports/mcp/stdio.ts";
import { awaitOrders } from "./confined-thread.ts";
import { localExecutor, warmUp } from "./local-executor.ts";

export interface StdioOrders {
  setup: Setup;
  tools: ToolListing[];
  caller: Caller;
}

/** After the handshake, and long before an agent's first call. */
const WARM_UP_MILLISECONDS = 100;

awaitOrders<StdioOrders>(async ({ setup, tools, caller }, port) => {
  const engine = withinLimits(localExecutor(setup)), running = new Set<Promise<Outcome>>();
  const executor: Executor = {
    ...engine,
    execute(call, control) {
      const outcome = engine.execute(call, { ...control, progress: throttled(control?.progress) }).finally(() =>
        running.delete(outcome)
      );
      running.add(outcome);
      return outcome;
    },
  };
  const transport = new StdioTransport({ read: readInput, write: (text) => print(Deno.stdout, text) });
  const { inputClosed, finished } = transport;
  await createMcpServer({ executor, tools, caller, version: setup.version, inputClosed }).connect(transport);
  setTimeout(() => warmUp(setup), WARM_UP_MILLISECONDS);

  await finished;
  // A cancelled call is owed no reply, but it may have a half-written file to remove.
  await Promise.all(running);
  port.postMessage("finished");
});
