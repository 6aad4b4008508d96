import { assetFolders, pathsOf } from "../../assets/folders.ts";
import { workerUrl } from "../../assets/workers.ts";
import { UserError } from "../../model/errors.ts";
import { fontsFolder } from "../../text/families.ts";
import { type PoolOptions, type RunOptions, WorkerPool } from "../../workers/pool.ts";
import type { EDIT_JOBS } from "../edit/jobs.ts";
import type { READ_JOBS } from "../jobs.ts";

type Jobs = typeof READ_JOBS & typeof EDIT_JOBS;

/** Hosts give up on a call after a minute. */
const MAX_JOB_SECONDS = 50;
const MAX_HEAP_MIB = 640;
/** A further one starts only while the others are busy. */
export const MAX_WORKERS = Math.max(2, navigator.hardwareConcurrency);

let pool: WorkerPool<Jobs> | undefined;

/** Runs a job that parses foreign bytes where it can reach no user file, and where a hang or a crash costs one call. */
export function runIsolated<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  options?: AbortSignal | RunOptions,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  pool ??= createPool();
  return pool.run(name, input, options instanceof AbortSignal ? { signal: options } : options);
}

/** Starts the first worker while its file is still being read. The job that follows meets whatever goes wrong. */
export async function startIsolation(): Promise<void> {
  if (!pool) await runIsolated("loadParser", {}).catch(() => {});
}

function createPool(): WorkerPool<Jobs> {
  const folders = { ...assetFolders(), fonts: fontsFolder() };
  return new WorkerPool({
    entry: workerUrl("pdf/isolation/jobs.worker.ts"),
    grants: { read: pathsOf(folders) },
    setup: folders,
    size: MAX_WORKERS,
    seconds: MAX_JOB_SECONDS,
    heapMiB: MAX_HEAP_MIB,
    // A long scan is read in one job a page.
    extendsCaller: true,
    explain,
  });
}

const explain: PoolOptions["explain"] = (fault, { seconds, heapMiB }) => {
  if (fault.kind === "crashed") {
    const cause = fault.cause.slice(0, 200);
    return new UserError("damaged_pdf", `The PDF could not be processed (${cause}). Get an intact copy of the file.`);
  }
  const limit = fault.kind === "timed-out" ? `${seconds} seconds` : `${heapMiB} MiB of memory`;
  return new UserError("limit_exceeded", `The PDF needs more than ${limit}. Use fewer pages or a simpler file.`);
};
