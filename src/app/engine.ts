import { workerUrl } from "../assets/workers.ts";
import type { Executor } from "../executor/call.ts";
import { remoteExecutor } from "../executor/remote.ts";
import type { Setup } from "../executor/settings.ts";
import { revokePermissions, spellings } from "../sandbox/permissions.ts";
import { permissionsFor } from "../workers/spawn.ts";
import { pathsOf } from "../assets/folders.ts";

/** The second wall: all that Deno lets the engine's thread do. */
export function enginePermissions({ tempFolder, readFolders, assetFolders }: Setup): Deno.PermissionOptionsObject {
  const read = [...spellings([tempFolder, ...readFolders]), ...pathsOf(assetFolders)];
  return permissionsFor({ read, write: spellings([tempFolder]) });
}

export function nextMessage(worker: Worker): Promise<unknown> {
  return new Promise((resolve) => worker.onmessage = resolve);
}

/** Starts a confined thread, and then gives up every permission of this one. */
export async function handOverTo(entry: `${string}.worker.ts`, setup: Setup): Promise<Worker> {
  const worker = new Worker(workerUrl(entry), { type: "module", deno: { permissions: enginePermissions(setup) } });
  // A worker loads its modules with its parent's permissions, and says when it has.
  await nextMessage(worker);
  revokePermissions();
  return worker;
}

/** An executor with no audit log, for a command that a person runs. */
export async function startEngine(setup: Setup): Promise<Executor> {
  const worker = await handOverTo("app/engine.worker.ts", setup);
  worker.postMessage(setup);
  return remoteExecutor(worker);
}
