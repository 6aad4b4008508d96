import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { decode, encode } from "../../src/store/shared/encoding.ts";
import { dataUri, newDocument } from "../support/engine.ts";
import { needs, runOn } from "../support/readers.ts";
import { assertNoOverlap, textsOf } from "./texts.ts";

const CHART = { type: "bar", title: "Chart", labels: ["x"], series: [{ values: [1] }] };
const picture = (height) =>
  `![](${dataUri(`<svg xmlns="http://www.w3.org/2000/svg" width="200" height="${height}"/>`, "image/svg+xml")})`;
const leaving = (room) => `<div style="height: calc(100vh - ${room}pt)">Top</div>\n\n`;
const diagram = (nodes) =>
  "```mermaid\nflowchart TD\n" + Array.from({ length: nodes }, (_, i) => `n${i}`).join("-->") + "\n```\n\n";

async function wordsOf(document) {
  return (await textsOf(document.stored())).map((texts) =>
    texts.filter(({ repeated }) => !repeated).map(({ text }) => text.trim()).join(" ")
  );
}

Deno.test("a chart, a diagram or a picture that nearly fits is set smaller, and one that does not moves", async () => {
  const adders = [
    (document) => document.call("add_chart", CHART),
    (document) => document.call("add_markdown", { markdown: diagram(5) }),
    (document) => document.call("add_markdown", { markdown: `${picture(240)}\n\nFigure 1. Sea` }),
  ];
  for (const add of adders) {
    for (const [room, pages] of [[200, 1], [100, 2]]) {
      const document = await newDocument({ theme: "report", markdown: leaving(room) });
      const { position, warnings } = await add(document);
      assertEquals([position.page + 1, warnings], [pages, undefined]);
    }
  }
});

Deno.test("text runs on past a numbered figure, unless it points at it or a main section starts", async () => {
  const pagesWith = async (lead, next) =>
    await wordsOf(
      await newDocument({
        theme: "report",
        markdown: `${leaving(220)}${lead}\n\n${picture(600)}\n\nFigure 1. Sea\n\n${next}\n\nLast`,
      }),
    );
  assertEquals(await pagesWith("Lead.", "Next"), ["Top Lead. Next Last", "Figure 1. Sea"]);
  assertEquals(await pagesWith("Lead:", "Next"), ["Top Lead:", "Figure 1. Sea Next Last"]);
  assertEquals(await pagesWith("Lead.", "# Next\n# Other"), ["Top Lead.", "Figure 1. Sea Next Other Last"]);
});

Deno.test("a caption from a later call stays on its chart's page", async () => {
  for (let room = 120; room <= 280; room += 20) {
    const document = await newDocument({ theme: "academic", markdown: leaving(room) });
    await document.call("add_chart", CHART);
    await document.call("add_markdown", { markdown: "*Figure 1: Sea*\n\nText" });
    assert((await wordsOf(document)).find((words) => words.includes("Chart")).includes("Sea"), `${room}`);
  }
});

Deno.test("however figures give way, each word is printed once, and edits end as a fresh layout does", async () => {
  const block = fc.tuple(
    fc.constantFrom("text", "text", "heading", "figure", "diagram"),
    fc.integer({ min: 1, max: 9 }),
  );
  const call = fc.record({
    blocks: fc.option(fc.array(block, { minLength: 1, maxLength: 7 }), { freq: 4 }),
    edit: fc.constantFrom(undefined, undefined, "before", "replace"),
    target: fc.nat(),
  });
  const calls = fc.array(call, { minLength: 2, maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom("report", "slides", "letter"), calls, async (theme, calls) => {
      const document = await newDocument({ theme }), marks = new Map();
      let count = 0;
      for (const { blocks, edit, target } of calls) {
        const own = [], id = [...marks.keys()][target % marks.size], place = edit && id ? { [edit]: id } : {};
        const mark = () => own[own.push(`w${count++}w`) - 1];
        const written = ([kind, size]) =>
          ({
            text: () => `${mark()} ${"tide and wind ".repeat(size * 6)}\n\n`,
            heading: () => `## ${mark()}\n\n`,
            figure: () => `${picture(size * 80)}\n\nFigure 1. ${mark()}\n\n`,
            diagram: () => `${diagram(size)}Figure 2. ${mark()}\n\n`,
          })[kind]();
        const { block_id } = blocks
          ? await document.call("add_markdown", { markdown: blocks.map(written).join(""), ...place })
          : await document.call("add_chart", { ...CHART, title: mark(), ...place });
        marks.set(block_id, own);
      }
      const texts = await textsOf(document.stored());
      assertEquals((await wordsOf(document)).join(" ").match(/w\d+w/g).sort(), [...marks.values()].flat().sort());
      assertNoOverlap(texts);
      assertEquals(await textsOf(decode(encode(document.stored()))), texts);
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("the rest of a wrapped line of code hangs deeper than its start", async () => {
  for (const language of ["", "js"]) {
    const markdown = `\`\`\`${language}\nfirst\n    ${"word ".repeat(25)}end\nlast\n\`\`\``;
    const [texts] = await textsOf((await newDocument({ markdown })).stored());
    const starts = [...Map.groupBy(texts, ({ y }) => y).values()].map(([{ x }]) => x);
    assertEquals(starts.map((x) => Math.round((x - starts[0]) / (0.6 * texts[0].size))), [0, 0, 6, 0]);
  }
});

Deno.test("a chart of many rows moves to the next page sooner than take smaller labels", async () => {
  const document = await newDocument({ theme: "report", markdown: leaving(300) });
  const labels = Array.from({ length: 28 }, (_, i) => `Row ${i}`), series = [{ values: labels.map((_, i) => i) }];
  assertEquals((await document.call("add_chart", { type: "bar", horizontal: true, labels, series })).position.page, 1);
});

Deno.test(needs(["pdfinfo"], "a figure that floats is tagged where it was written"), async () => {
  const markdown = `${leaving(220)}Lead.\n\n${picture(600).replace("[]", "[Waves]")}\n\nFigure 1. Sea\n\nNext`;
  const document = await newDocument({ theme: "report", title: "T", conformance: ["pdfua-1"], markdown });
  assertEquals(await wordsOf(document), ["Top Lead. Next", "Figure 1. Sea"]);
  const { stdout } = await runOn(await document.pdf(), "pdfinfo", "-struct-text", "{}");
  assertEquals(stdout.match(/Lead|Sea|Next/g), ["Lead", "Sea", "Next"]);
});

Deno.test("a diagram with no caption lets its own section's text run on, unless that points back at it", async () => {
  const firstPageWith = async (next) =>
    (await wordsOf(await newDocument({ theme: "report", markdown: `${leaving(300)}Lead.\n\n${diagram(11)}${next}` })))[
      0
    ];
  assertEquals(await firstPageWith("Next\n\n## Other\n\nLast"), "Top Lead. Next");
  assertEquals(await firstPageWith("See above."), "Top Lead.");
});

Deno.test("a chart of a given height is set lower sooner than leave a third of a page empty", async () => {
  const document = await newDocument({ theme: "report", markdown: leaving(230) });
  assertEquals((await document.call("add_chart", { ...CHART, height: 300 })).position.page, 0);
});
