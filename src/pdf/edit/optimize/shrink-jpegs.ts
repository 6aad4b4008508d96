// Shrinks a file's JPEGs on every core, in workers that load nothing else.
import { workerUrl } from "../../../assets/workers.ts";
import { WorkerPool } from "../../../workers/pool.ts";
import type { JpegReduction } from "../images/raster.ts";

export type Jobs = { shrink(job: JpegReduction & { coarseness: number }): { jpeg?: Uint8Array } };

/** Fewer are done before the workers would have started. */
const MIN_BYTES = 4 * 2 ** 20;

let pool: WorkerPool<Jobs> | undefined;

/** Each one's new file, or undefined where the caller is to make it, and so to meet whatever fault there is. */
export function shrinkJpegs(
  jpegs: (JpegReduction | undefined)[],
  coarseness: number,
): Promise<Uint8Array | undefined>[] {
  const sizes = jpegs.flatMap((jpeg) => jpeg?.contents.length ?? []), size = navigator.hardwareConcurrency;
  if (size < 2 || sizes.length < 2 || sizes.reduce((sum, length) => sum + length) < MIN_BYTES) return [];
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
  // Each is a view of the whole file, which would go along to the other thread.
  return jpegs.map(async (jpeg) =>
    jpeg &&
    await pool!.run("shrink", { ...jpeg, contents: new Uint8Array(jpeg.contents), coarseness }).then(
      (made) => made.jpeg,
      () => undefined,
    )
  );
}
