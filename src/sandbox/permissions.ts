import type { Folder } from "./paths.ts";

const PERMISSIONS = ["read", "write", "net", "env", "sys", "run", "ffi", "import"] as const;

export const spellings = (
  folders: readonly Folder[],
): string[] => [...new Set(folders.flatMap((at) => [at.path, at.real]))];

/** Gives up every permission of this thread, for good. Workers that have started keep their own. */
export function revokePermissions(): void {
  for (const name of PERMISSIONS) Deno.permissions.revokeSync({ name });
}

/** What Deno says that this thread may do. It cannot list paths, so it is asked about each of `paths`. */
export function heldPermissions(paths: readonly string[]): Record<string, "all" | "none" | string[]> {
  const granted = (descriptor: Deno.PermissionDescriptor): boolean =>
    Deno.permissions.querySync(descriptor).state === "granted";
  return Object.fromEntries(PERMISSIONS.map((name) => {
    if (granted({ name })) return [name, "all"];
    if (name !== "read" && name !== "write") return [name, "none"];
    return [name, paths.filter((path) => granted({ name, path }))];
  }));
}
