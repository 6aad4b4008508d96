import type { CommandLine } from "./command-line.ts";
import { handOverTo, nextMessage } from "./engine.ts";
import { loadSetup, localCaller } from "./setup.ts";
import type { StdioOrders } from "./stdio.worker.ts";

/** MCP over stdio. The protocol runs in the engine's own thread, which saves each call two changes of thread. */
export async function serve(line: CommandLine): Promise<void> {
  const setup = await loadSetup(line);
  const [worker, tools] = await Promise.all([
    handOverTo("app/stdio.worker.ts", setup),
    import("../executor/toolset.ts").then(({ listTools }) => listTools(setup.settings)),
  ]);
  worker.postMessage({ setup, tools, caller: localCaller(setup) } satisfies StdioOrders);
  await nextMessage(worker);
}
