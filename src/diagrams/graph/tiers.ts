// Stacks the groups of a graph as tiers. Left alone, a layered layout sets two groups side by side once they share a rank.
import { ancestorsOf, type GraphNode } from "./graph.ts";
import type { GraphItem, Level, Link } from "./placement.ts";

export interface Tiers {
  /** The links that run against most of those between their two groups. */
  backward: Set<Link>;
  /** In ranks, for a link between two groups: enough to leave the first and to reach its end in the second. */
  lengths: Map<Link, number>;
}

/** Unset where no links join two groups, or where one ends at a group. */
export function tiersOf({ items, links }: Level): Tiers | undefined {
  if (!links.every(({ from, to }) => from.figure && to.figure)) return undefined;
  const groups = new Set(items.filter(({ figure }) => !figure).map(({ node }) => node));
  const tierOf = new Map(items.map((item) => [item, ancestorsOf(item.node).findLast((group) => groups.has(group))]));
  const grouped = links.filter(({ from, to }) => tierOf.get(from) && tierOf.get(to));
  const { between = [], within = [] } = Object.groupBy(
    grouped,
    ({ from, to }) => tierOf.get(from) === tierOf.get(to) ? "within" : "between",
  );
  if (between.length === 0) return undefined;

  const depths = new Map<GraphItem, number>();
  const depthOf = (item: GraphItem): number => {
    if (depths.has(item)) return depths.get(item)!;
    // This ends a cycle.
    depths.set(item, -1);
    const depth = Math.max(0, ...within.filter(({ to }) => to === item).map(({ from }) => depthOf(from) + 1));
    return depths.set(item, depth).get(item)!;
  };
  const heights = new Map<GraphNode | undefined, number>();
  for (const [item, tier] of tierOf) heights.set(tier, Math.max(heights.get(tier) ?? 0, depthOf(item)));
  const traffic = (a: GraphItem, b: GraphItem): number =>
    between.filter(({ from, to }) => tierOf.get(from) === tierOf.get(a) && tierOf.get(to) === tierOf.get(b)).length;
  const backward = new Set(between.filter(({ from, to }) => traffic(from, to) < traffic(to, from)));
  const lengths = new Map(between.map((link) => {
    const [upper, lower] = backward.has(link) ? [link.to, link.from] : [link.from, link.to];
    return [link, heights.get(tierOf.get(upper))! - depthOf(upper) + 1 + depthOf(lower)];
  }));
  return { backward, lengths };
}
