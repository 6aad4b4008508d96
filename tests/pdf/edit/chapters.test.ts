import { assertEquals } from "@std/assert";
import { exportParts } from "../../../src/pdf/edit/export/parts.ts";
import { foreignPdf, line, text } from "../../support/foreign.ts";
import { pdfiumText } from "../../support/readers.ts";

/** How many pages each chapter gets, where the second starts on page 2 under what `topOf` gives that page. */
async function lengthsUnder(topOf) {
  const body = [600, 586, 572].map((y) => line("The tenant pays the rent on the first day of each month.", 50, y));
  const contents = [1, 2, 3].map((number) => line(topOf(number), 50, 765, 10) + body.join(""));
  const bytes = await foreignPdf(contents, ({ catalog, pages, set, add }) => {
    const [First, Last] = [800, 620].map((top, at) =>
      add({ Title: text("Part"), Dest: [pages[at], "XYZ", 0, top, 0] })
    );
    set(First, { Next: Last });
    set(catalog, { Outlines: add({ First, Last }) });
  });
  const { contents: files } = await exportParts({ bytes, content: "chapters", namesOnly: false });
  return Promise.all(files.map(async (file) => (await pdfiumText(file)).length));
}

Deno.test("a chapter keeps its last line at the top of a page, and takes no page for a running header", async () => {
  assertEquals(await lengthsUnder((number) => number === 2 ? "Total due: 1200" : ""), [2, 2]);
  assertEquals(await lengthsUnder((number) => `Lease, page ${number}`), [1, 2]);
  assertEquals(await lengthsUnder(() => "Acme Inc."), [1, 2]);
});
