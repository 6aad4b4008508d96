import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { drawGraph } from "../../src/diagrams/graph/draw.ts";
import { readFlowchart } from "../../src/diagrams/graph/flowchart.ts";
import { isInside } from "../../src/diagrams/graph/graph.ts";
import { DiagramSource } from "../../src/diagrams/source.ts";
import { followPath } from "../../src/model/path.ts";
import { flowcharts, newSketch, runs } from "./support.ts";

/** In points: lines that are this near for this long look like one. */
const NEAR = 2.5, LONG = 20;

/** Each edge as it is drawn, with a dot on every point of its length. */
function edgesOf(text, arrangement) {
  const graph = readFlowchart(new DiagramSource(text)), sketch = newSketch(arrangement);
  // Its colour tells which edge a line is, and it is drawn before its marks.
  graph.edges.forEach((edge, stroke) => edge.look = { stroke });
  drawGraph(sketch, graph);
  return graph.edges.map(({ from, to }, color) => {
    const dots = [];
    let last, due = 0;
    followPath(sketch.frames.find(({ stroke }) => stroke?.color === color).steps, (x, y) => {
      const length = last ? Math.hypot(x - last.x, y - last.y) : 0;
      for (; due < length; due++) {
        dots.push({ x: last.x + (x - last.x) * due / length, y: last.y + (y - last.y) * due / length });
      }
      due -= length;
      last = { x, y };
    });
    return { ends: [from.id, to.id], dots, isNested: isInside(from, to) || isInside(to, from) };
  });
}

/** The pairs of edges with no common end that are near for longer than `long`. */
function mergersIn(text, arrangement, long = LONG) {
  // An edge from a group to its own member runs straight to the border, whatever is in the way.
  const edges = edgesOf(text, arrangement).filter(({ isNested }) => !isNested);
  return edges.flatMap((a, at) =>
    edges.slice(0, at).filter((b) => {
      if (a.ends.some((end) => b.ends.includes(end))) return false;
      let length = 0;
      return a.dots.some(({ x, y }) => {
        length = b.dots.some((dot) => (dot.x - x) ** 2 + (dot.y - y) ** 2 < NEAR ** 2) ? length + 1 : 0;
        return length > long;
      });
    }).map((b) => `${a.ends} and ${b.ends}`)
  );
}

const WORKERS = `flowchart TB
  P([Producer]) -->|HTTPS| G
  subgraph Cluster
    G[API gateway] --> S[Scheduler]
    S <--> DB[(PostgreSQL)]
    S -.->|after 5 failures| D[Dead letters]
  end
  S ==>|lease| W1[Worker A] & W2[Worker B]
  W1 -->|ack| G`;
const SWAPS = "flowchart TB\nA[Wide enough to matter] & B[Wide enough to matter] --> C[Wide as well] & D[Wide as well]";

/** Many edges between few nodes, of which three are in a subgraph. */
const dense = fc.tuple(
  fc.constantFrom("TB", "LR"),
  fc.array(fc.tuple(fc.nat(9), fc.nat(9), fc.boolean()), { minLength: 10, maxLength: 18 }),
).map(([direction, edges]) =>
  `flowchart ${direction}\nsubgraph Core\nService0 & Service1 & Service2\nend\n` +
  edges.map(([from, to, named]) => `Service${from} -->${named ? "|calls|" : ""} Service${to}`).join("\n")
);

Deno.test("edges that share no end do not run along each other", () =>
  fc.assert(
    fc.property(
      fc.oneof(flowcharts, dense),
      fc.constantFrom({}, { squeeze: "tight" }, { flat: true }),
      (text, arrangement) => {
        assertEquals(mergersIn(text, arrangement), []);
      },
    ),
    { ...runs(100), examples: [[WORKERS, {}], [SWAPS, { flat: true }]] },
  ));

Deno.test("edges back to the start of a loop pass on either side of its branches", () => {
  for (const direction of ["LR", "TB"]) {
    const text = `flowchart ${direction}\nA --> B{Up?}\nB -- yes --> C\nB -- no --> D\nC --> A\nD --> A`;
    assertEquals(mergersIn(text, {}, 0), []);
    const [, yes, no] = edgesOf(text).map(({ dots }) => dots.at(-1)[direction === "LR" ? "y" : "x"]);
    assert(yes < no);
  }
});
