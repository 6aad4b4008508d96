// A grid that takes its tracks from its parent's: CSS Grid 2, section 9.
import { Box } from "../../boxes/box.ts";
import type { Sides } from "../../model/style.ts";
import type { TrackList, TrackSize } from "../../style/values.ts";
import { gapOf } from "../items.ts";
import { edgesOf, marginsOf } from "../sizes.ts";
import type { ImplicitAxis, PlacedItem, TrackSpan } from "./placement.ts";
import type { Contributor } from "./track-sizing.ts";
import { Tracks } from "./tracks.ts";

/** One axis of a subgrid. */
export interface SharedTracks {
  list: TrackList;
  gap: number;
}

export interface Shared {
  columns?: SharedTracks;
  rows?: SharedTracks;
}

const UNSIZED: TrackSize = { min: "auto", max: "auto" };

/** The parent's tracks that a subgrid spans along one axis, as seen from inside its margin, border and padding. */
export class SubgridAxis {
  private readonly gap: number;
  /** Its tracks run the other way than its parent's. */
  private readonly reversed: boolean;

  /** What its own edges take from the first and the last track. */
  private readonly before: number;
  private readonly after: number;

  /** `parentGap` is the gap between the parent's tracks. */
  constructor(
    { style, parent }: Box,
    columns: boolean,
    private readonly span: TrackSpan,
    private readonly names: string[][],
    private readonly parentGap: number,
  ) {
    const gap = columns ? style.columnGap : style.rowGap, margins = marginsOf(style, 0), edges = edgesOf(style, 0);
    const sides = !columns ? ["top", "bottom"] : style.direction === "rtl" ? ["right", "left"] : ["left", "right"];
    [this.before, this.after] = (sides as (keyof Sides)[]).map((side) => margins[side] + edges[side]);
    this.gap = gap === "normal" ? parentGap : gapOf(gap, undefined);
    this.reversed = columns && style.direction !== parent!.style.direction;
  }

  /** Without `sized`, only for placing its items. */
  shared(sized?: Tracks): SharedTracks {
    const { start, end } = this.span;
    const tracks = Array.from({ length: end - start }, (_, i): TrackSize => {
      if (!sized) return UNSIZED;
      const own = { start: i, end: i + 1 },
        size = Math.max(0, sized.list[this.inParent(own).start].base - this.inset(own));
      return { min: size, max: size };
    });
    // The parent's `justify-content` or `align-content` may have spread its tracks.
    const [first, second] = sized && end - start > 1 ? sized.list.slice(start, start + 2) : [];
    const spread = second ? Math.max(0, second.offset - first.offset - first.base - this.parentGap) : 0;
    return { list: { tracks, names: this.names, subgrid: true }, gap: this.gap + spread };
  }

  /** What its items ask of the parent's tracks. Its edges need room even beside a track that holds none. */
  lift(items: Contributor[]): Contributor[] {
    const nothing = (): number => 0, count = this.span.end - this.span.start;
    const atEdges = [0, count - 1].map((start) => ({
      span: { start, end: start + 1 },
      minContent: nothing,
      maxContent: nothing,
      minimum: nothing,
    }));
    return [...items, ...atEdges].map((item) => this.lifted(item));
  }

  private inParent({ start, end }: TrackSpan): TrackSpan {
    const { span } = this;
    return this.reversed
      ? { start: span.end - end, end: span.end - start }
      : { start: span.start + start, end: span.start + end };
  }

  private lifted(item: Contributor): Contributor {
    const inset = this.inset(item.span);
    return {
      span: this.inParent(item.span),
      minContent: () => item.minContent() + inset,
      maxContent: () => item.maxContent() + inset,
      minimum: (automatic) => item.minimum(automatic) + inset,
    };
  }

  /** How much less these of its own tracks measure than the parent's. Its gaps are centred on the parent's. */
  private inset({ start, end }: TrackSpan): number {
    const half = (this.gap - this.parentGap) / 2;
    return (start === 0 ? this.before : half) + (end === this.span.end - this.span.start ? this.after : half);
  }
}

/** Undefined unless the item is a subgrid along this axis. */
export function subgridAxis(
  item: PlacedItem,
  columns: boolean,
  extent: ImplicitAxis,
  gap: number,
): SubgridAxis | undefined {
  const { box } = item, own = columns ? box.style.gridTemplateColumns : box.style.gridTemplateRows;
  if (!own?.subgrid || box.kind !== "grid" || box.style.containment !== "none") return undefined;
  const span = columns ? item.columns : item.rows;
  const inherited = extent.template.namesBetween(span.start - extent.offset, span.end - extent.offset);
  return new SubgridAxis(box, columns, span, inherited.map((names, line) => [...names, ...own.names[line] ?? []]), gap);
}

export function isSameSharing(a: Shared | undefined, b: Shared | undefined): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
