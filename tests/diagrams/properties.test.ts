import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { drawGraph } from "../../src/diagrams/graph/draw.ts";
import { readFlowchart } from "../../src/diagrams/graph/flowchart.ts";
import { isInside } from "../../src/diagrams/graph/graph.ts";
import { readMermaid } from "../../src/diagrams/mermaid.ts";
import { DiagramFault, DiagramSource } from "../../src/diagrams/source.ts";
import { markdown } from "../markup/support.ts";
import { fence, flowcharts, newSketch, pairs, runs, SAMPLES } from "./support.ts";

const MISPLACED_AT_FIRST =
  "flowchart TB\nn0;n1;n2;n3;n4\nsubgraph g\nn5;n6;n7\nend\nn5 <--->|a| n3\nn0 --> g\nn5 --> n2\n" +
  "n2 -.->|b| g\nn3 --> n1\nn6 --> n0\nn5 --> n3\nn1 --> n6\nn0 --> n1";

const others = fc.tuple(fc.nat(8), pairs(8)).map(([kind, edges]) => {
  let labels = 0;
  const label = () => `Lab${labels++}z`;
  const [header, statement] = [
    ["stateDiagram-v2", (a, b, c) => c % 4 ? `${a} --> ${b} : ${label()}` : `note left of ${a} : ${label()}`],
    ["classDiagram", (a, b, c) => c % 3 ? `${a} "${label()}" *-- ${b} : ${label()}` : `${a} : +${label()}()`],
    ["erDiagram", (a, b, c) => c % 3 ? `${a} ||--o{ ${b} : ${label()}` : `${a} {\nint ${label()} PK\n}`],
    [
      "sequenceDiagram",
      (a, b, c) => c % 3 ? `${a}->>+${b}: ${label()}` : `opt ${label()}\nNote over ${a},${b}: ${label()}\nend`,
    ],
    ["gantt\nFirst :2025-01-01, 1d", (_a, _b, c) => `${c % 3 ? "" : `section ${label()}\n`}${label()} :${c}d`],
    ["timeline", (_a, _b, c) => `${c % 3 ? "" : `section ${label()}\n`}${label()} : ${label()} : ${label()}`],
    ["mindmap\nRoot", (_a, _b, c) => `${" ".repeat(1 + c % 5)}${label()}`],
    ["xychart-beta", (_a, _b, c) => `${c % 2 ? "bar" : "line"} "${label()}" [${c}, 2]`],
    ["pie", (_a, _b, c) => `"${label()}" : ${c + 1}`],
  ][kind];
  return [header, ...[[0, 1, 1], ...edges].map(([a, b, c]) => statement(`N${a % 5}`, `N${b % 5}`, c))].join("\n");
});

Deno.test("every label of a random diagram is on the page once", () =>
  fc.assert(
    fc.asyncProperty(fc.oneof(flowcharts, others, others), async (text) => {
      const { lines, warnings } = await markdown(fence(text)), labelsOf = (all) => all.match(/Lab\d+z/g).sort();
      assertEquals(warnings.filter(({ code }) => code !== "small_diagram"), []);
      assertEquals(labelsOf(lines.join(" ")), labelsOf(text));
    }),
    runs(30),
  ));

const arrangements = fc.record({
  squeeze: fc.constantFrom(undefined, "tight", "narrow"),
  flat: fc.boolean(),
  turned: fc.boolean(),
  rows: fc.integer({ min: 1, max: 4 }),
});

Deno.test("no two nodes of a random flowchart overlap, and a subgraph holds just its members", () =>
  fc.assert(
    fc.property(flowcharts, arrangements, (text, arrangement) => {
      const graph = readFlowchart(new DiagramSource(text)), places = drawGraph(newSketch(arrangement), graph);
      assertEquals(places.size, graph.nodes.size);
      for (const [node, a] of places) {
        for (const [other, b] of places) {
          if (node === other || isInside(other, node)) continue;
          const across = 2 * Math.abs(a.x - b.x), down = 2 * Math.abs(a.y - b.y);
          if (isInside(node, other)) {
            assert(across + a.width <= b.width && down + a.height <= b.height, `${node.id} is out of ${other.id}`);
          } else assert(across >= a.width + b.width || down >= a.height + b.height, `${node.id} is on ${other.id}`);
        }
      }
    }),
    { ...runs(100), examples: [[MISPLACED_AT_FIRST, {}]] },
  ));

Deno.test("a damaged diagram is drawn at finite places, or is refused with a fault", () => {
  const pieces = [
    ...`[](){}<>|"'~:;,&%#@*-=.\\\n 0`,
    "end\n",
    "-->",
    "%%{",
    "---\n",
    "__proto__",
    "constructor",
    "😀",
    "1e9",
    "",
  ];
  const edits = fc.array(fc.tuple(fc.nat(9999), fc.nat(12), fc.constantFrom(...pieces)), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), edits, (text, changes) => {
      for (const [at, cut, piece] of changes) {
        text = text.slice(0, at % text.length) + piece + text.slice(at % text.length + cut);
      }
      const sketch = newSketch();
      try {
        readMermaid(text).diagram.draw(sketch, 450, 700);
      } catch (error) {
        if (error instanceof DiagramFault) return;
        throw error;
      }
      const numbers = sketch.frames.flatMap(({ steps, x, y }) =>
        steps?.flatMap((step) => step.slice(1)) ?? [x ?? 0, y ?? 0]
      );
      assert([...numbers, ...Object.values(sketch.area)].every(Number.isFinite), text);
    }),
    runs(400),
  );
});
