import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { needs, readPages, runOn } from "../../support/readers.ts";
import { AS_ARTWORK, AS_TEXT, hostilePdf } from "./hostile-pages.ts";
import { everythingIn, redacted, seenByTesseract, withoutBoxes } from "./redacted.ts";

const NAMES = [["Margaret", "Oakwood"], ["Phillip", "Griffith"], ["Ivy", "Quill"], ["Wolfgang", "Voigt"]];
const RUNS = Number(Deno.env.get("HOSTILE_RUNS") ?? 1), seed = Number(Deno.env.get("HOSTILE_SEED") ?? 1);

function pages(...ways) {
  return fc.record({
    name: fc.constantFrom(...NAMES),
    ways: fc.tuple(...ways.map((kinds) => fc.constantFrom(...Object.keys(kinds)))),
    size: fc.integer({ min: 9, max: 16 }),
    wrapped: fc.boolean(),
    mixed: fc.boolean(),
    turn: fc.constantFrom(0, 0, 90, 180),
    seed: fc.nat(),
  }).map(({ name: [first, last], ...rest }) => ({ first, last, ...rest }));
}

/** Every letter of the name is gone, whatever order a reader puts them in, and every other word is whole. */
function assertOnlyNeighbours({ wrapped }, text) {
  const expected = ["Dear", "thanks", ...wrapped ? ["400", "claims"] : []];
  assertEquals(text.replace(/[xz]/g, "").split(/\s+/).filter(Boolean).sort(), expected.sort());
}

async function redactedPage(page) {
  const { bytes, codes, result } = await redacted(hostilePdf(page), { terms: [`${page.first} ${page.last}`] });
  assertEquals([codes, result.counts], [[], [1]]);
  return bytes;
}

Deno.test("a name goes and its neighbours stay, however its letters are drawn", async () => {
  const property = fc.asyncProperty(pages(AS_TEXT, AS_TEXT), async (page) => {
    assertOnlyNeighbours(page, (await readPages(await redactedPage(page)))[0].items.map(({ text }) => text).join(" "));
  });
  await fc.assert(property, { seed, numRuns: 120 * RUNS, endOnFailure: true });
});

Deno.test(
  needs(
    ["pdftotext", "pdftoppm", "mutool", "tesseract"],
    "no outside reader finds a name drawn as text, outlines or pixels",
  ),
  async () => {
    const any = { ...AS_TEXT, ...AS_ARTWORK };
    const property = fc.asyncProperty(
      fc.oneof(pages(AS_ARTWORK, AS_ARTWORK), pages(any, AS_ARTWORK), pages(AS_TEXT, any)),
      async (page) => {
        const bytes = await redactedPage(page), name = new RegExp(`${page.first}|${page.last}`, "i");
        assertOnlyNeighbours(page, (await runOn(bytes, "pdftotext", "{}", "-")).stdout);
        assertOnlyNeighbours(page, (await runOn(bytes, "mutool", "draw", "-q", "-F", "txt", "-o", "-", "{}")).stdout);
        const unpacked = await everythingIn(bytes);
        assertEquals(name.exec(unpacked)?.[0], undefined);
        // With the boxes taken away and the page upright, Tesseract would see whatever they only covered.
        const bare = await seenByTesseract(await withoutBoxes(bytes));
        assertEquals([name.exec(bare)?.[0], /dear|thanks/i.test(bare)], [undefined, true]);
      },
    );
    await fc.assert(property, { seed, numRuns: 14 * RUNS, endOnFailure: true });
  },
);
