// Which stretches of two sequences differ. Runs that occur once in each anchor the match, as in patience diff, so the
// time follows the length and not the number of changes times the length.
import { diffArrays } from "diff";
import { checkpoint } from "../../workers/task.ts";
import { rankIn, runsOf } from "../structure/lists.ts";

/** Items `from` up to `to` of the old sequence became those of the new. */
export interface Hunk {
  old: [from: number, to: number];
  new: [from: number, to: number];
}

/** The lengths of the runs that are tried as anchors, in turn. */
const ANCHORS = [8, 3, 1];
/** Up to this many items on both sides together, the shortest script is searched for at once. */
const SHORT = 400;
/** A stretch with no anchor that needs more edits than this was rewritten. */
const MAX_EDITS = 1000;
/** A removal and an addition may be one change in place within so many items. */
const MAX_SHIFTED = 40;

export function hunksOf(a: readonly number[], b: readonly number[]): Hunk[] {
  const hunks: Hunk[] = [];
  const visit = (i: number, iEnd: number, j: number, jEnd: number, depth: number): void => {
    checkpoint();
    while (i < iEnd && j < jEnd && a[i] === b[j]) [i, j] = [i + 1, j + 1];
    while (i < iEnd && j < jEnd && a[iEnd - 1] === b[jEnd - 1]) [iEnd, jEnd] = [iEnd - 1, jEnd - 1];
    if (i === iEnd && j === jEnd) return;
    if (i === iEnd || j === jEnd) return void hunks.push({ old: [i, iEnd], new: [j, jEnd] });
    if (depth === ANCHORS.length || iEnd - i + jEnd - j <= SHORT) {
      return void hunks.push(...shortest(a.slice(i, iEnd), b.slice(j, jEnd), i, j));
    }
    for (const [x, y] of anchorsOf(a, i, iEnd, b, j, jEnd, ANCHORS[depth])) {
      if (x > i || y > j) visit(i, x, j, y, depth + 1);
      [i, j] = [x + 1, y + 1];
    }
    visit(i, iEnd, j, jEnd, depth + 1);
  };
  visit(0, a.length, 0, b.length, 0);
  return inPlace(hunks, a, b);
}

/** The places of the items that both sequences keep. `length` is the old one's. */
export function* matchesBetween(hunks: Hunk[], length: number): Generator<[old: number, current: number]> {
  let i = 0, j = 0;
  for (const hunk of [...hunks, { old: [length], new: [] }]) {
    while (i < hunk.old[0]) yield [i++, j++];
    [i, j] = [hunk.old[1], hunk.new[1]];
  }
}

/** The longest chain, ascending in both, of the places of runs that each has once. */
function anchorsOf(
  a: readonly number[],
  i: number,
  iEnd: number,
  b: readonly number[],
  j: number,
  jEnd: number,
  length: number,
): [number, number][] {
  const placesIn = (items: readonly number[], from: number, to: number): Map<number, number> => {
    const places = new Map<number, number>();
    for (let at = from; at + length <= to; at++) {
      let hash = 0;
      for (let step = 0; step < length; step++) hash = Math.imul(hash ^ hash >>> 15, 0x2c1b3c6d) + items[at + step] | 0;
      places.set(hash, places.has(hash) ? -1 : at);
    }
    return places;
  };
  const others = placesIn(b, j, jEnd), tails: number[] = [];
  type Link = { pair: [number, number]; previous?: Link };
  const ends: Link[] = [];
  for (const [hash, x] of placesIn(a, i, iEnd)) {
    const y = others.get(hash) ?? -1;
    if (x < 0 || y < 0 || a[x] !== b[y] || a[x + length - 1] !== b[y + length - 1]) continue;
    const rank = rankIn(tails, y);
    tails[rank] = y;
    ends[rank] = { pair: [x, y], previous: ends[rank - 1] };
  }
  const chain: [number, number][] = [];
  for (let link = ends.at(-1); link; link = link.previous) chain.push(link.pair);
  return chain.reverse();
}

/** In a column of figures, changed ones may match their neighbours. Where it takes no more edits, they change in place. */
function inPlace(hunks: Hunk[], a: readonly number[], b: readonly number[]): Hunk[] {
  const result: Hunk[] = [], lengthOf = ([from, to]: number[]): number => to - from;
  for (const hunk of hunks) {
    const last = result.at(-1), [i, j] = [last?.old[0] ?? 0, last?.new[0] ?? 0], length = hunk.old[1] - i;
    const isShift = last && lengthOf(last.old) !== lengthOf(last.new) && length === hunk.new[1] - j &&
      length <= MAX_SHIFTED;
    const changed = isShift ? Array.from({ length }, (_, at) => at).filter((at) => a[i + at] !== b[j + at]) : [];
    if (isShift && changed.length <= Math.max(lengthOf(last.old), lengthOf(last.new))) {
      const runs = runsOf(changed, (at, before) => at > before + 1).map((run) => [run[0], run.at(-1)! + 1]);
      result.splice(-1, 1, ...runs.map(([from, to]): Hunk => ({ old: [i + from, i + to], new: [j + from, j + to] })));
    } else result.push(hunk);
  }
  return result;
}

function shortest(a: number[], b: number[], i: number, j: number): Hunk[] {
  const script = diffArrays(a, b, { maxEditLength: MAX_EDITS });
  if (!script) return [{ old: [i, i + a.length], new: [j, j + b.length] }];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  for (const { added, removed, count } of script) {
    if (!added && !removed) open = undefined;
    else if (!open) hunks.push(open = { old: [i, i], new: [j, j] });
    if (!added) i += count;
    if (!removed) j += count;
    if (open) [open.old[1], open.new[1]] = [i, j];
  }
  return hunks;
}
