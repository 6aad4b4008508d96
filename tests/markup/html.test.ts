import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { html, linesOf } from "./support.ts";

Deno.test("white space collapses as in a browser, and entities are decoded", async () => {
  const { lines } = await html("<p>\n a  <b> b </b> c&nbsp;&amp;&#x41; &copy <br>\n d<br></p>x < y<p>日本\n語");
  assertEquals(lines, ["a b c\u00a0&A ©\nd", "x < y", "日本語"]);
});

Deno.test("pre keeps its spaces and is code", async () => {
  const { block, lines } = await html("<pre>\r\n  a\tb\n\n c\n</pre>");
  assertEquals([lines, block.blocks[0].code], [["  a\tb\n\n c"], true]);
});

Deno.test("a full document gives one block for each element in its wrappers, and no warning", async () => {
  const { blocks, lines, warnings } = await html(
    `<!doctype html><html><head><title>T</title><meta charset=utf-8></head><body style="margin:2em">
    <!-- note --><div style="max-width:400px;margin:auto;padding:8px;background:#fff"><h1>A</h1><main><p>B<p>C</main></div>`,
  );
  assertEquals([lines, blocks.length, warnings], [["A", "B", "C"], 3, []]);
  assert(blocks.every((box) => box.maxWidth === 312 && box.align === "center"));
});

Deno.test("end tags may be left out or misplaced", async () => {
  const { blocks, span } = await html(
    "<ul><li>a<li>b<ul><li>c</ul></ul><dl><dt>t<dd>d</dl><b><p>x</b></p>y<h1>z</h2>w",
  );
  assertEquals(blocks[0].items.map((item) => linesOf(item.blocks)), [["a"], ["b", "c"]]);
  assertEquals([span("x").style.bold, span("y").style.bold, span("w").style.size], [true, undefined, 11]);
});

Deno.test("lists count from start, by type, by value and in reverse", async () => {
  const markers = async (text) => (await html(text)).block.items.map(({ marker }) => marker);
  assertEquals(await markers("<ol start=3 type=I><li>a<li>b<li value=1994>c</ol>"), ["III.", "IV.", "MCMXCIV."]);
  assertEquals(await markers("<ol start=26 type=a><li>a<li>b</ol>"), ["z.", "aa."]);
  assertEquals(await markers("<ol reversed><li>a<li>b</ol>"), ["2.", "1."]);
});

Deno.test("presentational markup, dir, lang and id take effect", async () => {
  const { block, span } = await html(
    "<p id=top align=center dir=rtl lang=ja><font color=ff0000 face=serif size=6>a</font>x<sup>2",
  );
  assertEquals([block.align, block.direction, block.anchors], ["center", "rtl", ["top"]]);
  assertEquals(span("a").style, { color: 0xff0000, family: "times", language: "ja", size: 22 });
  assert(span("2").style.rise > 0);
});

Deno.test("only http, https, mailto and in-document links are clickable", async () => {
  const { span, messages } = await html(
    '<a href="HTTPS://example.com/é">a</a><a href="#caf%C3%A9">b</a><a href=" java\nscript:x()">c</a><a href="file:///x">d</a>',
  );
  assertEquals([..."abcd"].map((text) => span(text).style.link), [
    "https://example.com/%C3%A9",
    "#café",
    undefined,
    undefined,
  ]);
  assertStringIncludes(messages, "file:///x");
});

Deno.test("markup outside the subset keeps its text, with one warning on its own block", async () => {
  const { parsed, lines } = await html(
    '<p>ok</p><p style="transform:rotate(3deg);cursor:pointer"><blink>a</blink><video>b</video>',
  );
  assertEquals([lines, parsed[0].warnings, parsed[1].warnings.map(({ code }) => code)], [["ok", "ab"], undefined, [
    "unsupported_markup",
  ]]);
  assertStringIncludes(parsed[1].warnings[0].message, "transform: rotate(3deg); <blink>; <video>.");
});

Deno.test("scripts and hidden elements show nothing", async () => {
  const { lines, messages } = await html('a<script>x("<p>b")</script><p hidden>c</p><template>d</template>');
  assertEquals(lines, ["a"]);
  assertStringIncludes(messages, "scripts never run");
});

Deno.test("text that only looks like a tag, or a tag that is never closed, swallows nothing", async () => {
  for (const text of ["List<String> x", "to <a@b.org> x", "the <style> tag", "a <!-- b", 'a <b c="d> e', "a <"]) {
    assertEquals((await html(text)).lines, [text]);
  }
});

Deno.test("form controls show their values", async () => {
  const { lines } = await html(
    "<input value=Ada><input type=checkbox checked><input type=hidden value=h><input type=password value=secret>" +
      "<select><option>a<option selected>b</select><textarea>x\n y</textarea>",
  );
  assertEquals(lines, ["Ada ☑ •••••••• b", "x\n y"]);
});

Deno.test("an image is a block when alone, and stands in the line otherwise", async () => {
  const { blocks } = await html('<p align=right><img src="ok%20a.png" width=200 alt=A></p><p>x <img src=ok height=20>');
  assertEquals([blocks[0].kind, blocks[0].image.id, blocks[0].width, blocks[0].align], [
    "picture",
    "ok a.png",
    150,
    "right",
  ]);
  assertEquals(blocks[1].spans[1].picture.height, 15);
});

Deno.test("an image that cannot be loaded leaves its alt text and the cause", async () => {
  const { lines, warnings, messages } = await html(
    '<img src=gone.png alt=Logo> <img src="https://example.com/a.png" alt=Map>',
  );
  assertEquals([lines, warnings.map(({ code }) => code)], [["Logo Map"], ["missing_image", "missing_image"]]);
  assertStringIncludes(messages, '"gone.png" is left out. No such file.');
  assertStringIncludes(messages, "never fetched");
});

Deno.test("inline SVG reaches the loader whole, with its namespace", async () => {
  const inner = ' viewBox="0 0 1 1"><title>T</title><svg><text>a</text></svg><linearGradient/></svg>';
  const { block, lines } = await html(`<svg${inner}<p>after`);
  const svg = atob(block.image.id.split(",")[1]);
  assert(svg.startsWith('<svg xmlns="http://www.w3.org/2000/svg"') && svg.endsWith(inner));
  assertEquals([block.alt, lines], ["T", ["after"]]);
});

Deno.test("markup with nothing to show is an error that says why", async () => {
  await assertRejects(() => html(" <p></p>"), UserError, "nothing to show");
  await assertRejects(() => html("<img src=gone.png>"), UserError, "No such file");
});

Deno.test("a stray </p> can be styled like any other block", async () => {
  assertEquals(
    (await html("<style>div{display:inline;padding:3px;background:red}</style>a</p>b")).lines.join("").replace(
      /\s/g,
      "",
    ),
    "ab",
  );
});
