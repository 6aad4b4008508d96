import { dirname } from "@std/path";
import { UserError } from "../model/errors.ts";
import { bytesOnDisk, FILE_BYTES } from "../sandbox/disk.ts";
import { writeAtomically } from "../sandbox/write.ts";
import type { Task } from "../workers/task.ts";
import { type CallerFiles, explained, type WriteTarget } from "./files.ts";

/** The files that one call may write, once it is approved. */
export class Outputs {
  readonly targets: WriteTarget[];

  /** Checks the paths now, and twice more when they are written. */
  constructor(private readonly files: CallerFiles, private readonly given: string[], private readonly task: Task) {
    this.targets = given.map((path) => files.target(path));
    if (new Set(this.paths.map((path) => path.toLowerCase())).size === given.length) return;
    throw new UserError("invalid_argument", "Two of the files would have the same name.");
  }

  get paths(): string[] {
    return this.targets.map(({ path }) => path);
  }

  /** Takes the content of each path, in order. Leaves none of the files if one cannot be written. */
  async writeAll(contents: Uint8Array[]): Promise<void> {
    if (contents.length !== this.targets.length) throw new Error("The files are not those that were approved.");
    const total = contents.reduce((sum, bytes) => sum + Math.max(bytes.length, FILE_BYTES), 0);
    try {
      await writeAtomically(this.targets.map(({ path }, index) => ({ path, bytes: contents[index] })), (staged) => {
        this.task.check();
        this.#checkUnchanged();
        this.#checkQuota(total, staged);
        if (staged) this.task.commit();
      });
    } catch (error) {
      const place = this.given.length > 1 ? dirname(this.paths[0]) : this.given[0];
      throw explained(error, "write_failed", "write", place, "The document is kept; try another path.");
    }
  }

  #checkUnchanged(): void {
    for (const [index, { path, existing }] of this.targets.entries()) {
      const now = this.files.target(this.given[index]);
      if (now.path === path && now.existing === existing) continue;
      throw new UserError("file_changed", `${path} changed after the approval, so nothing was written. Call again.`);
    }
  }

  /** Once staged, the new files lie in the folder and are counted there, as are those of a call that overlaps this. */
  #checkQuota(total: number, staged: boolean): void {
    const { own, caller: { maxDiskBytes } } = this.files;
    if (maxDiskBytes === undefined) return;
    const replaced = this.targets.reduce((sum, { size }) => sum + size, 0);
    if (bytesOnDisk(own.real, staged ? total : 0) + (staged ? 0 : total) - replaced <= maxDiskBytes) return;
    throw new UserError(
      "disk_full",
      `This key's files would take more than ${maxDiskBytes} bytes, which is max_disk_bytes. The document is kept. ` +
        "Overwrite a file, take the PDF as base64, or have the operator clear the folder.",
    );
  }
}
