// Deno's `terminate()` does not interrupt a busy thread, in either kind of worker. A script's time-out does.
import { setImmediate } from "node:timers";
import { Script } from "node:vm";
import { UserError } from "../../model/errors.ts";

interface Watch {
  deadline: number;
  abandoned: Int32Array;
  onTimeout(): void;
}

const RESUME = "nextpdfResume";
const script = new Script(`${RESUME}()`);
const internals = Reflect.get(Deno, Reflect.get(Deno, "internal")) as { core: { runMicrotasks(): void } };

let watch: Watch | undefined;

export function startWatch(next: Watch): void {
  watch = next;
}

/**
 * Whatever follows `await watched()` is stopped at the job's deadline, up to its next real wait (an import, a timer).
 * Every function through which foreign bytes reach a parser starts with it.
 */
export function watched(): Promise<void> {
  if (!watch) return Promise.resolve();
  const { deadline, onTimeout } = watch;
  return new Promise((resolve) =>
    setImmediate(() => {
      Reflect.set(globalThis, RESUME, () => {
        resolve();
        internals.core.runMicrotasks();
      });
      try {
        script.runInThisContext({ timeout: Math.max(1, Math.ceil(deadline - performance.now())) });
      } catch {
        onTimeout();
      }
    })
  );
}

/** Ends a cancelled job without waiting for its deadline. Long loops call it. */
export function stopIfAbandoned(): void {
  if (watch && Atomics.load(watch.abandoned, 0)) throw new UserError("cancelled", "The call was cancelled.");
}
