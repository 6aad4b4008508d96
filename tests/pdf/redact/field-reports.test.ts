// Files on which a redaction once reported success and left the term.
import { assert, assertEquals } from "@std/assert";
import { handleOf, opened } from "../../support/foreign.ts";
import { isInstalled, readPages, renderPixels } from "../../support/readers.ts";
import { everythingIn, redacted, seenByTesseract } from "./redacted.ts";

const fixture = (name) => Deno.readFileSync(new URL(`../../fixtures/redaction/${name}.pdf`, import.meta.url));
const wordsIn = async (bytes) => (await readPages(bytes))[0].text.trim().split(/\s+/).join(" ");

const LIVE_TEXT = {
  "banded": [["Hefty"], [2], "is the supplier. H17Y12"],
  "split-word": [["Griffin"], [2], "is the claimant. The s paid."],
  "cell-wrap": [["Margaret Oakwood"], [2], "is the claimant. 12 May 400.00"],
  "wrong-ligature": [["Griffin"], [2], "v. ACME Ms was paid on the third of May."],
  "punct": [["555-123-4567", "Acme, Inc.", "O'Brien", "Smith-Jones"], [3, 2, 2, 4], "and and and and ("],
};

for (const [name, [terms, counts, left]] of Object.entries(LIVE_TEXT)) {
  Deno.test(`${name}.pdf loses every occurrence, and nothing else`, async () => {
    const { bytes, result, codes } = await redacted(fixture(name), { terms });
    assertEquals([await wordsIn(bytes), result.counts, codes], [left, counts, []]);
  });
}

Deno.test("a deleted page that a widget keeps alive goes, by redaction and by selection", async () => {
  const { bytes } = await redacted(fixture("orphan-page"), { terms: ["Oakwood"] });
  assert(!/oakwood|settles/.test(await everythingIn(bytes)));
  for (const args of [{ pages: "1" }, { rotate: 90 }]) {
    const selected = handleOf(await (await opened(fixture("orphan-page"))).call("select_pages", args));
    assertEquals((await everythingIn(await selected.pdf())).match(/client|settles/g), ["client"]);
  }
});

for (const name of ["text-plus-outlines", "text-plus-scan"]) {
  Deno.test(`${name}.pdf loses the term where it is no live text too`, async () => {
    const { bytes, result, codes } = await redacted(fixture(name), { terms: ["Oakwood"] });
    assertEquals([result.counts[0] > 3, result.ocr_pages, codes], [true, "1", []]);
    const [before, after] = [await renderPixels(fixture(name)), await renderPixels(bytes)];
    assert(after.ink(0, 150, 612, 642) > before.ink(0, 150, 612, 642));
    if (isInstalled("tesseract") && isInstalled("pdftoppm")) assert(!/oakwood/i.test(await seenByTesseract(bytes)));
  });
}
