import { assert, assertAlmostEquals, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { UserError } from "../../../src/model/errors.ts";
import { decode, encode } from "../../../src/store/shared/encoding.ts";
import { publish } from "../../../src/tools/composing/publish.ts";
import { layoutOf } from "../../../src/tools/composing/session.ts";
import { assertNoOverlap, textsOf } from "../../layout/texts.ts";
import { callTool, dataUri, documentHandle, newDocument } from "../../support/engine.ts";
import { readPages } from "../../support/readers.ts";

const PICTURE = dataUri('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>', "image/svg+xml");
const PROSE = "Ships come in on the tide, and go out on the next one with all that they need. ".repeat(6) + "\n\n";

/** Each page's text, and what stands in its margins. */
async function pagesOf(document) {
  const joined = (texts) => texts.map(({ text }) => text.trim()).join("|");
  return (await textsOf(document.stored())).map((texts) => ({
    body: joined(texts.filter(({ repeated }) => !repeated)),
    margins: joined(texts.filter(({ repeated }) => repeated)),
  }));
}

/** With a size of type of its own, a report is not set smaller to save a page. */
const UNSHRUNK = { theme: "report", css: "body { font-size: 9.99pt }" };

async function bodiesOf(args) {
  return (await pagesOf(await newDocument(args))).map(({ body }) => body);
}

async function published(document) {
  return publish(await layoutOf(document.stored()));
}

async function colorsOf(document) {
  const flat = (frames) => frames.flatMap((frame) => frame.frames ? flat(frame.frames) : [frame]);
  return flat((await published(document)).page(0, false).frames)
    .map(({ run, color, fill }) => [run?.text.trim(), color ?? fill]);
}

Deno.test("a plain document stores no design, and keeps its quotes and front matter as they were", async () => {
  const document = await newDocument({ theme: "plain", markdown: `---\ntitle: T\n---\n"It's"` });
  assertEquals([document.stored().design, document.stored().entries[0].source.design], [undefined, undefined]);
  assertEquals(await pagesOf(document), [{ body: `title|T|"It's"`, margins: "" }]);
});

Deno.test("a report has a bare cover, then its title, section and number on each page", async () => {
  const markdown =
    `---\ntitle: Tides: a study\nauthor: [A, "B, Jr"]\nlang: en-GB\nedition: 2\n---\n# Tides: a study\n` +
    `# Ebb\n${PROSE.repeat(12)}`;
  const document = await newDocument({ theme: "report", markdown }), pages = await pagesOf(document);
  assertEquals(pages[0], { body: "Tides: a study|A|B, Jr|Edition:|2", margins: "" });
  assertEquals(pages.slice(1).map(({ margins }) => margins), ["Tides: a study|Ebb|2", "Tides: a study|Ebb|3"]);
  assertEquals((await published(document)).metadata, {
    title: "Tides: a study",
    author: "A, B, Jr",
    language: "en-GB",
  });
});

Deno.test("create_pdf's own title and author win over the front matter's", async () => {
  const markdown = "---\ntitle: T\nauthor:\n  - name: A\n    affiliation: U\n---\nText";
  const document = await newDocument({ theme: "academic", title: "Mine", author: "Me", markdown });
  assertEquals((await published(document)).metadata, { title: "Mine", author: "Me", language: undefined });
  assertEquals((await pagesOf(document))[0].body, "T|A|U|Text");
});

Deno.test("a header or footer replaces the theme's own, and stays off the cover", async () => {
  const document = await newDocument({ theme: "report", markdown: "---\ntitle: T\n---\n# S\nText" });
  const margins = async () => (await pagesOf(document)).map(({ margins }) => margins);
  await document.call("set_header_footer", { footer: { center: "p{page}" } });
  assertEquals(await margins(), ["", "T|S|p2"]);
  await document.call("set_header_footer", { header: {} });
  assertEquals(await margins(), ["", "p2"]);
});

Deno.test("text, tables and charts follow the theme and css, and their values stay as typed", async () => {
  const document = await newDocument({ theme: "report", accent: "#800000", css: "td { color: #010203 }" });
  await document.call("add_text", { text: '"Plain"' });
  await document.call("add_table", { rows: [["Head"], [`<b>"a"</b> &amp;`, "extra"]] });
  await document.call("add_chart", { type: "bar", labels: ["x"], series: [{ values: [1] }] });
  const colors = await colorsOf(document), byText = new Map(colors);
  assertEquals([byText.get("Head"), byText.get(`<b>"a"</b> &amp;`), byText.get("extra")], [0x800000, 0x10203, 0x10203]);
  assert(byText.has('"Plain"'));
  assert(
    colors.slice(colors.findIndex(([text]) => text === "extra")).some(([text, fill]) => !text && fill === 0x800000),
  );
  assertEquals([document.stored().font.family, (await pagesOf(document))[0].margins], ["inter", "1"]);
});

Deno.test("a pale accent is darkened for text, and any rule of the author's wins over the theme", async () => {
  const markdown = "## Pale\n### Own\n<style>* + h3 { color: #00f }</style>";
  const colors = new Map(await colorsOf(await newDocument({ theme: "report", accent: "yellow", markdown })));
  assert(colors.get("Pale") >> 16 < 0x80 && (colors.get("Pale") & 0xff) === 0);
  assertEquals(colors.get("Own"), 0xff);
  await assertRejects(() => newDocument({ accent: "bleu" }), UserError, "Unknown color");
});

Deno.test("css may set the page, and what it cannot do is reported", async () => {
  const css = "@page { size: A5; margin: 30pt } p { offset-path: circle() }";
  const created = await callTool("create_pdf", { theme: "academic", css, markdown: "One" });
  assertEquals(created.page_size, "A5");
  assertStringIncludes(created.warnings[0].message, "offset-path");
  const added = await documentHandle(created.document_id).call("add_markdown", { markdown: "# Two" });
  assertEquals([added.warnings, added.position.x], [undefined, 30]);
});

Deno.test("a whole document with style sheets keeps its look, and is told so", async () => {
  const html = (head) => `<!doctype html>${head}<p>"a"`;
  const own = await callTool("create_pdf", { theme: "report", html: html("<style>p { margin: 0 }</style>") });
  assertStringIncludes(own.warnings[0].message, "keeps its own look");
  assertEquals(await bodiesOf({ theme: "report", html: html("") }), ["“a”"]);
});

Deno.test("a stored copy is laid out the same", async () => {
  const markdown = `---\ntitle: T\n---\n# "S"\n${PROSE.repeat(12)}`;
  const document = await newDocument({ theme: "academic", accent: "teal", css: "p { font-size: 13pt }", markdown });
  await document.call("add_table", { rows: [["a"], ["1"]] });
  assertEquals(await textsOf(decode(encode(document.stored()))), await textsOf(document.stored()));
});

Deno.test("captions come from a picture's title or alt, or from a paragraph that says so", async () => {
  const table = "\n\n| h |\n|-|\n| c |\n\n";
  const cases = [
    [`![Alt](${PICTURE} "Title")`, "Title"],
    [`![Alt](${PICTURE})`, "Alt"],
    [`![Alt](${PICTURE})\n\n*Figure 2: Own*`, "Figure 2:|Own"],
    [`![Alt](${PICTURE})\n**Fig. 2.** Own`, "Fig. 2.|Own"],
    [`${table}Table: Below`, "Below|h|c"],
    [`Table 1. One${table}Table 2. Two${table}`, "Table 1.|One|h|c|Table 2.|Two|h|c"],
    [`${table}Table 1. One${table}Table 2. Two`, "Table 1.|One|h|c|Table 2.|Two|h|c"],
    [`${table}Table 1. One${table}`, "h|c|Table 1.|One|h|c"],
    [`${table}Table 1 shows it.`, "h|c|Table 1 shows it."],
    [`${table}Table 1.2 shows it.`, "h|c|Table 1.2 shows it."],
  ];
  for (const [markdown, text] of cases) assertEquals(await bodiesOf({ theme: "report", markdown }), [text]);
  assertEquals(await bodiesOf({ theme: "letter", markdown: `![Logo](${PICTURE})\n\nDear` }), ["Dear"]);
});

Deno.test("{#id} names a heading, in any theme", async () => {
  const document = await newDocument({ markdown: "# One {#first}\n[a](#first) [b](#two-x)\n# Two `{#x}`" });
  assertEquals((await published(document)).bookmarks.map(({ title }) => title), ["One", "Two {#x}"]);
  assertEquals((await document.call("preview_layout")).warnings ?? [], []);
});

Deno.test("the letters of a template are not numbered as the pages of one", async () => {
  const markdown = "---\nfrom: Us\nto: |\n  {{ name }}\n  Quay 1\nsubject: Hello\n---\nText";
  const document = await newDocument({ theme: "letter", markdown, data: '[{"name": "*A*"}, {"name": "B"}]' });
  assertEquals(
    await pagesOf(document),
    ["*A*", "B"].map((name) => ({ body: `Us|${name}|Quay 1|Hello|Text`, margins: "" })),
  );
});

Deno.test("slides are 16:9 unless a size is given", async () => {
  const { width, height } = (await newDocument({ theme: "slides" })).stored().pageSize;
  assertAlmostEquals(width / height, 16 / 9);
  const paper = await callTool("create_pdf", { theme: "slides", page_size: "A4" });
  assertEquals([paper.page_size, paper.orientation], ["A4", "landscape"]);
});

Deno.test("a slide starts at each top heading or rule", async () => {
  const decks = [
    ["# Deck\nBy us\n## A\na\n### Sub\nb\n## B\nc", ["Deck|By us", "A|a|Sub|b", "B|c"]],
    ["# Deck\n## Subtitle\n\n---\n## A\na\n\n---\nb\n\n---\n", ["Deck|Subtitle", "A|a", "b"]],
    ["# A\n- a\n## Sub\nb\n# B\nc", ["A|•|a|Sub|b", "B|c"]],
    ["---\nmarp: true\ntitle: Deck\n---\n# Part\n## A\na", ["Deck", "Part", "A|a"]],
    ["## A\na\n# Part\nA line\n## B\nb\n# Thanks\nBye", ["A|a", "Part|A line", "B|b", "Thanks|Bye"]],
    ["---\nmarp: true\n---\n# Deck\n\n---\n# A\na", ["Deck", "A|a"]],
  ];
  for (const [markdown, slides] of decks) assertEquals(await bodiesOf({ theme: "slides", markdown }), slides);
  const html = "<section><h2>A</h2>a</section><section><h2>B</h2></section>";
  assertEquals(await bodiesOf({ theme: "slides", html }), ["A|a", "B"]);
});

Deno.test("later calls fill the open slide, and one that overflows is reported", async () => {
  const deck = await newDocument({ theme: "slides", markdown: "# Deck" });
  const chart = { type: "bar", title: "T", labels: ["x"], series: [{ values: [1] }] };
  await deck.call("add_markdown", { markdown: "# Sales" });
  const fitted = await deck.call("add_chart", chart);
  assertEquals([fitted.position.page, fitted.warnings], [1, undefined]);
  const codes = ({ warnings }) => warnings.map(({ code, page_number }) => [code, page_number]);
  const note = await deck.call("add_markdown", { markdown: "- One\n- Two\n- Three" });
  assertEquals([note.position.page, note.warnings], [1, undefined]);
  assertEquals(codes(await deck.call("add_markdown", { markdown: "- More\n".repeat(9) })), [["slide_overflow", 2]]);
  const long = await deck.call("add_markdown", { markdown: `## Long\n${"- a\n".repeat(16)}## Short\na\n\nb` });
  assertEquals(codes(long), [["slide_overflow", 4]]);
  await deck.call("add_text", { text: "between", before: `${long.block_id}.5` });
  assertEquals((await pagesOf(deck)).at(-1).body, "Short|a|between|b");
  assertNoOverlap(await textsOf(deck.stored()));
});

Deno.test("every theme sets every kind of block on a small page, with no warning", async () => {
  const markdown =
    "---\ntitle: T\ndate: D\n---\n## H\n> q\n\n---\n\n`c`[^n]\n\n```\nx\n```\n\n---\n\n|a|\n|-|\n|1|\n\n[^n]: N";
  for (const theme of ["report", "academic", "letter", "slides"]) {
    const created = await callTool("create_pdf", { theme, markdown, page_size: "A6" });
    assertEquals(created.warnings, undefined);
    assertNoOverlap(await textsOf(documentHandle(created.document_id).stored()));
  }
});

Deno.test("coloured pages stay with their white text when the blocks around them are edited", async () => {
  const coloured = async (document) => (await pagesOf(document)).map(({ body, margins }) => [body, margins === ""]);
  const deck = await newDocument({ theme: "slides", markdown: "# Deck\n# Part\n## A\na" });
  await deck.call("add_markdown", { markdown: "## New\nn", before: "b1.2" });
  await deck.call("remove_block", { block_id: "b1.3" });
  assertEquals(await coloured(deck), [["Deck", true], ["New|n", false], ["Part", true], ["a", false]]);
  const report = await newDocument({ theme: "report", markdown: "---\ntitle: T\n---\n# S\nText" });
  await report.call("remove_block", { block_id: "b1.2" });
  assertEquals(await coloured(report), [["T", true], ["Text", false]]);
});

Deno.test("a title that is also the first heading is printed once, even with contents between", async () => {
  const markdown = "---\ntitle: Plan\ntags: [a, b]\ntoc: true\n---\n# Plan\n\n## Aims";
  const [{ text }] = await readPages(await (await newDocument({ theme: "academic", markdown })).pdf());
  assertEquals(text.match(/Plan|a, b/g), ["Plan", "a, b"]);
});

Deno.test("a slide that is a little too full is set smaller, and its neighbours are not", async () => {
  const items = Array.from({ length: 10 }, (_, i) => `- item${i}\n`).join("");
  const diagram =
    "```mermaid\nflowchart TD\nA-->B-->C\n```\n\n- Under\n- it\n- are\n- five\n- lines[^n]\n\n[^n]: Note\n";
  const markdown = `## One\n${items}## Two\ntext\n## Three\n${diagram}\n## Four\ntext\n## Five\n${items}`;
  const deck = await newDocument({ theme: "slides" }), { warnings } = await deck.call("add_markdown", { markdown });
  const pages = await textsOf(deck.stored()), titles = pages.map((texts) => texts.find(({ repeated }) => !repeated));
  assertEquals([warnings, titles.map(({ text }) => text)], [undefined, ["One", "Two", "Three", "Four", "Five"]]);
  assertEquals(titles.map(({ size }) => size < titles[1].size), [true, false, true, false, true]);
  assertEquals([titles[3].x, titles[3].y], [titles[1].x, titles[1].y]);
  assertEquals(pages.flat().filter(({ text }) => text.startsWith("item")).length, 20);
  await deck.call("add_text", { text: "more" });
  assertNoOverlap(await textsOf(deck.stored()));
});

Deno.test("the contents have a title in the text's language, or none if that is unknown", async () => {
  const cases = [
    ["", "Ebb and flow", "Contents|"],
    ["lang: de-AT\n", "Ebbe", "Inhalt|"],
    ["toc-title: In this issue\n", "Ebb", "In this issue|"],
    ["", "Marea", ""],
  ];
  for (const [matter, text, title] of cases) {
    const markdown = `---\ntitle: T\ntoc: true\n${matter}---\n## A\n${text}`;
    assertEquals((await bodiesOf({ theme: "report", markdown })).slice(1), [`${title}A|3`, `A|${text}`]);
  }
});

Deno.test("a rule before a full slide with a footnote makes no empty slide", async () => {
  const markdown = `\n---\n\na[^n]\n\n[^n]: N\n\n|a|\n|-|\n${"|x|\n".repeat(8)}\n## B\nb`;
  assertEquals((await bodiesOf({ theme: "slides", markdown })).map((body) => body[0]), ["a", "B"]);
});

Deno.test("a step stays on the page of its code, and a short listing whole", async () => {
  for (let room = 20; room <= 160; room += 20) {
    const markdown = `<div style="height: calc(100vh - ${room}pt)">Top</div>\n\n` +
      "1. Write this:\n   ```\n   one\n   two\n   three\n   four\n   five\n   ```";
    const bodies = await bodiesOf({ theme: "report", markdown });
    assertStringIncludes(bodies.find((body) => body.includes("Write this")), "five");
  }
});

Deno.test("a closing slide is coloured, and one that only starts like it is not", async () => {
  const markdown = "## Questions we had\na\n## Thanksgiving\nb\n## Thank you!\nada@example.com";
  const pages = await pagesOf(await newDocument({ theme: "slides", markdown }));
  assertEquals(pages.map(({ margins }) => margins === ""), [false, false, true]);
});

Deno.test("clauses and references that are numbered by hand hang from their numbers", async () => {
  const markdown = `2.1 First ${PROSE}**2.2 Second.** Either:\n(a) one; or\n(b) two\n\n[1] Alone ${PROSE}`;
  const [texts] = await textsOf((await newDocument({ theme: "letter", markdown })).stored());
  const lineStarts = [...Map.groupBy(texts, ({ y }) => Math.round(y)).values()].map(([{ x }]) => x);
  const xOf = (start) => texts.find(({ text }) => text.startsWith(start)).x;
  for (const x of [lineStarts[1], xOf("Second"), xOf("(a)"), xOf("(b)")]) assertAlmostEquals(x, xOf("First"), 0.01);
  assert(xOf("2.1") < xOf("First"));
  assertEquals([xOf("[1]"), lineStarts.at(-1)], [xOf("2.1"), xOf("2.1")]);
});

Deno.test("a heading that ends a call waits for its chart, even in a deck of first-level headings", async () => {
  const deck = await newDocument({ theme: "slides", markdown: "# Deck\n# Part\n# One\n- a\n# Two" });
  await deck.call("add_chart", { type: "bar", labels: ["x"], series: [{ values: [1] }] });
  assertEquals((await pagesOf(deck)).map(({ margins }) => margins === ""), [true, true, false, false]);
});

Deno.test("a letter that is a few lines too long keeps to one page, until more is added", async () => {
  const lengthOf = async (document) => (await pagesOf(document)).length;
  const letter = await newDocument({ theme: "letter", markdown: "Line\n\n".repeat(32) });
  assertEquals(await lengthOf(letter), 1);
  const { block_id } = await letter.call("add_markdown", { markdown: "More" });
  const body = (await textsOf(letter.stored())).flat().filter(({ repeated }) => !repeated);
  assertEquals([await lengthOf(letter), [...new Set(body.map(({ size }) => size))]], [2, [11]]);
  await letter.call("remove_block", { block_id });
  assertEquals(await lengthOf(letter), 1);
  assertEquals(await lengthOf(await newDocument({ theme: "letter", markdown: "Line\n\n".repeat(38) })), 2);
});

Deno.test("a letter in a size that was asked for is not shrunk", async () => {
  const markdown = "Line\n\n".repeat(32);
  for (const css of ["body { font-size: 11.5pt }", "html { font-size: 11.5pt }"]) {
    assertEquals((await bodiesOf({ theme: "letter", css, markdown })).length, 2);
  }
});

Deno.test("a paragraph that announces a list stays with it", async () => {
  const pagesWith = (lead) =>
    bodiesOf({ ...UNSHRUNK, markdown: `<div style="height: calc(100vh - 28pt)">Top</div>\n\n${lead}\n\n1. Sail` });
  assertEquals([(await pagesWith("Aims:"))[0], (await pagesWith("Aims."))[0]], ["Top", "Top|Aims."]);
});

Deno.test("a table's spare width goes to its full-width fields, and numbers in formulas align right", async () => {
  const textsIn = async (markdown) => (await textsOf((await newDocument({ theme: "letter", markdown })).stored()))[0];
  const form = await textsIn('| A | B |\n|-|-|\n| Address | <input name="a" style="width: 100%"> |');
  assert(form.find(({ text }) => text === "B").x < 150);
  for (const [cell, right] of [["$-34$", true], ["$4.1 \\pm 0.2$", true], ["$x + 1$", false]]) {
    const texts = await textsIn(`| A | B |\n|-|-|\n| a | ${cell} |`);
    assertEquals(texts.find(({ text }) => text === "B").x > 505, right, cell);
  }
});

Deno.test("a closing section of a few lines moves to the last page as a whole", async () => {
  const markdown = '<div style="height: calc(100vh - 100pt)">Top</div>\n\n## End\n\nOne\n\nTwo\n\nThree\n\nFour';
  assertEquals(await bodiesOf({ ...UNSHRUNK, markdown }), ["Top", "End|One|Two|Three|Four"]);
});

async function firstPageOf(theme, markdown) {
  const [texts] = await textsOf((await newDocument({ theme, markdown })).stored());
  return (start) => texts.find(({ text }) => text.trim().startsWith(start));
}

Deno.test("a letter numbers all its pages or none, and keeps an author's footer", async () => {
  const marginsOf = async (lines, css) =>
    (await pagesOf(await newDocument({ theme: "letter", css, markdown: "Line\n\n".repeat(lines) })))
      .map(({ margins }) => margins.replace(/[| ]/g, ""));
  assertEquals([await marginsOf(1), await marginsOf(45)], [[""], ["1/2", "2/2"]]);
  assertEquals(await marginsOf(1, '@page { @bottom-right { content: "Ours" } }'), ["Ours"]);
});

Deno.test("a contract does without a last page of a few lines, and loses none of them", async () => {
  for (const [lines, pageCount] of [[63, 2], [75, 3], [94, 3]]) {
    const bodies = await bodiesOf({ theme: "letter", markdown: "Line\n\n".repeat(lines) });
    assertEquals([bodies.length, bodies.join("|").split("|").length], [pageCount, lines]);
  }
});

Deno.test("what a clause announces is indented with it", async () => {
  const at = await firstPageOf("letter", "1.1 Either:\n\nthis\n\nAfter\n\n1.2 Or.\n\nApart");
  assertAlmostEquals(at("this").x, at("Either").x, 0.01);
  assertEquals([at("After").x, at("Apart").x], [at("1.1").x, at("1.1").x]);
});

Deno.test("Roman numbers under a lettered clause go a level deeper, and the letter i does not", async () => {
  const at = await firstPageOf(
    "letter",
    "(g) Gee:\n    (i) One; and\n    (ii) Two.\n\n(h) Aitch\n\n(i) Eye\n\n(j) Jay",
  );
  assert(at("One").x > at("Gee").x + 10);
  assertEquals(
    ["Two", "Aitch", "Eye", "Jay"].map((word) => at(word).x),
    ["One", "Gee", "Gee", "Gee"].map((word) => at(word).x),
  );
});

Deno.test("a header with the title and the section does not repeat the title before the first section", async () => {
  const document = await newDocument({
    theme: "report",
    markdown: "---\ntitle: Alder\ntoc: true\n---\n# One\n\n# Two",
  });
  await document.call("set_header_footer", { header: { left: "{title}", right: "{section}" } });
  const [, contents] = await readPages(await document.pdf());
  assertEquals(contents.text.match(/Alder/g).length, 1);
});

Deno.test("there is room above a line to sign on", async () => {
  for (const lead of ["Above\n\n", "| Above |\n|-|\n"]) {
    const yOf = async (label) => (await firstPageOf("letter", `${lead}${label}: __________`))(label).y;
    assert(await yOf("Signature") > await yOf("Place") + 12, lead);
  }
});

Deno.test("the square that ends a proof stands at the margin, on the last line", async () => {
  for (const sign of ["$\\blacksquare$", "■"]) {
    const at = await firstPageOf("academic", `Done. ${sign}`);
    assert(at("■").x > 500 && Math.abs(at("■").y - at("Done").y) < 2, sign);
  }
  assert((await firstPageOf("academic", "Tick ■"))("Tick").width < 50);
  assert((await firstPageOf("academic", "Take $\\blacksquare$"))("■").x < 150);
});

Deno.test("a list that ends a deck is spaced as those before it, and a formula stands clear of a list", async () => {
  const markdown = "## A\n- One\n- Two\n## B\n$$7$$\n\n- Three\n- Four\n## C\n1. Five\n2. Six";
  const pages = await textsOf((await newDocument({ theme: "slides", markdown })).stored());
  const yOf = (word) => pages.flat().find(({ text }) => text === word).y;
  assertAlmostEquals(yOf("Five"), yOf("One"), 0.01);
  assertAlmostEquals(yOf("Six"), yOf("Two"), 0.01);
  assert(yOf("Three") - yOf("7") > 0.9 * (yOf("Two") - yOf("One")));
});

Deno.test("a slide with little on it is spaced out, unless a later call may add to it", async () => {
  for (
    const content of [
      "- One\n- Low",
      "- One\n  - a\n  - b\n  - " + "c".repeat(58) + "\n- Low",
      "- a\n\n- b\n\n- Low",
      "```mermaid\nflowchart LR\nOne-->Low\n```",
    ]
  ) {
    const yOf = async (rest) => (await firstPageOf("slides", `## A\n${content}\n${rest}`))("Low").y;
    assert(await yOf("## B\nText") > await yOf("") + 20, content);
  }
});

Deno.test("a heading that only starts like a farewell makes an ordinary slide", async () => {
  const markdown = "## Thank-you letters\nSend them\n## Thanks - and goodbye";
  const pages = await pagesOf(await newDocument({ theme: "slides", markdown }));
  assertEquals(pages.map(({ margins }) => margins), ["1", ""]);
});

Deno.test("a lone series is not named again over an axis that names it", async () => {
  for (const [y_label, isNamed] of [["Wait (days)", false], ["Wait", true], ["Holidays", true]]) {
    const document = await newDocument({});
    await document.call("add_chart", { type: "bar", labels: ["a"], series: [{ name: "Days", values: [1] }], y_label });
    assertEquals((await pagesOf(document))[0].body.includes("Days"), isNamed);
  }
});

Deno.test("contents share their page where there is no cover, or where the author says so", async () => {
  const countOf = async (matter, css) =>
    (await bodiesOf({ theme: "report", css, markdown: `---\ntitle: T\ntoc: true\n${matter}---\n## A\nEbb and flow` }))
      .length;
  assertEquals([
    await countOf(""),
    await countOf("cover: false\n"),
    await countOf("", "pdf-contents { break-after: auto }"),
  ], [3, 1, 2]);
});

Deno.test("a text field that is alone fills its cell, unless it has a size", async () => {
  const cells = [
    '<input name="a">',
    '<input name="b" size="4">',
    '<input name="c" style="width: 50pt">',
    '<input name="d"> kg',
  ];
  const markdown = `| Ask | Answer |\n|-|-|\n${cells.map((cell) => `| Name | ${cell} |\n`).join("")}`;
  const pdf = await (await newDocument({ theme: "letter", markdown })).pdf();
  const { form_fields } = await callTool("open_pdf", { source: dataUri(pdf, "application/pdf") });
  assertEquals(form_fields.map(({ box }) => box.width > 250), [true, false, false, false]);
});

Deno.test("a chart's values have the same decimals, unless one needs many", async () => {
  const cases = [[[371, 412.6], "371.0"], [[371, 412], "371"], [[371, 0.125], "371"], [[371, 0.1 + 0.2], "371.0"]];
  for (const type of ["bar", "pie"]) {
    for (const [values, shown] of cases) {
      const document = await newDocument({});
      await document.call("add_chart", { type, labels: ["a", "b"], series: [{ values }] });
      assertEquals((await pagesOf(document))[0].body.match(/371[.\d]*/g), [shown], `${type} ${values}`);
    }
  }
});

Deno.test("a short table moves to the next page whole, and a longer one splits", async () => {
  for (const [rows, splits] of [[6, false], [12, true]]) {
    const markdown = `<div style="height: calc(100vh - 120pt)">Top</div>\n\n|Head|\n|-|\n${"|Row|\n".repeat(rows)}`;
    assertEquals((await bodiesOf({ ...UNSHRUNK, markdown }))[0].includes("Row"), splits);
  }
});

Deno.test("a short report or paper does without a last page of two lines", async () => {
  for (const theme of ["report", "academic"]) {
    const markdown = `<div style="height: 655pt">Top</div>\n\n${"Line\n\n".repeat(3)}`;
    assertEquals((await bodiesOf({ theme, markdown })).length, 1, theme);
  }
});

Deno.test("the end of a long section brings a few lines with it to the last page", async () => {
  const lines = Array.from({ length: 9 }, (_, at) => `Line${at}`).join("<br>");
  const markdown = `Cover\n\n\\newpage\n\n<div style="height: calc(100vh - 145pt)">Top</div>\n\n${lines}\n\nEnd`;
  assertEquals((await bodiesOf({ theme: "report", markdown })).at(-1), "Line5|Line6|Line7|Line8|End");
});

Deno.test("text that follows a column of figures stands clear of it, in every row", async () => {
  const at = await firstPageOf("report", "| A | Sum | Note |\n|-|-:|-|\n| Bolts | 12 | Plain |\n| Nuts | 3 | `Code` |");
  assert(at("Note").x - at("Sum").x - at("Sum").width > 18);
  for (const text of ["Plain", "Code"]) assertAlmostEquals(at(text).x, at("Note").x, 0.01);
});

Deno.test("an algorithm's title stays with its steps, and a list of radio buttons has no bullets", async () => {
  const markdown = '<div style="height: calc(100vh - 28pt)">Top</div>\n\n**Algorithm 1** Sail\n\n1. Go';
  assertEquals((await bodiesOf({ ...UNSHRUNK, markdown }))[0], "Top");
  const [body] = await bodiesOf({ theme: "letter", markdown: '- <label><input type="radio" name="a"> Yes</label>' });
  assertEquals(body.trim(), "Yes");
});
