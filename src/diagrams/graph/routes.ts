// Edges run straight through each rank and bend only between ranks, so that none crosses a node.
import { type Bounds, union } from "../../model/bounds.ts";
import type { PathStep } from "../../model/frames.ts";
import { followPath, pathBounds } from "../../model/path.ts";
import { markLength } from "../marks.ts";
import type { SketchPoint } from "../sketch.ts";
import {
  assignTracks,
  type Barrier,
  type Bend,
  type Crossbar,
  distance,
  type Interval,
  type Shortage,
  type Spot,
  towards,
} from "./channels.ts";
import { isInside } from "./graph.ts";
import {
  type GraphItem,
  isSideways,
  type Level,
  type Link,
  LOOP_REACH,
  loopRoom,
  type NodePlace,
  stretch,
  TITLE_PAD,
} from "./placement.ts";

export interface Route {
  link: Link;
  steps: PathStep[];
  /** At each end: its tip, and a point that the line comes from. */
  ends: [tip: SketchPoint, from: SketchPoint][];
  labelAt?: SketchPoint;
}

/** The points that an edge passes, and the bend that leads to each. */
interface Course {
  spots: Spot[];
  bends: (Bend | undefined)[];
  crossbars: Crossbar[];
  labelAt?: SketchPoint;
}

interface End {
  item: GraphItem;
  /** The nearest point of the edge. */
  next: Spot;
  /** 1 or -1: which way along the flow the edge leaves. */
  way: number;
  across: number;
  /** Of the mark. */
  straight: number;
}

/** The share of a side that edges may meet. */
const USABLE = 0.8, POINTED_USABLE = 0.6;
const PORT_MARGIN = 6, CORNER_RADIUS = 6;
/** Making room can change which bends merge, so it may take more than one pass. */
const MOST_PASSES = 4;

/** Moves ranks apart where the edges between them need more room. */
export function routesOf(level: Level): Route[] {
  for (let pass = 1;; pass++) {
    const { routes, shortages } = new Router(level).routes();
    if (shortages.length === 0 || pass === MOST_PASSES) return routes;
    // Channels that lie side by side gain from the same move.
    const deepest = new Map<number, number>();
    for (const { at, by } of shortages) {
      const cut = [...deepest.keys()].find((cut) => Math.abs(cut - at) < PORT_MARGIN) ?? at;
      deepest.set(cut, Math.max(by, deepest.get(cut) ?? 0));
    }
    for (const [cut, by] of [...deepest].sort(([a], [b]) => b - a)) {
      stretch(level, isSideways(level.direction) ? "x" : "y", cut, by);
    }
  }
}

export function boundsOf({ x, y, width, height }: NodePlace): Bounds {
  return [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
}

/** Of the items, the routes and their labels. */
export function extentOf(items: GraphItem[], routes: Route[]): Bounds {
  const labels = routes.flatMap(({ link: { label }, labelAt }) =>
    label && labelAt ? [{ ...labelAt, width: label.width, height: label.height }] : []
  );
  const all = [...[...items, ...labels].map(boundsOf), ...routes.map(({ steps }) => pathBounds(steps))];
  return all.length > 0 ? all.reduce(union) : [0, 0, 0, 0];
}

class Router {
  readonly #sideways: boolean;
  /** Half of the depth of the rank at each position. */
  readonly #ranks = new Map<number, number>();
  readonly #loops = new Map<GraphItem, number>();

  constructor(private readonly level: Level) {
    this.#sideways = isSideways(level.direction);
    for (const item of level.items) if (item.figure) this.#deepen(item, item);
    for (const { label, labelAt } of level.links) if (labelAt) this.#deepen(labelAt, label!);
  }

  routes(): { routes: Route[]; shortages: Shortage[] } {
    const plans = this.level.links.map((link) => link.from === link.to ? undefined : this.#plan(link));
    const sides = Map.groupBy(plans.flatMap((plan) => plan?.ends ?? []), ({ item }) => item);
    for (const ends of sides.values()) {
      for (const side of Map.groupBy(ends, ({ way }) => way).values()) this.#spread(side);
    }
    const { links } = this.level;
    const courses = plans.map((plan, index) => plan && this.#course(links[index], plan.spots, plan.ends));
    const bends = courses.flatMap((course) => course?.bends ?? []).filter((bend) => bend !== undefined);
    const shortages = assignTracks(bends, this.#barriers(), courses.flatMap((course) => course?.crossbars ?? []));
    const routes = courses.map((course, index) =>
      course ? this.#route(links[index], course) : this.#loop(links[index])
    );
    return { routes, shortages };
  }

  /** The borders of groups that lie across the flow, and their titles. */
  #barriers(): Barrier[] {
    return this.level.items.filter(({ figure }) => !figure).flatMap((group): Barrier[] => {
      const middle = this.#spot(group), half = this.#half(group);
      const across: Interval = [middle.across - half.across, middle.across + half.across];
      const start = middle.along - half.along, end = middle.along + half.along;
      const head = group.title && !this.#sideways ? TITLE_PAD + group.title.height : 0;
      return [{ along: [start, start + head], across }, { along: [end, end], across }];
    });
  }

  #spot({ x, y }: SketchPoint): Spot {
    return this.#sideways ? { along: x, across: y } : { along: y, across: x };
  }

  #point({ along, across }: Spot): SketchPoint {
    return this.#sideways ? { x: along, y: across } : { x: across, y: along };
  }

  #half({ width, height }: { width: number; height: number }): Spot {
    return this.#spot({ x: width / 2, y: height / 2 });
  }

  #deepen(at: SketchPoint, size: { width: number; height: number }): void {
    const { along } = this.#spot(at);
    this.#ranks.set(Math.round(along), Math.max(this.#depthAt(along), this.#half(size).along));
  }

  #depthAt(along: number): number {
    return this.#ranks.get(Math.round(along)) ?? 0;
  }

  #plan({ edge, from, to, points, labelAt }: Link): { spots: Spot[]; ends: End[] } {
    const all = points.map((point) => this.#spot(point)), label = labelAt && this.#spot(labelAt);
    // An edge to a group was laid out to one of its members. It need not go in, or along the group's side.
    const isSpare = ({ along }: Spot, group: GraphItem, other: GraphItem): boolean =>
      all.length > 1 && !group.figure && !isInside(other.node, group.node) && along !== label?.along &&
      Math.abs(along - this.#spot(group).along) <= this.#half(group).along + 1;
    while (isSpare(all[0], from, to)) all.shift();
    while (isSpare(all.at(-1)!, to, from)) all.pop();
    const ends = [from, to].map((item, index): End => {
      const next = all.at(-index)!, { along, across } = this.#spot(item), other = index ? from : to;
      const way = isInside(other.node, item.node) ? Math.sign(this.#spot(other).along - next.along) : 0;
      const straight = Math.max(markLength(edge.marks[index]), 1);
      return { item, next, way: way || Math.sign(next.along - along) || 1, across, straight };
    });
    // Where a rank is empty, there is nothing to steer around.
    const spots = all.filter(({ along }) => this.#depthAt(along) > 0 || !from.figure || !to.figure);
    if (spots.length === 0 && all.length === 1 && !this.#hasTwin(from, to)) {
      [ends[0].next, ends[1].next] = [this.#spot(to), this.#spot(from)];
    }
    return { spots, ends };
  }

  #hasTwin(a: GraphItem, b: GraphItem): boolean {
    return this.level.links.filter(({ from, to }) => from === a && to === b || from === b && to === a).length > 1;
  }

  /** Each edge on a side has a stretch of it to itself, in an order in which they do not cross. */
  #spread(ends: End[]): void {
    const [{ item }] = ends, pointed = item.figure?.pointed;
    const usable = 2 * this.#half(item).across * (pointed ? POINTED_USABLE : USABLE), slot = usable / ends.length;
    ends.sort((a, b) => a.next.across - b.next.across).forEach((end, index) => {
      const middle = end.across - usable / 2 + (index + 0.5) * slot;
      const free = pointed && ends.length === 1 ? 0 : slot / 2 - (ends.length > 1 ? PORT_MARGIN : 0);
      end.across = Math.abs(end.next.across - middle) <= free ? end.next.across : middle;
    });
  }

  /** From the tip outwards, as far as the edge is straight. */
  #stub({ item, next, way, across, straight }: End, other: GraphItem): Spot[] {
    const middle = this.#spot(item), half = this.#half(item);
    if (item.figure) {
      const along = middle.along + way * this.#reach(item, across - middle.across, way);
      return [{ along, across }, { along: middle.along + way * (this.#depthAt(middle.along) + straight), across }];
    }
    if (isInside(other.node, item.node)) return [{ along: middle.along - way * half.along, across: next.across }];
    if (Math.abs(next.along - middle.along) < half.along) {
      const back = Math.sign(next.along - this.#spot(other).along) * (this.#depthAt(next.along) + PORT_MARGIN);
      const along = middle.along + Math.max(-half.along, Math.min(next.along + back - middle.along, half.along));
      const side = Math.sign(next.across - middle.across) || 1, border = middle.across + side * half.across;
      return [{ along, across: border }, {
        along,
        across: side * Math.max(side * next.across, side * border + straight),
      }];
    }
    const along = middle.along + way * half.along;
    const room = Math.min(straight, Math.abs(next.along - along) / 2);
    return [{ along, across }, { along: along + way * room, across }];
  }

  /** How far from its middle a node's outline lies, on a line along the flow (or across it) at `offset`. */
  #reach(item: GraphItem, offset: number, way: number, turned = false): number {
    let reach = 0, last: Spot | undefined;
    followPath(item.figure?.outline ?? [], (x, y, starts) => {
      const spot = this.#spot(turned ? { x: y, y: x } : { x, y });
      if (last && !starts && (last.across - offset) * (spot.across - offset) <= 0 && last.across !== spot.across) {
        const share = (offset - last.across) / (spot.across - last.across);
        reach = Math.max(reach, way * (last.along + share * (spot.along - last.along)));
      }
      last = spot;
    });
    return reach || this.#half(item)[turned ? "across" : "along"];
  }

  #course(link: Link, spots: Spot[], ends: End[]): Course {
    const [start, finish] = ends, head = this.#stub(start, link.to), tail = this.#stub(finish, link.from).reverse();
    const way = Math.sign(tail[0].along - head.at(-1)!.along);
    const ahead = spots.filter(({ along }) =>
      (along - head.at(-1)!.along) * way >= 0 && (tail[0].along - along) * way >= 0
    );
    const through = ahead.flatMap(({ along, across }) => {
      const depth = along === head[0].along || along === tail[0].along ? 0 : way * this.#depthAt(along);
      return [{ along: along - depth, across }, { along: along + depth, across }];
    });
    const course = [...head, ...through, ...tail], { labelAt, edge } = link, at = labelAt && this.#spot(labelAt);
    // Plain edges of one kind may fan out from a node, or in to one, as a bundle.
    const bundles = link.label
      ? []
      : [link.from, link.to].map(({ node }, end) => [end, edge.line, edge.marks, node.id].join());
    const bends = course.map((spot, index): Bend | undefined => {
      const last = course[index - 1];
      if (!last || last.across === spot.across || last.along === spot.along || edge.line === "invisible") return;
      return last.along < spot.along ? { from: last, to: spot, bundles } : { from: spot, to: last, bundles };
    });
    const isOnCourse = at && ahead.some((spot) => distance(spot, at) < 1);
    const crossbars = [head, tail].filter((stub): stub is Crossbar =>
      stub[0].along === stub[1]?.along && stub[0].across !== stub[1].across
    );
    return { spots: course, bends, crossbars, labelAt: isOnCourse ? labelAt : undefined };
  }

  #route(link: Link, { spots, bends, labelAt }: Course): Route {
    const xy = (spot: Spot): [number, number] => {
      const { x, y } = this.#point(spot);
      return [x, y];
    };
    const passed: Spot[] = [];
    const steps = spots.flatMap((spot, index): PathStep[] => {
      const last = spots[index - 1], bend = bends[index];
      const corners = (bend?.to === spot ? bend.corners : bend?.corners?.toReversed()) ?? [];
      passed.push(...corners, spot);
      if (!bend) return [[last ? "line" : "move", ...xy(spot)]];
      if (corners.length === 0) {
        const along = (last.along + spot.along) / 2;
        return [["curve", ...xy({ ...last, along }), ...xy({ ...spot, along }), ...xy(spot)]];
      }
      const turns = corners.flatMap((corner, at): PathStep[] => {
        const [before, after] = [corners[at - 1] ?? last, corners[at + 1] ?? spot]
          .map((other) => xy(towards(corner, other, Math.min(0.5, CORNER_RADIUS / distance(corner, other)))));
        return [["line", ...before], ["curve", ...xy(corner), ...xy(corner), ...after]];
      });
      return [...turns, ["line", ...xy(spot)]];
    });
    const points = spots.map((spot) => this.#point(spot));
    return {
      link,
      steps,
      ends: [[points[0], points[1]], [points.at(-1)!, points.at(-2)!]],
      labelAt: labelAt ?? (link.labelAt && halfway(passed.map((spot) => this.#point(spot)))),
    };
  }

  /** Beside its node, around any earlier loop and that one's label. */
  #loop(link: Link): Route {
    const { from: item, label } = link, middle = this.#spot(item), half = this.#half(item);
    const taken = this.#loops.get(item) ?? 0, room = loopRoom(link, this.#sideways);
    this.#loops.set(item, taken + room);
    const spread = Math.min(half.along * (taken ? 0.8 : 0.5), taken ? 18 : 11);
    const straight = middle.across + half.across + taken + Math.max(...link.edge.marks.map(markLength)) / 2 + 4;
    const far = straight + LOOP_REACH * 0.75;
    const [a, b, c, d, e, f] = [
      [-1, middle.across + this.#reach(item, -spread, 1, true)],
      [-1, straight],
      [-1, far],
      [1, far],
      [1, straight],
      [1, middle.across + this.#reach(item, spread, 1, true)],
    ].map(([side, across]) => this.#point({ along: middle.along + side * spread, across }));
    const across = middle.across + half.across + taken + room - 4 - (label ? this.#half(label).across : 0);
    return {
      link,
      steps: [["move", a.x, a.y], ["line", b.x, b.y], ["curve", c.x, c.y, d.x, d.y, e.x, e.y], ["line", f.x, f.y]],
      ends: [[a, b], [f, e]],
      labelAt: label && this.#point({ along: middle.along, across }),
    };
  }
}

function halfway(points: SketchPoint[]): SketchPoint {
  const a = points[(points.length >> 1) - 1], b = points[points.length >> 1];
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
