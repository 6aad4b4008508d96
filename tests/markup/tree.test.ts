import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { parse } from "parse5";
import { readHtml } from "../../src/markup/html/read.ts";
import { Notices } from "../../src/markup/notices.ts";
import { outline, treeOf } from "./support.ts";

const START = "<!doctype html><body>";

function byParse5(body) {
  const convert = (node) => node.value ?? { tag: node.tagName, children: node.childNodes.map(convert) };
  return outline(convert(parse(START + body).childNodes[1].childNodes[1]));
}

/** We keep words apart that stray out of a table. */
function assertAsParse5(body) {
  assertEquals(treeOf(START + body).replace(/\s/g, ""), byParse5(body).replace(/\s/g, ""), body);
}

Deno.test("omitted and misplaced tags give the tree that parse5 builds", () => {
  for (
    const body of [
      "<ul><li>a<li>b<ul><li>c</ul></ul><dl><dt>t<dd>d</dl><h1>z</h2>w",
      "<b>1<p>2</b>3</p>4<p><i>a<b>b</i>c</p>d",
      "<a href=x>1<div>2<a href=y>3</div>4",
      "<table>x<b>y<tr><td>1<td><b>2<td>3</table>z",
      "<table><col><tr><th>a<td>b<table><td>c</table><tfoot><td>d</table>",
      "a</p>b</br>c<div/>d",
      "<ruby>a<rt>b<rp>c</ruby><select><option>a<optgroup><option>b</select>",
      "<svg><lineargradient/><g><path/><foreignObject><p>a</p></foreignObject><title>t</title></g></svg>b",
      "<svg><g><text><![CDATA[a<b]]></text><p>c</svg><math><mi>x</mi><mspace/></math>",
    ]
  ) assertAsParse5(body);
});

const TAGS = "p div span b i a nobr h1 h2 ul li dl dt dd blockquote pre button br hr img section font".split(" ");
const soup = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 24, size: "max" }).map((list) => list.join(""));
const FLOW = [...TAGS.flatMap((tag) => [`<${tag}>`, `</${tag}>`]), "<b id=k>", "x", "y", "z", "<svg><g>", "</svg>"];

Deno.test("any soup of tags gives the tree that parse5 builds", async () => {
  await fc.assert(fc.property(soup(FLOW), (body) => assertAsParse5(`${body}</svg>`)), { seed: 1, numRuns: 3000 });
});

Deno.test("any soup inside a table gives the tree that parse5 builds", async () => {
  const parts = "tr td th caption b p li".split(" ").flatMap((tag) => [`<${tag}>`, `</${tag}>`]);
  const pieces = [
    ...parts,
    "<tbody>",
    "<thead>",
    "<td>",
    "<table>",
    "x",
    "y",
    "<td>a&amp;</td>",
    "<tr><td>b</td>",
    "</tr>\n<tr>",
    "<td class=a>c</td>",
    "<td title='>'>d</td>",
    "</tr><tr class=a>",
  ];
  await fc.assert(fc.property(soup(pieces), (rows) => assertAsParse5(`<table>${rows}</table>w`)), {
    seed: 1,
    numRuns: 3000,
  });
});

Deno.test("SVG keeps the case of its names, with or without quotes", () => {
  const [svg] = readHtml('<SVG width=20 VIEWBOX="0 0 9 9"><clippath/></svg>', new Notices()).body.children;
  assertEquals([svg.foreign, svg.attributes, svg.children[0].tag], [
    true,
    { width: "20", viewBox: "0 0 9 9" },
    "clipPath",
  ]);
});

Deno.test("a doctype, html or body makes a whole document, and a missing or old doctype means quirks", () => {
  const modes = (html) => [readHtml(html, new Notices())].flatMap(({ whole, quirks }) => [whole, quirks]);
  assertEquals(modes("<style></style><p>a<body>"), [false, false]);
  assertEquals(modes("<!-- x -->\n<!DOCTYPE html>a"), [true, false]);
  assertEquals(modes("<html><p>a"), [true, true]);
  assertEquals(modes('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">a'), [true, true]);
  assertEquals(modes('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "x.dtd">a'), [true, false]);
});

Deno.test("text that only looks like a tag, or a tag that is never closed, swallows nothing", () => {
  for (const text of ["List<String> x", "to <a@b.org> x", "the <style> tag", "a <!-- b", 'a <b c="d> e', "a <"]) {
    assertEquals(treeOf(text), text);
  }
});

Deno.test("rows with no table get one, and in a fragment a tag may close itself", () => {
  assertEquals(treeOf("<tr><td>a<td>b</tr>c"), "table(tbody(tr(td(a)td(b))))c ");
  assertEquals(treeOf("<div/>a"), "div()a");
});

Deno.test("a table's tags inside a formula hold their content as any other tag there does", () => {
  assertEquals(treeOf("<math><tbody><mi>x</mi>y"), "math(tbody(mi(x)y))");
});
