import type { Control } from "./call.ts";

const PROGRESS_MILLISECONDS = 100;

/** For one call: passes progress on ten times a second at most, and not at all if the call is short. */
export function throttled(report: Control["progress"]): Control["progress"] {
  if (!report) return undefined;
  let reported = performance.now();
  return (done, total) => {
    if (performance.now() - reported < PROGRESS_MILLISECONDS) return;
    reported = performance.now();
    report(done, total);
  };
}
