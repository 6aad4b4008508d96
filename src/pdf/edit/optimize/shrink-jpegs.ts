// Shrinks a file's JPEGs on every core, in workers that load nothing else.
import { Buffer } from "node:buffer";
import { workerUrl } from "../../../assets/workers.ts";
import { WorkerPool } from "../../../workers/pool.ts";
import type { JpegReduction } from "../images/raster.ts";

/** The files lie one after another in `data`, since one large array passes to a worker sooner than many small ones. */
interface Batch {
  data: Uint8Array;
  jpegs: (Omit<JpegReduction, "contents"> & { length: number })[];
  coarseness: number;
}

export type Jobs = { shrink(batch: Batch): { made: (Uint8Array | undefined)[] } };

/** Fewer are done before the workers would have started. */
const MIN_BYTES = 4 * 2 ** 20;
/** A worker gets about so much at a time, since it stands idle between two jobs. */
const BATCH_BYTES = 6 * 2 ** 20;

let pool: WorkerPool<Jobs> | undefined;

/** Each one's new file, or undefined where the caller is to make it, and so to meet whatever fault there is. */
export function shrinkJpegs(
  jpegs: (JpegReduction | undefined)[],
  coarseness: number,
): (Promise<Uint8Array | undefined> | undefined)[] {
  const wanted = jpegs.filter((jpeg) => jpeg !== undefined), size = navigator.hardwareConcurrency;
  const total = wanted.reduce((sum, { contents }) => sum + contents.length, 0);
  if (size < 2 || wanted.length < 2 || total < MIN_BYTES) return [];
  pool ??= new WorkerPool<Jobs>({
    entry: workerUrl("pdf/edit/optimize/shrink.worker.ts"),
    grants: { read: [] },
    size,
    seconds: 50,
    idleSeconds: 20,
    heapMiB: 128,
    extendsCaller: true,
    explain: ({ kind }) => new Error(kind),
  });
  const results = new Map<JpegReduction | undefined, Promise<Uint8Array | undefined>>();
  for (const batch of batchesOf(wanted, size * Math.ceil(total / size / BATCH_BYTES))) {
    const job = pool.run("shrink", {
      data: Buffer.concat(batch.map(({ contents }) => contents)),
      jpegs: batch.map(({ contents, ...rest }) => ({ ...rest, length: contents.length })),
      coarseness,
    });
    batch.forEach((jpeg, at) => results.set(jpeg, job.then(({ made }) => made[at], () => undefined)));
  }
  return jpegs.map((jpeg) => results.get(jpeg));
}

/** Of about equal size: the largest file first, each to the batch that has least. */
function batchesOf(jpegs: JpegReduction[], count: number): JpegReduction[][] {
  const batches = Array.from(
    { length: Math.min(count, jpegs.length) },
    () => ({ own: [] as JpegReduction[], bytes: 0 }),
  );
  for (const jpeg of jpegs.toSorted((a, b) => b.contents.length - a.contents.length)) {
    const least = batches.reduce((best, batch) => batch.bytes < best.bytes ? batch : best);
    least.own.push(jpeg);
    least.bytes += jpeg.contents.length;
  }
  return batches.map(({ own }) => own);
}
