import { assert, assertEquals } from "@std/assert";
import { newDocument } from "../support/engine.ts";
import { readPages } from "../support/readers.ts";
import { pagedHtmlOf, randomBreaks } from "./oracle/random-breaks.ts";

const RUNS = Number(Deno.env.get("RUNS") ?? 25), LETTER_HEIGHT = 9;

async function pagesOf(...calls) {
  const document = await newDocument({ page_size: "450x270", margin: 15 });
  for (const html of calls) await document.call("add_html", { html });
  return await readPages(await document.pdf({ destroy: true }));
}

Deno.test("beside floats that pages cut, every word is printed once and clear of the others", async () => {
  for (let seed = 1; seed <= RUNS; seed++) {
    const whole = pagedHtmlOf(randomBreaks(seed, "float-breaks")), fragment = whole.replace(/^.*<body>/, "");
    for (const calls of [[whole], ["<p>Before</p>", fragment]]) {
      const pages = await pagesOf(...calls), wordsIn = (text) => text.match(/w\d+/g).sort();
      assertEquals(wordsIn(pages.map(({ text }) => text).join(" ")), wordsIn(whole), `seed ${seed}`);
      for (const { items } of pages) {
        const runs = items.filter(({ text }) => text.trim());
        const meet = (a, b) =>
          Math.abs(a.y - b.y) < LETTER_HEIGHT && a.x < b.x + b.width - 1 && b.x < a.x + a.width - 1;
        const hit = runs.find((a, i) => runs.slice(0, i).some((b) => meet(a, b)));
        assert(!hit, `seed ${seed}: ${hit?.text} is overprinted`);
      }
    }
  }
});
