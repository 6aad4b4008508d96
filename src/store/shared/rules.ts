// What the backends of a network server have in common, beyond what every store has.
import { UserError } from "../../model/errors.ts";
import type { Owner } from "../store.ts";

/** For each owner, finished ones included. */
export const MAX_JOBS = 1000;
export const FINISHED_JOB_SECONDS = 3600;
export const UNFINISHED_JOB_SECONDS = 86_400;
export const RATE_WINDOW_SECONDS = 60;

/** Unlike an outage, this does not pass by itself. */
export class StoreOutOfMemory extends UserError {
  constructor() {
    super("store_unavailable", "The shared store is out of memory. Discard documents, or delete jobs.");
  }
}

export function tooManyJobs(owner: Owner): UserError {
  return new UserError(
    "store_full",
    `This key may hold ${MAX_JOBS} jobs, whose requests and results must fit in its ${owner.maxBytes} bytes. ` +
      "Delete the jobs whose results you have fetched, or finish open documents.",
  );
}
