import { clearTimeout, setTimeout } from "node:timers";

/** A timer that costs next to nothing to set and clear for every small job: it is only replaced to ring sooner. */
export class Alarm {
  #due?: number;
  #armed?: { timer: ReturnType<typeof setTimeout>; until: number };

  /** With `keepsAlive`, the program does not end while it is set. */
  constructor(private readonly ring: () => void, private readonly keepsAlive = false) {}

  set(milliseconds: number): void {
    const until = this.#due = performance.now() + milliseconds;
    if (!this.#armed || until < this.#armed.until) {
      clearTimeout(this.#armed?.timer);
      this.#armed = { timer: setTimeout(() => this.#wake(), milliseconds).unref(), until };
    }
    if (this.keepsAlive) this.#armed.timer.ref();
  }

  clear(): void {
    this.#due = undefined;
    this.#armed?.timer.unref();
  }

  /** Clears it, and lets go of all that `ring` holds. */
  dispose(): void {
    clearTimeout(this.#armed?.timer);
    this.#due = this.#armed = undefined;
  }

  #wake(): void {
    const left = (this.#due ?? NaN) - performance.now();
    this.#due = this.#armed = undefined;
    if (left > 0) this.set(left);
    else if (left <= 0) this.ring();
  }
}
