import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { PALETTE } from "../../src/model/theme.ts";
import { html, linesOf, spansOf } from "./support.ts";

const RED = 0xff0000;

Deno.test("the cascade weighs importance, inline style, specificity and order", async () => {
  const { span } = await html(`<style>
    #a { color: red } p.x { color: blue } .y { color: blue } .y { color: red }
    .z { color: red !important } #d { color: blue } a { color: inherit }</style>
    <p id=a class=x>a<p class=y>b<p class=z style="color:blue">c<p id=d style="color:red">d <a href="#a">e</a>`);
  for (const text of "abcde") assertEquals(span(text).style.color, RED, text);
});

Deno.test("selectors pick the elements that a browser would", async () => {
  const body = '<div><p class="k m">1</p><h2 data-x="a b">2</h2><p>3<b>4</b></p><p>5</p></div><p>6</p>';
  const cases = {
    "div > p": "1345",
    "div b, h2": "24",
    "body > b": "",
    ".k.m": "1",
    "h2 + p": "34",
    "h2 ~ p": "345",
    "div > :nth-child(even)": "25",
    "div > :nth-last-child(-n + 2)": "345",
    "div p:first-of-type, div p:last-child": "15",
    "div p:not(.k, :last-child)": "34",
    '[data-x~="b"]': "2",
    "p:hover": "",
  };
  for (const [selector, expected] of Object.entries(cases)) {
    const { blocks, warnings } = await html(`<style>${selector}{color:red}</style>${body}`);
    const red = spansOf(blocks).filter(({ style }) => style.color === RED).map(({ text }) => text);
    assertEquals([red.join(""), warnings], [expected, []], selector);
  }
});

Deno.test("variables, units, calc and the font shorthand resolve", async () => {
  const { block, span } = await html(`<style>:root { --c: red; --p: var(--q, 1in); font-size: 20px }
    div { font: italic 700 2rem/1.5 "No Such", serif; color: var(--c); padding: var(--p) .5em calc(2 * 4px + 1pt);
    border: 1px solid; border-left: none; border-radius: 4px }</style><div>a</div>`);
  assertEquals(span("a").style, { bold: true, color: RED, family: "times", italic: true, size: 30 });
  assertEquals(block.padding, { top: 72, right: 15, bottom: 7, left: 15 });
  assertEquals([block.border.top, block.border.left, block.radius], [{ width: 0.75, color: RED }, undefined, 3]);
  assertEquals(block.blocks[0].lineSpacing, 1.5);
});

Deno.test("print rules and nested rules apply; screen and narrow-window rules do not", async () => {
  const { lines, span } = await html(`<style>/* } */ @media print { .a { display: none } }
    @media screen { p { display: none } } @media (max-width: 600px) { p { display: none } }
    p { & b { color: red } }</style><p class=a>a<p><b>b`);
  assertEquals([lines, span("b").style.color], [["b"], RED]);
});

Deno.test("text is transformed, and generated content is printed", async () => {
  const { lines } = await html(`<style>i::before { content: "\\2192  " attr(title) ": " }</style>
    <p style="text-transform:capitalize">it's a<b>b</b> c<p lang=tr style="text-transform:uppercase">i<p><i title=T>x`);
  assertEquals(lines, ["It's Ab C", "İ", "→ T: x"]);
});

Deno.test("light text stays readable where its background cannot be drawn", async () => {
  const gradient = await html('<div style="background:linear-gradient(90deg,#000 0%,#004);color:#fff">a</div>');
  assertEquals([gradient.block.background, gradient.span("a").style.color], [0x000022, 0xffffff]);
  assertStringIncludes(gradient.messages, "drawn as one colour");
  const picture = await html('<div style="background:url(x.jpg)"><h1 style="color:white">a</h1></div>');
  assertEquals(picture.span("a").style.color, PALETTE.ink);
});

Deno.test("default ink turns white on a dark background, and back on a light one", async () => {
  const { span } = await html('<div style="background:#111">a<p style="background:#eee">b</div>');
  assertEquals([span("a").style.color, span("b").style.color], [0xffffff, PALETTE.ink]);
});

Deno.test("margins collapse, and page breaks become blocks", async () => {
  const { blocks } = await html(
    '<div style="margin:20pt 0"><p style="margin:5pt 0;page-break-after:always">a</div><p>b',
  );
  assertEquals(blocks.map(({ kind }) => kind), ["paragraph", "page_break", "paragraph"]);
  assertEquals(blocks[0].spaceBefore, 20);
});

Deno.test("flex rows, grids, floats and inline blocks become columns", async () => {
  const rows = async (text) =>
    (await html(text)).blocks.map((block) => block.items?.map(({ box }) => linesOf(box.blocks).join()) ?? block.kind);
  assertEquals(await rows('<div style="display:flex">a<b>b</b> <i style="margin-left:auto">c</i></div>'), [[
    "a",
    "b",
    "",
    "c",
  ]]);
  assertEquals(
    await rows(
      '<div style="display:grid;grid-template-columns:repeat(2,1fr)"><p>a<p>b<p style="grid-column:1/-1">c<p>d',
    ),
    [["a", "b"], ["c"], ["d", ""]],
  );
  assertEquals(await rows('<p style="float:right">r<p style="float:left">l<p style="clear:both">x'), [
    ["l", "", "r"],
    "paragraph",
  ]);
  assertEquals(await rows('a <b style="float:right">1</b><br>b <b style="float:right">2</b>'), [["a", "1"], [
    "b",
    "2",
  ]]);
  assertEquals(await rows('x<br><b style="display:inline-block;width:5em">a</b> b<br>c'), [
    "paragraph",
    ["a", "b"],
    "paragraph",
  ]);
});

Deno.test("flex items share the row by their flex factors", async () => {
  const { block } = await html('<div style="display:flex;gap:8pt"><p style="flex:2">a<p style="flex:0 0 60pt">b');
  assertEquals([block.gap, block.items.map(({ box, grow }) => [box.width, grow])], [8, [[0, 2], [60, 0]]]);
});

Deno.test("only rules that touch the page raise a warning", async () => {
  const { messages } = await html(
    "<style>.unused{filter:blur(1px)} p{position:absolute;font-family:Zapf} p:has(b){color:red}</style><p>a",
  );
  for (const part of ["position: absolute", "font-family: zapf", "selector p:has(b)"]) {
    assertStringIncludes(messages, part);
  }
  assert(!messages.includes("filter"));
});

Deno.test("a flex body that only centres its content still gives separate blocks and page breaks", async () => {
  const { blocks } = await html(
    '<body style="display:flex;justify-content:center"><div><p>a<p style="break-before:page">b</div>',
  );
  assertEquals(blocks.map(({ kind }) => kind), ["paragraph", "page_break", "paragraph"]);
});

Deno.test("a page break or border that cannot be drawn where it stands is reported", async () => {
  const { messages } = await html('<table><tr style="break-before:page"><td><b style="border:1px solid">a</b></table>');
  assertStringIncludes(messages, "a page break inside a table, list or row; border on an inline <b>");
});

Deno.test("counters number clauses, nested lists and table rows", async () => {
  const clauses = await html(`<style>body{counter-reset:s} h2{counter-reset:c;counter-increment:s}
    h2::before{content:counter(s,upper-roman) ". "} p::before{counter-increment:c;content:counter(s) "." counter(c) " "}
    </style><h2>A</h2><p>a<p hidden>x<p>b<h2>B</h2><p>c`);
  assertEquals(clauses.lines, ["I. A", "1.1 a", "1.2 b", "II. B", "2.1 c"]);
  assertEquals(clauses.warnings, []);
  const nested = await html(`<style>ol{counter-reset:i;list-style:none} li::before{counter-increment:i;
    content:counters(i,".") " "}</style><ol><li>a<ol><li>b<li>c</ol><li>d<ol><li>e</ol></ol>`);
  assertEquals(nested.lines, ["1 a", "1.1 b", "1.2 c", "2 d", "2.1 e"]);
  const rows = await html(`<style>table{counter-reset:r 4} tr{counter-increment:r}
    td:first-child::before{content:counter(r)}</style><table><tr><td><td>a<tr><td><td>b</table>`);
  assertEquals(rows.lines, ["5", "a", "6", "b"]);
  const marked = await html(`<style>li::marker{content:"(" counter(list-item,lower-alpha) ")"}</style><ol><li>a<li>b`);
  assertEquals(marked.block.items.map(({ marker }) => marker), ["(a)", "(b)"]);
});

Deno.test("a shadow becomes an outline where nothing else sets a card off, and is reported as no loss", async () => {
  const card = await html('<div style="padding:1em;background:#fff;box-shadow:0 1px 3px #999">a</div>');
  assertEquals(card.block.border.top.width, 0.5);
  assertStringIncludes(card.messages, "No content is affected");
  const sheet = await html('<div style="max-width:800px;padding:1em;box-shadow:0 1px 3px #999">a</div>');
  assertEquals(sheet.block.border, undefined);
});

Deno.test("a badge that is alone in its cell keeps its border", async () => {
  const { block, warnings } = await html('<table><td><span style="border:1pt solid;padding:2pt">Late</span></table>');
  assertEquals([block.body[0].cells[0].content[0].items[0].box.border.left.width, warnings], [1, []]);
});

Deno.test("blanks, fields and swatches stay in running text, in order", async () => {
  const rest = "agree to the terms that are set out below, and to all that follows from them.";
  const { lines, span } = await html(`<style>u{display:inline-block;min-width:58pt;border-bottom:1pt solid}
    i{display:inline-block;width:8pt;height:8pt;background:red;border-radius:50%}</style>
    <p>I, <u></u>, of <u>Leeds</u>, ${rest}<p><i></i> Late`);
  assertEquals(lines, [`I, __________, of Leeds, ${rest}`, "● Late"]);
  assertEquals(span("●").style.color, 0xff0000);
});

Deno.test("a positioned ::before is its item's marker", async () => {
  const { block, lines } = await html(`<style>ul{list-style:none} li{padding-left:2em}
    li::before{content:"✓";position:absolute;left:0;color:red}</style><ul><li>a</ul>`);
  assertEquals([block.items[0].marker, block.style.color, lines], ["✓", 0xff0000, ["a"]]);
});
