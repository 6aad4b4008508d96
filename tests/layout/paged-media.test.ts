import { assert, assertAlmostEquals, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { newDocument } from "../support/engine.ts";
import { readPages, renderPixels } from "../support/readers.ts";

const PAGE = "<!doctype html><style>body{margin:0;font:12pt Arial}</style>";
const MM = 72 / 25.4;
const filler = (count) => "<p>Lorem ipsum dolor sit amet, consectetur adipiscing elit.</p>".repeat(count);

async function set(html, setUp) {
  const document = await newDocument(setUp), { warnings = [] } = await document.call("add_html", { html });
  const bytes = await document.pdf(), pages = await readPages(bytes);
  const item = (text, page = 0) => pages[page].items.find((item) => item.text.includes(text));
  return { document, warnings, bytes, pages, item };
}

Deno.test("a fixed footer stands at the foot of each page, with its numbers", async () => {
  const { pages, item, warnings } = await set(
    `<style>.foot{position:fixed;bottom:0;left:0;right:0;text-align:center}.n:after{content:"Page " counter(page) " of " counter(pages)}</style>
    <div class="foot">Harbour Supplies · <span class="n"></span></div><h1>One</h1><h1 style="page-break-before:always">Two</h1>`,
  );
  assertEquals(warnings, []);
  pages.forEach(({ text }, index) => {
    assertStringIncludes(text, `Page ${index + 1} of 2`);
    assert(item("Harbour", index).y > 770);
  });
});

Deno.test("a whole document keeps its top margin, its full-height sidebar and its positioned pseudo-elements", async () => {
  const envelope = await set('<!DOCTYPE html><div style="margin-top:45mm">Address</div>');
  assertAlmostEquals(envelope.item("Address").y, 56.7 + 45 * MM + 10.5, 1);

  const sidebar = await set(
    `${PAGE}<style>@page{margin:0}</style><div style="display:flex;min-height:297mm"><div style="width:60mm;background:navy">Side</div><div>Main</div></div>`,
  );
  assertEquals([sidebar.pages.length, (await renderPixels(sidebar.bytes)).at(5, 838)], [1, [0, 0, 128]]);

  const { item } = await set(
    `${PAGE}<style>p::after{content:"7";position:absolute;right:0;top:0}</style><p style="position:relative">Total 10`,
  );
  assertEquals([item("Total").text, item("7").x > 520], ["Total 10", true]);
});

Deno.test("margin boxes give counters and running strings, and :first has its own", async () => {
  const { pages, item } = await set(`${PAGE}<style>
    @page { @top-right { content: string(chapter) } @bottom-center { content: counter(page) " / " counter(pages) } }
    @page :first { @top-right { content: none } }
    h1 { string-set: chapter content(); break-before: page }
    </style><h1>Alpha</h1>${filler(40)}<h1>Beta</h1>`);
  const heads = pages.map(({ items }) => items.filter(({ y }) => y < 56).map(({ text }) => text).join());
  assertEquals(heads, ["", "Alpha", "Beta"]);
  const number = item("2 / 3", 1);
  assertAlmostEquals(number.x + number.width / 2, 297.6, 1);
});

Deno.test("target-counter gives the page of what a link points at", async () => {
  const { pages } = await set(`${PAGE}<style>a::after{content:" on " target-counter(attr(href), page)}</style>
    <a href="#end">See</a>${filler(70)}<h2 id="end">End</h2>`);
  assertStringIncludes(pages[0].text, `See on ${pages.length}`);
  assert(pages.length > 2);
});

Deno.test("a named page has its own size, and its content that width", async () => {
  const { pages, item } = await set(`${PAGE}<style>@page wide{size:A4 landscape}p{text-align:right}</style>
    <p>One<section style="page:wide"><p>Two</section><p>Three`);
  assertEquals(pages.map(({ width }) => Math.round(width)), [595, 842, 595]);
  assertEquals([item("Two", 1).x > 740, item("Three", 2).x < 540], [true, true]);
});

Deno.test("a cover with no margins is followed by pages that have them", async () => {
  const { bytes, item, pages } = await set(`${PAGE}<style>@page{margin:30mm}@page:first{margin:0}</style>
    <div style="height:297mm;background:red;break-after:page">Cover</div><p style="margin:0;text-align:right">Text`);
  assertEquals([pages.length, (await renderPixels(bytes)).at(592, 838)], [2, [255, 0, 0]]);
  assertAlmostEquals(item("Text", 1).x + item("Text", 1).width, 595.3 - 30 * MM, 1);
});

Deno.test("the background of @page reaches the edge, and that of body the margins", async () => {
  const { at } = await renderPixels(
    (await set(`${PAGE}<style>@page{background:red}body{background:blue}</style>Text`)).bytes,
  );
  assertEquals([at(3, 3), at(300, 700)], [[255, 0, 0], [0, 0, 255]]);
});

Deno.test("a page that is too wide shrinks to fit, and says so when that is not enough", async () => {
  const wide = (width) => set(`${PAGE}<div style="width:${width}px;text-align:right">Edge</div>`);
  const { item, warnings } = await wide(800);
  assertAlmostEquals(item("Edge").x + item("Edge").width, 595.3 - 56.7, 1);
  assertEquals(warnings, []);
  assertEquals((await wide(2000)).warnings.map(({ code, block_id }) => [code, block_id]), [["outside_page", "b1"]]);
});

Deno.test("text that a box cuts off is reported, unless the author hid it", async () => {
  const codes = async (css) =>
    (await set(`${PAGE}<p>Shown<p style="overflow:hidden;${css}">${"long ".repeat(60)}`)).warnings.map((
      { code, block_id },
    ) => `${code} ${block_id}`);
  assertEquals(await codes("height:20pt"), ["clipped_text b1.2"]);
  assertEquals(await codes("white-space:nowrap"), ["clipped_text b1.2"]);
  assertEquals(await codes("white-space:nowrap;text-overflow:ellipsis"), []);
  assertEquals(await codes("position:absolute;width:1px;height:1px"), []);
  assertEquals(await codes("position:absolute;left:-9999px"), []);
});

Deno.test("columns are balanced, and go on over pages", async () => {
  const words = (count) => Array.from({ length: count }, (_, i) => `<div>w${i}</div>`).join("");
  const short = await set(`${PAGE}<div style="columns:3">${words(9)}</div>`);
  assertEquals(new Set(["w0", "w3", "w6"].map((word) => short.item(word).y)).size, 1);
  const long = await set(`${PAGE}<div style="columns:2">${words(150)}</div>`);
  assertEquals(long.pages.length, 2);
  assertEquals(long.pages.flatMap(({ text }) => text.match(/w\d+/g)), words(150).match(/w\d+/g));
});

Deno.test("counters nest, and a list starts and runs as its attributes say", async () => {
  const { pages: [{ text }] } = await set(
    `${PAGE}<style>.n{counter-reset:c}.n>b::before{counter-increment:c;content:counters(c,".") " "}</style>
    <div class=n><b>A</b><div class=n><b>B</b> <b>C</b></div></div><ol reversed><li>x<li value=7>y<li>z</ol><ol start=4><li>p<ol><li>q</ol><li>r</ol>`,
  );
  assertEquals(text.replace(/\s+/g, " ").trim(), "1 A 1.1 B 1.2 C 3. x 7. y 6. z 4. p 1. q 5. r");
});

Deno.test("a block of a whole document is replaced inside that document's boxes", async () => {
  const { document } = await set(`${PAGE}<main style="padding:40pt 100pt"><h1>Old</h1><p>Kept</p></main>`);
  await document.call("add_markdown", { markdown: "New", replace: "b1.1" });
  const [{ items }] = await readPages(await document.pdf());
  assertEquals(items.map(({ text, x }) => [text, Math.round(x)]), [["New", 157], ["Kept", 157]]);
  await document.call("remove_block", { block_id: "b1" });
  assertEquals((await document.call("preview_layout")).blocks, []);
});

Deno.test("headers know their section, roman numbers and the date, and name what they do not know", async () => {
  const document = await newDocument({ markdown: `# Title\n\n## First\n\n${"Text\n\n".repeat(70)}## Second` });
  const { warnings } = await document.call("set_header_footer", {
    header: { left: "{section} {page:roman}", right: "{date} {chapter}" },
  });
  assertEquals(warnings.map(({ code }) => code), ["unknown_placeholder"]);
  const pages = await readPages(await document.pdf());
  assertEquals(
    pages.map(({ items }) => items[0].text),
    ["First i", "First ii", "Second iii"].slice(0, pages.length - 1).concat(`Second ${"i".repeat(pages.length)}`),
  );
  assertStringIncludes(pages[0].text, `${new Date().getFullYear()} {chapter}`);
});

Deno.test("initial-letter drops a capital to the baseline of its last line, and the lines stand beside it", async () => {
  const { pages: [{ items }] } = await set(
    `${PAGE}<style>p::first-letter{initial-letter:3}</style><p style="width:90pt">The ${"word ".repeat(20)}`,
  );
  const [capital, ...lines] = items;
  assertAlmostEquals(capital.y, lines[2].y, 1);
  assertEquals(lines.slice(0, 4).map(({ x }) => x > capital.x + 10), [true, true, true, false]);
});

Deno.test("text is reported when it is cut off at the left, by a collapsed box, or in a fixed box", async () => {
  for (
    const [html, code] of [
      ['<div style="overflow:hidden"><p style="margin-left:-40px">Lost words</div>', "clipped_text"],
      ['<div style="overflow:hidden;position:relative"><p style="position:absolute">Lost</div>', "clipped_text"],
      ['<div style="position:fixed;bottom:0;width:20px;overflow:hidden">Unbreakable</div>', "clipped_text"],
      ['<div style="position:relative"><p style="position:absolute;bottom:80px">Above</div>', "outside_page"],
      ['<table><td><div style="height:9px;line-height:700px">a<br>b<br>c</div></table>', "outside_page"],
      ['<div style="position:absolute;bottom:0;line-height:700px">a<br>b<br>c<br>d</div>', "outside_page"],
      ['<div style="display:flex"><i style="flex:0 0 100%"></i><p style="overflow:hidden">Lost</div>', "clipped_text"],
      [
        '<div style="position:absolute;bottom:0;overflow:hidden"><p style="position:absolute">Lost</div>',
        "clipped_text",
      ],
      ['<div style="position:absolute;bottom:0">Far above<p style="height:2000px"></div>', "outside_page"],
      ['<div style="display:table;overflow:hidden"><p style="position:relative;top:60px">Lost</div>', "clipped_text"],

      [
        '<table style="table-layout:fixed;width:30px;overflow:hidden"><td><nobr>Lost at the side</table>',
        "clipped_text",
      ],
      ['<div style="overflow:hidden"><p style="transform:translateX(-40px)">Lost words</div>', "clipped_text"],
      ['<div style="overflow:hidden;height:40px"><p style="transform:scale(1)">a<br>b<br>c<br>d</div>', "clipped_text"],
      [
        '<div style="display:flex;flex-direction:column;height:0"><p style="overflow:hidden;height:90px">Lost</div>',
        "clipped_text",
      ],
      [`<div style="transform:translateY(30px)">${"Line<br>".repeat(90)}</div>`, "outside_page"],
      ['<div style="float:right;width:3000px">Far left</div>', "outside_page"],
      ['<div style="position:fixed;bottom:-100px">Lost</div>', "outside_page"],
      ['<div style="position:fixed;bottom:0">\u{10fffd}</div>', "missing_glyph"],
    ]
  ) {
    const { warnings } = await set(`${PAGE}<p>Seen</p>${html}`);
    assertEquals(warnings.map(({ code, block_id }) => [code, block_id]), [[code, "b1.2"]], html);
  }
});

Deno.test("a box that clips shows the line that a page with no room must take", async () => {
  const scroller = '<div style="overflow:auto;height:120px"><p>w1<p>w2</div>';
  const { pages } = await set(`<div style="display:table;padding-bottom:2000px">${scroller}</div>`);
  assertEquals(pages.flatMap(({ text }) => text.match(/w\d/g) ?? []), ["w1", "w2"]);
});

Deno.test("padding that is taller than a page comes to an end", async () => {
  for (const start of [PAGE, ""]) {
    const html = '<div style="display:flex;padding-bottom:2000px"><p style="height:1200px">w1</div><p>w2';
    const table = '<div style="display:table;padding-bottom:2000px"><div style="display:grid"><p>w3</div></div>';
    const { pages } = await set(start + html + table);
    assertEquals(pages.flatMap(({ text }) => text.match(/w\d/g) ?? []), ["w1", "w2", "w3"]);
  }
});

Deno.test("text that overflows into padding at a page's end is not clipped away with it", async () => {
  const inner = '<div style="display:flex;flex-direction:column;padding:40px"><div style="height:40px"><p>w1<p>w2<p>w3';
  const document = await newDocument({ page_size: "400x300", margin: 30 });
  await document.call("add_html", { html: `<div style="overflow:hidden"><div style="height:155pt">w0</div>${inner}` });
  const pages = await readPages(await document.pdf());
  assertEquals(pages.flatMap(({ text }) => text.match(/w\d/g) ?? []), ["w0", "w1", "w2", "w3"]);
});

Deno.test("an item that is centred on a page's last line goes to the next", async () => {
  const row = '<div style="display:flex;align-items:center;height:1456pt"><p style="margin:0">w1</div>';
  assertEquals((await set(PAGE + row)).pages.map(({ text }) => text.trim()).slice(0, 2), ["", "w1"]);
});

Deno.test("what follows a forced break in a box that clips is kept", async () => {
  const box = '<div style="display:grid;padding:20px;overflow:auto;height:20px">';
  const { pages } = await set(`${box}<div style="break-after:page">w1</div><div>w2</div></div>`);
  assertEquals(pages.flatMap(({ text }) => text.match(/w\d/g) ?? []), ["w1", "w2"]);
});

Deno.test("a folded panel, a drawer and a box that is scaled to fit raise no warning", async () => {
  for (
    const html of [
      '<div style="display:grid;grid-template-rows:0fr"><div style="overflow:hidden;padding:4px">Folded</div></div>',
      '<nav style="position:fixed;left:0;width:90px;transform:translateX(-100%)">Drawer</nav>',
      '<div style="overflow:hidden;width:100px"><p style="width:400px;text-align:right;scale:.25;transform-origin:0 0">Fits</div>',
    ]
  ) assertEquals((await set(`${PAGE}<p>Seen</p>${html}`)).warnings, [], html);
});

Deno.test("text that is shifted out of a page's part of a box is reported", async () => {
  const shifted = '<p style="position:relative;top:60px">Lost<p style="break-before:page;height:99px">Seen';
  const { warnings } = await set(`<div style="overflow:hidden">${shifted}</div>`);
  assertEquals(warnings.map(({ code }) => code), ["clipped_text"]);
});

Deno.test("text that overflows a box in a cell is kept when the row is cut", async () => {
  const overflowing = `<div style="max-height:90px">${"x<br>".repeat(12)}</div>`;
  const { pages } = await set(`${PAGE}<table><td>${"x<br>".repeat(50)}${overflowing}</table>`);
  assertEquals(pages.flatMap(({ items }) => items).filter(({ text }) => text.includes("x")).length, 62);
});

Deno.test("a margin box reports the glyphs that it lacks", async () => {
  const { document } = await set(`${PAGE}<style>@page{@top-center{content:"\u{10fffd}"}}</style>${filler(90)}`);
  assertEquals((await document.call("preview_layout")).warnings.map(({ code }) => code), ["missing_glyph"]);
});

Deno.test("deeply nested columns and paddings come to an end, with all their text", async () => {
  for (const open of ['<div style="columns:2;gap:0">', '<div style="padding-bottom:30px;break-inside:avoid">']) {
    for (const start of ["", PAGE]) {
      const { pages } = await set(start + open.repeat(60) + "<p>x x x</p>".repeat(60));
      assertEquals(pages.flatMap(({ items }) => items).map(({ text }) => text).join().match(/x/g).length, 180);
    }
  }
});

Deno.test("a small page that would repeat itself beyond all use is refused", async () => {
  const counters = `<style>div{counter-reset:a}div::before{content:counters(a,"${"x".repeat(5000)}")}</style>`;
  const fixed = '<div style="position:fixed">f</div>'.repeat(3000);
  await assertRejects(() => set(counters + "<div>".repeat(200)), Error, "CSS generates");
  await assertRejects(() => set(`${fixed}<div style="height:900000px">a</div>`), Error, "Fixed content");
});

Deno.test("a box in a fragment grows past its height to hold its text, and one in a whole page does not", async () => {
  const html = '<div style="height:20px">a<br>b<br>c</div><div>next</div>';
  for (const [start, below] of [["", true], [PAGE, false]]) {
    const { pages: [{ items }] } = await set(start + html);
    const y = (word) => items.find(({ text }) => text === word).y, down = Math.sign(y("b") - y("a"));
    assertEquals((y("next") - y("c")) * down > 0, below);
  }
});
