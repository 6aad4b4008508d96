import { PROGRAM_FOLDERS } from "../assets/workers.ts";
import type { Folder } from "./paths.ts";

const PERMISSIONS = ["read", "write", "net", "env", "sys", "run", "ffi", "import"] as const;

const spellings = (folders: readonly Folder[]): string[] => [...new Set(folders.flatMap((at) => [at.path, at.real]))];

/** For a worker that writes in one folder, reads there, in `readable` and in the program itself, and can do no more. */
export function confinedPermissions(writable: Folder, readable: readonly Folder[]): Deno.PermissionOptionsObject {
  return {
    ...Object.fromEntries(PERMISSIONS.map((name) => [name, false])),
    read: [...PROGRAM_FOLDERS, ...spellings([writable, ...readable])],
    write: spellings([writable]),
  };
}

/** Gives up every permission of this thread, for good. Workers that have started keep their own. */
export function revokePermissions(): void {
  for (const name of PERMISSIONS) Deno.permissions.revokeSync({ name });
}

/** What Deno says that this thread may do. It cannot list paths, so it is asked about each of `folders`. */
export function heldPermissions(folders: readonly Folder[]): Record<string, "all" | "none" | string[]> {
  const granted = (descriptor: Deno.PermissionDescriptor): boolean =>
    Deno.permissions.querySync(descriptor).state === "granted";
  return Object.fromEntries(PERMISSIONS.map((name) => {
    if (granted({ name })) return [name, "all"];
    if (name !== "read" && name !== "write") return [name, "none"];
    return [name, spellings(folders).filter((path) => granted({ name, path }))];
  }));
}
