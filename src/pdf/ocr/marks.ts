// Marks are the connected components of a mask: letters, mostly.
import type { Rect } from "../../model/frames.ts";
import type { Bitmap } from "./bitmap.ts";
import { unionOf } from "../core/geometry.ts";

export interface InkMark extends Rect {
  /** How many pixels it has. */
  area: number;
  /** Light on a dark ground. */
  light: boolean;
}

/** In pixels. Anything smaller is dirt or a dot, and anything larger is no letter or word. */
const MIN_SIDE = 7;
const MAX_SHORT_SIDE = 400;
const MAX_LONG_SIDE = 1200;
const MAX_STEM = 32;
/** Bullets, bars and the cells of a grid fill more of their boxes than any letter but a bare stem. */
const MAX_FILL = 0.75;
/** Neighbours lie at most this many times the smaller one's size apart, and differ in size at most so much. */
const MAX_GAP = 1.25;
const MAX_SIZE_RATIO = 4;
const GRID = 64;

/** Disjoint sets of the numbers from 0. */
class Groups {
  readonly #parents: number[] = [];

  add(): number {
    return this.#parents.push(this.#parents.length) - 1;
  }

  rootOf(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    this.#parents[this.rootOf(b)] = this.rootOf(a);
  }
}

/** The dark marks and the light ones, without specks. */
export function marksOf({ width, height, data }: Bitmap): InkMark[] {
  const groups = new Groups(), starts: number[] = [], ends: number[] = [], rows: number[] = [];
  for (let y = 0, above = 0; y < height; y++) {
    const first = starts.length, offset = y * width;
    for (let x = 0; x < width;) {
      const start = x, tone = data[offset + x];
      while (x < width && data[offset + x] === tone) x++;
      const run = groups.add();
      starts.push(start), ends.push(x), rows.push(y);
      // Dark pixels also touch at their corners, so that thin strokes hold together.
      while (above < first && ends[above] < start) above++;
      for (let other = above; other < first && starts[other] < x + tone; other++) {
        if (data[offset - width + starts[other]] === tone && ends[other] + tone > start) groups.join(other, run);
      }
    }
    above = first;
  }
  const marks = new Map<number, InkMark>();
  rows.forEach((y, run) => {
    const root = groups.rootOf(run), x = starts[run];
    let mark = marks.get(root);
    if (!mark) marks.set(root, mark = { x, y, width: 0, height: 0, area: 0, light: data[y * width + x] === 0 });
    const right = Math.max(mark.x + mark.width, ends[run]);
    mark.x = Math.min(mark.x, x);
    mark.width = right - mark.x;
    mark.height = y + 1 - mark.y;
    mark.area += ends[run] - x;
  });
  return [...marks.values()].filter((mark) => Math.max(mark.width, mark.height) >= MIN_SIDE);
}

export function mayBeLetter(mark: InkMark): boolean {
  const short = Math.min(mark.width, mark.height);
  return short <= (hasStrokes(mark) ? MAX_SHORT_SIDE : MAX_STEM) && Math.max(mark.width, mark.height) <= MAX_LONG_SIDE;
}

export function hasStrokes({ area, width, height }: InkMark): boolean {
  return area <= width * height * MAX_FILL;
}

/** About the height of its letters, whichever way they run, and though a whole word be one mark. */
export function sizeOf({ width, height }: Rect): number {
  const short = Math.min(width, height), long = Math.max(width, height);
  return Math.max(short, Math.min(0.7 * long, 6 * short));
}

export function typicalSize(marks: InkMark[]): number {
  return Float32Array.from(marks, sizeOf).sort()[marks.length >> 1];
}

/** Calls `visit` with the indices of each two marks that could be in one piece of text. */
export function forNeighbours(marks: InkMark[], visit: (a: number, b: number) => void): void {
  // A photograph has very many marks, and two may share several cells, so each pair is tried once.
  const cells = new Map<number, number[]>(), sizes = Float64Array.from(marks, sizeOf);
  const triedWith = new Int32Array(marks.length).fill(-1);
  const tryPairs = (index: number, others: number[]): void => {
    const mark = marks[index], size = sizes[index];
    for (let at = 0; at < others.length; at++) {
      const other = others[at], smaller = Math.min(size, sizes[other]);
      if (triedWith[other] === index || Math.max(size, sizes[other]) > smaller * MAX_SIZE_RATIO) continue;
      triedWith[other] = index;
      if (marks[other].light === mark.light && gapBetween(mark, marks[other]) <= smaller * MAX_GAP) visit(other, index);
    }
  };
  marks.forEach((mark, index) => {
    const reach = sizes[index] * MAX_GAP / 2;
    for (let y = Math.floor((mark.y - reach) / GRID); y * GRID <= mark.y + mark.height + reach; y++) {
      for (let x = Math.floor((mark.x - reach) / GRID); x * GRID <= mark.x + mark.width + reach; x++) {
        const id = y * 0x4000 + x, others = cells.get(id) ?? [];
        tryPairs(index, others);
        if (others.push(index) === 1) cells.set(id, others);
      }
    }
  });
}

/** Marks that lie together, as those of a label or a paragraph do. */
export function clustersOf(marks: InkMark[]): InkMark[][] {
  const groups = new Groups();
  marks.forEach(() => groups.add());
  forNeighbours(marks, (a, b) => groups.join(a, b));
  return [...Map.groupBy(marks, (_, index) => groups.rootOf(index)).values()];
}

export function gapBetween(a: Rect, b: Rect): number {
  return Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);
}

export function union(rects: Rect[]): Rect {
  return rects.reduce(unionOf);
}
