import type { Canvas } from "./canvas.ts";
import { fits, NOTHING, PAGE_BREAK, type Piece, type Split } from "./piece.ts";

export interface StackItem {
  piece: Piece;
  before: number;
  after: number;
  /** Stays on the page where the next item starts. */
  keep: boolean;
}

/** A run of blocks that keep with the next is honoured this far, so that a page of headings can still break. */
export const MAX_KEPT = 3;

/** Pieces one below the other. The gaps at its two ends are left to its parent. */
export function stack(items: StackItem[]): Piece {
  if (items.length <= 1) return items[0]?.piece ?? NOTHING;
  const heightAfter = new Array<number>(items.length).fill(0);
  for (let i = items.length - 2; i >= 0; i--) {
    heightAfter[i] = gapAbove(items, i + 1) + items[i + 1].piece.height + heightAfter[i + 1];
  }
  return new Stack(items, heightAfter, 0, items[0].piece);
}

export function spaced(piece: Piece, before = 0, keep = false): StackItem {
  return { piece, before, after: 0, keep };
}

function gapAbove(items: StackItem[], index: number): number {
  return Math.max(items[index - 1].after, items[index].before);
}

/** The items from `start` on, with `first` as what is left of that one. */
class Stack implements Piece {
  readonly height: number;
  readonly baseline?: number;

  constructor(
    private readonly items: StackItem[],
    private readonly heightAfter: number[],
    private readonly start: number,
    private readonly first: Piece,
  ) {
    this.height = first.height + heightAfter[start];
    this.baseline = first.baseline;
  }

  split(room: number, force: boolean): Split | undefined {
    const { items, start } = this;
    let index = start, top = 0;
    while (index < items.length - 1 && fits(this.pieceAt(index), room - top)) {
      top += this.pieceAt(index).height + gapAbove(items, ++index);
    }
    const piece = this.pieceAt(index);
    if (piece === PAGE_BREAK) return index > start ? this.cut(index, index + 1) : this.skipBreak(room, force);

    let kept = index;
    while (kept > start && index - kept < MAX_KEPT && items[kept - 1].keep) kept--;
    const onlyKeptAbove = kept === start && top <= room / 2;
    const parts = piece.split(room - top, force && (index === start || onlyKeptAbove));
    if (parts && (index === start || fits(parts.head, room - top))) {
      const head = stack([...this.itemsUpTo(index), { ...items[index], piece: parts.head }]);
      return { head, tail: parts.tail ? this.from(index, parts.tail) : this.from(index + 1) };
    }
    if (kept > start) return this.cut(kept, kept);
    return force ? this.cut(index, index) : undefined;
  }

  paint(canvas: Canvas, x: number, y: number): void {
    for (let index = this.start; index < this.items.length; index++) {
      if (index > this.start) y += gapAbove(this.items, index);
      const piece = this.pieceAt(index);
      piece.paint(canvas, x, y);
      y += piece.height;
    }
  }

  /** A break with nothing above it is met by starting on a new page. */
  private skipBreak(room: number, force: boolean): Split | undefined {
    if (!force) return undefined;
    let index = this.start;
    while (index < this.items.length && this.pieceAt(index) === PAGE_BREAK) index++;
    const rest = this.from(index) ?? NOTHING;
    return fits(rest, room) ? { head: rest } : rest.split(room, true);
  }

  private cut(headEnd: number, tailStart: number): Split {
    return { head: stack(this.itemsUpTo(headEnd)), tail: this.from(tailStart) };
  }

  private pieceAt(index: number): Piece {
    return index === this.start ? this.first : this.items[index].piece;
  }

  private itemsUpTo(end: number): StackItem[] {
    return this.items.slice(this.start, end).map((item, i) => i === 0 ? { ...item, piece: this.first } : item);
  }

  private from(index: number, first = this.items[index]?.piece): Piece | undefined {
    return first && new Stack(this.items, this.heightAfter, index, first);
  }
}
