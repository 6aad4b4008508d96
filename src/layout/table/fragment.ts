// The fragments of a table's grid, whole and in slices, with its header and footer repeated.
import { Box } from "../../boxes/box.ts";
import type { Sides } from "../../model/style.ts";
import { deriveStyle } from "../../style/derive.ts";
import { type BreakToken, type Child, Fragment, HOLDS, NO_SIDES, type Slice, type SliceRequest } from "../fragment.ts";
import { avoidsBreak } from "../fragmentation/break-rules.ts";
import { clamp } from "../sizes.ts";
import { slice } from "../slice.ts";
import { EPSILON } from "../space.ts";
import { RowBreaker, type RowStart, type TakenRows } from "./breaking.ts";
import type { Rows } from "./rows.ts";
import { rowFragments, type ShownRow } from "./shown.ts";

/** A header or footer that is taller than this share of a page is set once, like any other rows. */
const REPEATED_SHARE_OF_PAGE = { ours: 0.4, browser: 0.25 };

const KEPT_SLICES = 256;
const TOP: RowStart = { row: 0, used: undefined, carried: [] };

interface TableToken extends BreakToken {
  start: RowStart;
}

/** Some rows of a table. Their fragments are made at each reading, so that a long table stays small. */
class GridPart extends Fragment {
  constructor(protected readonly rows: Rows, height: number, private readonly shown: () => ShownRow[]) {
    super("box", rows.grid.parts.grid, rows.across.width, height);
    const reach = rows.across.left + rows.right;
    if (this.box.style.overflowX === "visible") this.right = Math.max(this.right, reach);
    else if (reach > this.width + EPSILON) this.holds |= HOLDS.overflow;
  }

  override get children(): readonly Child[] {
    return rowFragments(this.rows, this.shown());
  }
}

/** Rows from the top down, as they stand with no break. */
function stacked(rows: Rows, start: number, end: number, top: number, repeated: boolean): ShownRow[] {
  const shown: ShownRow[] = [];
  for (let row = start; row < end; row++) {
    if (!rows.isShown(row)) continue;
    shown.push({ row, top, height: rows.heights[row], repeated, ghost: false, cut: undefined });
    top += rows.heights[row] + rows.spacing;
  }
  return shown;
}

export class GridFragment extends GridPart {
  /** The slices that were tried from one break. A cell is tried more than once, so nesting would be exponential. */
  private tried: { resume: BreakToken | undefined; slices: Map<string, Slice | undefined> } | undefined = undefined;

  constructor(rows: Rows, height: number) {
    const { grid, across: { edges }, spacing } = rows, count = grid.rows.length, top = edges.top + spacing;
    super(rows, height, () => stacked(rows, 0, count, top, false));
    // Collapsed borders are painted with the rows.
    this.border = grid.style.borderCollapse === "collapse" && grid.shapes[0]?.lines ? NO_SIDES : grid.border;
    for (const holds of rows.holds) this.holds |= holds;
    if (rows.hasOutOfFlow) this.outOfFlow = new Fragment("group", this.box, 0, 0).adopt(this.children).outOfFlow;
    if (count === 0) return;
    this.baseline = top + rows.baselineOfRow(0);
    this.lastBaseline = top + rows.heightOf(0, count - 1) + rows.baselineOfRow(count - 1);
  }

  override slice(request: SliceRequest, resume: BreakToken | undefined): Slice | undefined {
    if (!this.tried || this.tried.resume !== resume || this.tried.slices.size > KEPT_SLICES) {
      this.tried = { resume, slices: new Map() };
    }
    const { slices } = this.tried, key = `${request.room} ${request.force} ${request.pageHeight} ${request.inColumns}`;
    if (!slices.has(key)) slices.set(key, this.sliceAnew(request, resume));
    return slices.get(key);
  }

  private sliceAnew(request: SliceRequest, resume: BreakToken | undefined): Slice | undefined {
    const { rows } = this, { grid, spacing, across: { edges } } = rows, { headEnd, footStart, parts, ours } = grid;
    const { room } = request, count = grid.rows.length, start = (resume as TableToken | undefined)?.start ?? TOP;
    if (count === 0) return request.force ? { fragment: this } : undefined;
    const headHeight = this.repeatedHeight(parts.head, 0, headEnd, request);
    const footHeight = ours ? 0 : this.repeatedHeight(parts.foot, footStart, count, request);
    const end = footHeight > 0 ? footStart : count, showsHead = headHeight > 0 && start.row >= headEnd;

    // Half of a collapsed border lies outside the rows. A browser lets that be cut off, unless the rows repeat.
    const collapsed = grid.shapes[0].lines !== undefined;
    const top = !resume ? edges.top + spacing : collapsed && (showsHead || ours) ? edges.top : 0;
    // The spacing at a break is dropped, unless a cell spans it.
    const spanned = start.carried.some(({ row }) => row < start.row) ? spacing : 0;
    const limit = room - footHeight - (collapsed && (ours || footHeight > 0) ? edges.bottom : 0);
    const range = {
      start,
      end,
      top: top + (showsHead ? headHeight : 0) + spanned,
      headEnd: headHeight > 0 ? headEnd : 0,
    };
    // Under our own rules, what the header leaves is the page for the rows and for tables inside them.
    const pageHeight = request.pageHeight - (ours ? headHeight : 0);
    const take = (room: number): TakenRows | undefined =>
      new RowBreaker(rows, range, { ...request, room, pageHeight }).take();
    // The table's bottom edge does not go to the next page alone.
    const lastLimit = room - footHeight - edges.bottom, first = take(limit);
    const fitsAnyPage = edges.bottom < request.pageHeight - range.top;
    const taken = first && !first.next && fitsAnyPage && first.bottom > lastLimit + EPSILON ? take(lastLimit) : first;
    if (!taken) return undefined;

    const { next, forced, bottom } = taken,
      footTop = next ? clamp(bottom + spacing, { min: bottom, max: limit }) : bottom + spacing;
    const shown = [
      ...showsHead ? stacked(rows, 0, headEnd, top, true) : [],
      ...taken.shown,
      ...stacked(rows, end, count, footTop, next !== undefined),
    ];
    // The spacing after the last row gives way at the end of a page.
    const closing = footHeight + clamp(lastLimit - bottom, { min: 0, max: spacing }) + edges.bottom;
    const height = !next ? bottom + closing : ours ? bottom : Math.max(bottom + footHeight, room);
    const token: TableToken | undefined = next &&
      { consumed: (resume?.consumed ?? 0) + height, start: next, cells: next.carried.map(({ resume }) => resume) };
    return { fragment: this.part(shown, height, resume, !next), resume: token, forced };
  }

  private part(shown: ShownRow[], height: number, resume: BreakToken | undefined, ends: boolean): Fragment {
    const part = new GridPart(this.rows, height, () => shown), consumed = resume?.consumed ?? 0;
    part.border = cutSides(this.border, !resume, ends);
    part.baseline = resume ? undefined : this.baseline;
    for (const { row, repeated } of shown) if (!repeated) part.holds |= this.rows.holds[row];
    const whole = ends ? consumed + height : Math.max(this.height, consumed + height + 1);
    if (resume || !ends) part.whole = { x: 0, y: -consumed, width: this.width, height: whole };
    return part;
  }

  /** With the spacing below it. 0 for a group that does not repeat. */
  private repeatedHeight(group: Box | undefined, start: number, end: number, request: SliceRequest): number {
    const { rows } = this, { ours } = rows.grid;
    if (!group || end - start === rows.grid.rows.length || !(ours || avoidsBreak(group.style.breakInside, request))) {
      return 0;
    }
    const most = request.pageHeight * REPEATED_SHARE_OF_PAGE[ours ? "ours" : "browser"];
    const height = end - start > most ? Infinity : rows.heightOf(start, end);
    return height <= most ? height : 0;
  }
}

function cutSides(sides: Sides, begins: boolean, ends: boolean): Sides {
  return sides === NO_SIDES ? sides : { ...sides, top: begins ? sides.top : 0, bottom: ends ? sides.bottom : 0 };
}

/** Shows a fragment at a smaller size. */
export class ScaledFragment extends Fragment {
  constructor(private readonly inner: Fragment, readonly scale: number, box = scalingBox(inner.box, scale)) {
    super("box", box, inner.width * scale, inner.height * scale);
    this.adopt([{ fragment: inner, x: 0, y: 0 }]);
    this.right = inner.right * scale;
    this.bottom = inner.bottom * scale;
    this.baseline = inner.baseline && inner.baseline * scale;
  }

  override slice(request: SliceRequest, resume: BreakToken | undefined): Slice | undefined {
    const { scale } = this;
    const part = slice(
      this.inner,
      { ...request, room: request.room / scale, pageHeight: request.pageHeight / scale },
      resume,
    );
    return part && { ...part, fragment: new ScaledFragment(part.fragment, scale, this.box) };
  }
}

function scalingBox({ style, parent }: Box, scale: number): Box {
  const transform = [{ kind: "matrix", matrix: [scale, 0, 0, scale, 0, 0] } as const];
  const box = new Box("table", deriveStyle(style, { display: "block", transform, transformOrigin: [0, 0] }));
  box.parent = parent;
  return box;
}
