// Gives the nodes of one level their places, with dagre's layered layout.
import { sum } from "../../model/sums.ts";
import { Graph as DagreGraph, type GraphLabel, layout } from "@dagrejs/dagre";
import type { Label } from "../../graphics/charts/lettering.ts";
import { checkpoint } from "../../workers/task.ts";
import { markLength } from "../marks.ts";
import type { Sketch, SketchPoint } from "../sketch.ts";
import { ancestorsOf, type Edge, type GraphNode, isInside, type RankDirection } from "./graph.ts";
import type { NodeFigure } from "./node-figure.ts";
import { orderWithRestarts } from "./ordering.ts";
import { type Tiers, tiersOf } from "./tiers.ts";

/** (x, y) is its middle. */
export interface NodePlace extends SketchPoint {
  width: number;
  height: number;
}

/** A node, or a group whose members are placed with the rest of the level. */
export interface GraphItem extends NodePlace {
  node: GraphNode;
  /** Unset for such a group. */
  figure?: NodeFigure;
  title?: Label;
}

export interface Link {
  edge: Edge;
  from: GraphItem;
  to: GraphItem;
  label?: Label;
  endLabels: (Label | undefined)[];
  /** One in each rank between its ends. */
  points: SketchPoint[];
  labelAt?: SketchPoint;
}

export interface Level {
  direction: RankDirection;
  items: GraphItem[];
  links: Link[];
}

export const GROUP_PAD = 10, TITLE_PAD = 5;
export const LOOP_REACH = 20;
const LABEL_PAD = 3;

interface Gaps {
  node: number;
  edge: number;
  rank: number;
}

const GAPS = {
  usual: { node: 24, edge: 14, rank: 26 },
  tight: { node: 12, edge: 9, rank: 18 },
  narrow: { node: 7, edge: 6, rank: 8 },
};
/** Nodes are wider than they are tall, so a graph that runs down needs less room between its ranks. */
const RANK_GAP_DOWN = 18, FLAT_RANK_GAP = 8;
const SAVES_WIDTH = { usual: false, tight: true, narrow: true };
/** Tiers are taller, so they must take at most this share of the width. */
const TIERED_SHARE = 0.9;

const ATTEMPTS: GraphLabel[] = [{}, { align: "UL" }, { acyclicer: "greedy" }, { ranker: "longest-path" }];

export function isSideways(direction: RankDirection): boolean {
  return direction === "LR" || direction === "RL";
}

/** How far a loop and its label reach from their node, across the flow. */
export function loopRoom({ label, edge }: Link, sideways: boolean): number {
  return LOOP_REACH + Math.max(...edge.marks.map(markLength)) / 2 +
    (label ? (sideways ? label.height : label.width) + 2 * LABEL_PAD : 0);
}

/** Returns whether every node is on the right side of each group's border. */
export function place(level: Level, sketch: Sketch): boolean {
  const sideways = isSideways(level.direction), gaps = gapsFor(sketch, sideways);
  const tiers = !sideways && sketch.squeezed(SAVES_WIDTH) ? tiersOf(level) : undefined;
  const isClear = placeClear(level, gaps), usual = widthOf(level);
  if (!tiers) return isClear;
  return (placeClear(level, gaps, tiers) && widthOf(level) <= usual * TIERED_SHARE) || placeClear(level, gaps);
}

function gapsFor(sketch: Sketch, sideways: boolean): Gaps {
  const gaps = sketch.squeezed(GAPS), { flat, squeeze } = sketch.arrangement;
  if (!sideways) return { ...gaps, rank: flat ? FLAT_RANK_GAP : RANK_GAP_DOWN };
  return flat && !squeeze ? { ...GAPS.tight, rank: gaps.rank } : gaps;
}

function widthOf({ items }: Level): number {
  return Math.max(...items.map(({ x, width }) => x + width / 2)) -
    Math.min(...items.map(({ x, width }) => x - width / 2));
}

/** Now and then dagre puts a node on the wrong side of a group's border. Returns whether some attempt was free of that. */
function placeClear(level: Level, gaps: Gaps, tiers?: Tiers): boolean {
  return ATTEMPTS.some((settings) => {
    checkpoint();
    placeWith(level, gaps, settings, tiers);
    return level.items.every((group) => group.figure || level.items.every((item) => isClearOf(item, group)));
  });
}

/** Wholly inside the group if it belongs there, and else wholly outside. */
function isClearOf(item: GraphItem, group: GraphItem): boolean {
  if (item === group || isInside(group.node, item.node)) return true;
  const across = 2 * Math.abs(item.x - group.x), down = 2 * Math.abs(item.y - group.y);
  return isInside(item.node, group.node)
    ? across + item.width <= group.width && down + item.height <= group.height
    : across >= item.width + group.width || down >= item.height + group.height;
}

function placeWith(level: Level, gaps: Gaps, settings: GraphLabel, tiers: Tiers | undefined): void {
  const { direction, items, links } = level, sideways = isSideways(direction);
  const ends = links.map(({ edge, endLabels }) =>
    Math.max(...edge.marks.map(markLength), ...endLabels.map((label) => (sideways ? label?.width : label?.height) ?? 0))
  );
  const graph = new DagreGraph({ multigraph: true, compound: items.some(({ figure }) => !figure) }).setGraph({
    ...settings,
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

  const keyOf = (end: GraphItem, other: GraphItem, leaves: boolean, index: number): string => {
    if (end.figure) return keys.get(end.node)!;
    // Dagre joins no groups, so a member stands in; or a point, where the other end is a member itself.
    if (!isInside(other.node, end.node)) return keys.get(standIn(level, end, leaves).node)!;
    graph.setNode(`p${index}`, { width: 1, height: 1 }).setParent(`p${index}`, keys.get(end.node)!);
    return `p${index}`;
  };
  const backward = tiers?.backward ?? backwardLinks(level);
  const finishers = links.map((link, index) => {
    const { label, edge } = link, name = `e${index}`;
    const [from, to] = backward.has(link) ? [link.to, link.from] : [link.from, link.to];
    if (from === to) return undefined;
    const start = keyOf(from, to, true, index), end = keyOf(to, from, false, index);
    const size = { width: label ? label.width + 2 * LABEL_PAD : 0, height: label ? label.height + LABEL_PAD : 0 };
    const bends = (tail: string, head: string): SketchPoint[] =>
      graph.edge(tail, head, name).points.slice(1, -1).map(copyOf);
    const isNested = isInside(from.node, to.node) || isInside(to.node, from.node);
    if (from.figure && to.figure || !label || isNested) {
      const minlen = Math.max(edge.length ?? 1, tiers?.lengths.get(link) ?? 1);
      graph.setEdge(start, end, { ...size, labelpos: "c", minlen }, name);
      return () =>
        Object.assign(link, { points: bends(start, end), labelAt: label && copyOf(graph.edge(start, end, name)) });
    }
    // The label of an edge to a group might land inside that group. A node does not.
    graph.setNode(name, size).setEdge(start, name, {}, name).setEdge(name, end, {}, name);
    const around = keys.get(ancestorsOf(from.node).find((group) => isInside(to.node, group))!);
    if (around) graph.setParent(name, around);
    return () => {
      link.labelAt = copyOf(graph.node(name));
      link.points = [...bends(start, name), copyOf(link.labelAt), ...bends(name, end)];
    };
  });
  layout(graph, { customOrder: orderWithRestarts });

  for (const item of items) {
    const placed = graph.node(keys.get(item.node)!), { width, height } = item.figure ?? placed;
    Object.assign(item, { x: placed.x, y: placed.y, width, height });
  }
  for (const finish of finishers) finish?.();
  for (const { points } of backward) points.reverse();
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

function copyOf({ x, y }: SketchPoint): SketchPoint {
  return { x, y };
}

function pointsOf({ points, labelAt }: Link): SketchPoint[] {
  return labelAt ? [...points, labelAt] : points;
}

/** The room is taken on both sides, so that the node stays in line with its neighbours. */
function withLoops(item: GraphItem, links: Link[], sideways: boolean): { width: number; height: number } {
  let { width, height } = item.figure!;
  for (const link of links) {
    if (link.from !== item || link.to !== item) continue;
    const room = 2 * loopRoom(link, sideways);
    if (sideways) [width, height] = [Math.max(width, link.label?.width ?? 0), height + room];
    else [width, height] = [width + room, Math.max(height, link.label?.height ?? 0)];
  }
  return { width, height };
}

/** The links that close a cycle. Dagre finds them itself unless some end at a group, whose near side they must meet. */
function backwardLinks({ items, links }: Level): Set<Link> {
  const backward = new Set<Link>(), next = new Map(items.map((item) => [item, new Set<GraphItem>()]));
  const within = (end: GraphItem): GraphItem[] => items.filter((item) => item === end || isInside(item.node, end.node));
  if (links.every(({ from, to }) => from.figure && to.figure)) return backward;
  for (const link of links) {
    let [sources, targets] = [within(link.from), within(link.to)];
    if (sources.includes(link.to) || targets.includes(link.from)) continue;
    const reached = new Set(targets);
    for (const item of reached) for (const other of next.get(item)!) reached.add(other);
    if (sources.some((item) => reached.has(item))) {
      backward.add(link);
      [sources, targets] = [targets, sources];
    }
    for (const item of sources) for (const target of targets) next.get(item)!.add(target);
  }
  return backward;
}

/** The member at which the flow leaves or enters a group. */
function standIn({ items, links }: Level, group: GraphItem, leaves: boolean): GraphItem {
  const members = items.filter(({ node, figure }) => figure && isInside(node, group.node));
  const inner = links.filter(({ from, to }) => from !== to && members.includes(from) && members.includes(to));
  if (leaves) members.reverse();
  return members.find((member) => !inner.some(({ from, to }) => (leaves ? from : to) === member)) ?? members[0];
}

/** Dagre knows nothing of a group's title and loops. */
function makeRoom(level: Level, group: GraphItem): void {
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
export function stretch({ items, links }: Level, axis: "x" | "y", cut: number, by: number): void {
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
