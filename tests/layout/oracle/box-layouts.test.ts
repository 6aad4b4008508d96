import { assert, assertEquals } from "@std/assert";
import { existsSync } from "node:fs";
import { firstDifference, geometryOf } from "./geometry.ts";

const FILE = new URL("../../../../shared/pages/box-layouts.jsonl", import.meta.url);
const NAME = "published block, flex, grid and float cases are within half a pixel of Chromium";

/** The cases that differ, by cause. */
const KNOWN = {};

Deno.test({
  ...existsSync(FILE) ? { name: NAME } : { name: `${NAME} (skipped: no ../shared/pages)`, ignore: true },
  async fn() {
    const cases = Deno.readTextFileSync(FILE).trim().split("\n").map((line) => JSON.parse(line)), differing = [];
    for (const { name, html, boxes } of cases) {
      if (firstDifference(await geometryOf(html, ({ tag }) => tag === "div"), boxes) >= 0) differing.push(name);
    }
    assertEquals(differing.sort(), Object.values(KNOWN).flat().sort());
    assert(differing.length <= cases.length * 0.03);
  },
});
