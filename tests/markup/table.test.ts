import { assert, assertEquals, assertRejects } from "@std/assert";
import { tableFromHtml, tableFromRows } from "../../src/markup/table.ts";
import { UserError } from "../../src/model/errors.ts";
import { cellAt, context, gridOf, html, summary } from "./support.ts";

const table = async (text, options) => summary(await tableFromHtml(text, context, options)).block;

Deno.test("a plain HTML table equals the same table from rows", async () => {
  const fromHtml = await table("<table><tr><th>a<th>b<tr><td> 1 <td>2<tr><td>3<td>4</table>", { footerRows: 1 });
  const fromRows = tableFromRows([["a", "b"], ["1", "2"], ["3", "4"]], context.font, { footerRows: 1 });
  assertEquals(JSON.parse(JSON.stringify(fromHtml)), JSON.parse(JSON.stringify(fromRows)));
});

Deno.test("cells with no end tags keep their spans and rich text", async () => {
  const result = await table("<table><tr><td rowspan=2><td>x <b>y</b><td>z<tr><td>w</table>");
  assertEquals([gridOf(result), result.body[0].cells[0].rowSpan], [[["", "x y", "z"], ["w"]], 2]);
});

Deno.test("sections, caption and columns are read in any order", async () => {
  const result = await table(
    "<table><caption>C</caption><colgroup><col span=2 width=40><col style='width:30%'></colgroup>" +
      "<thead><tr><td>h<tfoot><tr><td>f<tbody><tr><td>b<tr hidden><td>x</table>",
    { columns: [{ align: "right", width: undefined }] },
  );
  assertEquals([gridOf(result), result.caption.length], [[["h"], ["b"], ["f"]], 1]);
  assertEquals(result.columns, [{ width: 30, align: "right" }, { width: 30 }, { width: { percent: 30 } }]);
});

Deno.test("leading rows of th are the header, unless a span ties them to the body", async () => {
  const headRows = async (rows) => (await table(`<table>${rows}</table>`)).head.length;
  assertEquals(await headRows("<tr><td><th colspan=2>a<tr><th>b<th>c<th>d<tr><th>e<td>1<td>2"), 2);
  assertEquals(await headRows("<tr><th>a<td>1<tr><th>b<td>2"), 0);
  assertEquals(await headRows("<tr><th rowspan=2>a<th>b<tr><td>1"), 0);
});

Deno.test("stray text goes before the table, rows need no table tag, and tables nest", async () => {
  assertEquals((await html("<table>x<tr><td>a</td>y<p>z</tr></table>after")).lines, ["x y", "z", "a", "after"]);
  assertEquals((await html("<tr><td>a<td>b</tr><p>after")).lines, ["a", "b", "after"]);
  assertEquals(gridOf(await table("<table><tr><td><table><tr><td>a<td>b</table><td>c</table>")), [["a|b", "c"]]);
});

Deno.test("tables for layout, or with the author's borders, do not get our rules", async () => {
  const style = async (text) => (await html(text)).block.body[0].style;
  assertEquals((await style("<table width=100%><tr><td>a<td>b</table>")).border, undefined);
  assertEquals((await style("<table role=presentation><tr><th>a<tr><td>b</table>")).border, undefined);
  const own = await html("<style>table,td,th{border:1pt solid red}</style><table><tr><th>a<tr><td>b</table>");
  assertEquals([own.block.head[0].style.background, own.block.body[0].style.border.left], [undefined, {
    width: 1,
    color: 0xff0000,
  }]);
  assert((await style("<table><tr><th>a<tr><td style='background:gold'>b</table>")).border.bottom);
});

Deno.test("a stylesheet reaches bare cells by row and by column, and like cells share a style", async () => {
  const { body } = await table(
    "<style>tr:nth-child(odd) td{background:#eee} td:last-child{text-align:right}</style><table>" +
      "<tr><td>a<td>b".repeat(3),
  );
  assertEquals(body.map((row) => cellAt(row, 0).style.background), [0xeeeeee, undefined, 0xeeeeee]);
  assertEquals([0, 1].map((index) => cellAt(body[1], index).style.align), [undefined, "right"]);
  assert(body[0].style === body[2].style);
});

Deno.test("an oversized colspan on a row of its own means the whole row", async () => {
  assertEquals((await table("<table><tr><td colspan=100%>a<tr><td>b<td>c")).body[0].cells[0].colSpan, 2);
});

Deno.test("HTML with no table is refused", async () => {
  await assertRejects(() => table("<p>a</p>"), UserError, "no <table>");
});
