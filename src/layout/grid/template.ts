// The explicit grid along one axis, and the lines that placements name in it: CSS Grid, sections 7 and 8.3.
import { definite, PX } from "../../style/length.ts";
import type { Style } from "../../style/style.ts";
import type { GridLine, TrackList, TrackSize } from "../../style/values.ts";
import { EPSILON } from "../space.ts";

/** Section 5.4: line numbers, spans and repetitions stop here. */
export const MAX_LINE = 10_000;

/** Lines count from 0 at the explicit grid's start. `start` is unset where the item is to be placed automatically. */
export interface GridRange {
  start: number | undefined;
  span: number;
}

/** The content box along an axis, and its limits where its size is not known. */
export interface GridRoom {
  size: number | undefined;
  min: number;
  max: number;
}

export class Template {
  /** How many tracks the explicit grid has. Areas may add to those that are sized. */
  readonly count: number;
  private readonly tracks: TrackSize[] = [];
  private readonly autoTracks: TrackSize[];
  /** In rising order. */
  private readonly lines = new Map<string, number[]>();
  /** The tracks that `auto-fit` made. */
  private fitted = { from: 0, to: 0 };

  /** It is a subgrid's, and so has no implicit tracks. */
  readonly isClosed: boolean;

  /** `shared` takes the place of the style's own list. */
  constructor(style: Style, columns: boolean, room: GridRoom, gap: number, shared?: TrackList) {
    const list = shared ?? (columns ? style.gridTemplateColumns : style.gridTemplateRows),
      areas = style.gridTemplateAreas;
    this.isClosed = shared !== undefined;
    this.autoTracks = columns ? style.gridAutoColumns : style.gridAutoRows;
    if (list) this.addTracks(list, room, gap);
    if (areas) this.addAreas(areas, columns);
    const named = shared ? 0 : (columns ? areas?.[0]?.length : areas?.length) ?? 0;
    this.count = Math.max(this.tracks.length, named);
  }

  /** The names of each line from one to another. */
  namesBetween(first: number, last: number): string[][] {
    const names = Array.from({ length: last - first + 1 }, (): string[] => []);
    for (const [name, lines] of this.lines) for (const line of lines) names[line - first]?.push(name);
    return names;
  }

  /** Moves an area that lies outside a subgrid into its nearest tracks. */
  confine(range: GridRange): GridRange {
    if (!this.isClosed) return range;
    const { start, span } = range, { count } = this;
    if (start === undefined) return { start, span: Math.min(span, count) };
    const first = Math.max(0, Math.min(start, count - 1));
    return { start: first, span: Math.max(1, Math.min(start + span, count) - first) };
  }

  sizeOf(track: number): TrackSize {
    const { tracks, autoTracks } = this;
    if (track >= 0 && track < tracks.length) return tracks[track];
    return autoTracks.at((track < 0 ? track : track - tracks.length) % autoTracks.length)!;
  }

  collapsesWhenEmpty(track: number): boolean {
    return track >= this.fitted.from && track < this.fitted.to;
  }

  /** Sections 8.3 and 8.3.1. */
  resolve(start: GridLine, end: GridLine): GridRange {
    let from = start && !start.span ? this.lineOf(start, "start") : undefined;
    let to = end && !end.span ? this.lineOf(end, "end") : undefined;
    if (from === undefined && to === undefined) {
      const span = start ?? end;
      return { start: undefined, span: span?.name ? 1 : Math.min(MAX_LINE, span?.count ?? 1) };
    }
    from ??= start ? this.search(to!, -(start.count ?? 1), start.name) : to! - 1;
    to ??= end ? this.search(from, end.count ?? 1, end.name) : from + 1;
    const first = Math.max(-MAX_LINE, Math.min(from, to, MAX_LINE - 1));
    return { start: first, span: Math.max(1, Math.min(MAX_LINE, Math.max(from, to)) - first) };
  }

  private lineOf({ count, name }: NonNullable<GridLine>, side: "start" | "end"): number {
    const edge = count === undefined ? this.lines.get(`${name}-${side}`) : undefined;
    if (edge) return edge[0];
    return (count ?? 1) > 0 ? this.search(-1, count ?? 1, name) : this.search(this.count + 1, count!, name);
  }

  /** The line that is `steps` lines of a name away. Every line beyond the explicit grid has every name. */
  private search(from: number, steps: number, name: string | undefined): number {
    if (name === undefined) return from + steps;
    const named = (this.lines.get(name) ?? []).filter((line) => steps > 0 ? line > from : line < from);
    return steps > 0
      ? named[steps - 1] ?? Math.max(from, this.count) + steps - named.length
      : named.at(steps) ?? Math.min(from, 0) + steps + named.length;
  }

  private addTracks(list: TrackList, room: GridRoom, gap: number): void {
    const { tracks } = this, repeat = list.autoRepeat;
    for (let i = 0; i <= list.tracks.length && tracks.length <= MAX_LINE; i++) {
      for (const name of list.names[i] ?? []) this.name(name, tracks.length);
      if (repeat?.at === i) {
        const from = tracks.length;
        for (let left = repetitions(list, room, gap); left > 0; left--) this.addTracks(repeat.list, room, gap);
        for (const name of repeat.namesAfter) this.name(name, tracks.length);
        if (repeat.kind === "auto-fit") this.fitted = { from, to: tracks.length };
      }
      if (i < list.tracks.length) tracks.push(list.tracks[i]);
    }
  }

  private addAreas(areas: string[][], columns: boolean): void {
    areas.forEach((names, row) =>
      names.forEach((name, column) => {
        if (name === "") return;
        const before = columns ? names[column - 1] : areas[row - 1]?.[column];
        const after = columns ? names[column + 1] : areas[row + 1]?.[column], at = columns ? column : row;
        if (before !== name) this.name(`${name}-start`, at);
        if (after !== name) this.name(`${name}-end`, at + 1);
      })
    );
  }

  private name(name: string, line: number): void {
    const lines = this.lines.get(name);
    if (!lines) this.lines.set(name, [line]);
    else if (line > lines.at(-1)!) lines.push(line);
    else if (!lines.includes(line)) lines.splice(lines.findIndex((other) => other > line), 0, line);
  }
}

/** Section 7.2.3.2: as many as fit, or as few as reach the least size. */
function repetitions({ tracks, autoRepeat }: TrackList, room: GridRoom, gap: number): number {
  const most = room.size ?? room.max, basis = most < Infinity ? most : room.min;
  const lengthOf = (sizes: TrackSize[], floor: number): number =>
    sizes.reduce((sum, { min, max }) => {
      const upper = typeof max === "object" && !("of" in max) ? undefined : definite(max, basis);
      return sum + gap + Math.max(floor, upper ?? 0, definite(min, basis) ?? 0);
    }, 0);
  const once = lengthOf(autoRepeat!.list.tracks, PX), left = basis + gap - lengthOf(tracks, 0);
  const count = most < Infinity ? Math.floor((left + EPSILON) / once) : Math.ceil((left - EPSILON) / once);
  return Math.max(1, Math.min(MAX_LINE, count));
}
