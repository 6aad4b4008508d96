import { dirname, join } from "@std/path";
import { UserError } from "../model/errors.ts";
import { truncated } from "../model/wording.ts";
import { absolutePath, confine, entryAt, type Folder, namesBelow } from "../sandbox/paths.ts";
import type { SourceFile } from "../tools/tool.ts";
import type { Caller } from "./call.ts";
import type { Setup } from "./settings.ts";

const MAX_SOURCE_BYTES = 256 * 2 ** 20;
const MAX_PATH_LENGTH = 4096;

/** A place that the policy lets a call write to. */
export interface WriteTarget {
  path: string;
  /** Identifies the file that lies there now. Unset when there is none. */
  existing?: string;
  /** That file's length. */
  size: number;
}

/** The first wall: the files that one caller may read and write. */
export class CallerFiles {
  readonly own: Folder;

  constructor(private readonly setup: Setup, readonly caller: Caller) {
    const { path, real } = setup.tempFolder;
    this.own = caller.folder ? { path: join(path, caller.folder), real: join(real, caller.folder) } : setup.tempFolder;
  }

  /** The caller's grants, as far as they lie inside `read_dirs`. */
  granted(): Folder[] {
    return this.caller.readDirs.flatMap((path) => {
      const real = confine(path, this.setup.readFolders);
      return real ? [{ path, real }] : [];
    });
  }

  read(given: string, beside?: string): SourceFile {
    try {
      const folders = [this.own, ...this.granted()];
      const path = this.#resolve(given, beside ? dirname(beside) : this.own.real, folders);
      if (!path) {
        throw new UserError(
          "path_rejected",
          `Source path rejected by security policy: ${quoted(given)}. Files are read only from ` +
            `${folders.map((folder) => folder.path).join(", ")}. Move the file there, send it as a data: URI, ` +
            "or have the operator add its folder to read_dirs.",
        );
      }
      const entry = entryAt(path);
      if (!entry?.isFile) {
        throw new UserError(
          "source_not_found",
          `There is no file at ${path}. A relative path starts at ${this.own.path}.`,
        );
      }
      if (entry.size > MAX_SOURCE_BYTES) {
        throw new UserError("limit_exceeded", `${path} has ${entry.size} bytes; the limit is ${MAX_SOURCE_BYTES}.`);
      }
      // Deno's `readFile` holds the file twice for a moment.
      return { bytes: Deno.readFileSync(path), path };
    } catch (error) {
      throw explained(error, "read_failed", "read", given, "Check its name and permissions.");
    }
  }

  target(given: string): WriteTarget {
    try {
      return this.#inspectTarget(given);
    } catch (error) {
      throw explained(error, "write_failed", "write", given, "The document is kept; try another path.");
    }
  }

  #inspectTarget(given: string): WriteTarget {
    if (given.trim() === "") {
      throw new UserError("invalid_argument", "file_path is empty. Name a file, or leave it out to get base64.");
    }
    const path = this.#resolve(given, this.own.real, [this.own]);
    if (!path) {
      throw new UserError(
        "path_rejected",
        `Output path rejected by security policy: ${quoted(given)}. Files are written only inside ${this.own.path}. ` +
          'Give a path there, or just a name such as "report.pdf".',
      );
    }
    const entry = entryAt(path);
    if (/[\\/]$/.test(given) || path === this.own.real || (entry && !entry.isFile)) {
      throw new UserError(
        "invalid_argument",
        `${quoted(given)} is not a file's path. End it with a name such as "report.pdf".`,
      );
    }
    const existing = entry && [entry.ino, entry.size, entry.mtime?.getTime(), entry.ctime?.getTime()].join();
    return { path, existing, size: entry?.size ?? 0 };
  }

  #resolve(given: string, base: string, folders: Folder[]): string | undefined {
    const absolute = given.length <= MAX_PATH_LENGTH && absolutePath(given, base, this.setup.home);
    const path = absolute ? confine(absolute, folders) : undefined;
    return path && !this.#isPrivate(path) && !this.#isAnotherCallers(path) ? path : undefined;
  }

  /** Compares files, not names, which a hard link or a case-blind file system would defeat. */
  #isPrivate(path: string): boolean {
    const entry = entryAt(path);
    return [...this.setup.privateFiles, ...this.#presentKeyFile()].some((file) =>
      file.path === path || (entry?.ino && entry.ino === file.ino && entry.dev === file.dev)
    );
  }

  /** It may have been replaced since start-up. Where this thread cannot look at it, no caller can either. */
  #presentKeyFile(): Setup["privateFiles"] {
    const path = this.setup.settings.api_keys_file;
    try {
      return path ? [{ ...Deno.statSync(path), path }] : [];
    } catch {
      return [];
    }
  }

  /** A granted folder may hold `temp_dir`, and in it every other caller's folder. */
  #isAnotherCallers(given: string): boolean {
    // A case-blind file system has many names for one folder.
    const path = entryAt(given) ? Deno.realPathSync(given) : given;
    return namesBelow(this.setup.tempFolder.real, path) !== undefined && !namesBelow(this.own.real, path);
  }
}

function quoted(path: string): string {
  return JSON.stringify(truncated(path, 200));
}

/** Gives the system's reason, without Deno's account of the call that failed. */
export function explained(error: unknown, code: string, verb: string, path: string, advice: string): unknown {
  if (error instanceof UserError || !(error instanceof Error) || error.name === "AbortError") return error;
  const reason = error.message.replace(/ \(os error.*/s, "");
  return new UserError(code, `Could not ${verb} ${quoted(path)}: ${reason}. ${advice}`);
}
