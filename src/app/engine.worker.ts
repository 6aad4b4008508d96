import type { Call, Executor, RenderCall } from "../executor/call.ts";
import type { Setup } from "../executor/settings.ts";
import { serveMainThread } from "./confined-thread.ts";
import { localExecutor } from "./local-executor.ts";

/** The person can stop the command. */
const UNHURRIED = { seconds: 86_400 };

const executor = (setup: Setup): Executor => localExecutor(setup, { audit: () => {} });
const engine = {
  execute: (setup: Setup, call: Call) => executor(setup).execute(call, UNHURRIED),
  render: (setup: Setup, call: RenderCall) => executor(setup).render(call, UNHURRIED),
};

export type CommandEngine = typeof engine;

serveMainThread(engine);
