import { workerUrl } from "../../assets/workers.ts";
import { fontsFolder } from "../../text/families.ts";
import type { EDIT_JOBS } from "../edit/jobs.ts";
import type { READ_JOBS } from "../jobs.ts";
import { IsolatedWorker } from "./isolated-worker.ts";

type Jobs = typeof READ_JOBS & typeof EDIT_JOBS;

/** Hosts give up on a call after a minute. */
const MAX_JOB_SECONDS = 50;
const MAX_HEAP_MIB = 640;
/** The second starts only while the first is busy, so that one slow file does not hold up every caller. */
const MAX_WORKERS = 2;

let workers: IsolatedWorker[] | undefined;
const waiting: (() => void)[] = [];

/** Runs a job that parses foreign bytes where it can reach no user file, and where a hang or a crash costs one call. */
export async function runIsolated<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  workers ??= Array.from({ length: MAX_WORKERS }, createWorker);
  while (workers.every((worker) => worker.busy)) await new Promise<void>((resolve) => waiting.push(resolve));
  const job = input as { bytes?: Uint8Array };
  const idle = workers.filter((worker) => !worker.busy);
  try {
    const worker = idle.find((candidate) => candidate.holds(job.bytes)) ?? idle[0];
    return await worker.run(name, job, signal) as Awaited<ReturnType<Jobs[Name]>>;
  } finally {
    for (const wake of waiting.splice(0)) wake();
  }
}

function createWorker(): IsolatedWorker {
  const entry = workerUrl("pdf/isolation/jobs.worker.ts");
  return new IsolatedWorker({ entry, seconds: MAX_JOB_SECONDS, heapMiB: MAX_HEAP_MIB, fontsFolder: fontsFolder() });
}
