import { clearTimeout, setTimeout } from "node:timers";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../model/errors.ts";
import { Alarm } from "./alarm.ts";
import { Allowances } from "./allowance.ts";
import type { Methods } from "./channel.ts";
import { Lanes } from "./lanes.ts";
import type { Fault, JobReply } from "./protocol.ts";
import { cannotStart } from "./spawn.ts";
import { type Control, currentTask } from "./task.ts";
import { Thread, type ThreadOptions } from "./thread.ts";

export type { Fault };

export interface PoolOptions extends ThreadOptions {
  /** The most workers that serve at once. Each starts when it is first needed. */
  size: number;
  /** For each job, counted from when its worker takes it. */
  seconds: number;
  /** Each job also leaves its caller that long, so that a call may run any number of them. */
  extendsCaller?: boolean;
  /** What the caller is told. */
  explain(fault: Fault, limits: { seconds: number; heapMiB: number }): Error;
  /** A worker that has had no job for this long ends. */
  idleSeconds?: number;
  /** Workers that are kept however idle. With any, one more is started ahead of the load. */
  warm?: number;
  /** The most workers that one lane holds, counting those still busy with jobs that it gave up. */
  share?: number;
}

/** `signal` defaults to that of the call or job in hand. */
export interface RunOptions extends Control {
  /** Whose turn it takes. */
  lane?: string;
  /** The worker that last had this is preferred. So is one that has the input's `bytes`, which are then not sent. */
  affinity?: string;
  /** The memory that the lane's jobs may take beside its largest, before they wait for that. Workers must be metered. */
  laneBytes?: number;
  /** The caller is done with the input's large byte arrays, so they may be moved rather than copied. */
  givesBytes?: boolean;
}

interface Waiter extends PromiseWithResolvers<Thread> {
  lane: string;
  prefers(thread: Thread): boolean;
}

const IDLE_SECONDS = 300;
/** A worker keeps its last file, and WebAssembly never gives memory back. */
const HEAVY_BYTES = 16 * 2 ** 20;
/** Next to such a file, starting a worker costs little. */
const HUGE_BYTES = 64 * 2 ** 20, HUGE_CHECK_MILLISECONDS = 100;
/** A worker that has not dropped a job by then is replaced, and ends when it can. */
const STOP_MILLISECONDS = 500;
const MAX_AFFINITIES = 1000;
/** Waiting out another's small job costs less than building a document's state in a second worker. */
const AFFINITY_MILLISECONDS = 30;
/** Past these, a start or a job is taken to hang without computing. */
const START_MILLISECONDS = 120_000, STRAGGLER_MILLISECONDS = 600_000;

/** Runs jobs in confined workers, where a hang, a crash or a want of memory costs one job. */
export class WorkerPool<Jobs extends Methods<Jobs>> {
  /** How long a worker that keeps a large file may idle, in any pool of this thread. */
  static heavyIdleSeconds = 10;

  readonly #lanes: Lanes<Waiter>;
  readonly #allowances = new Allowances();
  /** With the alarm that ends each when it has idled. */
  readonly #threads = new Map<Thread, Alarm>();
  /** With when each began to idle. The last one is the warmest. */
  readonly #idle = new Map<Thread, number>();
  readonly #lastThreadOf = new Map<string, Thread>();
  readonly #jobEnds = new Map<Thread, Promise<unknown>>();
  #starting = 0;

  constructor(private readonly options: PoolOptions) {
    this.#lanes = new Lanes(options.share ?? 2 * options.size);
  }

  /** Starts the workers that are kept warm. */
  async warmUp(): Promise<void> {
    const errors = await Promise.all(Array.from({ length: this.options.warm ?? 0 }, () => this.#grow()));
    if (errors.some(Boolean)) throw errors.find(Boolean);
  }

  /** Rejects at once when it is cancelled, whatever the worker is doing, unless the job has committed. */
  async run<Name extends keyof Jobs & string>(
    name: Name,
    input: Parameters<Jobs[Name]>[0] & object,
    options: RunOptions = {},
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const caller = currentTask();
    if (this.options.extendsCaller) caller?.extend(2 * (options.seconds ?? this.options.seconds));
    caller?.watchDeadline();
    if (caller) caller.awaitedJobs++;
    try {
      const { lane = "", signal = caller?.signal } = options;
      const thread = await this.#threadFor(input, { ...options, lane, signal });
      return await this.#runOn(thread, name, input, { ...options, lane, signal }) as Awaited<ReturnType<Jobs[Name]>>;
    } finally {
      if (caller) caller.awaitedJobs--;
    }
  }

  /** Ends every worker. Later jobs start new ones. */
  close(): void {
    for (const thread of this.#threads.keys()) this.#retire(thread).close();
  }

  async #threadFor({ bytes }: { bytes?: unknown }, { lane, affinity, signal }: RunOptions): Promise<Thread> {
    const prefers = (thread: Thread): boolean =>
      this.#lastThreadOf.get(affinity!) === thread || !!thread.held?.is(bytes);
    if (bytes instanceof Uint8Array && bytes.length > HUGE_BYTES) this.#makeRoomFor(bytes);
    const usualEnds = this.#jobEnds.get(this.#lastThreadOf.get(affinity!)!);
    if (usualEnds) await Promise.race([usualEnds, sleep(AFFINITY_MILLISECONDS)]);
    const thread = await this.#take(lane!, prefers, signal);
    if (affinity) this.#remember(affinity, thread);
    return thread;
  }

  /** Only its end frees all that a worker keeps of an earlier file. */
  #makeRoomFor(bytes: Uint8Array): void {
    for (const thread of this.#idle.keys()) {
      if (isHuge(thread) && !thread.held!.is(bytes)) this.#retire(thread).close();
    }
  }

  async #take(lane: string, prefers: Waiter["prefers"], signal?: AbortSignal): Promise<Thread> {
    signal?.throwIfAborted();
    const waiter = { ...Promise.withResolvers<Thread>(), lane, prefers };
    const leave = (): void => void (this.#lanes.leave(lane, waiter) && waiter.reject(signal!.reason));
    signal?.addEventListener("abort", leave);
    this.#lanes.join(lane, waiter);
    this.#dispatch();
    try {
      return await waiter.promise;
    } finally {
      signal?.removeEventListener("abort", leave);
    }
  }

  #runOn(thread: Thread, name: string, input: object, options: RunOptions): Promise<unknown> {
    const { lane, laneBytes = Infinity, givesBytes, signal, progress, seconds = this.options.seconds } = options,
      caller = currentTask();
    const { promise, resolve, reject } = Promise.withResolvers(), ended = Promise.withResolvers<JobReply>();
    const timers: ReturnType<typeof setTimeout>[] = [];
    const giveUp = (reason: unknown): void => {
      if (timers.length > 0) return;
      reject(reason);
      thread.abandonJob();
      caller?.stragglers.push(ended.promise);
      timers.push(
        setTimeout(() => this.#replace(thread), STOP_MILLISECONDS).unref(),
        setTimeout(() => ended.resolve({ kind: "timed-out" }), STRAGGLER_MILLISECONDS).unref(),
      );
    };
    const cancel = (): void => void (thread.abandonJob() && giveUp(signal!.reason));
    this.#jobEnds.set(thread, ended.promise);
    ended.promise.then((reply) => {
      this.#jobEnds.delete(thread);
      timers.forEach(clearTimeout);
      signal?.removeEventListener("abort", cancel);
      this.#lanes.release(lane!);
      this.#allowances.release(lane!, thread);
      const sound = reply.kind === "done" || (reply.kind === "refused" && reply.code !== "limit_exceeded");
      if (sound && this.#threads.has(thread)) this.#rest(thread);
      else this.#replace(thread).close();
      if (reply.kind === "done") resolve(reply.output);
      else reject(this.#errorFor(reply, seconds));
    });
    try {
      if (this.options.extendsCaller) caller?.extend(2 * seconds);
      const onOverdue = (): void => giveUp(this.#errorFor({ kind: "timed-out" }, seconds));
      const onExtend = (seconds: number): void => caller?.extend(seconds);
      const onGrowth = (bytes: number): void => this.#allowances.note(lane!, laneBytes, thread, bytes);
      thread.run({ name, input, seconds, givesBytes, progress, onExtend, onGrowth, onOverdue }).then(ended.resolve);
      signal?.addEventListener("abort", cancel);
      if (signal?.aborted) cancel();
    } catch (error) {
      // The input could not be copied, so the worker never saw it.
      reject(error);
      ended.resolve({ kind: "done", output: undefined });
    }
    return promise;
  }

  #errorFor(reply: Exclude<JobReply, { kind: "done" }>, seconds: number): Error {
    if (reply.kind === "refused") return new UserError(reply.code, reply.message);
    if (reply.kind === "unloaded") return cannotStart(reply.cause);
    return this.options.explain(reply, { seconds, heapMiB: this.options.heapMiB });
  }

  #dispatch(): void {
    const { size, warm = 0 } = this.options;
    const wanted = (): boolean =>
      this.#idle.size + this.#starting < this.#lanes.demand + Math.sign(warm) || this.#threads.size < warm;
    while (this.#threads.size < size && wanted()) this.#grow();
    // While more start, a lane that has a worker waits for those, and leaves the last ready one to a lane that has none.
    const isLast = (): boolean => warm > 0 && this.#starting > 0 && this.#idle.size === 1;
    for (let waiter; this.#idle.size > 0 && (waiter = this.#lanes.next({ onlyIfNoneHeld: isLast() }));) {
      const idle = [...this.#idle.keys()], thread = idle.findLast(waiter.prefers) ?? lastOfLane(idle, waiter.lane);
      thread.lane = waiter.lane;
      this.#idle.delete(thread);
      waiter.resolve(thread);
    }
  }

  /** Resolves with the error, if the worker cannot start. */
  async #grow(): Promise<UserError | undefined> {
    const thread: Thread = new Thread(this.options, () => this.#idle.has(thread) && this.#replace(thread));
    this.#threads.set(thread, new Alarm(() => this.#endIfIdle(thread)));
    this.#starting++;
    const late = Promise.withResolvers<string>(), timer = setTimeout(late.resolve, START_MILLISECONDS, "it hangs");
    const cause = await Promise.race([thread.started, late.promise]);
    clearTimeout(timer);
    this.#starting--;
    if (cause === undefined) return void (this.#threads.has(thread) && this.#rest(thread));
    this.#retire(thread).close();
    // With another worker left, the waiters get their turn on that.
    if (this.#threads.size === 0) { for (const waiter of this.#lanes.clear()) waiter.reject(cannotStart(cause)); }
    return cannotStart(cause);
  }

  #rest(thread: Thread): void {
    if (thread.alive) {
      this.#idle.set(thread, performance.now());
      this.#threads.get(thread)!.set(isHuge(thread) ? HUGE_CHECK_MILLISECONDS : this.#idleMilliseconds(thread));
    } else this.#retire(thread);
    this.#dispatch();
  }

  #endIfIdle(thread: Thread): void {
    const since = this.#idle.get(thread), most = this.#idleMilliseconds(thread);
    if (since === undefined) return;
    const isDue = !isHuge(thread) || thread.held!.isGone || performance.now() - since > most;
    if (isDue && this.#threads.size > (this.options.warm ?? 0)) this.#retire(thread).close();
    else this.#threads.get(thread)!.set(isHuge(thread) ? HUGE_CHECK_MILLISECONDS : most);
  }

  #idleMilliseconds({ held }: Thread): number {
    const { idleSeconds = IDLE_SECONDS } = this.options;
    return 1000 *
      (held && held.length > HEAVY_BYTES ? Math.min(idleSeconds, WorkerPool.heavyIdleSeconds) : idleSeconds);
  }

  #replace(thread: Thread): Thread {
    this.#retire(thread);
    this.#dispatch();
    return thread;
  }

  #retire(thread: Thread): Thread {
    this.#threads.get(thread)?.dispose();
    this.#idle.delete(thread);
    this.#threads.delete(thread);
    return thread;
  }

  #remember(affinity: string, thread: Thread): void {
    const remembered = this.#lastThreadOf;
    remembered.delete(affinity);
    if (remembered.set(affinity, thread).size > MAX_AFFINITIES) remembered.delete(remembered.keys().next().value!);
  }
}

function isHuge({ held }: Thread): boolean {
  return held !== undefined && held.length > HUGE_BYTES;
}

/** Lanes keep to their own workers where they can, so that one does not collect the garbage of another's large jobs. */
function lastOfLane(idle: Thread[], lane: string): Thread {
  return idle.findLast((thread) => thread.lane === lane) ?? idle.findLast((thread) => thread.lane === undefined) ??
    idle.at(-1)!;
}
