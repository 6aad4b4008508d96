// Multi-column layout. The content is laid out once, at a column's width, and then sliced like pages.
import { type Box, nestingOf } from "../boxes/box.ts";
import { definite } from "../style/length.ts";
import type { Style } from "../style/style.ts";
import { contribution, layout } from "./box.ts";
import { type BreakToken, type Child, Fragment, movedBy, type Slice, type SliceRequest } from "./fragment.ts";
import { columnRule } from "./column-rule.ts";
import { progressOf } from "./fragmentation/token.ts";
import { slice } from "./slice.ts";
import { EPSILON, type Space, type Widths } from "./space.ts";

/** Balancing stops when the height is known to within this. */
const PRECISION = 0.25;
const MAX_COLUMNS = 1000;
/** Each level of columns is balanced anew for every height that the level around it tries. */
const MAX_NESTED = 3;
const TOO_DEEP = {
  code: "unsupported_markup",
  message: `Not applied: columns that are nested more than ${MAX_NESTED} deep. The text is kept, in one column.`,
};

interface FilledColumns {
  columns: Fragment[];
  /** Where in the uncut content each of the first row's columns starts. */
  starts: number[];
  last: Slice;
}

function gapOf({ columnGap, fontSize }: Style, width: number): number {
  return definite(columnGap, width) ?? fontSize;
}

export function columnsWidths(box: Box): Widths {
  const { style } = box.parent!, { min, max } = contribution(box.children[0]);
  const count = style.columnCount === "auto" ? 1 : style.columnCount, gaps = gapOf(style, 0) * (count - 1);
  if (style.columnWidth === "auto") return { min: min * count + gaps, max: max * count + gaps };
  return { min: Math.min(min, style.columnWidth), max: Math.max(max, style.columnWidth) * count + gaps };
}

export function layoutColumns(box: Box, space: Space): Fragment {
  const { style } = box.parent!, width = space.fixedWidth ?? space.available ?? space.width, gap = gapOf(style, width);
  if (nestingOf(box, ({ kind }) => kind === "columns") > MAX_NESTED) {
    const fragment = layout(box.children[0], { width, height: space.height, pageHeight: space.pageHeight });
    return new Fragment("box", box, width, fragment.height).adopt([{ fragment, x: 0, y: 0 }]).warn([TOO_DEEP]);
  }
  const fitting = style.columnWidth === "auto"
    ? Infinity
    : Math.floor((width + gap) / (Math.max(1, style.columnWidth) + gap));
  const count = Math.max(
    1,
    Math.min(MAX_COLUMNS, fitting, style.columnCount === "auto" ? Infinity : style.columnCount),
  );
  const columnWidth = Math.max(0, (width - gap * (count - 1)) / count);
  const flow = layout(box.children[0], { width: columnWidth, height: space.height, pageHeight: space.pageHeight });
  const set = new ColumnSet(box, flow, { width, count, gap });
  // Columns that are filled one after another stop at the container's height. Past the last, they balance, and grow.
  const limit = style.columnFill === "auto" ? space.height ?? flow.bottom : undefined;
  const sequential = limit === undefined ? undefined : set.fill(limit, undefined, true);
  return set.show(sequential && !sequential.last.resume ? sequential : set.balance(Infinity, undefined));
}

/** A row of columns. On a page that cannot hold it, it fills its columns again to the page's foot. */
class ColumnSet extends Fragment {
  constructor(box: Box, private flow: Fragment, private grid: { width: number; count: number; gap: number }) {
    super("box", box, grid.width, 0);
  }

  override slice({ room, force }: SliceRequest, resume: BreakToken | undefined): Slice | undefined {
    const inner = (resume as { inner?: BreakToken } | undefined)?.inner;
    const full = this.fill(room, inner, false) ?? (force ? this.fill(room, inner, true) : undefined);
    if (!full) return undefined;
    const { resume: rest, forced, page } = full.last;
    const filled = rest || this.box.parent!.style.columnFill === "auto" ? full : this.balance(room, inner, full);
    const fragment = new ColumnSet(this.box, this.flow, this.grid).show(filled);
    if (!rest) return { fragment };
    const token = { consumed: (resume?.consumed ?? 0) + fragment.height, inner: rest };
    return { fragment, resume: token, forced: forced === "page" ? forced : undefined, page };
  }

  /** Without `force`, undefined where a column of this height would break what should stay whole. */
  fill(height: number, resume: BreakToken | undefined, force: boolean): FilledColumns | undefined {
    const request = { room: height, force, pageHeight: force ? height : Infinity, inColumns: true };
    const columns: Fragment[] = [], starts: number[] = [];
    for (;;) {
      starts.push(progressOf(resume));
      const last = slice(this.flow, request, resume);
      if (!last) return undefined;
      columns.push(last.fragment);
      if (!last.resume || columns.length === this.grid.count || last.forced === "page") {
        return { columns, starts, last };
      }
      resume = last.resume;
    }
  }

  /** The lowest columns that hold all the rest. */
  balance(most: number, resume: BreakToken | undefined, known?: FilledColumns): FilledColumns {
    let high = Math.min(most, this.flow.bottom), low = resume ? 0 : this.flow.height / this.grid.count - PRECISION;
    let best = known ?? this.fill(high, resume, true)!;
    if (best.last.resume) return this.#withRest(best);
    for (
      let height = Math.max(low + PRECISION, high / this.grid.count);
      high - low > PRECISION;
      height = (low + high) / 2
    ) {
      const filled = this.fill(height, resume, false);
      if (filled && !filled.last.resume) [best, high] = [filled, height];
      else low = height;
    }
    return best;
  }

  /** More forced breaks than columns: the rest goes in further rows, where a browser would run off the page. */
  #withRest(filled: FilledColumns): FilledColumns {
    while (filled.last.resume) {
      const more = this.fill(this.flow.bottom, filled.last.resume, true)!;
      while (filled.columns.length % this.grid.count) filled.columns.push(new Fragment("group", this.box, 0, 0));
      filled.columns.push(...more.columns);
      filled.last = more.last;
    }
    return filled;
  }

  show({ columns, starts }: FilledColumns): this {
    const { width, count, gap } = this.grid, { style } = this.box.parent!, step = this.flow.width + gap;
    const children: Child[] = [], rules: { x: number; y: number; height: number }[] = [];
    for (let first = 0; first < columns.length; first += count) {
      const row = columns.slice(first, first + count), y = this.height, height = Math.max(...row.map(filledHeight));
      row.forEach((fragment, i) => {
        const x = style.direction === "rtl" ? width - this.flow.width - i * step : i * step;
        children.push({ fragment, x, y });
        if (i > 0) rules.push({ x: style.direction === "rtl" ? x + step - gap / 2 : x - gap / 2, y, height });
      });
      this.height += height;
    }
    if (style.columnRule.width > 0) this.under = columnRule(style.columnRule, rules);
    this.baseline = columns[0].baseline;
    this.adopt(children).bottom = this.height;
    // Each slice passes up the same positioned boxes.
    this.outOfFlow = this.flow.outOfFlow?.map((item) => {
      const column = Math.max(0, starts.findLastIndex((start) => start <= item.y + EPSILON));
      return movedBy(item, children[column].x, -starts[column]);
    });
    this.holds |= this.flow.holds;
    return this;
  }
}

/** A slice that goes on reaches the column's foot, which the balanced height may lie a little above. */
function filledHeight(column: Fragment): number {
  return column.height > EPSILON ? column.height : column.bottom;
}
