// Breaks a graph that runs to the right into rows, as text breaks into lines. A row ends where one edge alone goes on.
import type { Bounds } from "../../model/bounds.ts";
import type { PathStep } from "../../model/frames.ts";
import { pathBounds } from "../../model/path.ts";
import { markLength } from "../marks.ts";
import type { SketchPoint } from "../sketch.ts";
import { moved } from "./node-figure.ts";
import type { GraphItem } from "./placement.ts";
import { boundsOf, extentOf, type Route } from "./routes.ts";

const ROW_GAP = 22, TURN = 9, RADIUS = 5;

interface Cut {
  route: Route;
  x: number;
}

/** Moves the items, and changes the routes in place. */
export function fold(items: GraphItem[], routes: Route[], rowCount: number): void {
  const rowBetween = (from: Cut | undefined, to: Cut | undefined): { items: GraphItem[]; routes: Route[] } => {
    const isInRow = (x: number): boolean => x > (from?.x ?? -Infinity) && x < (to?.x ?? Infinity);
    return {
      items: items.filter(({ x }) => isInRow(x)),
      routes: routes.filter((route) => route !== to?.route && isInRow(route.ends[0][0].x)),
    };
  };
  const all = cutsOf(items, routes), pieces = [undefined, ...all].map((cut, at) => rowBetween(cut, all[at]));
  const cuts = balanced(pieces.map(({ items, routes }) => extentOf(items, routes)), rowCount)
    .map((at) => all[at - 1]);
  const rows = [undefined, ...cuts].map((cut, at) => rowBetween(cut, cuts[at]));
  const extents = rows.map(({ items, routes }) => extentOf(items, routes));
  let [start, , end, foot] = extents[0];
  let exit = cuts[0]?.route.ends[0][0];
  cuts.forEach(({ route }, at) => {
    const [left, top, right, bottom] = extents[at + 1], gap = ROW_GAP + (route.link.label?.height ?? 0) / 2;
    const dx = start - left, dy = foot + gap - top, shifted = ({ x, y }: SketchPoint) => ({ x: x + dx, y: y + dy });
    for (const item of rows[at + 1].items) Object.assign(item, shifted(item));
    for (const own of rows[at + 1].routes) {
      own.steps = moved(own.steps, dx, dy);
      own.ends = own.ends.map(([tip, from]) => [shifted(tip), shifted(from)]);
      own.labelAt &&= shifted(own.labelAt);
    }
    const [after, before] = route.link.edge.marks.map((mark) => TURN + markLength(mark));
    Object.assign(
      route,
      returnRoute(route, exit, shifted(route.ends[1][0]), end + after, foot + gap / 2, start - before),
    );
    [end, foot] = [right + dx, bottom + dy];
    if (cuts[at + 1]) exit = shifted(cuts[at + 1].route.ends[0][0]);
  });
}

/** From the left. */
function cutsOf(items: GraphItem[], routes: Route[]): Cut[] {
  const ofItems = items.map(boundsOf), ofRoutes = routes.map(({ steps }) => pathBounds(steps));
  return routes.flatMap((route, index) => {
    const [[from], [to]] = route.ends, x = (from.x + to.x) / 2, { link } = route;
    const spans = ([left, , right]: Bounds): boolean => left <= x && right >= x;
    // The edge must have a clear run out of its row, and into the next.
    const blocks = ([left, , right]: Bounds, at: number): boolean =>
      items[at].figure !== undefined && left > from.x && right < to.x;
    const isAlone = !ofItems.some(spans) && !ofItems.some(blocks) &&
      !ofRoutes.some((bounds, at) => at !== index && spans(bounds));
    return link.from.x < link.to.x && isAlone ? [{ route, x }] : [];
  }).sort((a, b) => a.x - b.x);
}

/** The pieces that start a later row: the widest row is as narrow as it can be. */
function balanced(pieces: Bounds[], rowCount: number): number[] {
  const startsFor = (most: number): number[] => {
    const starts: number[] = [];
    pieces.forEach(([, , right], at) => {
      if (at > 0 && right - pieces[starts.at(-1) ?? 0][0] > most) starts.push(at);
    });
    return starts;
  };
  let low = 0, high = pieces.at(-1)![2] - pieces[0][0] + 1;
  while (high - low > 1) {
    const middle = (low + high) / 2;
    if (startsFor(middle).length >= rowCount) low = middle;
    else high = middle;
  }
  return startsFor(high);
}

/** Out to `right`, back along `y` and in from `left`. */
function returnRoute(
  { link }: Route,
  from: SketchPoint,
  to: SketchPoint,
  right: number,
  y: number,
  left: number,
): Route {
  const corners = [{ x: right, y: from.y }, { x: right, y }, { x: left, y }, { x: left, y: to.y }];
  const course = [from, ...corners, to];
  const towards = (corner: SketchPoint, { x, y }: SketchPoint): [number, number] => [
    corner.x + Math.sign(x - corner.x) * RADIUS,
    corner.y + Math.sign(y - corner.y) * RADIUS,
  ];
  const turns = corners.flatMap((corner, at): PathStep[] => [
    ["line", ...towards(corner, course[at])],
    ["curve", corner.x, corner.y, corner.x, corner.y, ...towards(corner, course[at + 2])],
  ]);
  return {
    link,
    steps: [["move", from.x, from.y], ...turns, ["line", to.x, to.y]],
    ends: [[from, corners[0]], [to, corners[3]]],
    labelAt: link.label && { x: (left + right) / 2, y },
  };
}
