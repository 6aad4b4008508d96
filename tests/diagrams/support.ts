import * as fc from "fast-check";
import { Sketch } from "../../src/diagrams/sketch.ts";
import { DEFAULT_FONT, PALETTE } from "../../src/model/theme.ts";

export const fence = (text) => "```mermaid\n" + text + "\n```\n";
export const newSketch = (arrangement) =>
  new Sketch({ font: DEFAULT_FONT, accent: PALETTE.link, paper: 0xffffff }, arrangement);

export const EVERY_KIND = await Deno.readTextFile(new URL("../fixtures/diagrams/every-kind.md", import.meta.url));
export const SAMPLES = [...EVERY_KIND.matchAll(/```mermaid\n([^]*?)```/g)].map(([, text]) => text);

export const runs = (numRuns) => ({ seed: 12, numRuns: numRuns * Number(Deno.env.get("FUZZ_FACTOR") ?? 1) });
const BRACKETS = ["[]", "()", "{}", "(())", "([])", "[()]", "[[]]", "{{}}", "[//]", ">]"];
export const pairs = (most) => fc.array(fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99)), { maxLength: most, size: "max" });

/** Every label is a word such as `Lab7z`. Edges join nodes and subgraphs alike. */
export const flowcharts = fc.record({
  direction: fc.constantFrom("TB", "LR", "BT", "RL"),
  nodes: fc.array(fc.tuple(fc.constantFrom(...BRACKETS), fc.nat(5), fc.nat(3)), { minLength: 1, maxLength: 12 }),
  edges: pairs(14),
}).map(({ direction, nodes, edges }) => {
  const lines = [`flowchart ${direction}`], ids = [];
  let labels = 0, depth = 0;
  const label = (more = 0) => `Lab${labels++}z${" and more".repeat(more)}`;
  nodes.forEach(([brackets, move, more], index) => {
    if (move === 5 && depth < 3) {
      lines.push(`subgraph g${index} [${label(more)}]`);
      ids.push(`g${index}`);
      depth++;
    }
    const half = brackets.length / 2;
    lines.push(`n${index}${brackets.slice(0, half)}${label(more)}${brackets.slice(half)}`);
    ids.push(`n${index}`);
    if (move === 4 && depth > 0) lines.push("end"), depth--;
  });
  lines.push(...Array(depth).fill("end"));
  for (const [from, to, kind] of edges) {
    const link = ["-->", "-.->", "==>", "---", "<--->"][kind % 5];
    lines.push(`${ids[from % ids.length]} ${link}${kind % 2 ? `|${label()}|` : ""} ${ids[to % ids.length]}`);
  }
  return lines.join("\n");
});
