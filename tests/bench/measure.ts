import { assert } from "@std/assert";
import { pdfiumText } from "../support/readers.ts";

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
  for (let round = -warmUps; round < rounds; round++) {
    const given = await input();
    for (const [name, run] of entries) {
      const { ms, value } = await run(given);
      if (round >= 0) times[name].push(ms);
      if (round === rounds - 1) await check?.(value, given, name);
    }
    entries.push(entries.shift());
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/**
 * Races new processes over their `first` calls, `rounds` times over, and the last of them again once they are warm.
 * A contender is `{start, run}`, where `run` takes its process and the input. Returns `{first, warm}`, each as `race` does.
 */
export async function raceFromStart(contenders, { rounds, first, warm, ...options }) {
  const firsts = [];
  while (true) {
    await using started = new AsyncDisposableStack();
    const runs = {};
    for (const [name, { start, run }] of Object.entries(contenders)) {
      const process = started.use(await start());
      runs[name] = process && ((input) => run(process, input));
    }
    firsts.push(await race(runs, { ...options, rounds: first, warmUps: 0 }));
    if (firsts.length < rounds) continue;
    const medians = Object.keys(firsts[0]).map((name) => [name, median(firsts.map((times) => times[name]))]);
    return { first: Object.fromEntries(medians), warm: await race(runs, { ...options, ...warm }) };
  }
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

/** A row for `raceFromStart`'s `ours` and `theirs`. The target is for first calls, and the warm figures stand beside them. */
export function fasterFromStart(job, { first, warm }, peer, target) {
  const [row, later] = [first, warm].map(({ ours, theirs }) => faster(job, ours, peer, theirs, target));
  if (warm.theirs === undefined) return { ...row, ours: `${row.ours} (warm ${later.ours})` };
  return {
    ...row,
    ours: `${row.ours} (warm ${later.ours})`,
    against: `${row.against} (${milliseconds(warm.theirs)})`,
    ratio: `${row.ratio} (${later.ratio.replace(" faster", "")})`,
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
