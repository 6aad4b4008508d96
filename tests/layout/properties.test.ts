import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { standingWarnings } from "../../src/layout/findings.ts";
import { Layout } from "../../src/layout/layout.ts";
import { publish } from "../../src/layout/publication.ts";
import { evenSides } from "../../src/model/style.ts";
import { DEFAULT_FONT } from "../../src/model/theme.ts";
import { randomBlocks, randomPageSize } from "./random-blocks.ts";

const MARGIN = 30;
const RUNS = {
  seed: Number(Deno.env.get("SEED") ?? 20),
  numRuns: Number(Deno.env.get("RUNS") ?? 100),
  endOnFailure: true,
};

function layoutOf(pageSize, entries) {
  const setUp = { margins: evenSides(MARGIN), metadata: {}, conformance: [], font: DEFAULT_FONT, furniture: {} };
  return new Layout({ kind: "composed", revision: 0, pageSize, entries, ...setUp });
}

/** New objects each time, so that no measurement is shared between two layouts. */
const entriesOf = (blocks) => blocks.map((block, i) => ({ id: `b${i}`, block, font: DEFAULT_FONT }));

/** Each page's runs of text, with whether they repeat what was shown before. */
function textsOf(layout) {
  const publication = publish(layout);
  return Array.from({ length: publication.pageCount }, (_, index) => {
    const open = [], texts = [];
    for (const frame of publication.page(index, true).frames) {
      if (frame.kind === "begin") open.push(frame.tag.role);
      if (frame.kind === "end") assert(open.pop());
      if (frame.kind !== "text" || frame.run.text.trim() === "") continue;
      const { x, y, run: { text, width, size } } = frame;
      texts.push({ text, x, y, width, size, repeated: open.includes("Artifact") });
    }
    assertEquals(open, []);
    return texts;
  });
}

function overlap(a, b) {
  return Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.1 &&
    Math.min(a.y + 0.2 * a.size, b.y + 0.2 * b.size) - Math.max(a.y - 0.72 * a.size, b.y - 0.72 * b.size) > 0.1;
}

Deno.test("in a random document every word appears once, inside the margins, and covers nothing", async () => {
  await fc.assert(
    fc.property(randomBlocks, randomPageSize, ({ blocks, words }, size) => {
      const layout = layoutOf(size, entriesOf(blocks)), pages = textsOf(layout);
      const codes = standingWarnings(layout).map((warning) => warning.code);
      assertEquals(codes.filter((code) => code !== "table_too_wide"), []);

      const shown = pages.flat().filter((text) => !text.repeated).flatMap(({ text }) => text.match(/w[a-zA]+/g) ?? []);
      // Groups of columns repeat their header and first column.
      assertEquals((codes.length > 0 ? [...new Set(shown)] : shown).sort(), words.toSorted());
      pages.forEach((texts, page) =>
        texts.forEach((text, i) => {
          const where = `${JSON.stringify(text)} on page ${page}`;
          assert(
            text.x >= MARGIN - 0.1 && text.x + text.width <= size.width - MARGIN + 0.1,
            `${where} is beside the margins`,
          );
          assert(
            text.y - 0.72 * text.size >= MARGIN && text.y <= size.height - MARGIN,
            `${where} is above or below them`,
          );
          assertEquals(
            texts.slice(0, i).find((other) => overlap(text, other)),
            undefined,
            `${where} covers other text`,
          );
        })
      );
    }),
    RUNS,
  );
});

Deno.test("laying out step by step equals laying out from scratch", async () => {
  await fc.assert(
    fc.property(randomBlocks, randomPageSize, ({ blocks }, size) => {
      const stepped = layoutOf(size, []);
      entriesOf(blocks).forEach((entry, start) =>
        stepped.apply({ kind: "splice", start, deleteCount: 0, entries: [entry] })
      );
      assertEquals(textsOf(stepped), textsOf(layoutOf(size, entriesOf(blocks))));
    }),
    RUNS,
  );
});
