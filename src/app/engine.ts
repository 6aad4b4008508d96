import { pathsOf } from "../assets/folders.ts";
import { workerUrl } from "../assets/workers.ts";
import type { Executor } from "../executor/call.ts";
import type { Setup } from "../executor/settings.ts";
import { revokePermissions, spellings } from "../sandbox/permissions.ts";
import { Channel, type Methods } from "../workers/channel.ts";
import { cannotStart, type Grants, spawn } from "../workers/spawn.ts";
import type { CommandEngine } from "./engine.worker.ts";

/** The second wall: all that Deno lets an engine's thread do. */
export function engineGrants({ tempFolder, readFolders, assetFolders }: Setup): Grants {
  const read = [...spellings([tempFolder, ...readFolders]), ...pathsOf(assetFolders)];
  return { read, write: spellings([tempFolder]) };
}

/** Starts a confined thread, and then gives up every permission of this one. */
export async function handOverTo<Far extends Methods<Far>>(
  entry: `${string}.worker.ts`,
  grants: Grants,
): Promise<Channel<Far>> {
  const { promise, resolve: loaded, reject } = Promise.withResolvers<void>();
  const worker = spawn(workerUrl(entry), grants, (cause) => reject(cannotStart(cause)));
  const channel = new Channel<Far>(worker, { loaded });
  // A worker loads its modules with its parent's permissions, and says when it has.
  await promise;
  // From here on, its death is the program's.
  worker.onerror = null;
  revokePermissions();
  return channel;
}

/** An executor with no audit log and no time limit, for a command that a person runs. */
export async function startEngine(setup: Setup): Promise<Executor> {
  const engine = await handOverTo<CommandEngine>("app/engine.worker.ts", engineGrants(setup));
  const { withinLimits } = await import("../executor/limits.ts");
  return withinLimits({
    execute: (call) => engine.call("execute", setup, call),
    render: (call) => engine.call("render", setup, call),
  });
}
