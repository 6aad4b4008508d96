const STATE = 0, PAUSED = 1;
const RUNNING = 0, ABANDONED = 1, COMMITTED = 2;

/** What a worker and its parent know of the running job through shared memory, which reaches a thread that computes. */
export class JobFlags {
  constructor(readonly cells: Int32Array = new Int32Array(new SharedArrayBuffer(8))) {}

  get isAbandoned(): boolean {
    return Atomics.load(this.cells, STATE) === ABANDONED;
  }

  get isPaused(): boolean {
    return Atomics.load(this.cells, PAUSED) === 1 && Atomics.load(this.cells, STATE) === RUNNING;
  }

  reset(): void {
    Atomics.store(this.cells, STATE, RUNNING);
  }

  /** Of this and `commit`, only the first succeeds, so both threads agree on whether the job changed anything. */
  abandon(): boolean {
    const abandoned = this.#settle(ABANDONED);
    Atomics.notify(this.cells, PAUSED);
    return abandoned;
  }

  commit(): boolean {
    return this.#settle(COMMITTED);
  }

  setPaused(paused: boolean): void {
    Atomics.store(this.cells, PAUSED, Number(paused));
    if (!paused) Atomics.notify(this.cells, PAUSED);
  }

  /** Holds this thread. */
  waitWhilePaused(milliseconds: number): void {
    Atomics.wait(this.cells, PAUSED, 1, milliseconds);
  }

  #settle(state: number): boolean {
    return [RUNNING, state].includes(Atomics.compareExchange(this.cells, STATE, RUNNING, state));
  }
}
