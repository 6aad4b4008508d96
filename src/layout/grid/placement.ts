// The grid item placement algorithm: CSS Grid, section 8.5.
import type { Box } from "../../boxes/box.ts";
import { UserError } from "../../model/errors.ts";
import type { Style } from "../../style/style.ts";
import { type GridRange, MAX_LINE, type Template } from "./template.ts";

/** The rows and columns that the items of one grid span, summed: what placing and sizing them costs. */
export const MAX_SPANNED_TRACKS = 2_000_000;

/** Tracks, counted from the first of the implicit grid. */
export interface TrackSpan {
  start: number;
  end: number;
}

export interface PlacedItem {
  box: Box;
  columns: TrackSpan;
  rows: TrackSpan;
}

/** The implicit grid along one axis. */
export interface ImplicitAxis {
  template: Template;
  /** How many tracks stand before the explicit grid. */
  offset: number;
  count: number;
}

export interface GridPlacement {
  items: PlacedItem[];
  columns: ImplicitAxis;
  rows: ImplicitAxis;
}

/** The cells that are taken: for each track that the flow fills in turn, its taken spans in order. */
class Occupancy {
  private readonly tracks: (TrackSpan[] | undefined)[] = [];

  /** The first place at or after `from` where an area fits in the given tracks. */
  firstFree(track: number, trackCount: number, from: number, span: number): number {
    for (let at = track; at < track + trackCount; at++) {
      const blocking = this.tracks[at]?.find(({ start, end }) => end > from && start < from + span);
      if (blocking) [from, at] = [blocking.end, track - 1];
    }
    return from;
  }

  take(track: number, trackCount: number, start: number, end: number): void {
    for (let at = track; at < track + trackCount; at++) {
      const spans = this.tracks[at] ??= [], touching = spans.find((span) => span.end >= start && span.start <= end);
      if (!touching) spans.push({ start, end });
      else [touching.start, touching.end] = [Math.min(touching.start, start), Math.max(touching.end, end)];
    }
  }
}

export function placeItems(
  boxes: Box[],
  flow: Style["gridAutoFlow"],
  columns: Template,
  rows: Template,
): GridPlacement {
  const across = boxes.map(({ style }) => columns.confine(columns.resolve(style.gridColumnStart, style.gridColumnEnd)));
  const down = boxes.map(({ style }) => rows.confine(rows.resolve(style.gridRowStart, style.gridRowEnd)));
  if ([...across, ...down].reduce((sum, { span }) => sum + span, 0) > MAX_SPANNED_TRACKS) {
    throw new UserError(
      "limit_exceeded",
      `The items of a grid span more than ${MAX_SPANNED_TRACKS.toLocaleString("en")} rows and columns in all. ` +
        "Use fewer tracks, or several grids.",
    );
  }
  const columnExtent = extentOf(columns, across), rowExtent = extentOf(rows, down);
  if (flow.column) autoPlace(across, down, rowExtent, flow.dense);
  else autoPlace(down, across, columnExtent, flow.dense);

  const spanOf = (range: GridRange, extent: ImplicitAxis): TrackSpan => {
    const { start, span } = extent.template.confine(range);
    extent.count = extent.template.isClosed ? extent.template.count : Math.max(extent.count, start! + span);
    return { start: start!, end: start! + span };
  };
  const items = boxes.map((box, i) => ({
    box,
    columns: spanOf(across[i], columnExtent),
    rows: spanOf(down[i], rowExtent),
  }));
  return { items, columns: columnExtent, rows: rowExtent };
}

/** Makes room for what has a definite place, and counts those places from the first track. */
function extentOf(template: Template, ranges: GridRange[]): ImplicitAxis {
  const offset = ranges.reduce((most, { start }) => Math.max(most, -(start ?? 0)), 0);
  let count = offset + template.count;
  for (const range of ranges) {
    if (range.start !== undefined) range.start += offset;
    count = Math.max(count, (range.start ?? 0) + range.span);
  }
  return { template, offset, count };
}

/** Written for a flow by rows. For one by columns, the two axes change places. */
function autoPlace(rows: GridRange[], columns: GridRange[], width: ImplicitAxis, dense: boolean): void {
  const taken = new Occupancy(), lastLine = 2 * MAX_LINE + 4 * rows.length;
  const put = (i: number, row: number, column: number): void => {
    row = rows[i].start = Math.min(row, lastLine - rows[i].span);
    column = columns[i].start = Math.min(column, lastLine - columns[i].span);
    taken.take(row, rows[i].span, column, column + columns[i].span);
  };

  // Step 1: whatever is not placed automatically.
  rows.forEach(({ start }, i) => {
    if (start !== undefined && columns[i].start !== undefined) put(i, start, columns[i].start);
  });

  // Steps 2 and 3: items that are locked to a row, which may add columns.
  const cursors = new Map<number, number>();
  rows.forEach(({ start, span }, i) => {
    if (start === undefined || columns[i].start !== undefined) return;
    put(i, start, taken.firstFree(start, span, cursors.get(start) ?? 0, columns[i].span));
    const end = columns[i].start! + columns[i].span;
    if (!dense) cursors.set(start, end);
    width.count = Math.max(width.count, end);
  });

  // Step 4: the rest. A dense search starts where the last for a like item ended, since cells are never freed.
  const searched = new Map<string, number>();
  let row = 0, column = 0;
  rows.forEach(({ start, span: height }, i) => {
    if (start !== undefined) return;
    const { start: given, span } = columns[i], shape = dense ? `${given} ${span} ${height}` : "";
    if (dense) [row, column] = [searched.get(shape) ?? 0, 0];
    if (given !== undefined) {
      if (given < column) row++;
      column = given;
      while (taken.firstFree(row, height, column, span) !== column) row++;
    } else {
      while ((column = taken.firstFree(row, height, column, span)) + span > width.count) [row, column] = [row + 1, 0];
    }
    put(i, row, column);
    column += span;
    if (dense) searched.set(shape, row);
  });
}
