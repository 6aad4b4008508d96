import type { Rect } from "../../../model/frames.ts";
import { centreOf, grown, unionOf } from "../../core/geometry.ts";
import type { Path } from "../../content/path.ts";

/** In points: paths no larger are weighed together with their neighbours, in cells of half that size. */
const SMALL = 48, CELL = SMALL / 2;
/** A path of fewer lines and curves, such as a box with round corners, is no letter by itself. */
const MIN_SEGMENTS = 12;
/** What it takes to spell a short word. */
const MIN_WORD_SEGMENTS = 20;
/** Rectangles and single lines are mostly rules and ticks, but many of them close together can be letters. */
const PLAIN_WEIGHT = 1;
const MIN_LETTER_SIZE = 2;

interface Cell {
  weight: number;
  pieces: Rect[];
}

/** Collects the paths that may be the outlines or the strokes of letters. */
export class Lettering {
  /** Tells drawings apart. */
  checksum = 0;
  readonly #large: Rect[] = [];
  readonly #cells = new Map<number, Cell>();

  add(path: Path): void {
    const bounds = path.bounds(),
      segments = path.length - 2 * path.curves - 1,
      side = Math.max(bounds.width, bounds.height);
    const isRound = path.curves === 4 && segments < MIN_SEGMENTS, isLarge = side > SMALL;
    if (
      isRound ||
      (isLarge && (segments < MIN_SEGMENTS || isGrid(path) || Math.min(bounds.width, bounds.height) < MIN_LETTER_SIZE))
    ) {
      return;
    }
    for (let at = 0; at < path.length; at++) {
      this.checksum = Math.imul(this.checksum, 31) + (path.xs[at] * 64 | 0) + 7 * (path.ys[at] * 64 | 0) | 0;
    }
    if (isLarge) return void this.#large.push(grown(bounds, Math.min(bounds.width, bounds.height, SMALL) / 2));
    const [column, row] = centreOf(bounds).map((value) => Math.floor(value / CELL));
    const cell = this.#cells.get(keyOf(column, row)) ?? { weight: 0, pieces: [] };
    this.#cells.set(keyOf(column, row), cell);
    cell.weight += side < MIN_LETTER_SIZE || segments === 1 || path.isRectangle() ? PLAIN_WEIGHT : segments;
    cell.pieces.push(bounds);
  }

  /** With a margin, which takes in the plainer letters beside them. */
  areas(): Rect[] {
    const weightAt = (key: number): number => this.#cells.get(key)?.weight ?? 0;
    const dense = [...this.#cells].filter(([key, { weight }]) =>
      [keyOf(1, 0), keyOf(0, 1)].some((step) =>
        weightAt(key - step) + weight + weightAt(key + step) >= MIN_WORD_SEGMENTS
      )
    );
    return [...this.#large, ...dense.map(([, { pieces }]) => grown(pieces.reduce(unionOf), CELL / 2))];
  }

  /** The bounds of each small path. */
  pieces(): Rect[] {
    return [...this.#cells.values()].flatMap(({ pieces }) => pieces);
  }
}

function keyOf(column: number, row: number): number {
  return row * 0x10000 + column;
}

/** Long straight lines and boxes in one path, as a table's rules are drawn. */
function isGrid(path: Path): boolean {
  if (path.curves > 0) return false;
  for (let start = 0, end; start < path.length; start = end) {
    end = path.endOfSubpath(start);
    const { width, height } = path.bounds(start, end);
    if ((end - start > 2 && !path.isRectangle(start, end)) || (end - start > 1 && Math.max(width, height) < CELL / 2)) {
      return false;
    }
  }
  return true;
}
