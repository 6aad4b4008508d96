// Has workers that load nothing else shrink a file's JPEGs from the last backwards, until they meet the caller, who
// starts at once with the first. So no core waits for a worker to start, or for another's larger share.
import { setTimeout as sleep } from "node:timers/promises";
import { workerUrl } from "../../../assets/workers.ts";
import { WorkerPool } from "../../../workers/pool.ts";
import type { JpegReduction } from "../images/raster.ts";

interface Work {
  /** The files, one after another. */
  data: SharedArrayBuffer;
  jpegs: (Omit<JpegReduction, "contents"> & { index: number; start: number; length: number })[];
  /** By index: the number of the thread that has taken the picture, or 0. */
  takers: Int32Array;
  taker: number;
  coarseness: number;
  secondsEach: number;
}

/** The new files, by index. */
export type Made = Map<number, Uint8Array | undefined>;
export type ShrinkJobs = { shrink(work: Work): Promise<Made> };

/** The caller is done with so many before a worker would have started and had its code compiled. */
const BYTES_FOR_A_WORKER = 8 * 2 ** 20;
const CALLER = -1;

let pool: WorkerPool<ShrinkJobs> | undefined;

/**
 * Returns a way to get each one's new file, in order. That is undefined where the caller is to make it, and so to meet
 * whatever fault there is.
 */
export function shrinkJpegs(
  reductions: (JpegReduction | undefined)[],
  coarseness: number,
  secondsEach: number,
): (index: number) => Promise<Uint8Array | undefined> {
  let total = 0;
  const jpegs = reductions.flatMap((reduction, index) => {
    if (!reduction) return [];
    const { contents: { length }, ...rest } = reduction;
    return { ...rest, index, length, start: (total += length) - length };
  });
  const size = navigator.hardwareConcurrency - 1;
  const count = Math.min(size, jpegs.length - 1, Math.floor(total / BYTES_FOR_A_WORKER) - 1);
  if (count < 1) return () => Promise.resolve(undefined);
  pool ??= new WorkerPool<ShrinkJobs>({
    entry: workerUrl("pdf/edit/optimize/shrink.worker.ts"),
    grants: { read: [] },
    size,
    seconds: secondsEach,
    idleSeconds: 20,
    heapMiB: 128,
    extendsCaller: true,
    explain: ({ kind }) => new Error(kind),
  });
  const data = new SharedArrayBuffer(total), takers = new Int32Array(new SharedArrayBuffer(4 * reductions.length));
  for (const { index, start } of jpegs) new Uint8Array(data).set(reductions[index]!.contents, start);
  const jobs = Array.from(
    { length: count },
    (_, at) => pool!.run("shrink", { data, jpegs, takers, taker: at + 1, coarseness, secondsEach }).catch(() => {}),
  );
  return async (index) => {
    // A new worker gets its job only when this thread hears that it is ready, and only a timer lets messages in.
    if (index > 0 && !takers.some((taker) => taker > 0)) await sleep(0);
    const taker = Atomics.compareExchange(takers, index, 0, CALLER);
    return taker > 0 ? (await jobs[taker - 1])?.get(index) : undefined;
  };
}
