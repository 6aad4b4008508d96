import { Attached } from "../model/attached.ts";
import type { Frame, Rect } from "../model/frames.ts";
import { Canvas } from "./canvas.ts";
import type { Placed } from "./flow.ts";

/** How far letters reach above and below the baseline, in ems. */
const ABOVE = 0.72, BELOW = 0.2;
/** Shapes that meet by less than this only touch. */
const TOLERANCE = 0.5;

export interface Ink {
  /** Around all that is painted; unset if nothing is. */
  bounds?: Rect;
  /** What must not be covered: lines of text and figures, but not rules or backgrounds. */
  marks: Rect[];
}

const known = new Attached<Placed, Ink>();

export function inkOf(placed: Placed): Ink {
  let ink = known.get(placed);
  if (ink) return ink;
  const canvas = new Canvas();
  placed.piece.paint(canvas, placed.x, placed.y);
  const bounds = union(canvas.frames.flatMap(boundsOf)), { kind } = placed.entry.block;
  const marks = bounds && (kind === "chart" || kind === "barcode")
    ? [bounds]
    : canvas.frames.filter((frame) => frame.kind === "text" || frame.kind === "image").flatMap(boundsOf);
  known.set(placed, ink = { bounds, marks });
  return ink;
}

export function collide(a: Placed, b: Placed): boolean {
  if (a.y >= b.y + b.piece.height || b.y >= a.y + a.piece.height) return false;
  const other = inkOf(b).marks;
  return inkOf(a).marks.some((mark) => other.some((otherMark) => intersect(mark, otherMark)));
}

export function contains(outer: Rect, inner: Rect): boolean {
  return inner.x >= outer.x - TOLERANCE && inner.x + inner.width <= outer.x + outer.width + TOLERANCE &&
    inner.y >= outer.y - TOLERANCE && inner.y + inner.height <= outer.y + outer.height + TOLERANCE;
}

function intersect(a: Rect, b: Rect): boolean {
  return Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > TOLERANCE &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > TOLERANCE;
}

function boundsOf(frame: Frame): Rect[] {
  if (frame.kind === "rect" || frame.kind === "image") return [frame];
  if (frame.kind === "path") {
    return frame.steps.flatMap(([, ...numbers]) =>
      numbers.length > 0 ? [{ x: numbers.at(-2)!, y: numbers.at(-1)!, width: 0, height: 0 }] : []
    );
  }
  if (frame.kind !== "text" || frame.rotate || frame.run.text.trim() === "") return [];
  const { width, size } = frame.run;
  return [{ x: frame.x, y: frame.y - ABOVE * size, width, height: (ABOVE + BELOW) * size }];
}

function union(rects: Rect[]): Rect | undefined {
  if (rects.length === 0) return undefined;
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const { x, y, width, height } of rects) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
