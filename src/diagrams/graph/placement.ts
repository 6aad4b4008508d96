// Gives the nodes of one level their places, with dagre's layered layout.
import { Graph as DagreGraph, layout } from "@dagrejs/dagre";
import type { Label } from "../../layout/charts/lettering.ts";
import { markLength } from "../marks.ts";
import { type Point, sum } from "../sketch.ts";
import { type Direction, type Edge, type GraphNode, isInside } from "./graph.ts";
import type { NodeFigure } from "./node-figure.ts";

/** (x, y) is its middle. */
export interface Place extends Point {
  width: number;
  height: number;
}

/** A node, or a group whose members are placed with the rest of the level. */
export interface Item extends Place {
  node: GraphNode;
  /** Unset for such a group. */
  figure?: NodeFigure;
  title?: Label;
}

export interface Link {
  edge: Edge;
  from: Item;
  to: Item;
  label?: Label;
  endLabels: (Label | undefined)[];
  /** One in each rank between its ends. */
  points: Point[];
  labelAt?: Point;
}

export interface Level {
  direction: Direction;
  items: Item[];
  links: Link[];
}

export const GROUP_PAD = 10, TITLE_PAD = 5;
export const LOOP_REACH = 20;
const LABEL_PAD = 3;
const GAPS = { node: 24, edge: 14, rank: 26 }, TIGHT_GAPS = { node: 12, edge: 9, rank: 18 };

export function isSideways(direction: Direction): boolean {
  return direction === "LR" || direction === "RL";
}

/** How far a loop and its label reach from their node, across the flow. */
export function loopRoom({ label, edge }: Link, sideways: boolean): number {
  return LOOP_REACH + Math.max(...edge.marks.map(markLength)) / 2 +
    (label ? (sideways ? label.height : label.width) + 2 * LABEL_PAD : 0);
}

export function place(level: Level, tight: boolean): void {
  const { direction, items, links } = level, gaps = tight ? TIGHT_GAPS : GAPS, sideways = isSideways(direction);
  const ends = links.map(({ edge, endLabels }) =>
    Math.max(...edge.marks.map(markLength), ...endLabels.map((label) => (sideways ? label?.width : label?.height) ?? 0))
  );
  const graph = new DagreGraph({ multigraph: true, compound: items.some(({ figure }) => !figure) }).setGraph({
    rankdir: direction,
    nodesep: gaps.node,
    edgesep: gaps.edge,
    // Dagre gives half of it to each side of the labels.
    ranksep: gaps.rank + 2 * Math.max(0, ...ends),
  });
  // Integer keys would be listed out of order, and typed ids might be dagre's own.
  const keys = new Map(items.map(({ node }, index) => [node, `n${index}`]));
  for (const item of items) graph.setNode(keys.get(item.node)!, item.figure ? withLoops(item, links, sideways) : {});
  for (const { node } of items) if (keys.has(node.parent!)) graph.setParent(keys.get(node)!, keys.get(node.parent!)!);

  const keyOf = (end: Item, other: Item, leaves: boolean, index: number): string => {
    if (end.figure) return keys.get(end.node)!;
    // Dagre joins no groups, so a member stands in; or a point, where the other end is a member itself.
    if (!isInside(other.node, end.node)) return keys.get(standIn(level, end, leaves).node)!;
    graph.setNode(`p${index}`, { width: 1, height: 1 }).setParent(`p${index}`, keys.get(end.node)!);
    return `p${index}`;
  };
  const results = links.map(({ from, to, label, edge }, index) => {
    if (from === to) return undefined;
    const result = {
      width: label ? label.width + 2 * LABEL_PAD : 0,
      height: label ? label.height + LABEL_PAD : 0,
      labelpos: "c",
      minlen: Math.max(edge.length ?? 1, label && !(from.figure && to.figure) ? 2 : 1),
    };
    graph.setEdge(keyOf(from, to, true, index), keyOf(to, from, false, index), result, `e${index}`);
    return result as typeof result & Partial<Point> & { points: Point[] };
  });
  layout(graph);

  for (const item of items) {
    const placed = graph.node(keys.get(item.node)!), { width, height } = item.figure ?? placed;
    Object.assign(item, { x: placed.x, y: placed.y, width, height });
  }
  results.forEach((result, index) => {
    if (!result) return;
    links[index].points = result.points.slice(1, -1).map(({ x, y }) => ({ x, y }));
    if (links[index].label) links[index].labelAt = { x: result.x!, y: result.y! };
  });
  keepWrittenOrder(level);
  const groups = items.filter(({ figure }) => !figure);
  // An inner group grows before the one that holds it.
  for (const group of groups.toSorted((a, b) => a.width * a.height - b.width * b.height)) makeRoom(level, group);
}

/** Of a layout and its mirror image, dagre often picks the one in which neighbours read backwards. */
function keepWrittenOrder({ direction, items, links }: Level): void {
  const [along, across] = isSideways(direction) ? ["x", "y"] as const : ["y", "x"] as const;
  const ranks = Map.groupBy(items.filter(({ figure }) => figure), (item) => Math.round(item[along]));
  const turns = [...ranks.values()].flatMap((rank) =>
    rank.slice(1).map((item, index) => Math.sign(item[across] - rank[index][across]))
  );
  if (sum(turns) >= 0) return;
  for (const point of [...items, ...links.flatMap(pointsOf)]) point[across] *= -1;
}

function pointsOf({ points, labelAt }: Link): Point[] {
  return labelAt ? [...points, labelAt] : points;
}

/** The room is taken on both sides, so that the node stays in line with its neighbours. */
function withLoops(item: Item, links: Link[], sideways: boolean): { width: number; height: number } {
  let { width, height } = item.figure!;
  for (const link of links) {
    if (link.from !== item || link.to !== item) continue;
    const room = 2 * loopRoom(link, sideways);
    if (sideways) [width, height] = [Math.max(width, link.label?.width ?? 0), height + room];
    else [width, height] = [width + room, Math.max(height, link.label?.height ?? 0)];
  }
  return { width, height };
}

/** The member at which the flow leaves or enters a group. */
function standIn({ items, links }: Level, group: Item, leaves: boolean): Item {
  const members = items.filter(({ node, figure }) => figure && isInside(node, group.node));
  const inner = links.filter(({ from, to }) => from !== to && members.includes(from) && members.includes(to));
  if (leaves) members.reverse();
  return members.find((member) => !inner.some(({ from, to }) => (leaves ? from : to) === member)) ?? members[0];
}

/** Dagre knows nothing of a group's title and loops. */
function makeRoom(level: Level, group: Item): void {
  const sideways = isSideways(level.direction), { title } = group;
  if (title) {
    const members = level.items.filter(({ node }) => node.parent === group.node), top = group.y - group.height / 2;
    const free = Math.min(...members.map(({ y, height }) => y - height / 2)) - top;
    stretch(level, "y", top + 0.5, title.height + 2 * TITLE_PAD + 2 - free);
    const lacking = (title.width + 2 * GROUP_PAD - group.width) / 2;
    stretch(level, "x", group.x - group.width / 2 + 0.5, lacking);
    stretch(level, "x", group.x + group.width / 2 - 0.5, lacking);
  }
  const end = 0.5 + (sideways ? group.y + group.height / 2 : group.x + group.width / 2);
  for (const link of level.links) {
    if (link.from === group && link.to === group) stretch(level, sideways ? "y" : "x", end, loopRoom(link, sideways));
  }
}

/** Moves on all that lies past `cut`. No distance shrinks, so nothing comes to overlap. */
function stretch({ items, links }: Level, axis: "x" | "y", cut: number, by: number): void {
  if (by <= 0) return;
  const size = axis === "x" ? "width" : "height";
  for (const item of items) {
    if (!item.figure && Math.abs(item[axis] - cut) < item[size] / 2) {
      item[size] += by;
      item[axis] += by / 2;
    } else if (item[axis] > cut) item[axis] += by;
  }
  for (const point of links.flatMap(pointsOf)) if (point[axis] > cut) point[axis] += by;
}
