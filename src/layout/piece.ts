import type { Tag } from "../model/frames.ts";
import type { Canvas } from "./canvas.ts";

/** A block, or a part of one, measured at a fixed width. It never changes, so it can be placed again after an edit. */
export interface Piece {
  /** Infinite while it holds a forced page break, so that it fits nowhere until it is split there. */
  readonly height: number;
  /** The first line's baseline, from the top. */
  readonly baseline?: number;
  /**
   * Called when the piece does not fit in `room`. Returns nothing if it would rather start on the next page.
   * With `force` there is no better page, so it must give a head, even one that overflows.
   * The cost follows the head's size, not the tail's.
   */
  split(room: number, force: boolean): Split | undefined;
  paint(canvas: Canvas, x: number, y: number): void;
}

export interface Split {
  head: Piece;
  tail?: Piece;
}

/** Absorbs rounding in sums of lengths. */
export const EPSILON = 0.01;

export const NOTHING: Piece = rigid(0, () => {});

export const PAGE_BREAK: Piece = { height: Infinity, split: () => ({ head: NOTHING }), paint() {} };

export function fits(piece: Piece, room: number): boolean {
  return piece.height <= room + EPSILON;
}

/** As much of the piece as `room` holds. */
export function take(piece: Piece, room: number, force: boolean): Split | undefined {
  return fits(piece, room) ? { head: piece } : piece.split(room, force);
}

/** A piece that cannot be split. */
export function rigid(height: number, paint: Piece["paint"], baseline?: number): Piece {
  const piece: Piece = { height, baseline, paint, split: (_room, force) => force ? { head: piece } : undefined };
  return piece;
}

/** `first` is true for the part that starts the piece. */
type PaintPart = (part: Piece, first: boolean, canvas: Canvas, x: number, y: number) => void;

/** Changes how a piece is painted. */
export function wrapped(inner: Piece, paint: PaintPart): Piece {
  return new Wrapped(inner, paint, true);
}

class Wrapped implements Piece {
  constructor(private readonly inner: Piece, private readonly paintPart: PaintPart, private readonly first: boolean) {}

  get height(): number {
    return this.inner.height;
  }

  get baseline(): number | undefined {
    return this.inner.baseline;
  }

  split(room: number, force: boolean): Split | undefined {
    const parts = this.inner.split(room, force), { paintPart, first } = this;
    return parts &&
      {
        head: new Wrapped(parts.head, paintPart, first),
        tail: parts.tail && new Wrapped(parts.tail, paintPart, false),
      };
  }

  paint(canvas: Canvas, x: number, y: number): void {
    this.paintPart(this.inner, this.first, canvas, x, y);
  }
}

export function tagged(piece: Piece, tag: Tag): Piece {
  return wrapped(piece, (part, _first, canvas, x, y) => {
    canvas.begin(tag);
    part.paint(canvas, x, y);
    canvas.end();
  });
}

export function anchored(piece: Piece, names: readonly string[]): Piece {
  return wrapped(piece, (part, first, canvas, x, y) => {
    if (first) names.forEach((name) => canvas.anchor(name, x, y));
    part.paint(canvas, x, y);
  });
}
