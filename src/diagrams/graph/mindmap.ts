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

export function readMindmap(source: DiagramSource): Graph {
  const graph = new Graph(source, "rounded"), path: { node: GraphNode; indent: number }[] = [];
  graph.direction = "LR";
  source.each((typed, { indent }) => {
    const text = uncommented(typed);
    if (text.startsWith("::")) return source.ignore(text);
    while (indent <= (path.at(-1)?.indent ?? -1)) path.pop();
    if (path.length === 0 && graph.nodes.size > 0) fault("a mind map has one root, and all else is indented under it");
    const [pattern, shape = "rounded"] = SHAPED.find(([pattern]) => pattern.test(text)) ?? [];
    const node = graph.unnamed({ label: withLineEnds(unquoted(pattern ? pattern.exec(text)![1] : text)), shape });
    if (path.length > 0) {
      graph.connect({ from: path.at(-1)!.node, to: node, line: "solid", marks: [undefined, undefined] });
    }
    path.push({ node, indent });
  }, true);
  graph.finish();
  path[0].node.look.bold = true;
  return graph;
}
