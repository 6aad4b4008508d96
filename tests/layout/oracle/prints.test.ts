// Pages with the places at which Chromium printed their words. To add one, give its name and html, and run
// `compare.ts record`.
import { assert, assertEquals } from "@std/assert";
import { newDocument } from "../../support/engine.ts";
import { printable, printedWords } from "./prints.ts";

const TOLERANCE = 1.1;

for (const line of Deno.readTextFileSync(new URL("prints.jsonl", import.meta.url)).trim().split("\n")) {
  const { name, html, words } = JSON.parse(line);
  Deno.test(name, async () => {
    const document = await newDocument();
    await document.call("add_html", { html: printable(html) });
    const actual = await printedWords(await document.pdf());
    assertEquals(Object.keys(actual).sort(), Object.keys(words).sort());
    for (const [word, [page, y, x]] of Object.entries(words)) {
      const [ownPage, ownY, ownX = x] = actual[word];
      const isNear = Math.abs(ownY - y) <= TOLERANCE && (x === undefined || Math.abs(ownX - x) <= TOLERANCE);
      assert(ownPage === page && isNear, `${word} is at ${actual[word]}, and should be at ${words[word]}`);
    }
  });
}
