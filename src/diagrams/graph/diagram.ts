import { plainText } from "../label-text.ts";
import type { Diagram } from "../sketch.ts";
import { drawGraph } from "./draw.ts";
import type { Edge, Graph, GraphNode } from "./graph.ts";
import { isSideways } from "./placement.ts";

const MANY_EDGES = 50;
const RELATIONS: Record<string, string | undefined> = {
  "triangle": "parent",
  "diamond": "composed whole",
  "open diamond": "aggregate",
};

export function graphDiagram(kind: string, graph: Graph): Diagram {
  return {
    description: describe(kind, graph),
    runs: isSideways(graph.direction) ? "across" : "down",
    intricate: graph.edges.length > MANY_EDGES,
    draw: (sketch) => void drawGraph(sketch, graph),
  };
}

function describe(kind: string, { nodes, edges }: Graph): string {
  const shown = edges.filter(({ line }) => line !== "invisible");
  const joined = new Set(shown.flatMap(({ from, to }) => [from, to]));
  const details = [...nodes.values()].flatMap((node) => {
    const parts = node.group
      ? [...nodes.values()].filter(({ parent }) => parent === node).map(nameOf)
      : node.sections?.flat().map(({ cells }) => plainText(cells.filter(Boolean).join(" "))) ?? [];
    if (parts.length > 0) return [`${nameOf(node)} has ${parts.join(", ")}`];
    return joined.has(node) || node.parent ? [] : [nameOf(node)];
  });
  return [kind, ...shown.map(describeEdge), ...details].join(". ") + ".";
}

function describeEdge({ from, to, label, marks, endLabels }: Edge): string {
  const [start, end] = [from, to].map((node, index) => {
    const mark = marks[index] ?? "", role = /one|more/.test(mark) ? mark : RELATIONS[mark];
    const notes = [role, plainText(endLabels?.[index] ?? "")].filter(Boolean).join(", ");
    return nameOf(node) + (notes && ` (${notes})`);
  });
  const [back, forth] = marks.map((mark) => mark?.endsWith("arrow"));
  const relation = back === forth || !back && !forth
    ? `${start} and ${end}`
    : forth
    ? `${start} to ${end}`
    : `${end} to ${start}`;
  return label ? `${relation}: ${plainText(label)}` : relation;
}

function nameOf({ label, shape, group }: GraphNode): string {
  return plainText(label) || (group ?? shape);
}
