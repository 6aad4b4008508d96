import type { Rect } from "../../../model/frames.ts";
import { centreOf, contains, grown, unionOf } from "../../core/geometry.ts";
import type { Path } from "../../content/path.ts";

/** In points: paths no larger are weighed together with their neighbours, in cells of half that size. */
const SMALL = 48, CELL = SMALL / 2;
/** A path of fewer lines and curves, such as a box with round corners, is no letter by itself. */
const MIN_SEGMENTS = 12;
/** An L has so many lines, and no letter is more than so many times as long as it is wide, but for an I. */
const [MIN_CAPITAL_SEGMENTS, MAX_LETTER_RATIO] = [6, 2];
/** What it takes to spell a short word. */
export const MIN_WORD_SEGMENTS = 20;
/** Paths of a few straight lines are mostly borders and ticks, but many short ones close together can be letters. */
const [PLAIN_SEGMENTS, PLAIN_WEIGHT] = [5, 0.5];
const MIN_LETTER_SIZE = 2;
/** As a share of its shorter side. */
const FRAME_DEPTH = 0.16;

/** The bounds of a path. */
export interface PathBounds extends Rect {
  /** As in the page model, which leaves out one that is clipped away or in a hidden layer. */
  order: number;
  shown: boolean;
  /** Unset if it only clips, or is painted with a pattern. */
  color: number | undefined;
}

interface Cell {
  weight: number;
  pieces: PathBounds[];
}

/** Collects the paths that may be the outlines or the strokes of letters. */
export class OutlineLettering {
  /** Tells drawings apart. */
  checksum = 0;
  readonly #large: PathBounds[] = [];
  readonly #cells = new Map<number, Cell>();

  add(path: Path, paint: Omit<PathBounds, keyof Rect>): void {
    const bounds = path.bounds(),
      segments = path.length - 2 * path.curves - 1,
      side = Math.max(bounds.width, bounds.height);
    const thickness = Math.min(bounds.width, bounds.height), isLarge = side > SMALL;
    const isPlain = path.curves === 0 && segments <= PLAIN_SEGMENTS;
    if (
      isLarge
        ? segments < (isLetterShaped(bounds) && path.curves === 0 ? MIN_CAPITAL_SEGMENTS : MIN_SEGMENTS) ||
          thickness < MIN_LETTER_SIZE || isGrid(path) || isFrame(path, bounds)
        : isPlain && side > CELL / 2
    ) {
      return;
    }
    for (let at = 0; at < path.length; at++) {
      this.checksum = Math.imul(this.checksum, 31) + (path.xs[at] * 64 | 0) + 7 * (path.ys[at] * 64 | 0) | 0;
    }
    this.checksum = Math.imul(this.checksum, 31) + (paint.shown ? paint.color ?? 1 : -1) | 0;
    if (isLarge) return void this.#large.push({ ...bounds, ...paint });
    const [column, row] = centreOf(bounds).map((value) => Math.floor(value / CELL));
    const cell = this.#cells.get(keyOf(column, row)) ?? { weight: 0, pieces: [] };
    this.#cells.set(keyOf(column, row), cell);
    const isSlanted = thickness > side / 4 && !path.isRectangle();
    if (side < MIN_LETTER_SIZE || (isPlain && !isSlanted)) cell.weight += PLAIN_WEIGHT;
    else if (isPlain || !isFrame(path, bounds)) cell.weight += segments;
    cell.pieces.push({ ...bounds, ...paint });
  }

  /** The paths that are large, or that have enough around them to spell a word. */
  pieces(): PathBounds[] {
    const weightAt = (key: number): number => this.#cells.get(key)?.weight ?? 0;
    const isDense = (key: number): boolean =>
      [keyOf(1, 0), keyOf(0, 1)].some((step) =>
        weightAt(key - step) + weightAt(key) + weightAt(key + step) >= MIN_WORD_SEGMENTS
      );
    return [...this.#large, ...[...this.#cells].flatMap(([key, { pieces }]) => isDense(key) ? pieces : [])];
  }
}

/** The area of some pieces, with a margin that takes in the plainer letters beside them. */
export function areaAround(pieces: PathBounds[]): Rect[] {
  const areas = pieces.map((piece) => grown(piece, Math.max(CELL, isLetterShaped(piece) ? piece.height : 0), CELL));
  return areas.length > 0 ? [areas.reduce(unionOf)] : [];
}

function isLetterShaped({ width, height }: Rect): boolean {
  return Math.max(width, height) <= MAX_LETTER_RATIO * Math.min(width, height);
}

function keyOf(column: number, row: number): number {
  return row * 0x10000 + column;
}

/** A disc, a ring or a box with round corners: all its points lie near the edge of its bounds. */
function isFrame({ xs, ys, length, curves }: Path, bounds: Rect): boolean {
  const inside = grown(bounds, -FRAME_DEPTH * Math.min(bounds.width, bounds.height));
  for (let at = 0; at < length; at++) if (contains(inside, [xs[at], ys[at]])) return false;
  return curves > 0;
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
