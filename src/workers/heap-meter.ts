import { getHeapStatistics } from "node:v8";
import { collectGarbage } from "./garbage.ts";

const SAMPLE_MILLISECONDS = 10;
/** Less than this is what any job's short-lived objects take. */
const NOTABLE_BYTES = 32 * 2 ** 20, STEP_BYTES = 8 * 2 ** 20;
/** After a job that took this much, a few more passes cost little by comparison. */
const HUGE_BYTES = 128 * 2 ** 20;

let last = { bytes: 0, time: 0 };

/** A run of small jobs shares one reading. */
function heldBytes(): number {
  if (Date.now() - last.time >= SAMPLE_MILLISECONDS) {
    const { used_heap_size, external_memory } = getHeapStatistics();
    last = { bytes: used_heap_size + external_memory, time: Date.now() };
  }
  return last.bytes;
}

/** Measures what one job adds to its thread's memory. */
export class HeapMeter {
  /** The least seen, since what earlier jobs left may be collected meanwhile. */
  #floor = heldBytes();
  #peak = 0;
  readonly #started = Date.now();

  /** The most that the job has added, if that is a step more than it last said. Cheap enough for any loop. */
  grown(): number | undefined {
    const added = this.#added();
    return added >= Math.max(NOTABLE_BYTES, this.#peak + STEP_BYTES) ? this.#peak = added : undefined;
  }

  /**
   * For the job's end. V8 lets a heap grow to four times what it last found alive, and an idle thread never collects.
   * Collecting costs as much as is alive, so it waits for a job that has added half as much again.
   */
  collect(): void {
    if (Date.now() - this.#started < SAMPLE_MILLISECONDS) return;
    const added = this.#added();
    if (added < STEP_BYTES / 2) return;
    if (added < Math.max(NOTABLE_BYTES, this.#floor / 2)) collectGarbage("minor");
    else collectGarbage(added < HUGE_BYTES ? "major" : "shrinking");
    last.time = 0;
  }

  /** For a job that is about to wait, and has time to spare. */
  shrink(): void {
    collectGarbage("shrinking");
  }

  #added(): number {
    const held = heldBytes();
    return held - (this.#floor = Math.min(this.#floor, held));
  }
}
