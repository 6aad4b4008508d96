// A grid item's size in its area, and what it asks of its tracks: CSS Grid, sections 6.2, 6.6 and 12.5.
import type { Box } from "../../boxes/box.ts";
import type { Alignment, Size } from "../../style/values.ts";
import { isStretch, selfAlignment } from "../alignment.ts";
import { contribution, layout } from "../box.ts";
import type { Fragment } from "../fragment.ts";
import { automaticMinimum } from "../least-width.ts";
import {
  type Basis,
  clamp,
  edgesOf,
  heightLimits,
  marginsOf,
  ratioOf,
  scrolls,
  stretchedWidth,
  widthFromRatio,
  widthLimits,
} from "../sizes.ts";
import type { Space, Widths } from "../space.ts";
import type { PlacedItem, TrackSpan } from "./placement.ts";
import { type Shared, SubgridAxis } from "./subgrid.ts";
import type { Contributor } from "./track-sizing.ts";
import type { Tracks } from "./tracks.ts";

export class GridItem implements PlacedItem {
  readonly box: Box;
  readonly columns: TrackSpan;
  readonly rows: TrackSpan;
  readonly justify: Alignment;
  readonly align: Alignment;
  /** What brings its baseline level with the others of its row. */
  shim = 0;
  /** Set along each axis in which it is a subgrid. */
  subColumns: SubgridAxis | undefined = undefined;
  subRows: SubgridAxis | undefined = undefined;
  /** The tracks that it has been given so far. */
  shared: Shared | undefined = undefined;

  constructor({ box, columns, rows }: PlacedItem, { style: container }: Box) {
    this.box = box;
    this.columns = columns;
    this.rows = rows;
    this.justify = selfAlignment(box.style.justifySelf, container.justifyItems);
    this.align = selfAlignment(box.style.alignSelf, container.alignItems);
  }

  get baselineKind(): "baseline" | "last baseline" | undefined {
    const { value } = this.align, { top, bottom } = this.box.style.margin;
    return (value === "baseline" || value === "last baseline") && top !== "auto" && bottom !== "auto"
      ? value
      : undefined;
  }

  /** In an area whose height is not known while the rows are sized. */
  layout(width: number, height: number | undefined, pageHeight: number): Fragment {
    const { box, justify } = this, { style } = box, space: Space = { width, height, pageHeight, shared: this.shared };
    const fills = isStretch(justify) && style.margin.left !== "auto" && style.margin.right !== "auto";
    if (this.subColumns) space.fixedWidth = stretchedWidth(box, space);
    else if (!fills) space.shrink = true;
    else if (style.width === "auto" && (justify.value === "stretch" || fitsContentAsBlock(box))) {
      space.fixedWidth = clamp(stretchedWidth(box, space), widthLimits(box, space));
    }
    // With a ratio, a width that is settled decides the height, unless the item is told to stretch.
    const settled = typeof style.width !== "string" || (fills && style.width === "auto");
    if (!(ratioOf(box) && settled) || this.align.value === "stretch") space.fixedHeight = this.stretchedHeight(space);
    if (this.subRows && height !== undefined) {
      const { top, bottom } = marginsOf(style, width);
      space.fixedHeight = height - top - bottom;
    }
    return layout(box, space);
  }

  /** `normal` does not stretch a picture. */
  get stretchesDown(): boolean {
    const { box: { style: { height, margin }, replaced }, align } = this;
    return height === "auto" && margin.top !== "auto" && margin.bottom !== "auto" &&
      (replaced ? align.value === "stretch" : isStretch(align));
  }

  private stretchedHeight(area: Basis): number | undefined {
    const { box } = this;
    if (area.height === undefined || !this.stretchesDown) return undefined;
    const { top, bottom } = marginsOf(box.style, area.width ?? 0);
    return clamp(area.height - top - bottom, heightLimits(box, area));
  }

  /** `height` is the area's, where that is known. */
  acrossColumns(tracks: Tracks, height: number | undefined): Contributor {
    const { box, columns: span } = this, { style } = box, area = { width: undefined, height };
    const { left, right } = marginsOf(style, 0), margins = left + right;
    let known: Widths | undefined;
    const widths = (): Widths => {
      if (known) return known;
      const stretched = ratioOf(box) && typeof style.width !== "number" ? this.stretchedHeight(area) : undefined;
      if (stretched === undefined) return known = contribution(box, height);
      const width = clamp(widthFromRatio(box, area, stretched)!, widthLimits(box, area)) + margins;
      return known = { min: width, max: width };
    };
    return {
      span,
      minContent: () => widths().min,
      maxContent: () => widths().max,
      minimum: (automatic) => {
        if (!behavesAsAuto(style.width)) return widths().min;
        const least = widthLimits(box, area).min + margins;
        if (!automatic || style.minWidth !== "auto" || scrolls(style)) return least;
        return Math.max(least, Math.min(automaticMinimum(box, widths().min), tracks.fixedLength(span) ?? Infinity));
      },
    };
  }

  /** `width` is the area's. */
  downRows(tracks: Tracks, width: number, pageHeight: number): Contributor {
    const { box, rows: span } = this, { style } = box, { top, bottom } = marginsOf(style, width);
    const around = top + bottom + this.shim;
    let known: number | undefined;
    const height = (): number => known ??= this.layout(width, undefined, pageHeight).height + around;
    return {
      span,
      minContent: height,
      maxContent: height,
      minimum: (automatic) => {
        if (!behavesAsAuto(style.height)) return height();
        if (style.minHeight !== "auto" && typeof style.minHeight === "string") return height();
        if (!automatic || style.minHeight !== "auto" || scrolls(style)) {
          return heightLimits(box, { width, height: undefined }).min + around;
        }
        const edges = edgesOf(style, width);
        return Math.max(edges.top + edges.bottom + around, Math.min(height(), tracks.fixedLength(span) ?? Infinity));
      },
    };
  }
}

function behavesAsAuto(size: Size): boolean {
  return typeof size === "object" || size === "auto" || size === "fit-content" || size === "stretch";
}

/** Such a box is stretched all the same when it is an item. */
function fitsContentAsBlock({ kind, style }: Box): boolean {
  return kind === "table" || (kind !== "replaced" && style.writingMode !== "horizontal-tb");
}
