import { setTimeout } from "node:timers";

/** Collecting takes tens of milliseconds, so it must win back about this much. */
const WORTH_COLLECTING_BYTES = 48 * 2 ** 20;
/** Long enough for the call that let go to have been answered. */
const DELAY_MILLISECONDS = 50;

let released = 0;

/**
 * Notes that this thread has let go of so many bytes. V8 collects when a thread allocates, and does not count shared
 * memory at all, so a thread that goes idle would keep them for good. `gc` is there when V8 has `--expose-gc`.
 */
export function noteReleased(bytes: number): void {
  const wasDue = released >= WORTH_COLLECTING_BYTES;
  released += bytes;
  if (wasDue || released < WORTH_COLLECTING_BYTES) return;
  setTimeout(() => {
    released = 0;
    (globalThis as { gc?(): void }).gc?.();
  }, DELAY_MILLISECONDS).unref();
}
