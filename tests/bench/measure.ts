import { assert } from "@std/assert";
import { setTimeout as sleep } from "node:timers/promises";
import { pdfiumText } from "../support/readers.ts";

/** After a long run the next waits as long, up to this, so as not to be charged for its garbage collection. */
const LONGEST_PAUSE = 250;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** `{ms, value}` of one piece of work. */
export async function timed(work) {
  const start = performance.now(), value = await work();
  return { ms: performance.now() - start, value };
}

/**
 * Each contender's median. In every round they all get the same new input, and take turns to go first.
 * A contender returns `{ms, value}`; `check(value, input, name)` sees the last round's. One that is absent is left out.
 */
export async function race(contenders, { rounds, warmUps = 1, input = () => undefined, check }) {
  const entries = Object.entries(contenders).filter(([, run]) => run);
  const times = Object.fromEntries(entries.map(([name]) => [name, []]));
  let lastMilliseconds = 0;
  for (let round = -warmUps; round < rounds; round++) {
    const given = await input();
    for (const [name, run] of entries) {
      if (lastMilliseconds >= 10) await sleep(Math.min(lastMilliseconds, LONGEST_PAUSE));
      const { ms, value } = await run(given);
      lastMilliseconds = ms;
      if (round >= 0) times[name].push(ms);
      if (round === rounds - 1) await check?.(value, given, name);
    }
    entries.push(entries.shift());
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** Fails unless PDFium finds every piece in the file, in order. Returns the page count. */
export async function assertHolds(pdf, pieces) {
  const pages = await pdfiumText(typeof pdf === "string" ? Uint8Array.fromBase64(pdf) : pdf);
  assertInOrder(pages.join(""), pieces);
  return pages.length;
}

export function assertInOrder(whole, pieces) {
  const text = whole.replace(/\s/g, "");
  let at = 0;
  for (const piece of pieces) {
    at = text.indexOf(piece.replace(/\s/g, ""), at);
    assert(at >= 0, `The result lacks "${piece.slice(0, 80)}"`);
  }
}

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
export const milliseconds = (value) => `${figure(value)} ms`;

/** A row for a job that should be `target` times faster than a peer. */
export function faster(job, ours, peer, theirs, target) {
  const row = { job, ours: milliseconds(ours), target: target && `${target}× faster` };
  if (theirs === undefined) return { ...row, against: `${peer.name}: skipped, ${peer.missing}` };
  const ratio = theirs / ours;
  return {
    ...row,
    against: `${peer.name}: ${milliseconds(theirs)}`,
    ratio: ratio >= 1 ? `${figure(ratio)}× faster` : `${figure(1 / ratio)}× slower`,
    met: target && ratio >= target,
  };
}

/** A row for a job that should cost at most `most` times another of ours. */
export function within(job, ours, baseline, other, most, format = milliseconds) {
  const ratio = ours / other, against = `${baseline}: ${format(other)}`;
  return {
    job,
    ours: format(ours),
    against,
    ratio: `${figure(ratio)}×`,
    target: `at most ${most}×`,
    met: ratio <= most,
  };
}

export function markdownTable(header, rows) {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.map((cell) => cell ?? "").join(" | ")} |`)
    .join("\n");
}
