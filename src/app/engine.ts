import { workerUrl } from "../assets/workers.ts";
import type { Executor } from "../executor/call.ts";
import { remoteExecutor } from "../executor/remote.ts";
import type { Setup } from "../executor/settings.ts";
import { confinedPermissions } from "../sandbox/permissions.ts";

export interface EngineOptions {
  /** Writes the audit log. */
  audit: boolean;
  /** Loads the text engine and the writer at once, and not on the first call that needs them. */
  warm: boolean;
}

/** The second wall: all that Deno lets the engine's thread do. */
export function enginePermissions({ tempFolder, readFolders, fontsFolder }: Setup): Deno.PermissionOptionsObject {
  return confinedPermissions(tempFolder, fontsFolder ? [...readFolders, fontsFolder] : readFolders);
}

/** Starts an executor, with a store of its own, in a confined thread. Calls may be made at once. */
export function startEngine(setup: Setup, options: EngineOptions): Executor {
  const worker = new Worker(workerUrl("app/engine.worker.ts"), {
    type: "module",
    deno: { permissions: enginePermissions(setup) },
  });
  worker.postMessage({ setup, options });
  return remoteExecutor(worker);
}
