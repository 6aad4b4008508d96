// The track sizing algorithm: CSS Grid, sections 12.3 to 12.8.
import { EPSILON } from "../space.ts";
import type { TrackSpan } from "./placement.ts";
import type { GridRoom } from "./template.ts";
import type { Track, Tracks } from "./tracks.ts";

/** What an item's margin box asks of the tracks that it spans. Each is worked out only if a track needs it. */
export interface Contributor {
  span: TrackSpan;
  minContent(): number;
  maxContent(): number;
  /** The least that it can be. With `automatic`, an `auto` minimum size is that of its content. */
  minimum(automatic: boolean): number;
}

export interface Sizing extends GridRoom {
  /** The grid's own min-content size is asked for. */
  minContent: boolean;
  /** `auto` tracks share what is left. */
  stretches: boolean;
}

interface Spanning {
  item: Contributor;
  tracks: Track[];
  gaps: number;
  flexible: boolean;
}

/** One round of section 12.5, step 3. */
interface Phase {
  size: "base" | "limit";
  affects(track: Track): boolean;
  contribution(spanning: Spanning): number;
  /** Which tracks take what is left once all have reached their limits. */
  beyond(track: Track): boolean;
}

const hasIntrinsicMax = ({ max }: Track): boolean => typeof max === "string" && max !== "flex";
const hasMaxContentMax = ({ max }: Track): boolean => max === "max-content" || max === "auto";

const PHASES: Phase[] = [
  {
    size: "base",
    affects: ({ min }) => typeof min === "string",
    contribution: ({ item, tracks, flexible }) =>
      item.minimum(tracks.some(({ min }) => min === "auto") && !(flexible && tracks.length > 1)),
    beyond: hasIntrinsicMax,
  },
  {
    size: "base",
    affects: ({ min }) => min === "min-content" || min === "max-content",
    contribution: ({ item }) => item.minContent(),
    beyond: hasIntrinsicMax,
  },
  {
    size: "base",
    affects: ({ min }) => min === "max-content",
    contribution: ({ item }) => item.maxContent(),
    beyond: hasMaxContentMax,
  },
  { size: "limit", affects: hasIntrinsicMax, contribution: ({ item }) => item.minContent(), beyond: () => true },
  { size: "limit", affects: hasMaxContentMax, contribution: ({ item }) => item.maxContent(), beyond: () => true },
];

export function sizeTracks(tracks: Tracks, items: Contributor[], sizing: Sizing): void {
  const spanning = items.map((item): Spanning => {
    const own = tracks.list.slice(item.span.start, item.span.end);
    return { item, tracks: own, gaps: tracks.gap * (own.length - 1), flexible: own.some(({ max }) => max === "flex") };
  });
  resolveIntrinsicSizes(tracks.list, spanning);
  if (!sizing.minContent) {
    maximize(tracks, sizing);
    expandFlexible(tracks, spanning, sizing);
  }
  if (sizing.stretches) stretchAuto(tracks, sizing);
}

/** Section 12.5: items by rising span, and last all those that cross a flexible track. */
function resolveIntrinsicSizes(tracks: Track[], items: Spanning[]): void {
  const groups = Map.groupBy(items, (item) => item.flexible ? Infinity : item.tracks.length);
  for (const span of [...groups.keys()].sort((a, b) => a - b)) {
    for (const phase of PHASES) if (span < Infinity || phase.size === "base") accommodate(groups.get(span)!, phase);
  }
  for (const track of tracks) if (track.limit === Infinity) track.limit = track.base;
}

function sizeIn(track: Track, { size }: Phase): number {
  return size === "base" || track.limit === Infinity ? track.base : track.limit;
}

function accommodate(items: Spanning[], phase: Phase): void {
  const touched: Track[] = [];
  for (const item of items) {
    const affected = item.tracks.filter((track) => phase.affects(track) && (!item.flexible || track.max === "flex"));
    if (affected.length === 0) continue;
    const extra = item.tracks.reduce(
      (left, track) => left - sizeIn(track, phase),
      phase.contribution(item) - item.gaps,
    );
    distributeExtraSpace(affected, Math.max(0, extra), phase);
    for (const track of affected) {
      if (track.planned < 0) touched.push(track);
      track.planned = Math.max(track.planned, track.incurred);
    }
  }
  for (const track of touched) {
    const size = sizeIn(track, phase) + track.planned;
    if (phase.size === "limit") track.infinitelyGrowable = track.limit === Infinity && phase !== PHASES.at(-1);
    track[phase.size] = size;
    track.limit = Math.max(track.limit, track.base);
    track.planned = -1;
  }
}

/** Section 12.5.1, for one item. */
function distributeExtraSpace(tracks: Track[], extra: number, phase: Phase): void {
  for (const track of tracks) track.incurred = 0;
  if (extra === 0) return;
  const flex = tracks.reduce((sum, track) => sum + track.flex, 0);
  if (flex > 0) {
    for (const track of tracks) track.incurred = extra * track.flex / flex;
    return;
  }
  const belowCap = (track: Track): number => track.cap - sizeIn(track, phase);
  const left = phase.size === "base" ? shareEqually(tracks, extra, (track) => track.limit - track.base) : shareEqually(
    tracks,
    extra,
    (track) => track.limit === Infinity || track.infinitelyGrowable ? belowCap(track) : 0,
  );
  if (left < EPSILON / 100) return;
  const preferred = tracks.filter(phase.beyond);
  shareEqually(preferred.length > 0 ? preferred : tracks, left, phase.size === "base" ? () => Infinity : belowCap);
}

/** Adds to what tracks incur, each up to its room, and returns what is left. */
function shareEqually(tracks: Track[], space: number, roomOf: (track: Track) => number): number {
  const rooms = tracks.map((track) => ({ track, room: Math.max(0, roomOf(track) - track.incurred) }));
  if (rooms.length > 1) rooms.sort((a, b) => a.room === b.room ? 0 : a.room - b.room);
  rooms.forEach(({ track, room }, i) => {
    const share = Math.min(room, space / (rooms.length - i));
    track.incurred += share;
    space -= share;
  });
  return space;
}

/** Section 12.6. */
function maximize(tracks: Tracks, { size }: Sizing): void {
  const free = size === undefined ? Infinity : size - tracks.total;
  if (free <= 0) return;
  for (const track of tracks.list) track.incurred = 0;
  shareEqually(tracks.list, free, (track) => track.limit - track.base);
  for (const track of tracks.list) track.base += track.incurred;
}

/** Section 12.7. */
function expandFlexible(tracks: Tracks, items: Spanning[], { size }: Sizing): void {
  const flexible = tracks.list.filter(({ max }) => max === "flex");
  if (flexible.length === 0) return;
  let fraction = 0;
  if (size !== undefined) fraction = sizeOfFr(tracks.list, size - tracks.gaps);
  else {
    for (const { base, flex } of flexible) fraction = Math.max(fraction, base / Math.max(1, flex));
    for (const { item, tracks, gaps, flexible } of items) {
      if (flexible) fraction = Math.max(fraction, sizeOfFr(tracks, item.maxContent() - gaps));
    }
  }
  for (const track of flexible) track.base = Math.max(track.base, fraction * track.flex);
}

/** Section 12.7.1. A track whose share is less than its base size is not flexible after all. */
function sizeOfFr(tracks: Track[], space: number): number {
  let flex = 0;
  for (const track of tracks) {
    if (track.flex > 0) flex += track.flex;
    else space -= track.base;
  }
  for (const track of tracks.filter(({ flex }) => flex > 0).sort((a, b) => b.base / b.flex - a.base / a.flex)) {
    if (space / Math.max(1, flex) * track.flex >= track.base) return space / Math.max(1, flex);
    space -= track.base;
    flex -= track.flex;
  }
  return 0;
}

/** Section 12.8. */
function stretchAuto(tracks: Tracks, { size, min }: Sizing): void {
  const auto = tracks.list.filter(({ max }) => max === "auto"), free = (size ?? min) - tracks.total;
  if (free > 0) { for (const track of auto) track.base += free / auto.length; }
}
