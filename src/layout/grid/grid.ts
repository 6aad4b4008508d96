// Grid containers. The steps are those of CSS Grid, section 12.1.
import { type Box, isAbsolute } from "../../boxes/box.ts";
import type { Rect } from "../../model/frames.ts";
import type { GridLine } from "../../style/values.ts";
import { autoMarginShare, DOWN, horizontalAxisOf, isStretch, selfAlignment, shareOf } from "../alignment.ts";
import type { Child, OutOfFlow } from "../fragment.ts";
import { baselineOf, gapOf, itemsOf } from "../items.ts";
import { usesHeight } from "../memo.ts";
import { containsAbsolute } from "../positioned.ts";
import { borderBoxWidth, clamp, definiteContentHeight, edgesOf, heightLimits, marginsOf, ratioOf } from "../sizes.ts";
import { EPSILON, type FormattedContent, type Inside, type Widths } from "../space.ts";
import { GridItem } from "./items.ts";
import { type ImplicitAxis, placeItems } from "./placement.ts";
import { type Shared, subgridAxis } from "./subgrid.ts";
import { type GridRoom, Template } from "./template.ts";
import { type Contributor, sizeTracks } from "./track-sizing.ts";
import { Tracks } from "./tracks.ts";

/** The page's height while widths are measured, when no page is known. */
const AMPLE = 1e6;
const ANY: GridRoom = { size: undefined, min: 0, max: Infinity };

/** A container's items in their areas, and the sizes of its tracks. */
class GridLayout {
  readonly items: GridItem[];
  columns!: Tracks;
  rows!: Tracks;
  /** What the rows need, before the container's own limits. */
  naturalHeight = 0;
  height = 0;
  private readonly unsizedRows: Tracks;
  private readonly extents: { columns: ImplicitAxis; rows: ImplicitAxis };

  constructor(
    readonly box: Box,
    readonly across: GridRoom,
    readonly down: GridRoom,
    readonly pageHeight: number,
    private readonly shared: Shared = {},
  ) {
    const { style } = box, columnGap = this.columnGap, rowGap = this.rowGapIn(down.size);
    const { items, columns, rows } = placeItems(
      itemsOf(box),
      style.gridAutoFlow,
      new Template(style, true, across, columnGap, shared.columns?.list),
      new Template(style, false, down, rowGap, shared.rows?.list),
    );
    this.items = items.map((placed) => {
      const item = new GridItem(placed, box);
      item.subColumns = subgridAxis(placed, true, columns, columnGap);
      item.subRows = subgridAxis(placed, false, rows, rowGap);
      return item;
    });
    this.extents = { columns, rows };
    this.unsizedRows = this.rowTracks(down.size);
  }

  private get columnGap(): number {
    return this.shared.columns?.gap ?? gapOf(this.box.style.columnGap, this.across.size);
  }

  private rowGapIn(size: number | undefined): number {
    return this.shared.rows?.gap ?? gapOf(this.box.style.rowGap, size);
  }

  /** Steps 1 to 4. Without `withRows`, rows are sized only where widths depend on them. */
  size(minContent: boolean, withRows: boolean): this {
    const again = this.items.some(widthFollowsHeight);
    this.sizeColumns(minContent, ({ rows }) => this.unsizedRows.fixedLength(rows));
    if (withRows || again) this.sizeRows();
    if (!again) return this;
    const before = this.columns.list;
    this.sizeColumns(minContent, ({ rows }) => this.rows.lengthOf(rows));
    const changed = this.columns.list.some(({ base }, i) => Math.abs(base - before[i].base) > EPSILON);
    if (withRows && changed) this.sizeRowsIn(this.height);
    return this;
  }

  private sizeColumns(minContent: boolean, heightOf: (item: GridItem) => number | undefined): void {
    const { box, across } = this, { justifyContent } = box.style, tracks = this.columns = this.columnTracks();
    const contributors = this.columnContributors(tracks, heightOf);
    sizeTracks(tracks, contributors, { ...across, minContent, stretches: isStretch(justifyContent) });
    tracks.align(justifyContent, horizontalAxisOf(box), across.size ?? tracks.total);
    this.share(undefined);
  }

  private columnTracks(): Tracks {
    return new Tracks(this.extents.columns, this.items.map((item) => item.columns), this.across.size, this.columnGap);
  }

  /** A subgrid's items count in its place. */
  private columnContributors(tracks: Tracks, heightOf: (item: GridItem) => number | undefined): Contributor[] {
    return this.items.flatMap((item) => {
      const axis = item.subColumns;
      if (!axis) return item.acrossColumns(tracks, heightOf(item));
      const inner = new GridLayout(item.box, ANY, ANY, this.pageHeight, {
        columns: axis.shared(),
        rows: item.subRows?.shared(),
      });
      return axis.lift(inner.columnContributors(inner.columnTracks(), () => undefined));
    });
  }

  private rowContributors(tracks: Tracks): Contributor[] {
    return this.items.flatMap((item) => {
      const axis = item.subRows, width = this.columns.lengthOf(item.columns), { style } = item.box;
      if (!axis) return item.downRows(tracks, width, this.pageHeight);
      const margins = marginsOf(style, width), edges = edgesOf(style, width);
      const size = Math.max(0, width - margins.left - margins.right - edges.left - edges.right);
      const inner = new GridLayout(item.box, { ...ANY, size }, ANY, this.pageHeight, item.shared);
      inner.sizeColumns(false, () => undefined);
      return axis.lift(inner.rowContributors(inner.unsizedRows));
    });
  }

  /** Gives each subgrid its columns, and its rows once those are sized. */
  share(rows: Tracks | undefined): void {
    for (const item of this.items) {
      if (!item.subColumns && !item.subRows) continue;
      item.shared = { columns: item.subColumns?.shared(this.columns), rows: item.subRows?.shared(rows) };
    }
  }

  private rowTracks(size: number | undefined): Tracks {
    return new Tracks(this.extents.rows, this.items.map((item) => item.rows), size, this.rowGapIn(size));
  }

  /** Percentages and flexible rows are resolved again once the container's height is known. */
  private sizeRows(): void {
    const { down, box: { style } } = this;
    this.shimBaselines(false);
    this.naturalHeight = this.sizeRowsIn(down.size);
    this.height = down.size ?? clamp(this.naturalHeight, down);
    if (down.size !== undefined) return;
    const { template, offset } = this.extents.rows;
    const dependsOnHeight = typeof style.rowGap === "object" ||
      this.rows.list.some((_, i) => {
        const { min, max } = template.sizeOf(i - offset);
        return typeof min === "object" || typeof max === "object";
      });
    if (dependsOnHeight) this.sizeRowsIn(this.height);
    else this.rows.align(style.alignContent, DOWN, this.height);
  }

  private sizeRowsIn(size: number | undefined): number {
    const tracks = this.rows = this.rowTracks(size), { alignContent } = this.box.style;
    const contributors = this.rowContributors(tracks);
    sizeTracks(tracks, contributors, { ...this.down, size, minContent: false, stretches: isStretch(alignContent) });
    if (size !== undefined) tracks.align(alignContent, DOWN, size);
    return tracks.total;
  }

  /** Section 12.5, step 1. Items share a first baseline in the row where they start, and a last where they end. */
  shimBaselines(sized: boolean): void {
    // An item with no baseline of its own takes no part where its height depends on rows that depend on it.
    const aligned = this.items.filter((item) =>
      item.baselineKind && (!usesHeight(item.box) || this.unsizedRows.fixedLength(item.rows) !== undefined ||
        item.layout(this.columns.lengthOf(item.columns), undefined, this.pageHeight).baseline !== undefined)
    );
    const groups = Map.groupBy(aligned, (item) => item.baselineKind === "baseline" ? item.rows.start : -item.rows.end);
    for (const group of groups.values()) {
      const reaches = group.map((item) => {
        const width = this.columns.lengthOf(item.columns),
          fragment = item.layout(width, sized ? this.rows.lengthOf(item.rows) : undefined, this.pageHeight);
        const { top, bottom } = marginsOf(item.box.style, width);
        return item.baselineKind === "baseline"
          ? top + baselineOf(fragment, false)
          : bottom + fragment.height - baselineOf(fragment, true);
      });
      const furthest = reaches.reduce((a, b) => Math.max(a, b));
      group.forEach((item, i) => item.shim = furthest - reaches[i]);
    }
  }
}

function widthFollowsHeight({ box, stretchesDown }: GridItem): boolean {
  return ratioOf(box) !== undefined && (stretchesDown || usesHeight(box));
}

export function layoutGrid(box: Box, inside: Inside): FormattedContent {
  const across = { size: inside.width, min: 0, max: Infinity };
  const down = { size: inside.height, min: inside.minHeight, max: inside.maxHeight };
  const grid = new GridLayout(box, across, down, inside.pageHeight, inside.shared).size(false, true);
  grid.share(grid.rows);
  grid.shimBaselines(true);
  const children = grid.items.map((item) => alignInArea(item, grid, inside));
  return {
    children,
    height: grid.naturalHeight,
    baseline: containerBaseline(grid.items, children, false),
    lastBaseline: containerBaseline(grid.items, children, true),
    outOfFlow: box.children.filter(isAbsolute).map((child) => staticPosition(child, grid, inside)),
    areaOf: (positioned) => areaOf(positioned, grid, inside),
  };
}

/** Section 11. */
function alignInArea(item: GridItem, { box, columns, rows }: GridLayout, inside: Inside): Child {
  const width = columns.lengthOf(item.columns), height = rows.lengthOf(item.rows), axis = horizontalAxisOf(box);
  const fragment = item.layout(width, height, inside.pageHeight), { style } = item.box, { margin } = style;
  const { top, right, bottom, left } = marginsOf(style, width), { offset } = columns.list[item.columns.start];
  const rowTop = inside.top + rows.list[item.rows.start].offset;
  const freeX = width - fragment.width - left - right, freeY = height - fragment.height - top - bottom;
  const shareX = autoMarginShare(margin.left, margin.right, axis, freeX) ??
    shareOf(item.justify, axis, freeX, item.box);
  const shareY = autoMarginShare(margin.top, margin.bottom, DOWN, freeY) ?? shareOf(item.align, DOWN, freeY);
  return {
    fragment,
    x: inside.left + (axis.start ? inside.width - offset - width : offset) + left + freeX * shareX,
    y: rowTop + top + freeY * shareY + (shareY ? -item.shim : item.shim),
    rowTop,
    rowBottom: rowTop + height,
  };
}

/** Section 11.6: from the first or last row that has items, preferring those that share a baseline there. */
function containerBaseline(items: GridItem[], children: Child[], last: boolean): number | undefined {
  const precedes = (a: GridItem, b: GridItem): number => {
    const kind = last ? "last baseline" : "baseline";
    return (last ? b.rows.end - a.rows.end : a.rows.start - b.rows.start) ||
      Number(b.baselineKind === kind) - Number(a.baselineKind === kind) ||
      (last ? b.columns.end - a.columns.end || -1 : a.columns.start - b.columns.start);
  };
  if (items.length === 0) return undefined;
  const { y, fragment } = children[items.reduce((best, item, i) => precedes(item, items[best]) < 0 ? i : best, 0)];
  return y + baselineOf(fragment, last);
}

/** Section 10.2: in its area where the grid is its containing block, and otherwise in the content box. */
function staticPosition(child: Box, grid: GridLayout, inside: Inside): OutOfFlow {
  const { box, height } = grid, { style } = child, { left: x, top: y, width } = inside;
  const alignX = shareOf(selfAlignment(style.justifySelf, box.style.justifyItems), horizontalAxisOf(box), 0, child);
  const alignY = shareOf(selfAlignment(style.alignSelf, box.style.alignItems), DOWN, 0);
  const rect = containsAbsolute(box, child) ? areaOf(child, grid, inside) : { x, y, width, height };
  return { box: child, ...rect, alignX, alignY };
}

/** Section 10.1. */
function areaOf(
  { style }: Box,
  { box, columns, rows, height }: GridLayout,
  { left, top, width, padding }: Inside,
): Rect {
  const fromRight = horizontalAxisOf(box).start === 1, { top: above, right, bottom: below, left: onLeft } = padding!;
  const [before, after] = fromRight ? [right, onLeft] : [onLeft, right];
  const [start, end] = edgesOfArea(columns, style.gridColumnStart, style.gridColumnEnd, -before, width + after);
  const [upper, lower] = edgesOfArea(rows, style.gridRowStart, style.gridRowEnd, -above, height + below);
  return { x: left + (fromRight ? width - end : start), y: top + upper, width: end - start, height: lower - upper };
}

/** `auto`, and a line that the grid does not have, stand for its padding edge. */
function edgesOfArea(tracks: Tracks, first: GridLine, second: GridLine, from: number, to: number): [number, number] {
  const { list, extent: { template, offset } } = tracks, { start, span } = template.resolve(first, second);
  if (start === undefined) return [from, to];
  const endOf = (line: number): number => line > 0 ? list[line - 1].offset + list[line - 1].base : list[0]?.offset ?? 0;
  const a = start + offset, b = a + span;
  if (first && a >= 0 && a <= list.length) from = list[a]?.offset ?? endOf(a);
  if (second && b >= 0 && b <= list.length) to = endOf(b);
  return [from, Math.max(from, to)];
}

/** Section 5.2: the sum of the columns under each constraint. */
export function gridWidths(box: Box): Widths {
  const { style } = box, edges = edgesOf(style, 0), basis = { width: undefined, height: undefined };
  const inner = (size: typeof style.width): number | undefined =>
    typeof size === "number" ? borderBoxWidth(box, size, basis)! - edges.left - edges.right : undefined;
  const across = { size: undefined, min: inner(style.minWidth) ?? 0, max: inner(style.maxWidth) ?? Infinity };
  const { min: least, max: most } = heightLimits(box, basis), outside = edges.top + edges.bottom;
  const grid = new GridLayout(
    box,
    across,
    { size: definiteContentHeight(box), min: least - outside, max: most - outside },
    AMPLE,
  );
  const max = grid.size(false, false).columns.total, min = grid.size(true, false).columns.total;
  return { min, max: Math.max(min, max) };
}
