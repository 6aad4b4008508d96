import { MessageChannel, type MessagePort } from "node:worker_threads";
import { workerUrl } from "../assets/workers.ts";
import { Alarm } from "./alarm.ts";
import { Channel, move, ownsBuffer, type Port } from "./channel.ts";
import { HeldFile } from "./held-file.ts";
import { JobFlags } from "./job-flags.ts";
import type { Fault, JobReply, ParentSide, WorkerSide, WorkerStart } from "./protocol.ts";
import { type Grants, spawn, unref } from "./spawn.ts";
import type { Progress } from "./task.ts";

export interface ThreadOptions {
  /** The module that calls `serveJobs`. */
  entry: URL;
  grants?: Grants;
  heapMiB: number;
  /** Plain data, which the worker gets from `workerSetup`. */
  setup?: unknown;
  /** Objects whose methods the worker calls through `parentService`. */
  services?: Record<string, object>;
}

export interface WorkerJob {
  name: string;
  input: { bytes?: unknown };
  seconds: number;
  givesBytes?: boolean;
  progress?: Progress;
  onExtend?(seconds: number): void;
  onGrowth?(bytes: number): void;
  /** The deadline has passed, and the worker has not stopped. */
  onOverdue(): void;
}

/** How long after its deadline a job may take to report that it has stopped. */
const GRACE_MILLISECONDS = 1000;
const FILE_DEPTH = 5;
/** Smaller arrays are left to the message, which keeps one that is named twice as one. */
const FILE_BYTES = 2 ** 20;

/** One confined worker, which runs one job at a time. */
export class Thread {
  /** Resolves with nothing once the worker has its code, or with the reason why it never will. */
  readonly started: Promise<string | undefined>;
  alive = true;
  /** The lane that it last served. */
  lane?: string;
  readonly #supervisor: Worker;
  readonly #port: MessagePort;
  readonly #worker: Channel<WorkerSide>;
  readonly #flags = new JobFlags();
  #running?: WorkerJob & { finish(reply: JobReply): void };
  readonly #overdue = new Alarm(() => this.#running?.onOverdue(), true);
  /** The file that the worker keeps. */
  held?: HeldFile;

  constructor({ entry, grants = {}, heapMiB, setup, services = {} }: ThreadOptions, onDeath: () => void) {
    const started = Promise.withResolvers<string | undefined>();
    this.started = started.promise;
    const die = (fault: Fault): void => {
      this.close();
      started.resolve(fault.kind === "crashed" ? fault.cause : "it ran out of memory");
      this.#running?.finish(fault);
      onDeath();
    };
    const read = [entry, ...grants.read ?? []];
    const supervisor = workerUrl("workers/supervisor.worker.ts");
    this.#supervisor = spawn(supervisor, { ...grants, read }, (cause) => die({ kind: "crashed", cause }));
    this.#supervisor.onmessage = ({ data }) => die(data);
    unref(this.#supervisor);

    // Jobs travel by a line of their own, and so pass the supervisor by.
    const { port1, port2: port } = new MessageChannel();
    this.#port = port1;
    const parent: ParentSide = {
      ready: () => started.resolve(undefined),
      progress: (done, total) => this.#running?.progress?.(done, total),
      extend: (seconds) => {
        this.#allow(seconds);
        this.#running?.onExtend?.(seconds);
      },
      grown: (bytes) => this.#running?.onGrowth?.(bytes),
      finish: (reply) => this.#running?.finish(reply),
      serve: (service, method, args) => Reflect.get(services[service], method).apply(services[service], args),
    };
    this.#worker = new Channel(port1 as unknown as Port, parent);
    port1.unref();
    const start: WorkerStart = {
      entry: entry.href,
      heapMiB,
      setup,
      flags: this.#flags.cells,
      port: port as unknown as Port,
    };
    this.#supervisor.postMessage(start, [port as never]);
  }

  /** Resolves only when the worker has really stopped. */
  run(job: WorkerJob): Promise<JobReply> {
    const { name, input, seconds, progress } = job, sameBytes = this.held?.is(input.bytes) ?? false;
    const { promise, resolve } = Promise.withResolvers<JobReply>();
    this.#flags.reset();
    const moved: ArrayBuffer[] = [];
    const sent = mapFiles(sameBytes ? { ...input, bytes: null } : input, (file) => {
      // A message would copy a file twice, and not at all from shared memory, which the worker could then change.
      const own = job.givesBytes && ownsBuffer(file) ? file : new Uint8Array(file);
      moved.push(own.buffer);
      return own;
    });
    move(moved);
    this.#worker.tell("run", { name, input: sent, seconds, wantsProgress: progress !== undefined, sameBytes });
    if ("bytes" in input) this.held = input.bytes instanceof Uint8Array ? new HeldFile(input.bytes) : undefined;
    const finish = (reply: JobReply): void => {
      this.#overdue.clear();
      this.#running = undefined;
      resolve(reply);
    };
    this.#running = { ...job, finish };
    this.#allow(seconds);
    return promise;
  }

  /** The flag reaches a worker that computes, and the message one that waits. False if the job has committed. */
  abandonJob(): boolean {
    const abandoned = this.#flags.abandon();
    if (abandoned) this.#worker.tell("cancel");
    return abandoned;
  }

  /** A paused job waits at its next checkpoint, and its clock with it. */
  setPaused(paused: boolean): void {
    this.#flags.setPaused(paused);
  }

  close(): void {
    this.alive = false;
    this.held = undefined;
    if (!this.#running) this.#overdue.dispose();
    this.#flags.abandon();
    this.#supervisor.terminate();
    this.#port.close();
  }

  #allow(seconds: number): void {
    this.#overdue.set(seconds * 1000 + GRACE_MILLISECONDS);
  }
}

/** Replaces each file in an input, such as `pdfs[0].bytes`. */
function mapFiles<T>(value: T, replace: (file: Uint8Array) => Uint8Array, depth = FILE_DEPTH): T {
  if (value instanceof Uint8Array && value.length >= FILE_BYTES) return replace(value) as T;
  const isList = Array.isArray(value);
  if (depth === 0 || !(isList || (value as object)?.constructor === Object)) return value;
  let result = value;
  for (const key of (isList ? value.keys() : Object.keys(value as object)) as Iterable<keyof T>) {
    const item = mapFiles(value[key], replace, depth - 1);
    if (item === value[key]) continue;
    if (result === value) result = (isList ? [...value] : { ...value }) as T;
    result[key] = item;
  }
  return result;
}
