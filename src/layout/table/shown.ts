// The fragments of the rows that one page shows. They are made when they are asked for, and not kept.
import { Box } from "../../boxes/box.ts";
import { PlainRow } from "../../boxes/table-plain-rows.ts";
import type { Rect } from "../../model/frames.ts";
import { shiftRelative } from "../box.ts";
import { type Child, Fragment, holdsOf } from "../fragment.ts";
import { placeOutOfFlow } from "../positioned.ts";
import { backdropFragments, type CellArea, innerShadows } from "./backdrops.ts";
import { cellFragment, type CellPart } from "./cells.ts";
import { inPlaceOf } from "./contents.ts";
import type { GridCell } from "./grid.ts";
import { fillsOf, isLinesAlone, plainDrawings, PlainFragment } from "./plain.ts";
import type { Rows } from "./rows.ts";
import { collapsedRules } from "./rules.ts";

/** A row on its page. `top` counts from the table's border box. */
export interface ShownRow {
  row: number;
  top: number;
  height: number;
  /** A header or footer that another page has too. */
  repeated: boolean;
  /** The row ended on an earlier page, and is here only for those of its cells that span on. */
  ghost: boolean;
  /** By index among its placed cells: those that a break cuts. */
  cut: Map<number, CellPart> | undefined;
}

export function rowFragments(rows: Rows, shown: ShownRow[]): Child[] {
  const { grid, across } = rows, children: Child[] = [];
  const extent = { top: shown[0]?.top ?? 0, bottom: shown.length > 0 ? bottomOf(shown.at(-1)!) : 0 };
  for (let from = 0, to = 1; from < shown.length; from = to++) {
    const { section } = grid.shapes[shown[from].row];
    while (to < shown.length && grid.shapes[shown[to].row].section === section) to++;
    const fragment = new SectionBuilder(rows, shown.slice(from, to), extent).fragment(section.box);
    children.push({ fragment, x: across.left, y: shown[from].top });
  }
  if (shown.length > 0 && grid.shapes[0].lines) {
    const rules = new Fragment("group", grid.parts.grid, 0, 0);
    rules.under = collapsedRules(rows, shown);
    children.push({ fragment: rules, x: 0, y: 0 });
  }
  return children;
}

function bottomOf({ top, height }: ShownRow): number {
  return top + height;
}

class SectionBuilder {
  private readonly top: number;
  private readonly height: number;
  private readonly width: number;

  /** `table` is how far all the rows of the page reach. */
  constructor(
    private readonly rows: Rows,
    private readonly shown: ShownRow[],
    private readonly table: { top: number; bottom: number },
  ) {
    this.top = shown[0].top;
    this.height = bottomOf(shown.at(-1)!) - this.top;
    this.width = rows.across.rowWidth;
  }

  fragment(box: Box): Fragment {
    const { rows, shown } = this, children: Child[] = [];
    // A row that other groups of columns continue must keep its own tag.
    const shared = rows.across.group.columns.length < rows.grid.columnCount;
    for (let from = 0, to = 1; from < shown.length; from = to++) {
      const plain = this.isPlain(shown[from]);
      while (plain && !shared && to < shown.length && this.isPlain(shown[to])) to++;
      const fragment = plain ? this.plainRows(shown.slice(from, to), box, shared) : this.row(from);
      children.push({ fragment, x: 0, y: shown[from].top - this.top });
    }
    const fragment = this.finish(new Fragment("box", box, this.width, this.height), children);
    fragment.repeated = shown[0].repeated;
    return fragment;
  }

  private isPlain({ row, cut }: ShownRow): boolean {
    const { rows } = this, box = rows.grid.rows[row];
    return box instanceof PlainRow && !box.extras && !cut && fillsOf(rows, row) !== null &&
      (rows.laidOut[row]?.every((cell) => !cell || isLinesAlone(cell)) ?? true);
  }

  private plainRows(shown: ShownRow[], section: Box, shared: boolean): Fragment {
    const first = this.rows.grid.rows[shown[0].row];
    const box = shared ? first : inPlaceOf(first, new Box("table-part", first.style));
    box.parent = section;
    const fragment = new PlainFragment("group", box, this.width, bottomOf(shown.at(-1)!) - shown[0].top);
    return Object.assign(fragment, plainDrawings(this.rows, shown, !shared));
  }

  private row(at: number): Fragment {
    const { rows, shown } = this, { grid } = rows, { row, top, height, ghost, cut } = shown[at];
    const areas: CellArea[] = [], cells: Child[] = [];
    rows.cellsOf(row).forEach((placed, index) => {
      const part = cut?.get(index), { cell, x, width } = placed;
      if (ghost && !part) return;
      let last = at;
      while (last + 1 < shown.length && shown[last + 1].row < row + cell.rowSpan) last++;
      const area = { cell, x, width, height: bottomOf(shown[last]) - top };
      const fragment = cellFragment(rows, { row, placed, index }, area.height, part);
      if (fragment.kind === "box") areas.push(area);
      cells.push({ fragment, x, y: 0 });
    });
    const backdrops = backdropFragments(
      grid,
      grid.shapes[row],
      areas,
      (layer, cell) => this.extentOf(layer, cell, shown[at]),
    );
    return this.finish(
      new Fragment(ghost ? "group" : "box", grid.rows[row], this.width, height),
      backdrops.concat(ghost ? [] : innerShadows(grid.rows[row].style, this.width, height), cells),
    );
  }

  /** In the order of `backdropsOf`. */
  private extentOf(layer: number, { column }: GridCell, { top, height }: ShownRow): Rect {
    const { width, table, rows: { across, grid: { parts: { columns } } } } = this;
    if (layer === 3) return { x: 0, y: 0, width, height };
    if (layer === 2) return { x: 0, y: this.top - top, width, height: this.height };
    const { box, group } = columns[column];
    const own = (other: typeof columns[0]): boolean => layer === 0 ? other.group === group : other.box === box;
    const first = columns.findIndex(own), end = Math.min(columns.findLastIndex(own) + 1, across.grid.columnCount);
    return { ...across.rangeOf(first, end - first)!, y: table.top - top, height: table.bottom - table.top };
  }

  private finish(fragment: Fragment, children: Child[]): Fragment {
    const { box } = fragment;
    fragment.adopt(children).holds |= holdsOf(box);
    if (fragment.outOfFlow) placeOutOfFlow(fragment, this.rows.pageHeight);
    if (box.style.position === "relative") shiftRelative(fragment, { width: this.width, height: undefined });
    return fragment;
  }
}
