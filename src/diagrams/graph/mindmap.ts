// Reads `mindmap` as a tree that runs across the page.
import { type DiagramSource, fault, uncommented, unquoted } from "../source.ts";
import { Graph, type GraphNode, withLineEnds } from "./graph.ts";
import type { ShapeName } from "./shapes.ts";

/** After an id, if any. A bang and a cloud are drawn as plain rounded boxes. */
const SHAPED: [RegExp, ShapeName][] = [
  [/^[^ ([{)]*\(\((.+)\)\)$/, "circle"],
  [/^[^ ([{)]*\{\{(.+)\}\}$/, "hexagon"],
  [/^[^ ([{)]*\[(.+)\]$/, "rect"],
  [/^[^ ([{)]*\((.+)\)$/, "rounded"],
  [/^[^ ([{)]*\){1,2}(.+?)\({1,2}$/, "rounded"],
];

/** With more leaves than this, a map grows to both sides, unless its depth would make it too wide. */
const MOST_ON_ONE_SIDE = 5, DEEPEST_ON_BOTH_SIDES = 2;

interface Twig {
  parent: GraphNode;
  node: GraphNode;
  depth: number;
}

export function readMindmap(source: DiagramSource): Graph {
  const graph = new Graph(source, "rounded"), path: { node: GraphNode; indent: number }[] = [];
  const twigs: Twig[] = [];
  graph.direction = "LR";
  source.each((typed, { indent }) => {
    const text = uncommented(typed);
    if (text.startsWith("::")) return source.ignore(text);
    while (indent <= (path.at(-1)?.indent ?? -1)) path.pop();
    if (path.length === 0 && graph.nodes.size > 0) fault("a mind map has one root, and all else is indented under it");
    const [pattern, shape = "rounded"] = SHAPED.find(([pattern]) => pattern.test(text)) ?? [];
    const node = graph.unnamed({ label: withLineEnds(unquoted(pattern ? pattern.exec(text)![1] : text)), shape });
    if (path.length > 0) twigs.push({ parent: path.at(-1)!.node, node, depth: path.length });
    path.push({ node, indent });
  }, true);
  const turn = firstOnLeft(twigs);
  twigs.forEach(({ parent, node }, at) => {
    const [from, to] = at < turn ? [parent, node] : [node, parent];
    graph.connect({ from, to, line: "solid", marks: [undefined, undefined] });
  });
  graph.finish();
  path[0].node.look.bold = true;
  return graph;
}

/** The index of the first main branch past the middle, or of none. */
function firstOnLeft(twigs: Twig[]): number {
  const leaves = twigs.filter(({ node }, at) => twigs[at + 1]?.parent !== node).length;
  if (leaves <= MOST_ON_ONE_SIDE || twigs.some(({ depth }) => depth > DEEPEST_ON_BOTH_SIDES)) return Infinity;
  const index = twigs.findIndex(({ depth }, at) => depth === 1 && at >= Math.floor(twigs.length / 2));
  return index < 0 ? Infinity : index;
}
