import { workerUrl } from "../assets/workers.ts";
import { type RemoteExecutor, remoteExecutor } from "../executor/remote.ts";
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

/** Starts an executor, with a store of its own, in a confined thread. Resolves once this one may drop its permissions. */
export async function startEngine(setup: Setup, options: EngineOptions): Promise<RemoteExecutor> {
  const worker = new Worker(workerUrl("app/engine.worker.ts"), {
    type: "module",
    deno: { permissions: enginePermissions(setup) },
  });
  worker.postMessage({ setup, options });
  // A worker loads its modules with its parent's permissions.
  await new Promise((resolve) => worker.onmessage = resolve);
  return remoteExecutor(worker);
}
