import { assert, assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import { recognizePages } from "../../../src/tools/existing/recognize-pages.ts";
import { addTextLayers } from "../../../src/pdf/edit/text-layer/text-layer.ts";
import { assertSamePixels, edited } from "../edit/results.ts";
import { newDocument } from "../../support/engine.ts";
import { foreignPdf, line } from "../../support/foreign.ts";
import { needs, pdfiumText, readPages, renderPixels, runOn } from "../../support/readers.ts";
import { LETTER, scannedPdf, scanOf, slip } from "./scans.ts";

const letter = await slip(LETTER.map((words, index) => line(words, 30, 160 - 16 * index, 11)).join(""));
const flat = (text) => text.replace(/\s+/g, " ").trim();

Deno.test("a scan gains text where its words are, and looks as it did", async () => {
  const scan = await scannedPdf([await scanOf(letter, { noise: 8 })]);
  const { bytes, codes, pages_recognized, words } = await edited(scan, "ocr_pdf");
  assertEquals([codes, pages_recognized, words], [[], "1", LETTER.join(" ").split(" ").length]);
  assertEquals(flat((await pdfiumText(bytes))[0]), LETTER.join(" "));
  const [{ text, items: [first] }] = await readPages(bytes);
  assertEquals(flat(text), LETTER.join(" "));
  assertAlmostEquals(first.x, 30, 1.5);
  assertAlmostEquals(first.y, 40, 1.5);
  assertSamePixels(await renderPixels(bytes), await renderPixels(scan));
  assert(bytes.length < scan.length + 4000);
  assertEquals((await edited(bytes, "ocr_pdf", { pages: "1" })).codes, ["nothing_recognized"]);
});

Deno.test(needs("pdftotext", "skewed and turned scans read in order in Poppler"), async () => {
  const scans = [
    await scanOf(letter, { turn: 0.8 }),
    await scanOf(letter, { turn: -90 }),
    await scanOf(letter, { turn: 90 }),
  ];
  const scan = await scannedPdf(scans, { extend: ({ pages, set }) => set(pages[1], { Rotate: 90 }) });
  const { stdout } = await runOn((await edited(scan, "ocr_pdf")).bytes, "pdftotext", "{}", "-");
  assertEquals(flat(stdout), Array(3).fill(LETTER.join(" ")).join(" "));
});

Deno.test("text that is already there is not doubled", async () => {
  const stamped = await scannedPdf([await scanOf(letter)], { over: line("Exhibit 12", 280, 20) });
  assertEquals(
    flat((await pdfiumText((await edited(stamped, "ocr_pdf")).bytes))[0]).match(/Exhibit|Oakwood/g).length,
    2,
  );
  const typed = await foreignPdf(line("Typed"));
  const { bytes, codes } = await edited(typed, "ocr_pdf");
  assertEquals([bytes, codes], [typed, ["nothing_recognized"]]);
});

Deno.test("a page that cannot be read is named", async () => {
  const greek = await newDocument({ page_size: "A6" });
  await greek.call("add_text", { text: "Ο ενοικιαστής πληρώνει το μίσθωμα την πρώτη ημέρα κάθε μήνα." });
  const { warnings } = await edited(
    await scannedPdf([await scanOf(letter), await scanOf(await greek.pdf())]),
    "ocr_pdf",
  );
  assertEquals(warnings.map(({ code, page_number }) => [code, page_number]), [["poorly_recognized", 2]]);
});

Deno.test("a long scan reports each page, and stops when it is cancelled", async () => {
  const bytes = await scannedPdf([await scanOf(letter)]), controller = new AbortController(), reported = [];
  const progress = (done, total) => reported.push([done, total]) === 2 && controller.abort();
  await assertRejects(() =>
    recognizePages({ bytes }, Array(500).fill(0), undefined, { signal: controller.signal, progress })
  );
  assertEquals(reported.slice(0, 2), [[1, 500], [2, 500]]);
  assert(reported.length < 100);
});

Deno.test(needs("pdftotext", "a number in a Hebrew word keeps the order of its digits"), async () => {
  const word = { text: "ב2024", box: { x: 30, y: 30, width: 40, height: 10 }, ends: [[30, 40], [70, 40]], size: 11 };
  const layers = [{ index: 0, words: [{ ...word, line: 0 }] }];
  const { bytes } = await addTextLayers({ bytes: await foreignPdf(""), layers });
  assert((await runOn(bytes, "pdftotext", "{}", "-")).stdout.includes("2024"));
});
