import { BUNDLED, PROGRAM_FOLDERS } from "../assets/workers.ts";
import { UserError } from "../model/errors.ts";
import { truncated } from "../model/wording.ts";

/** All that a thread may reach, besides the program's own code and assets. */
export interface Grants {
  read?: readonly (string | URL)[];
  write?: readonly string[];
  net?: readonly string[];
}

/** A permission that is not named here is not granted. */
export function permissionsFor({ read = [], write = [], net = [] }: Grants): Deno.PermissionOptionsObject {
  return {
    read: [...PROGRAM_FOLDERS, ...read],
    write: write.length > 0 && [...write],
    net: net.length > 0 && [...net],
    // From source, a thread loads packages from a registry, and Deno asks for this even when it has them cached.
    import: !BUNDLED && "inherit",
  };
}

/** Starts a thread with fewer permissions than this one. Only a Web Worker can be given those. */
export function spawn(entry: URL, grants: Grants, onDeath: (cause: string) => void): Worker {
  const worker = new Worker(entry, { type: "module", deno: { permissions: permissionsFor(grants) } });
  worker.onerror = (event): void => {
    event.preventDefault();
    onDeath(event.message);
  };
  return worker;
}

/** The fault lies with the installation, never with the caller's file. */
export function cannotStart(cause: string): UserError {
  return new UserError(
    "internal_error",
    `The server could not load a part of itself (${truncated(cause, 300)}). The input is not at fault. ` +
      "Restart or reinstall the server, and report this.",
  );
}

/** Lets the program end while the worker idles. Deno keeps a Web Worker's `ref` method under a nameless symbol. */
export function unref(worker: Worker): void {
  const ref = Object.getOwnPropertySymbols(Worker.prototype).find((symbol) => symbol.description === undefined);
  if (ref) Reflect.get(worker, ref).call(worker, false);
}
