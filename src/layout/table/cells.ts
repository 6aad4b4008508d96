// A cell's fragment: as tall as its rows, with its content aligned in that.
import { isAbsolute } from "../../boxes/box.ts";
import { layout } from "../box.ts";
import { type Child, Fragment, movedBy } from "../fragment.ts";
import { usesHeight } from "../memo.ts";
import { EPSILON } from "../space.ts";
import { paintLine, PlainFragment } from "./plain.ts";
import type { CellAt, Rows } from "./rows.ts";

/** What one page has of a cell that a break cuts. Its content stands at the top, however it is aligned. */
export interface CellPart {
  /** Unset where none of its content is here. */
  content: Fragment | undefined;
  begins: boolean;
  ends: boolean;
}

/** The cell around its content alone. */
export function naturalFragment(rows: Rows, { row, placed, index }: CellAt): Fragment {
  const laidOut = rows.laidOut[row]?.[index];
  if (laidOut) return laidOut;
  const { cell } = placed, box = cell.box ?? rows.contents.standIn(row, cell);
  const fragment = new Fragment("box", box, placed.width, rows.naturalHeight(row, placed, index));
  fragment.border = cell.border;
  fragment.padding = placed.padding;
  if (!rows.isBlank(row, placed) && rows.contents.lineWidth(row, cell) > 0) {
    fragment.drawing = { paint: (canvas, x, y) => paintLine(canvas, rows, row, placed, x, y) };
  }
  return fragment;
}

export function cellFragment(rows: Rows, at: CellAt, height: number, part: CellPart | undefined): Fragment {
  const { row, placed, index } = at, { style } = placed.cell;
  let whole = naturalFragment(rows, at), content = part ? part.content : whole, drop = 0;
  const indefinite = !isDefinite(rows, whole, height);
  if (!part && (whole.children.some(isPositioned) || (!indefinite && whole.box.children.some(usesHeight)))) {
    whole = content = layout(whole.box, { ...rows.spaceFor(placed), fixedHeight: height, indefinite });
    // A block container has already applied `align-content`.
    const share = style.alignContent.value !== "normal"
      ? 0
      : placed.align === "middle"
      ? 0.5
      : Number(placed.align === "bottom");
    drop = placed.align === "baseline"
      ? rows.dropOf(row, placed, index, height)
      : share * Math.max(0, height - whole.naturalHeight!);
  } else if (!part) drop = rows.dropOf(row, placed, index, height);

  const hidden = style.emptyCells === "hide" && style.borderCollapse === "separate" && !whole.drawing &&
    whole.children.length === 0;
  const isPlain = content?.drawing && !rows.laidOut[row]?.[index];
  const fragment = new (isPlain ? PlainFragment : Fragment)(hidden ? "group" : "box", whole.box, placed.width, height);
  const begins = part?.begins ?? true, ends = part?.ends ?? true, { border, padding } = whole;
  fragment.border = begins && ends
    ? border
    : { ...border, top: begins ? border.top : 0, bottom: ends ? border.bottom : 0 };
  fragment.padding = content?.padding ?? padding;
  fragment.shiftX = whole.shiftX;
  fragment.shiftY = whole.shiftY;
  fragment.repeated = placed.repeated;
  if (!content) return fragment;

  const { drawing, children, outOfFlow } = content, inset = content.border.top - fragment.border.top;
  fragment.drawing = drawing && { paint: (canvas, x, y) => drawing.paint(canvas, x, y + drop + inset) };
  fragment.adopt(
    drop < EPSILON ? children : children.map((child) => isPinned(child) ? child : { ...child, y: child.y + drop }),
  );
  fragment.outOfFlow = outOfFlow?.map((item) => movedBy(item, 0, drop));
  fragment.holds = content.holds;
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
