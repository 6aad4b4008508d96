import { dirname, isAbsolute, join, relative, resolve } from "@std/path";

/** An allowed folder under both its spellings, which differ when a link leads to it, as one does to macOS's /tmp. */
export interface Folder {
  path: string;
  real: string;
}

const MAX_LINKS = 40;
const WINDOWS = Deno.build.os === "windows";
const SEPARATOR = WINDOWS ? /[\\/]/ : "/";
/** Windows reads these as a device or a hidden stream, not as a file. */
const WINDOWS_SPECIAL_NAME = /:|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** The names that lead from `folder` down to `path`; undefined when `path` lies outside. Links are not followed. */
export function namesBelow(folder: string, path: string, rules = { relative, isAbsolute }): string[] | undefined {
  const way = rules.relative(folder, path);
  if (/^\.\.([\\/]|$)/.test(way) || rules.isAbsolute(way)) return undefined;
  return way === "" ? [] : way.split(SEPARATOR);
}

/** `path` made absolute from `base`, with `~` expanded; undefined for what cannot name a file on this system. */
export function absolutePath(path: string, base: string, home?: string): string | undefined {
  if (path.includes("\0") || (!WINDOWS && /^([a-z]:[\\/]|\\\\)/i.test(path))) return undefined;
  if (path.split(SEPARATOR, 1)[0] === "~") return home && join(home, path.slice(1));
  // On Windows `resolve` would ask for the working directory of the drive in "C:file".
  return WINDOWS && /^[a-z]:(?![\\/])/i.test(path) ? undefined : resolve(base, path);
}

/**
 * Where an absolute path really leads, with every link followed, dangling ones too; undefined once it leaves `folders`.
 * Deno's own permission check does not follow links, so this one must. It looks at nothing outside the folders.
 */
export function confine(path: string, folders: readonly Folder[], linksLeft = MAX_LINKS): string | undefined {
  for (const folder of folders) {
    const names = namesBelow(folder.real, path) ?? namesBelow(folder.path, path);
    if (!names) continue;
    if (WINDOWS && names.some((name) => WINDOWS_SPECIAL_NAME.test(name))) return undefined;
    let reached = folder.real;
    for (const [index, name] of names.entries()) {
      reached = join(reached, name);
      const entry = entryAt(reached);
      if (!entry) break;
      if (!entry.isSymlink) continue;
      const target = resolve(dirname(reached), Deno.readLinkSync(reached), ...names.slice(index + 1));
      return linksLeft > 0 ? confine(target, folders, linksLeft - 1) : undefined;
    }
    return join(folder.real, ...names);
  }
  return undefined;
}

/** What lies at a path, a link itself included; undefined when nothing does. */
export function entryAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return undefined;
    throw error;
  }
}
