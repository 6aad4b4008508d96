import type { Executor } from "../../executor/call.ts";
import { UserError } from "../../model/errors.ts";

export interface Engine {
  executor: Executor;
  /** Resolves when it has loaded all that a first call needs. */
  ready: Promise<void>;
  /** Tells of the thread's death, which may come before it is ready. */
  onDeath(listener: () => void): void;
}

export interface Booking {
  /** Whose turn it takes. */
  lane: string;
  /** The engine that last served this is preferred, since it has the layout. */
  document?: string;
  signal?: AbortSignal;
}

interface Waiter {
  document?: string;
  resolve(engine: Engine): void;
  reject(reason: unknown): void;
}

const MAX_REMEMBERED_DOCUMENTS = 1000;

/**
 * Engines that each serve one call at a time, so a small call never waits behind a large one while another is free.
 * A lane may fill every core, and there is one engine more than that, so no lane can shut out the others.
 */
export class Pool {
  readonly ready: Promise<unknown>;
  /** The last one is the warmest. */
  readonly #idle: Engine[] = [];
  /** Lanes take turns: the first one here is next. */
  readonly #waiting = new Map<string, Set<Waiter>>();
  readonly #runningByLane = new Map<string, number>();
  readonly #lastEngineOf = new Map<string, Engine>();
  /** For each busy engine, what fails its call. */
  readonly #abandon = new Map<Engine, (reason: unknown) => void>();
  readonly #alive = new Set<Engine>();
  #starting = 0;

  constructor(readonly cores: number, private readonly startEngine: () => Engine) {
    this.ready = Promise.all([this.#grow(), this.#grow()]);
  }

  async use<T>({ lane, document, signal }: Booking, action: (executor: Executor) => Promise<T>): Promise<T> {
    const engine = await this.#take(lane, document, signal);
    try {
      return await new Promise<T>((resolve, reject) => {
        this.#abandon.set(engine, reject);
        action(engine.executor).then(resolve, reject);
      });
    } finally {
      this.#abandon.delete(engine);
      this.#runningByLane.set(lane, this.#runningByLane.get(lane)! - 1);
      if (document) this.#remember(document, engine);
      if (this.#alive.has(engine)) this.#idle.push(engine);
      this.#dispatch();
    }
  }

  async #take(lane: string, document?: string, signal?: AbortSignal): Promise<Engine> {
    signal?.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<Engine>();
    const waiter = { document, resolve, reject };
    const queue = (this.#waiting.get(lane) ?? new Set<Waiter>()).add(waiter);
    this.#waiting.set(lane, queue);
    const leave = (): void => void (queue.delete(waiter) && reject(signal!.reason));
    signal?.addEventListener("abort", leave);
    this.#dispatch();
    try {
      return await promise;
    } finally {
      signal?.removeEventListener("abort", leave);
    }
  }

  #dispatch(): void {
    // A lane that is served goes to the back, where this loop meets it again.
    for (const [lane, queue] of this.#waiting) {
      if (this.#idle.length === 0) break;
      const running = this.#runningByLane.get(lane) ?? 0;
      if (running >= this.cores) continue;
      const [waiter] = queue;
      this.#waiting.delete(lane);
      if (!waiter) continue;
      queue.delete(waiter);
      if (queue.size > 0) this.#waiting.set(lane, queue);
      this.#runningByLane.set(lane, running + 1);
      // An index of -1 takes the last.
      waiter.resolve(this.#idle.splice(this.#idle.indexOf(this.#lastEngineOf.get(waiter.document ?? "")!), 1)[0]);
    }
    // Engines cost memory, so they start as the load asks for them, one ahead of it.
    if (this.#idle.length + this.#starting === 0 && this.#alive.size <= this.cores) this.#grow().catch(() => {});
  }

  async #grow(): Promise<void> {
    const engine = this.startEngine();
    this.#alive.add(engine);
    this.#starting++;
    try {
      await new Promise((resolve, reject) => {
        engine.onDeath(() => reject(this.#bury(engine)));
        engine.ready.then(resolve);
      });
    } finally {
      this.#starting--;
    }
    this.#idle.push(engine);
    this.#dispatch();
  }

  /** Only its call fails: documents live outside it, and the next call starts another. */
  #bury(engine: Engine): UserError {
    const error = new UserError("internal_error", "The thread for this call failed. Try other input, and report this.");
    this.#alive.delete(engine);
    if (this.#idle.includes(engine)) this.#idle.splice(this.#idle.indexOf(engine), 1);
    this.#abandon.get(engine)?.(error);
    if (this.#alive.size > 0) return error;
    for (const queue of this.#waiting.values()) for (const waiter of queue) waiter.reject(error);
    this.#waiting.clear();
    return error;
  }

  #remember(document: string, engine: Engine): void {
    const remembered = this.#lastEngineOf;
    remembered.delete(document);
    if (remembered.set(document, engine).size > MAX_REMEMBERED_DOCUMENTS) {
      remembered.delete(remembered.keys().next().value!);
    }
  }
}
