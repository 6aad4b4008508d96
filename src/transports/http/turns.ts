import { setImmediate as turn } from "node:timers/promises";

const lastTurns = new Map<string | undefined, Promise<void>>();

/**
 * Reads and writes finish at once while the system's buffers keep up, and so would hold the thread. Between the pieces
 * of a large transfer this lets others in. A key moves one piece a turn, however many transfers it has.
 */
export function nextTurnOf(key: string | undefined): Promise<void> {
  const next = (lastTurns.get(key) ?? Promise.resolve()).then(() => turn());
  lastTurns.set(key, next);
  return next;
}
