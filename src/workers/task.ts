import { AsyncLocalStorage } from "node:async_hooks";
import { clearTimeout, setTimeout } from "node:timers";
import { UserError } from "../model/errors.ts";

export type Progress = (done: number, total: number) => void;

/** How whoever waits for some work stops it and follows it. */
export interface Control {
  signal?: AbortSignal;
  progress?: Progress;
  /** In place of the usual time limit. */
  seconds?: number;
  /** Reads a flag that another thread raises, which works while this one is too busy to take a message. */
  isCancelled?(): boolean;
}

export interface TaskOptions extends Control {
  seconds: number;
  /** Tells whoever else keeps the time. */
  onExtend?(seconds: number): void;
  /** Runs at each checkpoint, and may hold the thread. */
  onCheck?(): void;
  /** Tells whoever could cancel that it is too late. False if they came first. */
  tryCommit?(): boolean;
}

export class Overrun extends UserError {
  constructor(seconds: number) {
    super(
      "limit_exceeded",
      `The call needs more than ${seconds} seconds, so it was stopped and changed nothing. ` +
        "Split the work, or have the operator raise call_timeout.",
    );
  }
}

/** For the little that follows a task's first lasting change. */
const FINISHING_SECONDS = 30;

const running = new AsyncLocalStorage<Task>();

/** The call or job that this code works for, however many awaits ago it began. */
export function currentTask(): Task | undefined {
  return running.getStore();
}

let checkedAt = 0;

/**
 * Throws if the call or job in hand was cancelled or is out of time. Long synchronous loops call it for every item, so it
 * looks only once a millisecond.
 */
export function checkpoint(): void {
  const now = Date.now();
  if (now === checkedAt) return;
  checkedAt = now;
  running.getStore()?.check();
}

/** One call or job: its time budget and its cancellation. */
export class Task {
  /** Its `throwIfAborted` is a checkpoint, so it does not depend on the event loop having turned. */
  readonly signal: AbortSignal;
  /** Work in other threads that the task has given up on, and that has not ended yet. */
  readonly stragglers: Promise<unknown>[] = [];
  /** The most that anything which it builds may weigh. */
  maxBytes = Infinity;
  /** How many jobs it is waiting for in other threads. */
  awaitedJobs = 0;
  readonly #controller = new AbortController();
  #deadline: number;
  #committed = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: TaskOptions) {
    this.#deadline = Date.now() + options.seconds * 1000;
    this.signal = Object.assign(this.#controller.signal, { throwIfAborted: () => this.check() });
  }

  get millisecondsLeft(): number {
    return this.#deadline - Date.now();
  }

  async run<T>(action: () => T | Promise<T>): Promise<T> {
    const { signal } = this.options, cancel = (): void => this.cancel(signal!.reason);
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    try {
      return await running.run(this, action);
    } finally {
      if (this.#timer) clearTimeout(this.#timer);
      signal?.removeEventListener("abort", cancel);
    }
  }

  check(): void {
    if (this.#committed) return;
    this.options.onCheck?.();
    if (this.options.isCancelled?.()) this.cancel();
    else if (this.millisecondsLeft <= 0) this.cancel(new Overrun(this.options.seconds));
    if (this.signal.aborted) throw this.signal.reason;
  }

  cancel(reason?: unknown): void {
    if (!this.#committed) this.#controller.abort(reason);
  }

  /** Leaves at least this long from now, here and in every task that waits for this one. */
  extend(seconds: number): void {
    if (seconds * 1000 <= this.millisecondsLeft) return;
    this.#deadline = Date.now() + seconds * 1000;
    this.options.onExtend?.(seconds);
  }

  /** The last checkpoint. Call it before a lasting change: a task that has made one runs to its end. */
  commit(): void {
    this.check();
    if (this.options.tryCommit?.() === false) this.cancel();
    if (this.signal.aborted) throw this.signal.reason;
    this.#committed = true;
    this.extend(FINISHING_SECONDS);
  }

  progress(done: number, total: number): void {
    this.options.progress?.(done, total);
  }

  /** For a task that is about to wait, and so reaches no checkpoint: has its signal abort at the deadline. */
  watchDeadline(): void {
    if (this.#timer) clearTimeout(this.#timer);
    if (this.millisecondsLeft <= 0) this.cancel(new Overrun(this.options.seconds));
    else this.#timer = setTimeout(() => this.watchDeadline(), this.millisecondsLeft).unref();
  }
}

/** Ends a wait when `signal` aborts. What was waited for goes on. */
export function unlessAborted<T>(waiting: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return waiting;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    waiting.then(resolve, reject).then(() => signal.removeEventListener("abort", abort));
  });
}

const PROGRESS_MILLISECONDS = 100;

/** For one task: passes progress on ten times a second at most, and not at all if the task is short. */
export function throttled(report: Progress | undefined): Progress | undefined {
  if (!report) return undefined;
  let reported = performance.now();
  return (done, total) => {
    if (performance.now() - reported < PROGRESS_MILLISECONDS) return;
    reported = performance.now();
    report(done, total);
  };
}
