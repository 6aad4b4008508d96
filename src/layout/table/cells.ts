// A cell's fragment: as tall as its rows, with its content aligned in that.
import { type Box, isAbsolute } from "../../boxes/box.ts";
import { layout } from "../box.ts";
import { type Child, Fragment, movedBy } from "../fragment.ts";
import { usesHeight } from "../memo.ts";
import { EPSILON } from "../space.ts";
import type { PlacedCell } from "./across.ts";
import { paintCellText } from "./cell-text.ts";
import { PlainFragment } from "./plain.ts";
import type { CellAt, Rows } from "./rows.ts";

/** What one page has of a cell that a break cuts. Its content stands at the top, however it is aligned. */
export interface CellPart {
  /** Unset where none of its content is here. */
  content: Fragment | undefined;
  begins: boolean;
  ends: boolean;
}

/** The cell around its content alone. */
export function naturalFragment(rows: Rows, at: CellAt): Fragment {
  const { row, placed, index } = at;
  return rows.breakableFragment(at) ?? plainFragment(rows, at, rows.naturalHeight(row, placed, index), 0);
}

function plainFragment(rows: Rows, { row, placed }: CellAt, height: number, drop: number): Fragment {
  const { cell, width } = placed, box = cell.box ?? rows.contents.standIn(row, cell);
  const empty = rows.isBlank(row, placed) || !(rows.contents.lineWidth(row, cell) > 0);
  const fragment = empty
    ? new Fragment(kindOfEmpty(box), box, width, height)
    : new PlainFragment("box", box, width, height);
  fragment.border = cell.border;
  fragment.padding = placed.padding;
  fragment.repeated = placed.repeated;
  if (!empty) fragment.drawing = { paint: (canvas, x, y) => paintCellText(canvas, rows, row, placed, x, y + drop) };
  return fragment;
}

/** A group paints nothing, which is what `empty-cells: hide` asks for. */
function kindOfEmpty({ style }: Box): "box" | "group" {
  return style.emptyCells === "hide" && style.borderCollapse === "separate" ? "group" : "box";
}

export function cellFragment(rows: Rows, at: CellAt, height: number, part: CellPart | undefined): Fragment {
  const { row, placed, index } = at, laidOut = rows.laidOut[row]?.[index];
  if (part) return cutFragment(rows, at, height, part);
  if (!laidOut) return plainFragment(rows, at, height, rows.dropOf(row, placed, index, height));
  const { box, children } = laidOut, indefinite = !isDefinite(rows, laidOut, height);
  if (!children.some(isPositioned) && (indefinite || !box.children.some(usesHeight))) {
    return stretched(laidOut, placed, height, rows.dropOf(row, placed, index, height));
  }
  const again = layout(box, { ...rows.spaceFor(placed), fixedHeight: height, indefinite });
  if (placed.align === "baseline") return stretched(again, placed, height, rows.dropOf(row, placed, index, height));
  // A block container has already applied `align-content`.
  const share = box.style.alignContent.value !== "normal" || placed.align === "top"
    ? 0
    : placed.align === "middle"
    ? 0.5
    : 1;
  return stretched(again, placed, height, share * Math.max(0, height - again.naturalHeight!));
}

function cutFragment(rows: Rows, at: CellAt, height: number, { content, begins, ends }: CellPart): Fragment {
  const { placed } = at, { border } = placed.cell, laidOut = rows.breakableFragment(at);
  const fragment = !content
    ? new Fragment("box", naturalFragment(rows, at).box, placed.width, height)
    : laidOut
    ? stretched(content, placed, height, 0)
    : plainFragment(rows, at, height, begins ? 0 : border.top);
  fragment.border = { ...border, top: begins ? border.top : 0, bottom: ends ? border.bottom : 0 };
  fragment.repeated = placed.repeated;
  return fragment;
}

/** A copy that is `height` tall, with its content moved down by `drop`. */
function stretched(content: Fragment, { repeated, width }: PlacedCell, height: number, drop: number): Fragment {
  const { box, children, outOfFlow, drawing } = content;
  const fragment = new Fragment(children.length > 0 || drawing ? "box" : kindOfEmpty(box), box, width, height);
  fragment.border = content.border;
  fragment.padding = content.padding;
  fragment.shiftX = content.shiftX;
  fragment.shiftY = content.shiftY;
  fragment.repeated = repeated;
  fragment.drawing = drawing && { paint: (canvas, x, y) => drawing.paint(canvas, x, y + drop) };
  fragment.adopt(
    drop < EPSILON ? children : children.map((child) => isPinned(child) ? child : { ...child, y: child.y + drop }),
  );
  fragment.outOfFlow = outOfFlow?.map((item) => movedBy(item, 0, drop));
  fragment.holds = content.holds;
  if (box.style.overflowX !== "visible") fragment.right = width;
  if (box.style.overflowY !== "visible") fragment.bottom = height;
  return fragment.warn(content.warnings);
}

/** Whether the cell's full height is a basis for its children's percentages. */
function isDefinite({ grid }: Rows, { box, height: natural }: Fragment, height: number): boolean {
  return typeof box.style.height === "number" ||
    (grid.parts.grid.parent!.style.height !== "auto" && height > natural + EPSILON);
}

function isPositioned({ fragment: { kind, box } }: Child): boolean {
  return kind === "box" && isAbsolute(box);
}

function isPinned(child: Child): boolean {
  const { top, bottom } = child.fragment.box.style.inset;
  return isPositioned(child) && (top !== "auto" || bottom !== "auto");
}
