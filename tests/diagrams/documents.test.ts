import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { html, markdown } from "../markup/support.ts";
import { newDocument } from "../support/engine.ts";
import { needs, readPages, withPdfjs } from "../support/readers.ts";
import { pdfFrom } from "../pdf/write/documents.ts";
import { verapdf } from "../pdf/write/verapdf.ts";
import { EVERY_KIND, fence } from "./support.ts";

const TAGGED = { title: "Diagrams", language: "en" };
const chain = (direction, length) =>
  `graph ${direction}\n${Array.from({ length }, (_, index) => `Step${index}`).join(" --> ")}`;

Deno.test("every kind is drawn with live text, and with no warning", async () => {
  const { lines, warnings } = await markdown(EVERY_KIND), text = lines.join(" ");
  assertEquals(warnings, []);
  for (
    const label of [
      'Send "thanks" & <receipt>',
      "Load balancer",
      "Check the hash",
      "seven days",
      "List<Toy>",
      "is ordered in",
      "50.3%",
      "Phase 1: API",
      "Compare plans",
      "feature/login",
      "Campaign D",
    ]
  ) {
    assertStringIncludes(text, label);
  }
  assert(!text.includes("-->"));
});

Deno.test("a diagram with a fault, or of another kind, stays as code with a warning", async () => {
  const { lines, messages } = await markdown(
    fence("graph TD\n  A --> B\n  B -> C") + fence("sankey\n  Tea,Cup,5"),
  );
  assertEquals(lines, ["graph TD", "A --> B", "B -> C", "sankey", "Tea,Cup,5"]);
  assertStringIncludes(messages, "at its line 3, `B -> C`");
  assertStringIncludes(messages, "at its line 1, `sankey`");
  assertEquals((await html('<div class="mermaid">\ngraph TD\nA -> B<br>C\n</div>')).lines, ["graph TD", "A -> B<br>C"]);
});

Deno.test("a div that Markdown has read as paragraphs gets a warning", async () => {
  assertStringIncludes(
    (await markdown('<div class="mermaid">\n\ngraph TD\nA --> B\n\n</div>')).messages,
    "holds paragraphs",
  );
});

Deno.test("line ends, tabs and no-break spaces change nothing", async () => {
  const saved = EVERY_KIND.replace(/^ {8}/gm, "\u00a0 \u00a0").replace(/^ {4}/gm, "\t").replace("pie ", "pie\u00a0")
    .replaceAll("\n", " \r\n");
  const [clean, other] = [await markdown(EVERY_KIND), await markdown(`\ufeff${saved}`)];
  assertEquals([other.lines, other.warnings], [clean.lines, []]);
});

Deno.test("a page that loads Mermaid has its diagrams drawn, tags and all", async () => {
  const { lines, warnings } = await html(`<!doctype html><script src="https://cdn.example/mermaid.min.js"></script>
    <div class="mermaid-frame"><pre class="wide mermaid">
      classDiagram
      class Shape {
        <<interface>>
      }
    </pre></div><div class=mermaid>graph LR; A["one<br>two"] --&gt; B</div><script>mermaid.initialize({})</script>`);
  assertEquals([lines.join(" "), warnings], ["«interface» Shape one two B", []]);
});

Deno.test("a diagram shrinks to the page, and says when it is too small to read", async () => {
  for (const text of [chain("LR", 7), chain("TD", 21)]) {
    const { bytes, warnings } = await markdown(`# Heading\n${fence(text)}`), [page, ...rest] = await readPages(bytes);
    assertEquals([rest, warnings], [[], []]);
    assert(page.items.every(({ x, y, width }) => x > 0 && x + width < page.width && y < page.height));
    assert(page.items.at(-1).size < 9);
  }
  assertStringIncludes((await markdown(fence(chain("TD", 150)))).messages, "its labels are only");
});

Deno.test("a long chain goes on in further rows, at a size that can be read", async () => {
  const { item, warnings } = await markdown(fence(chain("LR", 16)));
  const steps = Array.from({ length: 16 }, (_, index) => item(`Step${index}`));
  assertEquals([warnings, steps[0].size > 8, new Set(steps.map(({ y }) => Math.round(y))).size], [[], true, 3]);
  steps.slice(1).forEach(({ x, y }, at) => assert(y > steps[at].y + 20 || x > steps[at].x));
});

Deno.test("a graph that cannot be folded is turned, and one that is still small gets a warning", async () => {
  const { item, warnings } = await markdown(fence(`${chain("LR", 14)} --> Step0`));
  assertEquals([warnings, item("Step13").y > item("Step0").y + 300, item("Step0").size > 8], [[], true, true]);
  const crowd = Array.from({ length: 13 }, (_, at) => `Participant${at}->>Participant${at + 1}: Go`).join("\n");
  assertStringIncludes((await markdown(fence(`sequenceDiagram\n${crowd}`))).messages, "its labels are only");
});

Deno.test("groups that would stand side by side are stacked, where a graph is too wide", async () => {
  const { item, warnings } = await markdown(fence(`graph TB
    subgraph Services
      Accounts & Payments & Inventory & Shipping & Notices
    end
    subgraph Data
      Cache & Ledger & Catalogue & Queue
    end
    Accounts --> Cache
    Payments --> Ledger
    Inventory --> Catalogue
    Shipping --> Queue --> Notices`));
  assertEquals([warnings, item("Notices").y < item("Queue").y, item("Queue").size > 8], [[], true, true]);
});

Deno.test("a quadrant chart's points lie in their fields, and a journey's scores on its scale", async () => {
  const fields = "quadrant-1 NE\nquadrant-2 NW\nquadrant-3 SW\nquadrant-4 SE";
  const { item } = await markdown(fence(`quadrantChart\n${fields}\nLow: [0.1, 0.2]\nHigh: [0.7, 0.8]`));
  assert(item("Low").y > item("SW").y && item("Low").x < item("SW").x && item("SW").x < item("SE").x);
  assert(item("High").y < item("SE").y && item("High").x > item("NW").x + 100 && item("NE").x > item("NW").x);
  const journey = await markdown(fence("journey\nPay: 1.5: Me\nRest: 4.5: Me"));
  assert(journey.item("4.5").x > journey.item("1.5").x + 100);
});

Deno.test("a wide neighbour in a flex row leaves a diagram room", async () => {
  const { item, warnings } = await html(
    `<div style="display: flex"><div class="mermaid" style="flex: 1">graph LR; One --> Two</div><p>${
      "word ".repeat(99)
    }</div>`,
  );
  assertEquals([Math.round(item("One").size * 2), warnings], [19, []]);
});

Deno.test("a diagram takes the size of the text around it", async () => {
  const sizeIn = async (points) =>
    (await html(`<div class="mermaid" style="font-size: ${points}pt">graph TD; Node</div>`)).item("Node").size;
  assertEquals(Math.round(await sizeIn(22) / await sizeIn(11) * 100), 200);
});

Deno.test("a template's value is a label's text, whatever it holds", async () => {
  const name = 'x"] --> C[<b>y</b>; #35;', data = JSON.stringify({ name, share: 2.5 });
  const document = await newDocument({
    markdown: fence("graph TD\nA[{{ name }}]") + fence('pie\n"a" : {{ share }}'),
    data,
  });
  const [{ text }] = await readPages(await document.pdf());
  assertStringIncludes(text, name);
  assertStringIncludes(text, "2.5");
});

Deno.test("a screen reader gets the author's description, or one that is made", async () => {
  const source = fence("graph TD\naccTitle: Login\naccDescr {\nTwo steps\n}\nA --> B") +
    fence("graph TD\nA[Ask] -->|yes| B[Go]\nC");
  const bytes = await pdfFrom([["add_markdown", { markdown: source }]], { ...TAGGED, conformance: ["pdfua-1"] });
  const find = (node) => node.role === "Figure" ? [node.alt] : node.children?.flatMap(find) ?? [];
  const tree = await withPdfjs(bytes, async (pdf) => (await pdf.getPage(1)).getStructTree());
  assertEquals(find(tree), ["Login. Two steps", "Flowchart. Ask to Go: yes. C."]);
});

Deno.test(needs("verapdf", "diagrams pass PDF/A and PDF/UA"), async () => {
  const files = {};
  for (const conformance of [["pdfa-2b", "pdfua-1"], ["pdfa-4", "pdfua-2"]]) {
    files[conformance] = await pdfFrom([["add_markdown", { markdown: EVERY_KIND }]], { ...TAGGED, conformance });
  }
  for (const [name, { standards, broken }] of Object.entries(await verapdf(files))) {
    assertEquals([standards.length, broken], [2, []], name);
  }
});

Deno.test("a turned diagram gives up a little size to stay with its text", async () => {
  const steps = Array.from({ length: 10 }, (_, i) => `n${i}[Warehouse${i}]`).join(" --> ");
  const { bytes, item } = await markdown(`<p style="height: 180pt">Text</p>\n\n${fence(`graph LR\n${steps} --> n0`)}`);
  assert(item("Warehouse9").y > item("Warehouse0").y + 300);
  assertEquals((await readPages(bytes)).length, 1);
});

Deno.test("an XY chart keeps to its range, but its bars start at zero", async () => {
  const ticksOf = async (kind) =>
    (await markdown(fence(`xychart\nx-axis [a, b]\ny-axis 30 --> 90\n${kind} [41, 52]`))).lines.map(Number);
  const [line, bar] = [await ticksOf("line"), await ticksOf("bar")];
  assertEquals([line.includes(0), line.some((tick) => tick >= 90), bar.includes(0)], [false, true, true]);
});

Deno.test("a mind map with many leaves grows to both sides", async () => {
  const page = await markdown(fence("mindmap\nRoot\n East\n  a\n  b\n  c\n West\n  d\n  e\n  f"));
  assertEquals([page.item("West").x < page.item("Root").x, page.item("Root").x < page.item("East").x], [true, true]);
});

Deno.test("a quadrant chart on a slide grows wider, and keeps the size of its type", async () => {
  const chart = fence("quadrantChart\ntitle Risks\nx-axis Rare --> Likely\ny-axis Minor --> Severe\nFire: [0.9, 0.5]");
  const deck = await newDocument({ theme: "slides", markdown: `## A\n${chart}` });
  const [{ items, width }, ...rest] = await readPages(await deck.pdf());
  const item = (word) => items.find(({ text }) => text === word);
  assertEquals(rest, []);
  assert(item("Fire").size > 13 && item("Fire").x - item("Minor").x > 0.65 * width);
});
