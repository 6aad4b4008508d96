import { MAX_VALUES } from "./arguments.ts";
import type { Executor, Failure } from "./call.ts";

const MAX_DEPTH = 32;

const TOO_COMPLEX: Failure = {
  kind: "failed",
  code: "limit_exceeded",
  message:
    `The arguments hold more than ${MAX_VALUES} values, or nest more than ${MAX_DEPTH} deep. Send less in each call.`,
};

/** Refuses calls whose copy or log line would overflow the stack, or take gigabytes. */
export function withinLimits(executor: Executor): Executor {
  return {
    execute: (call, control) => isModest(call) ? executor.execute(call, control) : Promise.resolve(TOO_COMPLEX),
    render: (call, control) => isModest(call) ? executor.render(call, control) : Promise.resolve(TOO_COMPLEX),
  };
}

function isModest(call: object): boolean {
  let values = 0;
  function fits(value: unknown, depth: number): boolean {
    if (typeof value !== "object" || value === null || value instanceof Uint8Array) return true;
    const items = Array.isArray(value) ? value : Object.values(value);
    values += items.length;
    return depth < MAX_DEPTH && values <= MAX_VALUES && items.every((item) => fits(item, depth + 1));
  }
  return fits(call, 0);
}
