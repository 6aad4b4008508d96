// Deno's `terminate()` does not interrupt a busy thread, in either kind of worker. A script's time-out does.
import { setImmediate } from "node:timers";
import { Script } from "node:vm";
import { currentTask, type Task } from "./task.ts";

const RESUME = "nextpdfResume";
const CLOCK_SLACK_MILLISECONDS = 5;
const script = new Script(`${RESUME}()`);
const internals = Reflect.get(Deno, Reflect.get(Deno, "internal")) as { core: { runMicrotasks(): void } };

let onInterrupt: (() => void) | undefined;
/** Set while the script runs. */
let watch: { task: Task; deadline: number } | undefined;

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
  if (!onInterrupt || !task || isWatched(task)) return Promise.resolve();
  return new Promise((resolve) =>
    setImmediate(() => {
      Reflect.set(globalThis, RESUME, () => {
        resolve();
        internals.core.runMicrotasks();
      });
      const timeout = Math.max(1, Math.ceil(task.millisecondsLeft));
      watch = { task, deadline: Date.now() + timeout };
      try {
        script.runInThisContext({ timeout });
      } catch {
        onInterrupt!();
      }
      watch = undefined;
    })
  );
}

/** Each watch starts a thread, so one that is running serves, unless the task has been given more time since. */
function isWatched(task: Task): boolean {
  return watch?.task === task && task.millisecondsLeft + Date.now() <= watch.deadline + CLOCK_SLACK_MILLISECONDS;
}
