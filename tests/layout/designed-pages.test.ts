import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { publish } from "../../src/tools/composing/publish.ts";
import { layoutOf } from "../../src/tools/composing/session.ts";
import { dataUri, newDocument } from "../support/engine.ts";
import { readPages, renderPixels, withPdfjs } from "../support/readers.ts";

const RED = 0xff0000;
const SQUARE = dataUri(
  '<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><rect width="100" height="100"/></svg>',
  "image/svg+xml",
);

async function set(html, setUp) {
  const document = await newDocument(setUp);
  const { warnings = [] } = await document.call("add_html", { html });
  const { frames, width, height } = publish(await layoutOf(document.stored())).page(0, false);
  const texts = frames.filter(({ kind }) => kind === "text");
  const text = (start) => texts.find(({ run }) => run.text.startsWith(start));
  return { document, warnings, frames, texts, text, size: [Math.round(width), Math.round(height)] };
}

const titleOf = async (document) => (await withPdfjs(await document.pdf(), (pdf) => pdf.getMetadata())).info.Title;

Deno.test("text-indent moves the first line in, or hangs it out", async () => {
  const words = "word ".repeat(60);
  const starts = async (css) =>
    (await set(`<p style="${css}">${words}`, { margin: 50 })).texts.slice(0, 2).map(({ x }) => x);
  assertEquals(await starts("text-indent:30pt"), [80, 50]);
  assertEquals(await starts("padding-left:30pt;text-indent:-30pt"), [50, 80]);
  const { texts } = await set(`<p dir=rtl style="text-indent:30pt">${"שלום ".repeat(60)}`, { margin: 50 });
  assertEquals(texts.slice(0, 2).map(({ x, run }) => Math.round(x + run.width)), [515, 545]);
});

Deno.test("an image keeps its border and its round corners", async () => {
  const html = `<img src="${SQUARE}" style="width:100pt;border:10pt solid red;border-radius:50%">`;
  const { document, warnings } = await set(html, { margin: 0 });
  const { at } = await renderPixels(await document.pdf());
  assertEquals([at(60, 60), at(60, 5), at(12, 12)], [[0, 0, 0], [255, 0, 0], [255, 255, 255]]);
  assertEquals(warnings, []);
});

Deno.test("a row's side borders stand at its two ends", async () => {
  const row = '<tr style="border-left:2pt solid red;border-right:2pt solid red"><td>a<td>b<td>c';
  const { frames } = await set(`<table width=100%>${row}</table>`, { page_size: "400x600", margin: 50 });
  assertEquals(frames.filter(({ color }) => color === RED).map(({ x }) => Math.round(x)).sort((a, b) => a - b), [
    50,
    348,
  ]);
});

Deno.test("plain and rich cells share a baseline under the author's line-height", async () => {
  const { text } = await set('<table style="line-height:2"><tr><td>one<br><b>two</b><td>plain</table>');
  assertAlmostEquals(text("one").y, text("plain").y, 0.01);
});

Deno.test("a flex column centres its content in its height", async () => {
  const html = '<div style="height:400pt;display:flex;flex-direction:column;justify-content:center">middle</div>';
  assertAlmostEquals((await set(html, { margin: 0 })).text("middle").y, 204, 2);
});

Deno.test("@page sets up a document that was left at its defaults", async () => {
  const { document, size, text, warnings } = await set("<style>@page{size:A5 landscape;margin:1in}</style>Hello");
  assertEquals([size, text("Hello").x, warnings], [[595, 420], 72, []]);
  await document.call("add_page");
  assertEquals((await readPages(await document.pdf())).map(({ height }) => Math.round(height)), [420, 420]);
  assertEquals((await set("<style>@page{size:50mm 25mm}</style>Label")).size, [142, 71]);
  assertEquals((await set("<style>@page{margin:0}body{padding:40pt}</style>Hello")).text("Hello").x, 40);
  const bleeding = await set("<style>@page{margin:0}</style>Hello");
  assertEquals(bleeding.text("Hello").x, 0);
  assertEquals((await bleeding.document.call("add_text", { text: "Later" })).position.x, 18);
});

Deno.test("@page yields to create_pdf and to earlier content, and warns only where it differs", async () => {
  const html = "<style>@page{size:A4;margin:2cm}</style>Hello";
  const { size, warnings } = await set(html, { page_size: "Letter" });
  assertEquals(size, [612, 792]);
  assertStringIncludes(warnings[0].message, "@page's size, because");
  const { document } = await set("First");
  assertEquals((await document.call("add_html", { html })).warnings, undefined);
  const later = await document.call("add_html", { html: "<style>@page{size:landscape;margin:1cm}</style>Wide" });
  assertStringIncludes(later.warnings[0].message, "size and margins");
});

Deno.test("the title comes from <title> or a heading in a layout table, and goes with its call", async () => {
  const { document } = await set("<title>Q &amp; A</title><p>Text<h1>Heading</h1>");
  assertEquals(await titleOf(document), "Q & A");
  await document.call("add_markdown", { markdown: "# Heading" });
  await document.call("remove_block", { block_id: "b1" });
  assertEquals(await titleOf(document), "Heading");
  assertEquals(
    await titleOf((await set("<table><tr><td><h1>Invoice</h1><td>Acme</table><h2>Items</h2>")).document),
    "Invoice",
  );
  assertEquals(await titleOf((await set("<title>Other</title>Text", { title: "Given" })).document), "Given");
});

Deno.test("the rule over right-to-left footnotes starts at the right", async () => {
  const document = await newDocument();
  await document.call("add_markdown", { markdown: "שלום[^1]\n\n[^1]: הערה" });
  const { frames, width } = publish(await layoutOf(document.stored())).page(0, false);
  assert(frames.find(({ kind }) => kind === "rect").x > width / 2);
});

Deno.test("a short cell that needs shaping reports its missing glyphs", async () => {
  const document = await newDocument();
  const { warnings } = await document.call("add_table", { rows: [["שם"], ["\u{10fffd}"]] });
  assertEquals(warnings.map(({ code }) => code), ["missing_glyph"]);
});

Deno.test("a cover that asks for the whole page gets one page, with its content in the middle", async () => {
  for (
    const css of ["height:100vh;flex-direction:column;justify-content:center", "min-height:257mm;align-items:center"]
  ) {
    const cover =
      `<div style="display:flex;${css};padding:20pt;box-sizing:border-box;break-after:page"><h1 style="margin:0">Cover</h1></div>`;
    const { document, text } = await set(`${cover}<p>Next`);
    assertAlmostEquals(text("Cover").y, 428, 8);
    assertEquals((await readPages(await document.pdf())).map(({ text }) => text.trim()), ["Cover", "Next"]);
  }
});
