// Edits among the blocks of one HTML page, or of a template's rows.
import { assert, assertEquals, assertRejects } from "@std/assert";
import { decode, encode } from "../../src/store/shared/encoding.ts";
import { newDocument } from "../support/engine.ts";
import { textsOf } from "./texts.ts";

const DOCTYPE = "<!doctype html>", ROWS = '[{"n":"A"},{"n":"B"}]';
const html = (html, args) => ["add_html", { html, ...args }];
const markdown = (markdown, args) => ["add_markdown", { markdown, ...args }];
const text = (text, args) => ["add_text", { text, ...args }];
const remove = (block_id) => ["remove_block", { block_id }];

/** Also checks that a replica gives the same pages. */
async function after(...calls) {
  const document = await newDocument();
  let result;
  for (const [tool, args] of calls) result = await document.call(tool, args);
  const pages = await textsOf(document.stored());
  assertEquals(await textsOf(decode(encode(document.stored()))), pages);
  const words = pages.map((page) => page.map(({ text }) => text).join(" "));
  return { pages, words, warnings: result.warnings ?? [], stored: document.stored() };
}

Deno.test("a template's row keeps its own page when one of its blocks is replaced or removed", async () => {
  const templates = [
    markdown("{{n}}1\n\n{{n}}2\n\n{{n}}3", { data: ROWS }),
    html("<p>{{n}}1<p>{{n}}2<p>{{n}}3", { data: ROWS }),
  ];
  for (const template of templates) {
    assertEquals((await after(template, text("new", { replace: "b1.2.1" }))).words, ["A1 A2 A3", "new B2 B3"]);
    assertEquals((await after(template, text("new", { replace: "b1.2.2" }))).words, ["A1 A2 A3", "B1 new B3"]);
    assertEquals((await after(template, text("new", { replace: "b1.2.2", x: 90 }))).words, ["A1 A2 A3", "B1 new B3"]);
    assertEquals((await after(template, remove("b1.2.1"))).words, ["A1 A2 A3", "B2 B3"]);
  }
});

Deno.test("a block that is put between two inserted ones stands between them", async () => {
  const { words } = await after(
    html("<p>a<p>e"),
    markdown("b\n\nd", { before: "b1.2" }),
    text("c", { before: "b2.2" }),
  );
  assertEquals(words, ["a b c d e"]);
});

Deno.test("nothing stays of a page that is removed or replaced, though blocks were put into it", async () => {
  const page = [html(`${DOCTYPE}<body style="padding:99px"><p>Secret<p>b`), text("kept", { before: "b1.1" })];
  const removed = await after(...page, remove("b1")), replaced = await after(...page, text("new", { replace: "b1" }));
  assertEquals(removed.pages, (await after(text("kept"))).pages);
  assertEquals(replaced.pages, (await after(text("kept"), text("new"))).pages);
  assert(!JSON.stringify([removed.stored, replaced.stored]).includes("Secret"));
});

Deno.test("placed content among a page's blocks moves none of them, and add_page repeats no spacer", async () => {
  const page = html(`${DOCTYPE}<body style="padding:50px"><p>a</p><div style="height:200px"></div><p>b<p>c`);
  const pinned = await after(page, text("pin", { before: "b1.3", x: 400, y: 700 }));
  assertEquals(pinned.pages, (await after(page, text("pin", { x: 400, y: 700 }))).pages);
  const { pages: [[a], [c]] } = await after(page, ["add_page", { before: "b1.3" }]);
  assertEquals(c.y, a.y);
});

Deno.test("@page goes with its markup, and a replacement may set it again", async () => {
  const wide = html(`${DOCTYPE}<style>@page{size:landscape;margin:0}</style><p>a`);
  const small = `${DOCTYPE}<style>@page{size:A5;margin:0}</style><p>b`;
  assertEquals((await after(wide, html("<p>b", { replace: "b1" }))).pages, (await after(html("<p>b"))).pages);
  assertEquals((await after(wide, remove("b1"), html(small))).pages, (await after(html(small))).pages);
  const corrected = await after(wide, text("t"), html(small, { replace: "b1" }));
  assertEquals([corrected.pages, corrected.warnings], [(await after(html(small), text("t"))).pages, []]);
});

Deno.test("slides that come one call at a time may each ask for no margins", async () => {
  const slide = html(`${DOCTYPE}<style>@page{size:landscape;margin:0}</style><body style="margin:0;height:100vh">a`);
  const { pages, warnings } = await after(slide, slide);
  assertEquals([pages.map(([{ x }]) => x), warnings], [[0, 0], []]);
});

Deno.test("a later call goes below the text that overflows a page's fixed height", async () => {
  const page = html(`${DOCTYPE}<style>html,body{height:100%}</style><p>a<p style="margin-top:1200px">b`);
  const [, [b, later]] = (await after(page, text("later"))).pages;
  assert(later.y >= b.y + later.size);
});

Deno.test("markup that is only a spacer moves the cursor", async () => {
  const { pages: [[a, b]] } = await after(text("a"), html('<div style="height:100pt"></div>'), html("<br>"), text("b"));
  assert(b.y - a.y > 120);
});

Deno.test("a template adds decimals without binary noise, and names a row that it cannot show", async () => {
  const sums = html("{{ a | plus: 0.2 }} {{ b | times: 3 }} {{ c | sum }}", {
    data: '{"a":0.1,"b":1.10,"c":[0.1,0.2]}',
  });
  assertEquals((await after(sums)).words, ["0.3 3.3 0.3"]);
  await assertRejects(() => after(html("{{ a }}", { data: '[{"a":"x"},{"a":""}]' })), Error, "Row 2 of data");
});
