import type { Caller, Executor, Outcome, ToolListing } from "../executor/call.ts";
import { withinLimits } from "../executor/limits.ts";
import type { Setup } from "../executor/settings.ts";
import { print } from "../sandbox/streams.ts";
import { lazy } from "../tools/tool.ts";
import { createMcpServer } from "../transports/mcp/server.ts";
import { type StdioInput, StdioLink } from "../transports/mcp/stdio-link.ts";
import { StdioTransport } from "../transports/mcp/stdio.ts";
import { throttled } from "../workers/task.ts";
import { serveMainThread } from "./confined-thread.ts";

interface Orders {
  setup: Setup;
  tools: ToolListing[];
  caller: Caller;
  memory: SharedArrayBuffer;
}

export interface StdioEngine {
  /** Resolves when the program may end. */
  serve(orders: Orders): Promise<void>;
  receive(input: StdioInput): void;
}

/** After the handshake, and long before an agent's first call. */
const WARM_UP_MILLISECONDS = 100;

/** The handshake needs none of this. */
const executors = lazy(() => import("./local-executor.ts"));

let transport: StdioTransport;

async function serve({ setup, tools, caller, memory }: Orders): Promise<void> {
  const engine = lazy(async () => (await executors()).localExecutor(setup)), running = new Set<Promise<Outcome>>();
  const warmUp = setTimeout(async () => (await executors()).warmUp(setup), WARM_UP_MILLISECONDS);
  const executor: Executor = withinLimits({
    render: async (call, control) => (await engine()).render(call, control),
    execute(call, control) {
      clearTimeout(warmUp);
      const progress = throttled(control?.progress);
      const outcome = engine().then((loaded) => loaded.execute(call, { ...control, progress }))
        .finally(() => running.delete(outcome));
      running.add(outcome);
      return outcome;
    },
  });
  transport = new StdioTransport(new StdioLink((text) => print(Deno.stdout, text), memory));
  const { inputClosed, finished, isCancelled } = transport;
  createMcpServer({ executor, tools, caller, version: setup.version, inputClosed, isCancelled }).connect(transport);

  await finished;
  // A cancelled call is owed no reply, but it may have a half-written file to remove.
  await Promise.all(running);
}

serveMainThread({ serve, receive: (input) => transport.receive(input) } satisfies StdioEngine);
