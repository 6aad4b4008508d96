import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { UserError } from "../../src/model/errors.ts";
import { formatPageRange, parsePageRange } from "../../src/model/page-range.ts";

Deno.test("page ranges are read as people type them, in the order given", () => {
  const cases = { "1-3,7": [1, 2, 3, 7], " 3 – 1 ; 3,": [3, 2, 1, 3], "7-": [7, 8], "Last": [8], "even": [2, 4, 6, 8] };
  for (const [text, pages] of Object.entries(cases)) {
    assertEquals(parsePageRange(text, 8).map((index) => index + 1), pages);
  }
});

Deno.test("a range that is ambiguous or outside the document names its fault", () => {
  const cases = { "0": "no page 0", "2-9": "has 8", "-2": "Cannot read", "1 2": "Cannot read", ",": "names no page" };
  for (const [text, cause] of Object.entries(cases)) assertThrows(() => parsePageRange(text, 8), UserError, cause);
  assertThrows(() => parsePageRange("all,".repeat(20_000), 8), UserError, "more than");
});

Deno.test("any text gives pages that exist, and that survive formatting, or a clear error", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123456789--,, .e", "last", "odd", "all") });
  await fc.assert(
    fc.property(text, (range) => {
      let indices;
      try {
        indices = parsePageRange(range, 50);
      } catch (error) {
        return assert(error instanceof UserError);
      }
      assert(indices.every((index) => Number.isInteger(index) && index >= 0 && index < 50));
      assertEquals(parsePageRange(formatPageRange(indices), 50), indices);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
