import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { newDocument } from "../support/engine.ts";
import { readPages, renderPixels, withPdfjs } from "../support/readers.ts";

const numbered = (count, name) => Array.from({ length: count }, (_, i) => `${name}${i}`);
const filler = (words) => "Lorem ipsum dolor sit amet. ".repeat(words / 5);
const codesOf = ({ warnings = [] }) => warnings.map((warning) => warning.code);

async function pagesOf(markdown, setUp) {
  const document = await newDocument(setUp);
  await document.call("add_markdown", { markdown });
  return readPages(await document.pdf());
}

Deno.test("a line advances by the larger of line_height and 1.25 times the font size", async () => {
  const document = await newDocument({ margin: 10 });
  assertEquals((await document.call("add_text", { text: "a", line_height: 6 })).position, { x: 10, y: 23.75, page: 0 });
  assertEquals((await document.call("add_text", { text: "a\nb", line_height: 20 })).position.y, 63.75);
});

Deno.test("a paragraph leaves no single line at the foot or the head of a page", async () => {
  for (let above = 47; above <= 53; above++) {
    const document = await newDocument();
    await document.call("add_text", { text: numbered(above, "filler").join("\n") });
    await document.call("add_text", { text: numbered(5, "line").join("\n") });
    const counts = (await readPages(await document.pdf())).map(({ text }) => text.match(/line/g)?.length ?? 0);
    assert(!counts.includes(1), `after ${above} lines: ${counts}`);
  }
});

Deno.test("add_page starts a page of its own size, and an unset one is the document's", async () => {
  const document = await newDocument({ page_size: "letter" });
  assertEquals((await document.call("add_page", { orientation: "landscape" })).page_number, 2);
  assertEquals((await document.call("add_page")).page_number, 3);
  const sizes = (await readPages(await document.pdf())).map(({ width, height }) => [width, height]);
  assertEquals(sizes, [[612, 792], [792, 612], [612, 792]]);
});

Deno.test("page breaks in HTML work at any depth and leave no blank page", async () => {
  const document = await newDocument();
  const section = (name) =>
    `<div style="page-break-before:always;page-break-after:always;border:1px solid">${name}</div>`;
  await document.call("add_html", {
    html: `<div style="padding:8px;background:#eee">${section("One")}${section("Two")}</div>`,
  });
  assertEquals((await readPages(await document.pdf())).map(({ text }) => text.trim()), ["One", "Two"]);
});

Deno.test("headers and footers give the page, the total and the first heading as title", async () => {
  const document = await newDocument();
  const furniture = {
    header: { left: "{title}" },
    footer: { center: "Page {page} of {pages}" },
    skip_first_page: true,
  };
  await document.call("set_header_footer", furniture);
  await document.call("add_markdown", { markdown: `# Costs of $& {page}\n\n${filler(2000)}` });
  const bytes = await document.pdf(), pages = await readPages(bytes);
  assert(pages.length > 2 && !pages[0].text.includes("Page 1"));
  pages.slice(1).forEach(({ items, width }, i) => {
    assertEquals([items[0].text, items.at(-1).text], ["Costs of $& {page}", `Page ${i + 2} of ${pages.length}`]);
    assertAlmostEquals(items.at(-1).x + items.at(-1).width / 2, width / 2, 0.1);
  });
  assertEquals(
    await withPdfjs(bytes, async (pdf) => (await pdf.getMetadata()).metadata.get("dc:title")),
    "Costs of $& {page}",
  );
});

Deno.test("a header that its margin cannot hold moves the text down", async () => {
  const document = await newDocument({ margin: 10 });
  await document.call("add_text", { text: "Body" });
  await document.call("set_header_footer", { header: { left: "One\nTwo" } });
  const [{ items: [, two, body] }] = await readPages(await document.pdf());
  assert(body.text === "Body" && body.y - body.size > two.y);
  assertEquals((await document.call("set_header_footer", { header: {} })).position.y, 23.75);
});

Deno.test("contents that run to several pages point at the pages where the headings are", async () => {
  const titles = numbered(130, "Section "), document = await newDocument();
  await document.call("add_markdown", { markdown: "# Report\n\n[TOC]" });
  for (const title of titles) await document.call("add_markdown", { markdown: `## ${title}\n\n${filler(60)}` });
  const bytes = await document.pdf(), pages = await readPages(bytes);
  const real = titles.map((title) => pages.findLastIndex(({ items }) => items.some((item) => item.text === title)) + 1);
  const printed = pages.flatMap(({ text }) =>
    [...text.matchAll(/Section \d+ +(\d+)/g)].map((match) => Number(match[1]))
  );
  assert(real[0] > 2);
  assertEquals(printed, real);

  await withPdfjs(bytes, async (pdf) => {
    const pageOf = async ({ dest }) =>
      await pdf.getPageIndex((typeof dest === "string" ? await pdf.getDestination(dest) : dest)[0]) + 1;
    const links = await (await pdf.getPage(1)).getAnnotations();
    assert(links.length > 20);
    assertEquals(await Promise.all(links.map(pageOf)), real.slice(0, links.length));
    const [report] = await pdf.getOutline();
    assertEquals(report.items.map((item) => item.title), titles);
    assertEquals(await Promise.all(report.items.map(pageOf)), real);
  });
});

Deno.test("each footnote stands at the foot of the page that holds its mark", async () => {
  const names = numbered(30, "n");
  const pages = await pagesOf(
    names.map((name) => `${filler(80)} mark${name}.[^${name}]\n\n[^${name}]: note${name} ${filler(30)}`).join("\n\n"),
  );
  for (const { items, text } of pages) {
    assertEquals(text.match(/(?<=note)n\d+/g), text.match(/(?<=mark)n\d+/g));
    const lastMark = items.findLast((item) => item.text.includes("mark")),
      firstNote = items.find((item) => item.text.includes("note"));
    if (lastMark) assert(firstNote.y > lastMark.y);
  }
  assertEquals(pages.flatMap(({ text }) => text.match(/(?<=note)n\d+/g) ?? []), names);
});

Deno.test("a footnote longer than a page goes on over the next", async () => {
  const words = numbered(3000, "w");
  const pages = await pagesOf(`Before[^a] it.\n\nAfter\n\n[^a]: ${words.join(" ")}`);
  assertEquals(pages.flatMap(({ text }) => text.match(/w\d+/g) ?? []), words);
  assert(pages.some(({ text }) => text.includes("After")));
});

Deno.test("footnotes are numbered through the document, across calls and edits", async () => {
  const document = await newDocument();
  const { block_id } = await document.call("add_markdown", { markdown: "Later[^1]\n\n[^1]: beta" });
  await document.call("add_markdown", { markdown: "Sooner[^1]\n\n[^1]: alpha", before: block_id });
  assertEquals((await readPages(await document.pdf()))[0].text.replace(/\s/g, ""), "Sooner1Later21alpha2beta");
});

Deno.test("a footnote that is cited twice keeps one number, and is printed while any mark remains", async () => {
  const document = await newDocument(),
    words = async () => (await readPages(await document.pdf()))[0].text.replace(/\s/g, "");
  const { block_id } = await document.call("add_markdown", {
    markdown: "A[^x] B[^y] C[^x]\n\nD[^y]\n\n[^x]: ex\n[^y]: why",
  });
  assertEquals(await words(), "A1B2C1D21ex2why");
  await document.call("remove_block", { block_id: `${block_id}.1` });
  assertEquals(await words(), "D11why");
});

Deno.test("placed content warns when it covers text or leaves the page, until it is moved", async () => {
  const document = await newDocument();
  const { position } = await document.call("add_text", { text: "Short line" });
  const beside = await document.call("add_text", { text: "Beside", x: 400, y: 57 });
  assertEquals([codesOf(beside), beside.position], [[], position]);

  const over = await document.call("add_text", { text: "Over", x: 60, y: 58 });
  const off = await document.call("add_text", { text: "Off\nthe\npage", y: 830 });
  assertEquals([codesOf(over), codesOf(off)], [["overlap"], ["outside_page"]]);
  assertEquals(codesOf(await document.call("output_pdf", { destroy: false })).sort(), ["outside_page", "overlap"]);

  await document.call("add_text", { text: "Over", x: 60, y: 120, replace: over.block_id });
  await document.call("remove_block", { block_id: off.block_id });
  assertEquals(codesOf(await document.call("preview_layout")), []);
  assertEquals(codesOf(await document.call("add_text", { text: filler(200) })), ["overlap"]);
});

Deno.test("content placed on a page keeps that page when the flow shrinks", async () => {
  const document = await newDocument();
  const { block_id } = await document.call("add_page");
  await document.call("add_text", { text: "Pinned", y: 100, page_number: 2 });
  await document.call("remove_block", { block_id });
  assertEquals((await readPages(await document.pdf())).map(({ text }) => text.trim()), ["", "Pinned"]);
});

Deno.test("a link to nothing and empty contents are reported while they stand", async () => {
  const document = await newDocument();
  await document.call("add_markdown", { markdown: "[TOC]\n\nSee [costs](#costs)." });
  assertEquals(codesOf(await document.call("preview_layout")), ["empty_contents", "broken_link"]);
  await document.call("add_markdown", { markdown: "## Costs" });
  assertEquals(codesOf(await document.call("preview_layout")), []);
});

Deno.test("preview_layout pages through a long document, and groups its warnings", async () => {
  const document = await newDocument(), names = numbered(400, "p");
  await document.call("add_markdown", {
    markdown: names.map((name, i) => `${name} ${String.fromCodePoint(0x10f000 + i)}`).join("\n\n"),
  });
  const seen = [];
  for (let pages = "all"; pages;) {
    const reply = await document.call("preview_layout", { pages });
    assert(JSON.stringify(reply).length < 16_000);
    assertStringIncludes(reply.warnings.at(-1).message, "396 more");
    seen.push(...reply.blocks.map(({ text }) => text.split(" ")[0]));
    pages = reply.next_pages;
  }
  assertEquals(seen, names);
});

Deno.test("a quotation's bar and a list's marker stand where right-to-left text starts", async () => {
  const document = await newDocument();
  await document.call("add_markdown", { markdown: "> שלום עולם\n\n- אחד" });
  const { blocks } = await document.call("preview_layout"), pixels = await renderPixels(await document.pdf());
  for (const { box } of blocks) assert(box.x > 400, "nothing is painted on the left");
  assert(pixels.at(537.5, 64).some((channel) => channel < 245));
});

Deno.test("a paragraph that stays with what follows gives up only its last lines", async () => {
  const lines = numbered(6, "Line").join("<br>");
  const pages = await pagesOf(
    `<div style="height: calc(100vh - 110pt)">Top</div><p style="break-after: avoid">${lines}</p>` +
      '<div style="height: 60pt; break-inside: avoid">Next</div>',
  );
  assertEquals(pages[1].text.trim().split(/\s+/), ["Line4", "Line5", "Next"]);
});
