import { setImmediate } from "node:timers";

/** The longest that a job holds the thread, in milliseconds. */
const TURN = 20;

/** Lets a long job give way, so that a cancellation can arrive and progress can leave. */
export class Pacer {
  #turnEnds = performance.now() + TURN;

  constructor(readonly signal?: AbortSignal) {
    signal?.throwIfAborted();
  }

  get due(): boolean {
    return performance.now() >= this.#turnEnds;
  }

  async giveWay(): Promise<void> {
    await new Promise((resume) => setImmediate(resume));
    this.signal?.throwIfAborted();
    this.#turnEnds = performance.now() + TURN;
  }
}
