import { silenceConsole } from "../assets/console.ts";
import { type Port, serveExecutor } from "../executor/remote.ts";
import type { Setup } from "../executor/settings.ts";
import type { EngineOptions } from "./engine.ts";
import { localExecutor, warmUp } from "./local-executor.ts";

silenceConsole();

// A library's stray rejection would otherwise end the thread, and every open document with it.
addEventListener("unhandledrejection", (event) => event.preventDefault());

const port = self as unknown as Port;
port.postMessage("loaded");
port.onmessage = ({ data: { setup, options } }: MessageEvent<{ setup: Setup; options: EngineOptions }>) => {
  serveExecutor(localExecutor(setup, { audit: options.audit ? undefined : () => {} }), port);
  if (options.warm) warmUp(setup);
};
