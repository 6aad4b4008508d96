import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, handleOf, line, opened, text, withRevision } from "../../support/foreign.ts";
import { renderPixels } from "../../support/readers.ts";

const MAX_REPLY_BYTES = 40_000;

/** Every reply to extract_text, following its pointers to the rest. */
async function allReplies(document, args) {
  const replies = [await document.call("extract_text", args)];
  for (let last = replies[0]; last.next_pages || last.next_offset; replies.push(last)) {
    last = await document.call("extract_text", { ...args, pages: last.next_pages, offset: last.next_offset });
  }
  for (const reply of replies) assert(JSON.stringify(reply).length < MAX_REPLY_BYTES);
  return replies;
}

Deno.test("a file that is opened, read, rendered and output comes back byte for byte", async () => {
  const bytes = withRevision(await foreignPdf(line("Hello")), { 90: "(unused)" });
  const document = await opened(bytes);
  assertEquals(await document.pageTexts(), ["Hello"]);
  await document.call("render_page");
  assertEquals(await document.pdf(), bytes);
});

Deno.test("open_pdf reports the metadata and outline of a composed file", async () => {
  const composed = await newDocument({
    title: "Łódź & co",
    author: "Finance",
    language: "pl",
    conformance: ["pdfa-4"],
  });
  await composed.call("add_markdown", { markdown: "# One\n\n## Sub" });
  await composed.call("add_page");
  await composed.call("add_markdown", { markdown: "# Two" });
  const { metadata, outline, page_count } = (await opened(composed.pdf())).result;
  assertEquals([metadata.title, metadata.author, metadata.language, metadata.pdf_version], [
    "Łódź & co",
    "Finance",
    "pl",
    "2.0",
  ]);
  assertEquals(page_count, 2);
  assertEquals(outline.map(Object.values), [["One", 1, 1], ["Sub", 2, 1], ["Two", 1, 2]]);
});

Deno.test("an outline that loops is listed once", async () => {
  const bytes = foreignPdf("", ({ catalog, set, add }) => {
    const item = add({ Title: text("Only") });
    set(item, { Next: item, First: item });
    set(catalog, { Outlines: add({ First: item }) });
  });
  assertEquals((await opened(bytes)).result.outline, [{ title: "Only", level: 1 }]);
});

Deno.test("a long list of fields is cut to fit, and extract_text gives the rest", async () => {
  const names = Array.from({ length: 1500 }, (_, index) => `field ${index}`);
  const document = await opened(foreignPdf("", ({ catalog, set, add }) => {
    set(catalog, { AcroForm: { Fields: names.map((name) => add({ FT: "Tx", T: text(name) })) } });
  }));
  const { form_fields, more } = document.result;
  assert(JSON.stringify(document.result).length < MAX_REPLY_BYTES);
  assertStringIncludes(more[0], `list "form_fields" and offset ${form_fields.length}`);
  const rest = await allReplies(document, { list: "form_fields", offset: form_fields.length });
  assertEquals([...form_fields, ...rest.flatMap((reply) => reply.form_fields)].map(({ name }) => name), names);
});

Deno.test("following next_pages gives every line and every match once, also from a page too long for one reply", async () => {
  const linesOf = (page) =>
    Array.from({ length: page === 7 ? 3000 : 40 }, (_, row) => `page ${page} row ${row} needle in a haystack`);
  const pages = Array.from({ length: 60 }, (_, page) => linesOf(page));
  const document = await opened(
    foreignPdf(
      pages.map((lines) => lines.map((words, row) => line(words, 50, lines.length * 14 - row * 14)).join("")),
      ({ pages, set }) => set(pages[7], { MediaBox: [0, 0, 600, 42_100] }),
    ),
  );
  const replies = await allReplies(document, {});
  assert(replies.length > 3);
  assertEquals(replies.flatMap((reply) => reply.pages).flatMap((page) => page.text.trim().split("\n")), pages.flat());
  const matches = (await allReplies(document, { query: "NEEDLE" })).flatMap((reply) => reply.matches);
  assertEquals(
    new Set(matches.map(({ page_number, boxes }) => `${page_number} ${boxes[0].y}`)).size,
    pages.flat().length,
  );
  assertEquals(matches.length, pages.flat().length);
});

Deno.test("a match's box lies on its ink, however the page is cropped and turned", async () => {
  for (const Rotate of [0, 90, 180, 270]) {
    const bytes = await foreignPdf(
      line("needle", 200, 500),
      ({ pages, set }) => set(pages[0], { Rotate, CropBox: [40, 70, 500, 700] }),
    );
    const [{ boxes: [box] }] = (await (await opened(bytes)).call("extract_text", { query: "needle" })).matches;
    const pixels = await renderPixels(bytes);
    assertEquals(
      pixels.ink(box.x - 1, box.y - 1, box.width + 2, box.height + 2),
      pixels.ink(0, 0, Rotate % 180 ? 630 : 460, Rotate % 180 ? 460 : 630),
    );
    assertAlmostEquals(Math.max(box.width, box.height), 36, 1);
  }
});

Deno.test("a page with no text layer says so and points to render_page", async () => {
  const document = await opened(foreignPdf([line("Text"), "600 0 0 800 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"]));
  for (const args of [{}, { query: "text" }]) {
    const [warning, ...others] = (await document.call("extract_text", args)).warnings;
    assertEquals([warning.code, warning.page_number, others], ["no_text_layer", 2, []]);
    assertStringIncludes(warning.message, "render_page");
  }
});

Deno.test("a composed document gives its text in any script", async () => {
  const lines = ["Łódź → Київ 😀", "مرحبا بكم", "किताब प्रिंट", "倉庫の在庫"];
  const document = await newDocument();
  for (const text of lines) await document.call("add_text", { text });
  assertEquals((await document.call("extract_text")).pages[0].text.split("\n"), lines);
});

Deno.test("a source that is no PDF is refused by name", async () => {
  for (const content of ["", "<html>Not found</html>"]) {
    assertEquals((await failureOf(opened(content))).code, "not_a_pdf");
  }
});

Deno.test("sizes, boxes and regions are real points on a page with a larger unit", async () => {
  const document = await opened(
    foreignPdf(line("needle", 100, 700), ({ pages, set }) => set(pages[0], { UserUnit: 2 })),
  );
  assertEquals(document.result.metadata.page_width, 1200);
  assertStringIncludes((await document.call("render_page")).text, "1200 × 1600 pt");
  const [{ boxes: [box] }] = (await document.call("extract_text", { query: "needle" })).matches;
  assertAlmostEquals(box.x, 200, 0.2);
  assertEquals(
    await handleOf(await document.call("redact_pdf", { regions: [{ page_number: 1, ...box }] })).pageTexts(),
    [""],
  );
});

Deno.test("a change starts from the revision that viewers show, not from an object that merely lies later in the file", async () => {
  const bytes = await foreignPdf(line("old text"));
  const number = /\/Contents (\d+)/.exec(new TextDecoder().decode(bytes))[1];
  const streamOf = (words) => `<</Length ${line(words).length}>>\nstream\n${line(words)}\nendstream`;
  const revised = withRevision(bytes, {
    [number]: `${streamOf("new text")}\nendobj\n${number} 0 obj\n${streamOf("stray text")}`,
  });
  const changed = handleOf(await (await opened(revised)).call("redact_pdf", { terms: ["text"] }));
  assertEquals((await changed.pageTexts())[0].trim(), "new");
});
