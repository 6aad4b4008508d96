import { encloses } from "../../model/bounds.ts";
import type { Rect } from "../../model/frames.ts";
import { apply, IDENTITY, invert, type Matrix, type Point } from "../../model/matrix.ts";
import { contains, overlaps } from "../core/geometry.ts";
import { CLOSE, CURVE, LINE, MOVE, type Path } from "../content/path.ts";
import { numberSyntax } from "../content/rewrite/edits.ts";
import type { Target } from "./target.ts";

/** A line's end, or a curve's two control points and end. */
type Segment = Point[];

interface Subpath {
  start: Point;
  segments: Segment[];
  closed: boolean;
}

/** The straight pieces into which a curve is cut where it meets an area. */
const CURVE_STEPS = 24;

/** The operators for the path with its parts inside the areas straightened out, or undefined if it has no bend in any. */
export function pathWithout(path: Path, areas: readonly Target[], ctm: Matrix): string | undefined {
  const before = subpathsOf(path), back = invert(ctm);
  const after = before.flatMap((subpath) =>
    areas.reduce<Subpath | undefined>(
      (rest, area) => rest && (area.outlines ? unlessLetter(rest, area) : cut(rest, area)),
      subpath,
    ) ?? []
  );
  if (!back || (after.length === before.length && after.every((subpath, at) => subpath === before[at]))) {
    return undefined;
  }
  return syntaxOf(after, back);
}

/** The operators for a path, in the space of the page as it is shown. */
export function syntaxOfPath(path: Path): string {
  return syntaxOf(subpathsOf(path), IDENTITY);
}

function syntaxOf(subpaths: Subpath[], back: Matrix): string {
  const syntax = (points: Point[]): string => points.flatMap((point) => apply(back, point)).map(numberSyntax).join(" ");
  return subpaths.flatMap(({ start, segments, closed }) => [
    `${syntax([start])} m`,
    ...segments.map((points) => `${syntax(points)} ${points.length > 1 ? "c" : "l"}`),
    ...(closed ? ["h"] : []),
  ]).join("\n");
}

function subpathsOf({ verbs, xs, ys, length }: Path): Subpath[] {
  const subpaths: Subpath[] = [], pointAt = (at: number): Point => [xs[at], ys[at]];
  for (let at = 0; at < length; at++) {
    const verb = verbs[at], last = subpaths.at(-1);
    if (verb === MOVE) subpaths.push({ start: pointAt(at), segments: [], closed: false });
    else if (verb === CLOSE) last!.closed = true;
    else if (verb === LINE || verb === CURVE) {
      if (last!.closed) subpaths.push({ start: last!.start, segments: [], closed: false });
      subpaths.at(-1)!.segments.push((verb === LINE ? [at] : [at, at + 1, at + 2]).map(pointAt));
    }
  }
  return subpaths;
}

function boundsOf(points: Point[]): Rect {
  let [left, top] = points[0], [right, bottom] = points[0];
  for (const [x, y] of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function pointsOf({ start, segments }: Subpath): Point[] {
  return [start, ...segments.flat()];
}

/** With no box to hide a cut, a shape goes whole or stays whole. */
function unlessLetter(subpath: Subpath, target: Target): Subpath | undefined {
  const bounds = boundsOf(pointsOf(subpath));
  return overlaps(bounds, target) && encloses(target.outlines!, bounds) ? undefined : subpath;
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

function crossing([x, y]: Point, [insideX, insideY]: Point, area: Rect): Point {
  const share = (from: number, to: number, low: number, high: number): number =>
    from < low ? (low - from) / (to - from) : from > high ? (high - from) / (to - from) : 0;
  const t = Math.max(share(x, insideX, area.x, area.x + area.width), share(y, insideY, area.y, area.y + area.height));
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
