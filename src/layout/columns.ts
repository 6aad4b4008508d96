import type { Box, Columns, VerticalAlign } from "../model/blocks.ts";
import { resolveLength } from "../model/style.ts";
import { type BoxPiece, measureBox } from "./box.ts";
import type { Canvas } from "./canvas.ts";
import { asking, exactly, type Extent, extentOf, sumOfExtents } from "./extent.ts";
import { EPSILON, fits, type Piece, type Split } from "./piece.ts";
import { type Space, verticalOffset } from "./scope.ts";
import { grow, shareWidth, sum } from "./share-width.ts";
import { spaced, stack } from "./stack.ts";

/** A shorter row moves to the next page whole. */
export const UNSPLIT_SHARE_OF_PAGE = 1 / 3;

interface Column {
  x: number;
  piece: BoxPiece;
}

/** Items that cannot stand side by side without breaking words continue in another row. */
export function measureColumns(columns: Columns, space: Space): Piece {
  const gap = columns.gap ?? 0;
  const rows: Columns["items"][] = [];
  let used = Infinity;
  for (const item of columns.items) {
    const { least, max } = itemExtent(item.box, space), needed = columns.wrap && item.box.width !== 0 ? max : least;
    used += gap + needed;
    if (used > space.width + EPSILON) {
      rows.push([]);
      used = needed;
    }
    rows.at(-1)!.push(item);
  }
  return stack(rows.map((items) => spaced(measureRow({ ...columns, items }, space), gap)));
}

function measureRow(columns: Columns, space: Space): Piece {
  const { items, gap = 0 } = columns;
  const available = space.width - gap * (items.length - 1);
  const widths = rowWidths(items, available, space);
  const [lead, between] = distribute(columns.justify, available - sum(widths), items.length);
  let start = lead;
  const placed = items.map(({ box }, i) => {
    const x = columns.direction === "rtl" ? space.width - start - widths[i] : start;
    start += widths[i] + gap + between;
    return { x, piece: measureBox(box, { ...space, paged: false }, widths[i]) };
  });
  return new ColumnsPiece(placed, columns.verticalAlign, space.pageHeight * UNSPLIT_SHARE_OF_PAGE);
}

/** With its margins, and its percentages resolved. */
function itemExtent(box: Box, space: Space): Extent {
  let extent = extentOf(box, space.scope);
  const margins = (box.marginLeft ?? 0) + (box.marginRight ?? 0);
  if (typeof box.width === "object") extent = asking(extent, resolveLength(box.width, space.width) + margins);
  const limit = resolveLength(box.maxWidth ?? Infinity, space.width) + margins;
  return limit < extent.max ? asking(extent, limit) : extent;
}

function rowWidths(items: Columns["items"], available: number, space: Space): number[] {
  const extents = items.map(({ box }) => itemExtent(box, space));
  // Items with no width to start from share what the others leave, in proportion to `grow`.
  const flexible = items.map(({ box, grow }) => box.width === 0 && (grow ?? 0) > 0);
  const bases = extents.map((extent, i) => flexible[i] ? { ...extent, max: extent.min } : extent);
  if (sumOfExtents(bases).max >= available) return shareWidth(bases, available);
  const shares = items.map((item) => item.grow ?? 0);
  if (!flexible.includes(true)) return grow(bases.map((base) => base.max), shares, available);
  const open = bases.map((base, i) => flexible[i] ? { ...base, max: available } : exactly(base.max));
  const smallestShare = Math.min(...shares.filter((share) => share > 0));
  return shareWidth(open, available, shares.map((share) => share / smallestShare));
}

/** The room before the first item, and added between items. */
function distribute(justify: Columns["justify"], spare: number, count: number): [number, number] {
  if (justify === "space-between") return [0, count > 1 ? spare / (count - 1) : 0];
  if (justify === "space-around") return [spare / count / 2, spare / count];
  return [justify === "end" ? spare : justify === "center" ? spare / 2 : 0, 0];
}

class ColumnsPiece implements Piece {
  readonly height: number;
  readonly baseline?: number;

  constructor(
    private readonly columns: Column[],
    private readonly align: VerticalAlign | undefined,
    private readonly unsplitHeight: number,
  ) {
    this.height = columns.reduce((tallest, { piece }) => Math.max(tallest, piece.height), 0);
    this.baseline = columns[0].piece.baseline;
  }

  split(room: number, force: boolean): Split | undefined {
    if (this.height <= this.unsplitHeight && !force) return undefined;
    const heads: Column[] = [], tails: Column[] = [];
    for (const { x, piece } of this.columns) {
      const parts = fits(piece, room) ? { head: piece, tail: undefined } : piece.split(room, force);
      if (!parts) return undefined;
      heads.push({ x, piece: parts.head });
      if (parts.tail) tails.push({ x, piece: parts.tail });
    }
    const align = this.align && "top";
    return {
      head: new ColumnsPiece(heads, align, 0),
      tail: tails.length > 0 ? new ColumnsPiece(tails, align, 0) : undefined,
    };
  }

  paint(canvas: Canvas, x: number, y: number): void {
    for (const { x: offset, piece } of this.columns) {
      if (this.align) piece.paint(canvas, x + offset, y + verticalOffset(this.align, this.height - piece.height));
      else piece.stretchedTo(this.height).paint(canvas, x + offset, y);
    }
  }
}
