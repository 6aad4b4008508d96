import { assert, assertAlmostEquals, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { PDFDocument } from "pdf-lib";
import { loadImage } from "../../../src/images/load.ts";
import { DEFAULT_FONT } from "../../../src/model/theme.ts";
import { writePdf } from "../../../src/pdf/write/document.ts";
import { savePdf } from "../../../src/pdf/core/save.ts";
import { OverlayWriter } from "../../../src/pdf/write/overlay.ts";
import { shapeLine } from "../../../src/text/typeset.ts";
import { needs, readPages, renderPixels, runOn, withPdfjs } from "../../support/readers.ts";
import { BOTH, EVERYTHING, pdfFrom, TRANSLUCENT_PNG } from "./documents.ts";

const SIZE = { width: 200, height: 300 };
const AWKWARD = `a) \\ (b /Title <x> & "é" ]]> <?xpacket end="w"?> 日本 😀`;

const text = (words, y = 50) => ({ kind: "text", x: 20, y, color: 0, run: shapeLine(words, DEFAULT_FONT).runs[0].run });
const link = (target) => ({ kind: "link", x: 10, y: 20, width: 30, height: 40, target, description: "" });
const anchor = (name, y = 0) => ({ kind: "anchor", name, x: 5, y });

function publication(pages, rest) {
  const page = (index) => ({ ...SIZE, frames: pages[index] });
  return { metadata: {}, conformance: [], bookmarks: [], pageCount: pages.length, page, ...rest };
}

const linksOf = (bytes) => withPdfjs(bytes, async (pdf) => (await pdf.getPage(1)).getAnnotations());

Deno.test(needs("qpdf", "qpdf finds no fault in a file, tagged or not, and reads it as PDF 2.0"), async () => {
  const longTable = ["add_table", { rows: Array.from({ length: 600 }, (_, row) => [`${row}`, "x"]) }];
  for (const conformance of [[], BOTH]) {
    const bytes = await pdfFrom([...EVERYTHING, longTable], { conformance });
    const { code, stdout, stderr } = await runOn(bytes, "qpdf", "--check", "{}");
    assertEquals([code, stderr], [0, ""]);
    assertStringIncludes(stdout, "PDF Version: 2.0");
  }
});

Deno.test("shapes and pictures land where their frames say, in their colours", async () => {
  const image = await loadImage(await (await fetch(TRANSLUCENT_PNG)).bytes());
  const steps = [["move", 100, 10], ["line", 150, 10], ["line", 150, 60], ["close"]];
  const pixels = await renderPixels(
    await writePdf(publication([[
      { kind: "rect", x: 10, y: 10, width: 20, height: 20, color: 0x336699 },
      { kind: "path", steps, fill: 0, stroke: { width: 4, color: 0x00ff00 } },
      { kind: "path", steps: [["move", 0, 100], ["line", 70, 100]], stroke: { width: 2, color: 0, style: "dashed" } },
      { kind: "image", image, x: 10, y: 200, width: 40, height: 20 },
    ]])),
  );
  assertEquals([pixels.at(20, 20), pixels.at(140, 20), pixels.at(150, 30)], [[51, 102, 153], [0, 0, 0], [0, 255, 0]]);
  assertEquals([pixels.at(4, 100), pixels.at(11, 100)], [[0, 0, 0], [255, 255, 255]]);
  assertAlmostEquals(pixels.at(30, 210)[1], 127, 2);
  assertEquals(pixels.ink(0, 150, 200, 150), pixels.ink(10, 200, 40, 20));
});

Deno.test("a picture on many pages is stored once", async () => {
  const image = await loadImage(await (await fetch(TRANSLUCENT_PNG)).bytes());
  const frame = () => ({ kind: "image", image: structuredClone(image), x: 0, y: 0, width: 9, height: 9 });
  const images = async (pages) => new TextDecoder().decode(await writePdf(publication(pages))).split("/Image").length;
  assertEquals(await images([[frame(), frame()], [frame()]]), await images([[frame()]]));
});

Deno.test("title, author and bookmarks come back as typed, whatever syntax they resemble", async () => {
  for (const typed of [AWKWARD, "a) \\ (b"]) {
    const bookmarks = [{ title: typed, level: 1, anchor: "a" }];
    const metadata = { title: typed, author: typed, language: "de" };
    await withPdfjs(await writePdf(publication([[anchor("a")]], { metadata, bookmarks })), async (pdf) => {
      const { info, metadata: xmp } = await pdf.getMetadata();
      const read = [info.Title, info.Author, xmp.get("dc:title"), ...xmp.get("dc:creator")];
      assertEquals([...read, (await pdf.getOutline())[0].title], new Array(5).fill(typed));
      assertEquals(info.Language, "de");
    });
  }
});

Deno.test("control characters in a title become spaces", async () => {
  const bytes = await writePdf(publication([[]], { metadata: { title: "a\r\nb\0c\u001bd" } }));
  const { info, metadata } = await withPdfjs(bytes, (pdf) => pdf.getMetadata());
  assertEquals([info.Title, metadata.get("dc:title")], ["a b c d", "a b c d"]);
});

Deno.test("links open web and mail addresses only, written in ASCII", async () => {
  const targets = ["https://bücher.example/a) (b\\?ü", "mailto:a@example.com?subject=a b", "javascript:x", "file:///a"];
  const links = await linksOf(await writePdf(publication([targets.map(link)])));
  assertEquals(links.map(({ unsafeUrl }) => unsafeUrl), [
    "https://xn--bcher-kva.example/a)%20(b/?%C3%BC",
    "mailto:a@example.com?subject=a%20b",
  ]);
  assertEquals(links[0].rect, [10, 240, 40, 280]);
});

Deno.test("a link leads to the first anchor of its name, and is left out when there is none", async () => {
  const bytes = await writePdf(publication([[link("#a"), link("#none")], [anchor("a", 70)], [anchor("a")]]));
  const links = await linksOf(bytes), [page, , ...point] = links[0].dest;
  assertEquals([links.length, await withPdfjs(bytes, (pdf) => pdf.getPageIndex(page)), point], [1, 1, [5, 230, null]]);
});

Deno.test("bookmarks nest by level, also where levels are skipped", async () => {
  const bookmarks = [2, 1, 3, 2, 3, 1].map((level, index) => ({ title: "abcdef"[index], level, anchor: "a" }));
  const outline = await withPdfjs(
    await writePdf(publication([[anchor("a")]], { bookmarks })),
    (pdf) => pdf.getOutline(),
  );
  const show = (list) => list.map(({ title, items }) => items.length ? `${title}(${show(items)})` : title).join(" ");
  assertEquals(show(outline), "a b(c d(e)) f");
});

Deno.test("each file has an identifier of its own", async () => {
  const id = async () => withPdfjs(await writePdf(publication([[]])), (pdf) => pdf.fingerprints[0]);
  assert(await id() !== await id());
});

Deno.test("one page can be written alone", async () => {
  const pages = await readPages(await writePdf(publication([[text("one")], [text("two")]]), { onlyPage: 1 }));
  assertEquals(pages.map((page) => page.text), ["two"]);
});

Deno.test("a long document reports progress, and stops when it is cancelled from outside", async () => {
  const controller = new AbortController(), frames = [text("page")];
  let done = 0;
  const endless = publication([], { pageCount: 1e9, page: () => ({ ...SIZE, frames }) });
  const writing = writePdf(endless, { signal: controller.signal, progress: (pages) => done = pages });
  setTimeout(() => controller.abort(new Error("cancelled")));
  await assertRejects(() => writing, Error, "cancelled");
  assert(done > 0);
});

Deno.test("an overlay draws text in a file that pdf-lib holds", async () => {
  const document = await PDFDocument.create(), overlay = new OverlayWriter(document.context);
  for (const words of ["Склад", "Second"]) {
    const page = document.addPage([SIZE.width, SIZE.height]);
    const name = page.node.newXObject("Stamp", overlay.draw({ ...SIZE, frames: [text(words, 80)] }));
    page.node.addContentStream(document.context.register(document.context.stream(`${name} Do`)));
  }
  overlay.finish();
  const pages = await readPages(savePdf(document.context));
  assertEquals(pages.map(({ items: [{ text, x, y }] }) => [text, x, y]), [["Склад", 20, 80], ["Second", 20, 80]]);
});
