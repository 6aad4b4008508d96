import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { workerUrl } from "../../assets/workers.ts";
import { UserError } from "../../model/errors.ts";
import type { Artwork } from "../../model/image.ts";
import { MAX_HEAP_MIB, tooComplex } from "./limits.ts";
import type { Embedded } from "./placeholder.ts";

export interface Job {
  svg: string;
  images: Embedded[];
  fonts: Uint8Array[];
  defaultFamily?: string;
}

export interface Drawn {
  artwork: Artwork;
  unsupported: string[];
}

export type Reply = Drawn | { code: string; message: string };

const IDLE_MS = 5000;

let worker: Worker | undefined, idleTimer: ReturnType<typeof setTimeout> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Runs resvg in a worker, because WebAssembly never gives memory back and is unusable once it has been interrupted. */
export function convert(job: Job): Promise<Drawn> {
  const result = queue.then(() => run(job));
  queue = result.catch(stop);
  return result;
}

async function run(job: Job): Promise<Drawn> {
  clearTimeout(idleTimer);
  worker ??= new Worker(workerUrl("images/svg/convert.worker.ts"), {
    env: {},
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MIB },
  });
  worker.ref();
  worker.postMessage(job);
  const [reply] = await once(worker, "message").catch((error) => {
    throw error.code === "ERR_WORKER_OUT_OF_MEMORY" ? tooComplex("needs too much memory") : error;
  }) as [Reply];
  if ("code" in reply) throw new UserError(reply.code, reply.message);
  worker.unref();
  Deno.unrefTimer(Number(idleTimer = setTimeout(stop, IDLE_MS)));
  return reply;
}

function stop(): void {
  worker?.terminate();
  worker = undefined;
}
