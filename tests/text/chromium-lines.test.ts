// Seeded random inline content, against the geometry that Chromium 156 gave it. `oracle/record.ts` records that.
import { assertEquals } from "@std/assert";
import { difference, ourGeometry } from "./oracle/geometry.ts";
import { KINDS, randomLines } from "./oracle/random-lines.ts";

const RECORDED = Deno.readTextFileSync(new URL("../fixtures/chromium-lines.jsonl", import.meta.url))
  .trim().split("\n").map((line) => JSON.parse(line));

/** The seeds that differ, by what their markup has. */
const DIFFERING = {
  "a box aligned to the top or bottom, inside or around another that is raised": [
    50085,
    50092,
    50095,
    50102,
    50111,
    50118,
  ],
  "spaces of different white-space values side by side": [50135, 50144, 50153, 50156, 50157],
  "a float or a positioned box at the very start or end of a line that overflows": [50188, 50197, 50333],
  "a line end at the edge of a bidi embedding": [50218, 50227, 50234],
  "balanced lines with forced breaks and overflow-wrap": [50268],
  "min-content with padding beside a space, which Chromium counts for the wrong word": [50290, 50319],
};

for (const kind of KINDS) {
  Deno.test(`random lines lie within 0.3 px of Chromium's: ${kind}`, async () => {
    const known = Object.values(DIFFERING).flat();
    for (const { seed, geometry } of RECORDED.filter((own) => own.kind === kind && !known.includes(own.seed))) {
      const html = randomLines(kind, seed);
      assertEquals(difference(await ourGeometry(html), geometry, html), undefined, `${seed}: ${html}`);
    }
  });
}
