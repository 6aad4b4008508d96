import { UserError } from "../model/errors.ts";
import { BYTES, spend } from "../model/meter.ts";

/** For one paragraph: some thousand pages of prose, or a listing of several thousand. */
const MAX_CHARACTERS = 5_000_000;
const MAX_LINES_AND_TABS = 300_000;
/** For one document. */
const MAX_RUNS = 2_000_000;

/** Unset outside `countingRuns`. */
let runCount: number | undefined;

/** Does layout for a document that already holds `before` runs, and says how many it then holds. */
export function countingRuns<T>(before: number, work: () => T): [result: T, runCount: number] {
  const outer = runCount;
  runCount = before;
  try {
    return [work(), runCount];
  } finally {
    runCount = outer;
  }
}

export function countRuns(count: number): void {
  spend(count * BYTES.run);
  if (runCount === undefined || (runCount += count) <= MAX_RUNS) return;
  throw new UserError(
    "limit_exceeded",
    `The document would hold more than ${MAX_RUNS} lines, tabs and changes of style. Split it into several documents.`,
  );
}

function tooLong(limit: number, unit: string): UserError {
  const count = limit.toLocaleString("en");
  return new UserError("limit_exceeded", `A paragraph has more than ${count} ${unit}. Add the text in several parts.`);
}

export function checkLineCount(count: number): void {
  if (count > MAX_LINES_AND_TABS) throw tooLong(MAX_LINES_AND_TABS, "lines or tabs");
}

/** Refuses, before any of it is shaped, a text that would take gigabytes to set. */
export function checkLength(spans: readonly { text: string }[]): void {
  let length = 0;
  for (const { text } of spans) length += text.length;
  if (length <= MAX_LINES_AND_TABS) return;
  if (length > MAX_CHARACTERS) throw tooLong(MAX_CHARACTERS, "characters");
  let count = 0;
  for (const { text } of spans) {
    for (const _ of text.matchAll(/\r\n|[\t\n\v\f\r\x85\u2028\u2029]/g)) checkLineCount(++count);
  }
}
