import { apply, invert, type Matrix, type Point } from "../../model/matrix.ts";
import { boundsOf, contains, cornersOf, overlaps, type Rect } from "../read/geometry.ts";
import { numbersOf, numberSyntax, type Operation } from "./operations.ts";

/** A line's end, or a curve's two control points and end. */
type Segment = Point[];

interface Subpath {
  start: Point;
  segments: Segment[];
  closed: boolean;
}

export const PATH_OPERATORS = new Set(["m", "l", "c", "v", "y", "h", "re"]);

/** The straight pieces into which a curve is cut where it meets an area. */
const CURVE_STEPS = 24;

/** Collects a path in page space, and writes it again without its shape inside some areas. */
export class Path {
  readonly operations: Operation[] = [];
  #subpaths: Subpath[] = [];

  constructor(private readonly ctm: Matrix) {}

  add(operation: Operation): void {
    this.operations.push(operation);
    const { operator } = operation;
    let last = this.#subpaths.at(-1);
    if (operator === "re") {
      const [left, bottom, width, height] = numbersOf(operation, 4);
      const [start, ...rest] = cornersOf({ left, bottom, right: left + width, top: bottom + height }).map((at) =>
        apply(this.ctm, at)
      );
      this.#subpaths.push({ start, segments: rest.map((corner) => [corner]), closed: true });
      return;
    }
    if (operator === "h") return void (last && (last.closed = true));
    const numbers = numbersOf(operation, operator === "c" ? 6 : operator === "v" || operator === "y" ? 4 : 2);
    const points = numbers.flatMap((x, at) => at % 2 ? [] : [apply(this.ctm, [x, numbers[at + 1]])]);
    if (operator === "m" || !last) {
      return void this.#subpaths.push({ start: points.at(-1)!, segments: [], closed: false });
    }
    if (last.closed) this.#subpaths.push(last = { start: last.start, segments: [], closed: false });
    if (operator === "v") points.unshift(endOf(last));
    if (operator === "y") points.push(points[1]);
    last.segments.push(points);
  }

  get bounds(): Rect {
    return boundsOf(this.#subpaths.flatMap(pointsOf));
  }

  /** The operators for the path with its inside parts straightened out, or undefined if it has no bend in any area. */
  without(areas: readonly Rect[]): string | undefined {
    const before = this.#subpaths;
    const after = before.flatMap((subpath) =>
      areas.reduce<Subpath | undefined>((rest, area) => rest && cut(rest, area), subpath) ?? []
    );
    const back = invert(this.ctm);
    if (!back || (after.length === before.length && after.every((subpath, at) => subpath === before[at]))) {
      return undefined;
    }
    const syntax = (points: Point[]): string =>
      points.flatMap((point) => apply(back, point)).map(numberSyntax).join(" ");
    return after.flatMap(({ start, segments, closed }) => [
      `${syntax([start])} m`,
      ...segments.map((points) => `${syntax(points)} ${points.length > 1 ? "c" : "l"}`),
      ...(closed ? ["h"] : []),
    ]).join("\n");
  }
}

function endOf({ start, segments }: Subpath): Point {
  return segments.at(-1)?.at(-1) ?? start;
}

function pointsOf({ start, segments }: Subpath): Point[] {
  return [start, ...segments.flat()];
}

/**
 * Joins the place where the path enters the area to the place where it leaves, with a straight line. That line lies
 * under the black box, and outside it the path strokes and fills as before.
 */
function cut(subpath: Subpath, area: Rect): Subpath | undefined {
  if (!overlaps(boundsOf(pointsOf(subpath)), area)) return subpath;
  const { start, closed } = subpath;
  const kept: Segment[] = contains(area, start) ? [] : [[start]];
  let from = start, changed = kept.length === 0;
  const lineTo = (to: Point): void => {
    const [wasInside, isInside] = [contains(area, from), contains(area, to)];
    if (wasInside !== isInside) kept.push([isInside ? crossing(from, to, area) : crossing(to, from, area)]);
    if (isInside) changed = true;
    else kept.push([to]);
    from = to;
  };
  for (const segment of closed ? [...subpath.segments, [start]] : subpath.segments) {
    if (segment.length === 1) lineTo(segment[0]);
    else if (overlaps(boundsOf([from, ...segment]), area)) flattened(from, segment).forEach(lineTo);
    else {
      kept.push(segment);
      from = segment[2];
    }
  }
  if (!changed) return subpath;
  return kept.length === 0 ? undefined : { start: kept[0][0], segments: kept.slice(1), closed };
}

function crossing([x, y]: Point, [insideX, insideY]: Point, { left, bottom, right, top }: Rect): Point {
  const share = (from: number, to: number, low: number, high: number): number =>
    from < low ? (low - from) / (to - from) : from > high ? (high - from) / (to - from) : 0;
  const t = Math.max(share(x, insideX, left, right), share(y, insideY, bottom, top));
  return [x + (insideX - x) * t, y + (insideY - y) * t];
}

function flattened(from: Point, [first, second, to]: Segment): Point[] {
  return Array.from({ length: CURVE_STEPS }, (_, step) => {
    const t = (step + 1) / CURVE_STEPS, s = 1 - t;
    const along = (axis: 0 | 1): number =>
      s * s * s * from[axis] + 3 * s * t * (s * first[axis] + t * second[axis]) + t * t * t * to[axis];
    return [along(0), along(1)];
  });
}
