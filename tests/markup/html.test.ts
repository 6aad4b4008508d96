import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { withPdfjs } from "../support/readers.ts";
import { casePath, html, printed, treeOf } from "./support.ts";

Deno.test("white space collapses as in a browser, and entities are decoded", async () => {
  const { lines } = await html("<p>\n a  <b> b </b> c &amp;&#x41; &copy <br>\n d<br></p>x < y");
  assertEquals(lines, ["a b c &A ©", "d", "x < y"]);
});

Deno.test("pre keeps its spaces, but for the line end after its tag", () => {
  assertEquals(treeOf("<pre>\r\n  a\tb\n\n c\n</pre>"), "pre(  a\tb\n\n c\n)");
});

Deno.test("lists count from start, by type, by value and in reverse", async () => {
  const { lines } = await html(
    "<ol start=3 type=I><li>a<li value=1994>c</ol><ol start=26 type=a><li>a<li>b</ol><ol reversed><li>a<li>b</ol>",
  );
  assertEquals(lines, ["III. a", "MCMXCIV. c", "z. a", "aa. b", "2. a", "1. b"]);
});

Deno.test("only http, https, mailto and in-document links are clickable", async () => {
  const { bytes, messages } = await html(
    '<a href="HTTPS://example.com/é">a</a> <a href=" java\nscript:x()">c</a> <a href="file:///x">d</a>',
  );
  const links = await withPdfjs(bytes, async (pdf) => (await pdf.getPage(1)).getAnnotations());
  assertEquals(links.map(({ url }) => url), ["https://example.com/%C3%A9"]);
  assertStringIncludes(messages, "file:///x");
});

Deno.test("what is not applied keeps its text, and is named at its own block", async () => {
  const { lines, warnings } = await html('<p>ok</p><p style="shape-margin:2;cursor:pointer">a<video>b</video>');
  assertEquals([lines, warnings.map(({ code, block_id }) => [code, block_id])], [["ok", "ab"], [[
    "unsupported_markup",
    "b1.2",
  ]]]);
  assertStringIncludes(warnings[0].message, "shape-margin: 2; <video>.");
  const third = await printed("add_markdown", { source: casePath("wrong-block-id.md") });
  assertEquals(third.warnings.map(({ block_id }) => block_id), ["b1.3"]);
});

Deno.test("scripts and hidden elements show nothing", async () => {
  const { lines, messages } = await html('a<script>x("<p>b")</script><p hidden>c</p><template>d</template>');
  assertEquals(lines, ["a"]);
  assertStringIncludes(messages, "scripts never run");
});

Deno.test("an image that cannot be loaded leaves its alt text and the cause", async () => {
  const { lines, warnings, messages } = await html('<img alt=Logo> <img src="https://example.com/a.png" alt=Map>');
  assertEquals([lines, warnings.map(({ code }) => code)], [["Logo Map"], ["missing_image", "missing_image"]]);
  assertStringIncludes(messages, "never fetched");
});

Deno.test("markup with nothing to show is an error that says why", async () => {
  await assertRejects(() => html(" <p></p>"), UserError, "nothing to show");
  await assertRejects(() => html("<script>draw()</script>"), UserError, "scripts never run");
});

Deno.test("text that a false query or a hidden parent would seem to hide is printed", async () => {
  const { lines } = await html(
    `<!doctype html><style>@media (width < 500px) {p {display: none}} @supports (display: nonsense) {p {display: none}}</style>
    <p>wide</p><div style="visibility:hidden">gone <b style="visibility:visible">shown</b></div>`,
  );
  assertEquals(lines, ["wide", "shown"]);
});

Deno.test("in a fragment, a box that asks for the full width or more stays within the margins", async () => {
  const { item } = await html(
    '<p align=right>edge</p><p style="width:100%;padding-left:40px;text-align:right">full</p>' +
      '<p style="width:900px;text-align:right">wide</p>',
  );
  const right = (text) => item(text).x + item(text).width;
  assert(["full", "wide"].every((text) => Math.abs(right(text) - right("edge")) < 0.1 && item(text).size === 11));
});

Deno.test("plain cells know their places when rules generate content in them", async () => {
  const { lines } = await html(
    '<style>td:first-child::before{content:"#"}</style><table><tr><td>a<td>b<tr><td>c<td>d</table>',
  );
  assertEquals(lines, ["#a b", "#c d"]);
});
