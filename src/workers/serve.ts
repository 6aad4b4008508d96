// The inside of a pool's worker. Only a worker's entry imports it.
import { parentPort, workerData } from "node:worker_threads";
import { silenceConsole } from "../assets/console.ts";
import { UserError } from "../model/errors.ts";
import { Channel, move, ownsBuffer } from "./channel.ts";
import type { HeapMeter } from "./heap-meter.ts";
import { JobFlags } from "./job-flags.ts";
import type { JobReply, JobRequest, ParentSide, WorkerSide, WorkerStart } from "./protocol.ts";
import { Overrun, Task, throttled } from "./task.ts";
import { allowInterruption, watched } from "./watchdog.ts";

export type JobHandlers = Record<string, (input: never) => unknown>;

export interface ServeOptions {
  /** False for jobs that are trusted to reach checkpoints. Any other starts `watched`. */
  interruptible?: boolean;
  /** Has each job report its memory, leave little garbage and, unless interruptible, wait for its lane's allowance. */
  Meter?: typeof HeapMeter;
}

/** Well within the grace that the parent gives after a deadline. */
const PAUSE_MILLISECONDS = 200;

const start = (workerData as Map<string, WorkerStart>).get("start")!;
const flags = new JobFlags(start.flags);
let jobs: JobHandlers, JobMeter: ServeOptions["Meter"], task: Task | undefined, lastBytes: unknown;
const parent = new Channel<ParentSide>(start.port, { run, cancel: () => task?.cancel() } satisfies WorkerSide);

/** The pool's `setup`. */
export function workerSetup<Setup>(): Setup {
  return start.setup as Setup;
}

/** One of the pool's `services`, whose methods run in the parent's thread. */
export function parentService<Service extends object>(name: string): Service {
  return new Proxy({} as Service, {
    get: (_, method: string) => (...args: unknown[]) => parent.call("serve", name, method, args),
  });
}

/** Runs the jobs that the pool sends, one at a time. */
export function serveJobs(served: JobHandlers, { interruptible = true, Meter }: ServeOptions = {}): void {
  silenceConsole();
  // A Node worker ends when nothing listens here.
  parentPort!.on("message", () => {});
  if (interruptible) allowInterruption(() => parent.tell("finish", { kind: "timed-out" }));
  [jobs, JobMeter] = [served, Meter];
  parent.tell("ready");
}

async function run({ name, input, seconds, wantsProgress, sameBytes }: JobRequest): Promise<void> {
  if (sameBytes) Object.assign(input, { bytes: lastBytes });
  else if ("bytes" in input) lastBytes = input.bytes;
  const meter = JobMeter && new JobMeter();
  const own: Task = task = new Task({
    seconds,
    isCancelled: () => flags.isAbandoned,
    tryCommit: () => flags.commit(),
    onCheck: meter && (() => keepToAllowance(own, meter)),
    progress: wantsProgress ? throttled((done, total) => parent.tell("progress", done, total)) : undefined,
    onExtend: (seconds) => parent.tell("extend", seconds),
  });
  const reply = await own.run(async (): Promise<JobReply> => {
    await watched();
    return { kind: "done", output: await jobs[name](input as never) };
  }).catch(replyFor);
  // Whoever asked for the job stays charged for it until all that it started has ended.
  if (own.signal.aborted) await Promise.all(own.stragglers);
  meter?.collect();
  try {
    if (reply.kind === "done") move(ownBuffersOf(reply.output));
    parent.tell("finish", reply);
  } catch (error) {
    parent.tell("finish", replyFor(error));
  }
}

function keepToAllowance(task: Task, meter: HeapMeter): void {
  const grown = meter.grown();
  if (grown) parent.tell("grown", grown);
  // The clocks of the jobs that it waits for would run on, and those would be taken for too slow.
  if (!flags.isPaused || task.awaitedJobs > 0) return;
  const seconds = task.millisecondsLeft / 1000;
  for (let waits = 0; flags.isPaused; task.extend(seconds)) {
    if (waits++ === 1) meter.shrink();
    else flags.waitWhilePaused(PAUSE_MILLISECONDS);
  }
}

function replyFor(error: unknown): JobReply {
  if (error instanceof Overrun) return { kind: "timed-out" };
  if (error instanceof UserError) return { kind: "refused", code: error.code, message: error.message };
  const unloaded = error instanceof Deno.errors.NotCapable || Object(error).code === "ERR_MODULE_NOT_FOUND";
  return { kind: unloaded ? "unloaded" : "crashed", cause: String(error) };
}

/** The buffers of an output's own byte arrays, which move between threads without a copy. */
function ownBuffersOf(output: unknown): ArrayBuffer[] {
  const values = ArrayBuffer.isView(output) ? [output] : Object.values(output instanceof Object ? output : {});
  const kept = lastBytes instanceof Uint8Array ? lastBytes.buffer : undefined;
  return [...new Set(values.filter(ownsBuffer).map(({ buffer }) => buffer))].filter((buffer) => buffer !== kept);
}
