// Counts the memory that building and laying out will keep, so that a store's budget follows what is really held.
import { currentTask } from "../workers/task.ts";
import { UserError } from "./errors.ts";

/** Measured on V8, with what each usually brings: a box's element, a fragment's place, a run's line. */
export const BYTES = {
  box: 450,
  style: 1700,
  fragment: 650,
  run: 450,
  element: 120,
  cell: 40,
  character: 4,
  rule: 20,
} as const;

let total = 0, ceiling = Infinity;

export function spend(bytes: number): void {
  if ((total += bytes) <= ceiling) return;
  throw new UserError(
    "store_full",
    "This content needs more memory than is left of max_store_bytes. Finish open documents with output_pdf or " +
      "discard_pdf, or split the content across documents.",
  );
}

/** `work` must not wait, or it would be charged for other calls. */
export function metered<T>(work: () => T): [result: T, bytes: number] {
  const before = total;
  return [work(), total - before];
}

/** For work that a store will be charged in full: stops it once the store could not take the result. */
export function meteredWithinBudget<T>(
  work: () => T,
  budget = currentTask()?.maxBytes ?? Infinity,
): [result: T, bytes: number] {
  const outer = ceiling;
  ceiling = Math.min(outer, total + budget);
  try {
    return metered(work);
  } finally {
    ceiling = outer;
  }
}

/** Sets the budget for all that `work` builds, however often it waits. */
export async function withBudget<T>(budget: number, work: () => Promise<T>): Promise<T> {
  const task = currentTask() ?? { maxBytes: Infinity }, { maxBytes } = task;
  task.maxBytes = budget;
  try {
    return await work();
  } finally {
    task.maxBytes = maxBytes;
  }
}
