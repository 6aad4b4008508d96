import { assert, assertEquals } from "@std/assert";
import { existsSync } from "node:fs";
import { firstDifference, geometryOf } from "./geometry.ts";

const FILE = new URL("../../../../shared/pages/box-layouts.jsonl", import.meta.url);
const NAME = "published block, flex, grid and float cases are within half a pixel of Chromium";

/** The cases that differ, by cause. */
const KNOWN = {
  "margins are collapsed before layout, so they stay joined where a formatting root does not fit beside a float": [
    "float/float_bfc_separates_from_adjoining_float",
    "float/float_new_fc_separates",
  ],
  "a formatting root stays beside a float even where its negative margin reaches past it": [
    "float/float_bfc_large_negative_margin_moves_below_float",
  ],
};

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
