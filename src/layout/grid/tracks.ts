// The tracks of one axis, and where they lie.
import { definite } from "../../style/length.ts";
import type { Alignment, TrackSize } from "../../style/values.ts";
import { checkpoint } from "../../workers/task.ts";
import { type Axis, distribute } from "../alignment.ts";
import type { ImplicitAxis, TrackSpan } from "./placement.ts";

type Intrinsic = "auto" | "min-content" | "max-content";

/** Section 12.4: a track, with its sizing functions resolved. */
export class Track {
  readonly min: number | Intrinsic;
  readonly max: number | Intrinsic | "flex";
  readonly flex: number = 0;
  /** The argument of `fit-content()`. */
  readonly cap: number = Infinity;
  base: number;
  limit: number;
  infinitelyGrowable = false;
  /** For the distribution of extra space: the increase that is planned, and that which one item incurs. */
  planned = -1;
  incurred = 0;
  /** From the start of the content box. */
  offset = 0;

  /** A percentage of a size that is not known is `auto`. */
  constructor({ min, max }: TrackSize, basis: number | undefined, readonly collapsed: boolean) {
    this.min = collapsed ? 0 : typeof min === "string" ? min : definite(min, basis) ?? "auto";
    if (collapsed) this.max = 0;
    else if (typeof max !== "object" || "of" in max) {
      this.max = typeof max === "string" ? max : definite(max, basis) ?? "auto";
    } else if ("fr" in max) {
      this.max = "flex";
      this.flex = max.fr;
    } else {
      this.max = "max-content";
      this.cap = definite(max.fitContent, basis) ?? Infinity;
    }
    this.base = typeof this.min === "number" ? Math.max(0, this.min) : 0;
    this.limit = typeof this.max === "number" ? Math.max(this.base, this.max) : Infinity;
  }
}

export class Tracks {
  readonly list: Track[] = [];
  /** How many have not collapsed. */
  private shown = 0;

  constructor(readonly extent: ImplicitAxis, spans: TrackSpan[], basis: number | undefined, readonly gap: number) {
    checkpoint();
    const { template, offset, count } = extent, used = new Uint8Array(count);
    for (const { start, end } of spans) used.fill(1, start, end);
    for (let i = 0; i < count; i++) {
      const collapsed = !used[i] && template.collapsesWhenEmpty(i - offset);
      this.list.push(new Track(template.sizeOf(i - offset), basis, collapsed));
      if (!collapsed) this.shown++;
    }
  }

  get gaps(): number {
    return this.gap * Math.max(0, this.shown - 1);
  }

  /** The base sizes and the gaps between them. */
  get total(): number {
    return this.list.reduce((sum, track) => sum + track.base, this.gaps);
  }

  /** The most that some tracks can come to, where each has a fixed maximum. */
  fixedLength({ start, end }: TrackSpan): number | undefined {
    let length = -this.gap;
    for (let i = start; i < end; i++) {
      if (typeof this.list[i].max !== "number") return undefined;
      length += Math.max(this.list[i].max as number, this.list[i].base) + this.gap;
    }
    return length;
  }

  /** Section 11.5: aligns the tracks in a content box. Their offsets run from the axis's own start. */
  align(alignment: Alignment, axis: Axis, size: number): void {
    const free = size - this.total, { before, between } = distribute(alignment, axis, free, this.shown);
    let at = axis.start ? free - before - between * Math.max(0, this.shown - 1) : before, first = true;
    for (const track of this.list) {
      if (!track.collapsed && !first) at += this.gap + between;
      first &&= track.collapsed;
      track.offset = at;
      at += track.base;
    }
  }

  /** Once they are aligned. */
  lengthOf({ start, end }: TrackSpan): number {
    return this.list[end - 1].offset + this.list[end - 1].base - this.list[start].offset;
  }
}
