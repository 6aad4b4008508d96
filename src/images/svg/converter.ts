import { workerUrl } from "../../assets/workers.ts";
import { Attached } from "../../model/attached.ts";
import { UserError } from "../../model/errors.ts";
import type { Artwork } from "../../model/image.ts";
import { WorkerPool } from "../../workers/pool.ts";
import { currentTask, type Task } from "../../workers/task.ts";
import { damaged } from "../limits.ts";
import { MAX_HEAP_MIB, timeLimitMs, tooComplex } from "./limits.ts";
import type { Embedded } from "./placeholder.ts";

export interface SvgJob {
  svg: string;
  images: Embedded[];
  fonts: Uint8Array[];
  defaultFamily?: string;
}

export interface DrawnSvg {
  artwork: Artwork;
  unsupported: string[];
}

/** For all the SVGs of one call, so that many which each stay under their own limit cannot hold the server. */
const CALL_SECONDS = 30;

/** WebAssembly never gives memory back, and is unusable once it has been interrupted. */
const pool = new WorkerPool<{ draw(job: SvgJob): DrawnSvg }>({
  entry: workerUrl("images/svg/convert.worker.ts"),
  size: 1,
  seconds: CALL_SECONDS,
  heapMiB: MAX_HEAP_MIB,
  idleSeconds: 5,
  explain(fault, { seconds }): UserError {
    if (fault.kind === "crashed") return damaged("SVG", fault.cause.slice(0, 200));
    return tooComplex(
      fault.kind === "timed-out" ? `takes over ${Math.round(seconds)} seconds to draw` : "needs too much memory",
    );
  },
});

/** Each call's SVGs are drawn one after another, so that the time between two is its own. */
const accounts = new Attached<Task, { seconds: number; last: Promise<unknown> }>();

/** Runs resvg in a worker that can reach no file. */
export function convert(job: SvgJob): Promise<DrawnSvg> {
  const task = currentTask(), account = (task && accounts.get(task)) ?? { seconds: 0, last: Promise.resolve() };
  if (task) accounts.set(task, account);
  const drawing = account.last.then(async () => {
    if (account.seconds > CALL_SECONDS) task?.cancel(tooManyToDraw());
    const started = performance.now();
    try {
      return await pool.run("draw", job, { seconds: timeLimitMs(job.svg.length) / 1000 });
    } finally {
      account.seconds += (performance.now() - started) / 1000;
    }
  });
  account.last = drawing.catch(() => {});
  return drawing;
}

function tooManyToDraw(): UserError {
  return new UserError(
    "limit_exceeded",
    `The SVGs of this call take over ${CALL_SECONDS} seconds to draw, so nothing was changed. ` +
      "Simplify them, export them as PNGs, or add fewer in each call.",
  );
}
