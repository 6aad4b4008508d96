import { assert, assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { renderPixels } from "../support/readers.ts";
import { numbered, printed } from "./table-support.ts";

const MARGIN = 56.7, WIDTH = 595.28 - 2 * MARGIN;
const table = (html, options) => printed("add_table", { html, ...options });
const colorBehind = async ({ bytes, find }, text) => (await renderPixels(bytes)).at(find(text).x - 1, find(text).y - 3);

Deno.test("a plain HTML table equals the same table from rows", async () => {
  const fromHtml = await table("<table><tr><th>a<th>b<tr><td> 1 <td>2<tr><td>3<td>4</table>", { footer_rows: 1 });
  const fromRows = await printed("add_table", { rows: [["a", "b"], ["1", "2"], ["3", "4"]], footer_rows: 1 });
  assertEquals(fromHtml.items, fromRows.items);
  const [first, second] = await Promise.all([fromHtml, fromRows].map(({ bytes }) => renderPixels(bytes)));
  for (let y = MARGIN; y < MARGIN + 80; y += 0.5) assertEquals(first.at(MARGIN + 2, y), second.at(MARGIN + 2, y));
});

Deno.test("sections, caption and columns are read in any order", async () => {
  const { texts, find } = await table(
    "<table><caption>C</caption><colgroup><col span=2 width=80><col style='width:30%'></colgroup>" +
      "<tfoot><tr><td>f<thead><tr><td>h<tbody><tr><td>a<td>b<td>c<td>d<tr hidden><td>x</table>",
    { columns: [{}, {}, {}, { align: "right" }] },
  );
  assertEquals(texts, ["C", "h", "a", "b", "c", "d", "f"]);
  assertAlmostEquals(find("b").x - find("a").x, 60, 0.01);
  assertAlmostEquals(find("c").x - find("b").x, 60, 0.01);
  assert(find("d").x > MARGIN + WIDTH - 20);
});

Deno.test("leading rows of th are the header, unless a span ties them to the body", async () => {
  const filler = numbered(60, "<tr><td>row").join("");
  const repeated = async (rows) =>
    (await table(`<table>${rows}${filler}</table>`)).pages[1].items.map(({ text }) => text).filter((text) =>
      !/row/.test(text)
    );
  assertEquals(await repeated("<tr><td><th colspan=2>a<tr><th>b<th>c<th>d<tr><th>e<td>1<td>2"), ["a", "b", "c", "d"]);
  assertEquals(await repeated("<tr><th>a<td>1<tr><th>b<td>2"), []);
  assertEquals(await repeated("<tr><th rowspan=2>a<th>b<tr><td>1"), []);
});

Deno.test("stray text goes before the table, rows need no table tag, and tables nest", async () => {
  const lines = async (html) => (await printed("add_html", { html })).pages[0].text.trim().split(/\s*\n\s*/);
  assertEquals(await lines("<table>x <tr><td>a</td>y<p>z</tr></table>after"), ["x y", "z", "a", "after"]);
  assertEquals(await lines("<tr><td>a<td>b</tr><p>after"), ["a b", "after"]);
  const { find } = await table("<table><tr><td><table><tr><td>a<td>b</table><td>c</table>");
  assert(find("a").x < find("b").x && find("b").x < find("c").x);
});

Deno.test("tables for layout, or with the author's borders, do not get our rules", async () => {
  const ruled = async (html) => {
    const { bytes, find } = await printed("add_html", { html }), { at } = await renderPixels(bytes, { scale: 4 });
    return Array.from({ length: 60 }, (_, i) => at(find("b").x + 8, find("b").y + 3 + i / 4)).some(([red]) =>
      red < 245
    );
  };
  assertEquals(await ruled("<table width=100%><tr><td>a<td>b</table>"), false);
  assertEquals(await ruled("<table role=presentation><tr><th>a<tr><td>b</table>"), false);
  assertEquals(await ruled("<table><tr><th>a<tr><td style='color:navy'>b</table>"), true);
  const own = await printed("add_html", {
    html: "<style>table,td,th{border:1pt solid red}</style><table><tr><th>a<tr><td>b</table>",
  });
  assertEquals(await colorBehind(own, "a"), [255, 255, 255]);
});

Deno.test("a style sheet reaches bare cells by row and by column", async () => {
  const rows = numbered(3, "").map((n) => `<tr><td>a${n}<td>b${n}`).join("");
  const result = await table(
    `<style>tr:nth-child(odd) td{background:#eee} td:last-child{text-align:right}</style><table>${rows}`,
  );
  assertEquals(await Promise.all(["a0", "a1", "a2"].map(async (text) => (await colorBehind(result, text))[0])), [
    238,
    255,
    238,
  ]);
  assert(result.find("b1").x > MARGIN + WIDTH - 25);
});

Deno.test("an oversized colspan on a row of its own means the whole row", async () => {
  const places = async (span) => (await table(`<table><tr><td colspan=${span}>a<tr><td>b<td>c`)).items;
  assertEquals(await places("100%"), await places(2));
});

Deno.test("totals are bold, and take with them the rows that a span ties to them", async () => {
  const html = "<table><tr><th>k<th>v<tr><td>Mm<td>x<tr><td rowspan=2>Mm<td>y<tr><td>z</table>";
  const { items } = await table(html, { footer_rows: 1 }), [plain, bold] = items.filter(({ text }) => text === "Mm");
  assert(bold.width > plain.width);
});

Deno.test("HTML with no table is refused", async () => {
  await assertRejects(() => table("<p>a</p>"), UserError, "no <table>");
});
