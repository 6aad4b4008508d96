// Dagre's sweeps stop at the first order of each rank that they cannot better. Other starts often lead to fewer crossings.
import type { Graph, LayoutOptions } from "@dagrejs/dagre";
import { checkpoint } from "../../workers/task.ts";

/** A start is often best as it is, and sweeps are slow, so only one in so many is swept. */
const RESTARTS = 32, SWEEP_EVERY = 8;
/** Of the pieces of edges, one from each rank to the next. A larger graph takes too long to order again. */
const MOST_PIECES = 80;
/** A Lehmer generator, so that a diagram is the same each time. */
const MULTIPLIER = 48271, MODULUS = 2 ** 31 - 1;

/** The written order stays unless another has fewer crossings. */
export function orderWithRestarts(graph: Graph, order: (graph: Graph, options: LayoutOptions) => void): void {
  order(graph, {});
  if (graph.edgeCount() > MOST_PIECES) return;
  const nodes = graph.nodes().map((key) => graph.node(key)).filter((node) => node?.order !== undefined);
  let fewest = crossingsIn(graph), best = nodes.map(({ order }) => order), seed = 1;
  // Only a sweep keeps the members of a group together.
  const step = graph.nodes().some((key) => graph.parent(key)) ? SWEEP_EVERY : 1;
  for (let restart = 0; restart < RESTARTS && fewest > 0; restart += step) {
    checkpoint();
    // The first order is that of a search along the edges, as they were added.
    const drawn = graph.edges().map((edge) => ({ edge, lot: seed = seed * MULTIPLIER % MODULUS }));
    for (const { edge } of drawn.sort((a, b) => a.lot - b.lot)) {
      const label = graph.edge(edge);
      graph.removeEdge(edge).setEdge(edge, label);
    }
    order(graph, { disableOptimalOrderHeuristic: restart % SWEEP_EVERY > 0 });
    const crossings = crossingsIn(graph);
    if (crossings < fewest) [fewest, best] = [crossings, nodes.map(({ order }) => order)];
  }
  nodes.forEach((node, at) => node.order = best[at]);
}

function crossingsIn(graph: Graph): number {
  const pieces = graph.edges().map(({ v, w }) => [graph.node(v), graph.node(w)]);
  let count = 0;
  for (const [a, b] of pieces) {
    for (const [c, d] of pieces) if (a.rank === c.rank && a.order < c.order && b.order > d.order) count++;
  }
  return count;
}
