// Pages with the boxes that Chromium gave them. To add one, give its name and html, and run `compare.ts record`.
import { assertEquals } from "@std/assert";
import { firstDifference, geometryOf } from "./geometry.ts";
import { htmlOf } from "./random-pages.ts";

for (const line of Deno.readTextFileSync(new URL("cases.jsonl", import.meta.url)).trim().split("\n")) {
  const { name, html, boxes } = JSON.parse(line);
  Deno.test(name, async () => {
    const actual = await geometryOf(htmlOf([html])), at = firstDifference(actual, boxes);
    assertEquals(at, -1, `box ${at} is at ${actual[at]}, and should be at ${boxes[at]}`);
  });
}
