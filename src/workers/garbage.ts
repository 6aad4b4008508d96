import { setTimeout } from "node:timers";

/** Collecting takes tens of milliseconds, so it must win back about this much. */
const WORTH_COLLECTING_BYTES = 48 * 2 ** 20;
/** Long enough for the call that let go to have been answered. */
const DELAY_MILLISECONDS = 50;

/** Collecting only young objects takes about a millisecond. */
const WORTH_SCAVENGING_BYTES = 2 * 2 ** 20;

let released = 0, copied = 0;

const COLLECTIONS = {
  minor: { type: "minor" },
  major: { type: "major" },
  /** Several passes, after which V8 also gives its empty pages back to the system. */
  shrinking: { type: "major", flavor: "last-resort" },
};

/** `gc` is there when V8 has `--expose-gc`. */
export function collectGarbage(kind: keyof typeof COLLECTIONS): void {
  (globalThis as { gc?(options: object): void }).gc?.(COLLECTIONS[kind]);
}

/**
 * Notes buffers that were needed only for a moment. V8 lets 64 MiB of them pile up in each thread, and the system's
 * allocator never gives back what it has once held.
 */
export function noteCopied(bytes: number): void {
  if ((copied += bytes) < WORTH_SCAVENGING_BYTES) return;
  copied = 0;
  collectGarbage("minor");
}

/**
 * Notes that this thread has let go of so many bytes. V8 collects when a thread allocates, and does not count shared
 * memory at all, so a thread that goes idle would keep them for good.
 */
export function noteReleased(bytes: number): void {
  const wasDue = released >= WORTH_COLLECTING_BYTES;
  released += bytes;
  if (wasDue || released < WORTH_COLLECTING_BYTES) return;
  setTimeout(() => {
    released = 0;
    collectGarbage("major");
  }, DELAY_MILLISECONDS).unref();
}
