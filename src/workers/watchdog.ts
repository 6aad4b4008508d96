// Deno's `terminate()` does not interrupt a busy thread, in either kind of worker. A script's time-out does.
import { setImmediate } from "node:timers";
import { Script } from "node:vm";
import { currentTask } from "./task.ts";

const RESUME = "nextpdfResume";
const script = new Script(`${RESUME}()`);
const internals = Reflect.get(Deno, Reflect.get(Deno, "internal")) as { core: { runMicrotasks(): void } };

let onInterrupt: (() => void) | undefined;

/** For a thread that can be thrown away: an interruption leaves its state in any condition. */
export function allowInterruption(listener: () => void): void {
  onInterrupt = listener;
}

/**
 * Whatever follows `await watched()` is stopped at the job's deadline, up to its next real wait (an import, a timer).
 * Every function through which foreign bytes reach a parser starts with it.
 */
export function watched(): Promise<void> {
  const task = currentTask();
  if (!onInterrupt || !task) return Promise.resolve();
  return new Promise((resolve) =>
    setImmediate(() => {
      Reflect.set(globalThis, RESUME, () => {
        resolve();
        internals.core.runMicrotasks();
      });
      try {
        script.runInThisContext({ timeout: Math.max(1, Math.ceil(task.millisecondsLeft)) });
      } catch {
        onInterrupt!();
      }
    })
  );
}
