// Between two ranks an edge moves across in one curve. Where such curves would merge, each gets a track of its own.
import { checkpoint } from "../../workers/task.ts";

/** A position along the flow and across it. */
export interface Spot {
  along: number;
  across: number;
}

/** From the lower to the higher. */
export type Interval = [number, number];

/** The part of an edge that moves across. `from` is the less far along. */
export interface Bend {
  from: Spot;
  to: Spot;
  /** Bends with one of these in common may merge, since they mean the same either way. */
  bundles: unknown[];
  /** Its right-angled corners, if it runs on a track. */
  corners?: Spot[];
}

/** A stretch of the flow that tracks keep out of, such as a group's border. */
export interface Barrier {
  along: Interval;
  across: Interval;
}

/** A straight part of an edge that lies across the flow, as it meets the side of a group. */
export type Crossbar = [Spot, Spot];

/** A channel that is too shallow for its tracks. */
export interface Shortage {
  at: number;
  by: number;
}

/** A run across a channel. */
interface Run {
  bend: Bend;
  from: number;
  to: number;
  /** The first half, if this is the second half of a dogleg. */
  after?: Run;
  track: number;
}

const TRACK_GAP = 6;
/** Two lines merge if they are this near over this length. */
const NEAR = 3.5, MERGED_LENGTH = 14;
const CURVE_PIECES = 12, STEP = 2;

/** Gives corners to the bends that need them. */
export function assignTracks(bends: Bend[], borders: Barrier[], crossbars: Crossbar[]): Shortage[] {
  const barriers = borders.concat(
    crossbars.map(([a, b]) => ({ along: [a.along, a.along], across: between(a.across, b.across) })),
  );
  const curves = new Map(bends.map((bend) => [bend, curveOf(bend)]));
  const crowded = channelsOf(bends).filter((channel) => channel.some((bend) => merges(bend, curves, crossbars)));
  return crowded.flatMap((channel) => {
    const runs = stacked(channel), gaps = Math.max(...runs.map(({ track }) => track)) + 2;
    const [low, high] = freeStretch(channel, barriers), gap = (high - low) / gaps;
    for (const { bend, from, to, track } of runs) {
      const along = low + (track + 1) * gap;
      (bend.corners ??= []).push({ along, across: from }, { along, across: to });
    }
    return gap < TRACK_GAP - 0.01 ? [{ at: (low + high) / 2, by: (TRACK_GAP - gap) * gaps }] : [];
  });
}

/** Sets of bends that pass one line across the flow, and reach each other on it. */
function channelsOf(bends: Bend[]): Bend[][] {
  const channels: Bend[][] = [];
  let rest = bends;
  while (rest.length > 0) {
    const line = Math.min(...rest.map(({ to }) => to.along));
    const passes = ({ from, to }: Bend): boolean => from.along < line || to.along === line;
    let reach = -Infinity;
    for (const bend of rest.filter(passes).sort((a, b) => spanOf(a)[0] - spanOf(b)[0])) {
      const [low, high] = spanOf(bend);
      if (low > reach + TRACK_GAP) channels.push([]);
      channels.at(-1)!.push(bend);
      reach = Math.max(reach, high);
    }
    rest = rest.filter((bend) => !passes(bend));
  }
  return channels;
}

function spanOf({ from, to }: Bend): Interval {
  return between(from.across, to.across);
}

function between(a: number, b: number): Interval {
  return a < b ? [a, b] : [b, a];
}

function meet(a: Interval, b: Interval): boolean {
  return a[0] < b[1] + TRACK_GAP && b[0] < a[1] + TRACK_GAP;
}

function merges(bend: Bend, curves: Map<Bend, Spot[]>, crossbars: Crossbar[]): boolean {
  checkpoint();
  const follows = (line: Spot[]): boolean => lengthNear(curves.get(bend)!, line) > MERGED_LENGTH;
  const isRival = (other: Bend): boolean =>
    other !== bend && other.from.along < bend.to.along && bend.from.along < other.to.along &&
    meet(spanOf(bend), spanOf(other)) && !bend.bundles.some((bundle) => other.bundles.includes(bundle));
  return crossbars.some(follows) || curves.entries().some(([other, curve]) => isRival(other) && follows(curve));
}

/** Points on the Bézier curve whose control points are halfway along. */
function curveOf({ from, to }: Bend): Spot[] {
  return Array.from({ length: CURVE_PIECES + 1 }, (_, at) => {
    const t = at / CURVE_PIECES;
    return {
      along: from.along + (to.along - from.along) * (1.5 * t * (1 - t) + t ** 3),
      across: from.across + (to.across - from.across) * t * t * (3 - 2 * t),
    };
  });
}

function lengthNear(line: Spot[], other: Spot[]): number {
  let near = 0;
  for (let at = 1; at < line.length; at++) {
    const a = line[at - 1], b = line[at], length = distance(a, b), count = Math.ceil(length / STEP);
    for (let step = 0; step < count; step++) {
      const spot = towards(a, b, (step + 0.5) / count);
      if (other.some((end, index) => index > 0 && isNear(spot, other[index - 1], end))) near += length / count;
    }
  }
  return near;
}

function isNear(spot: Spot, a: Spot, b: Spot): boolean {
  if (spot.across < Math.min(a.across, b.across) - NEAR || spot.across > Math.max(a.across, b.across) + NEAR) {
    return false;
  }
  const dot = (spot.along - a.along) * (b.along - a.along) + (spot.across - a.across) * (b.across - a.across);
  return distance(spot, towards(a, b, Math.max(0, Math.min(1, dot / distance(a, b) ** 2)))) < NEAR;
}

export function distance(a: Spot, b: Spot): number {
  return Math.hypot(b.along - a.along, b.across - a.across);
}

export function towards(a: Spot, b: Spot, share: number): Spot {
  return { along: a.along + (b.along - a.along) * share, across: a.across + (b.across - a.across) * share };
}

/** Of two runs that go the same way, the one that starts further on turns first, so that they do not cross. */
function stacked(channel: Bend[]): Run[] {
  const lead = ({ from, to }: Run): number => Math.sign(to - from) * from;
  const waiting: Run[] = channel.map((bend) => ({ bend, from: bend.from.across, to: bend.to.across, track: 0 }))
    .sort((a, b) => Math.sign(b.to - b.from) - Math.sign(a.to - a.from) || lead(b) - lead(a));
  // A run may not arrive in a lane that another has yet to leave.
  const isFree = (run: Run): boolean =>
    !waiting.some((other) => other.bend !== run.bend && Math.abs(other.from - run.to) < NEAR);
  const done: Run[] = [];
  while (waiting.length > 0) {
    const free = waiting.findIndex(isFree), whole = free < 0 ? waiting.findIndex(({ after }) => !after) : -1;
    const [run] = waiting.splice(Math.max(free, whole, 0), 1);
    if (whole >= 0) {
      // Runs that swap lanes wait for each other, so one stops halfway: a dogleg.
      const stop = spareLane(run, [...done, ...waiting]);
      waiting.push({ ...run, from: stop, after: run });
      run.to = stop;
    }
    const under = done.filter(({ from, to }) => meet(between(from, to), between(run.from, run.to)));
    run.track = Math.max(-1, ...under.map(({ track }) => track)) + 1;
    done.push(run);
  }
  return done;
}

/** The middle of the widest gap between the lanes that a run passes. */
function spareLane({ from, to }: Run, others: Run[]): number {
  const lanes = others.flatMap((other): Interval[] => [[other.from, other.from], [other.to, other.to]]);
  const [low, high] = widestGap(between(from, to), lanes);
  return (low + high) / 2;
}

function freeStretch(channel: Bend[], barriers: Barrier[]): Interval {
  return widestGap(
    [Math.max(...channel.map(({ from }) => from.along)), Math.min(...channel.map(({ to }) => to.along))],
    barriers.filter(({ across }) => channel.some((bend) => meet(across, spanOf(bend)))).map(({ along }) => along),
  );
}

/** All of it, if nothing is free. */
function widestGap([low, high]: Interval, taken: Interval[]): Interval {
  let best: Interval = [low, low], start = low;
  for (const [from, to] of [...taken.toSorted((a, b) => a[0] - b[0]), [high, high]]) {
    const end = Math.min(from, high);
    if (end - start > best[1] - best[0]) best = [start, end];
    start = Math.max(start, to);
  }
  return best[1] > best[0] ? best : [low, high];
}
