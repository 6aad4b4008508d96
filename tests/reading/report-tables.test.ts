// Tables as statistical and budget reports set them, with few rules or none.
import { assertEquals } from "@std/assert";
import { callTool, dataUri } from "../support/engine.ts";
import { foreignPdf, line } from "../support/foreign.ts";

const XS = [50, 250, 320, 390, 460];
const rule = (y, from = 48, to = 500) => `0.5 w ${from} ${y} m ${to} ${y} l S\n`;
const set = (rows, y, step = 12, xs = XS) =>
  rows.flatMap((cells, row) => cells.map((cell, at) => cell && line(cell, xs[at], y - row * step, 9))).join("");
const records = (...names) => names.map((name, row) => [name, ...[1, 2, 3, 4].map((at) => `${row + 1}${at},500`)]);
const HEAD = ["Area", "Men", "Women", "Boys", "Girls"];

async function tablesOf(content) {
  const pdf = await foreignPdf(content, (file) => {
    file.resource("Font", "C", file.add({ Type: "Font", Subtype: "Type1", BaseFont: "Courier" }));
  });
  const { pages } = await callTool("extract_text", { source: dataUri(pdf), format: "blocks" });
  return pages[0].blocks.filter(({ kind }) => kind === "table");
}
const gridsOf = async (content) => (await tablesOf(content)).map(({ rows }) => rows);

Deno.test("a ruled heading and groups of rows far apart are one table, until new headings come", async () => {
  const [first, second] = [records("North", "South", "East"), records("West", "Isles", "Coast")];
  const content = rule(724) + set([["", "All", "All", "All", "All"], HEAD], 712) + rule(696) + set(first, 660) +
    set(second, 595) + set([HEAD, ...first], 530);
  assertEquals(await gridsOf(content), [
    [["Area", "All Men", "All Women", "All Boys", "All Girls"], ...first, ...second],
    [HEAD, ...first],
  ]);
});

Deno.test("a label across the columns stays in its table, under the columns' numbers", async () => {
  const label =
    "Returns of married persons filing jointly and returns of surviving spouses with children, by size of income";
  const body = records("North", "South", "East");
  const [table, ...others] = await tablesOf(set([HEAD, ["", "(1)", "(2)", "(3)", "(4)"], [label], ...body], 700));
  assertEquals([table.rows.slice(1), others], [[[label, "", "", "", ""], ...body], []]);
  assertEquals(table.rows[0][1], "Men (1)");
});

Deno.test("headings span the columns whose own headings repeat under them, or in whose middle they stand", async () => {
  const body = records("North", "South", "East");
  const spansOf = async (content) =>
    (await tablesOf(content))[0].spans.filter((it) => it.column_span > 1).map((it) => [it.column, it.column_span]);
  const flush = set([["", "Urban", "", "Rural"], ["Area", "Cases", "Rate", "Cases", "Rate"], ...body], 700);
  assertEquals(await spansOf(flush), [[1, 2], [3, 2]]);
  const centred = set([["Area", "1990", "2000"]], 700, 0, [50, 286, 426]) + set(body, 688);
  assertEquals(await spansOf(centred), [[1, 2], [3, 2]]);
});

Deno.test("a wide table below two columns of prose keeps its stub", async () => {
  const prose = (x) =>
    set(Array.from({ length: 6 }, () => ["and the words of this line run on over the page"]), 750, 11, [x]);
  const rows = [HEAD, ...records("North", "South", "East")];
  assertEquals(await gridsOf(prose(50) + prose(255) + set(rows, 640, 12, [50, 280, 340, 400, 460])), [rows]);
});

Deno.test("rows of answers stay apart where one is left blank, and the last label may wrap", async () => {
  const answers = [
    ["State", "Plan", "Audit", "Staff"],
    ["Alaska", "Yes", "No", "No"],
    ["Arkansas", "No", "Yes", "No"],
    ["California", "", "No", "Yes"],
    ["Ohio", "No", "No", "No"],
  ];
  assertEquals(await gridsOf(set(answers, 700, 11)), [answers]);
  const [grid] = await gridsOf(set([HEAD, ...records("North", "South", "Outer")], 700, 15) + line("Isles", 50, 645, 9));
  assertEquals(grid.at(-1)[0], "Outer Isles");
});

const typed = (...lines) => set(lines.map((words) => [words]), 700, 11).replaceAll("/F1", "/C");

Deno.test("colons and dashes are the rules of a typewritten table", async () => {
  const content = typed(
    "------------------------------------------",
    "      State      :    2019    :    2020",
    "------------------------------------------",
    "                 :",
    "Alabama .........:      320          330",
    "New Hampshire ...:       12           13",
    "Iowa.............:   13,500       13,600",
    "------------------------------------------",
  );
  assertEquals(await gridsOf(content), [[["State", "2019", "2020"], ["Alabama", "320", "330"], [
    "New Hampshire",
    "12",
    "13",
  ], ["Iowa", "13,500", "13,600"]]]);
});

Deno.test("a figure that is drawn close after its label has a cell of its own", async () => {
  const rows = [["Area", "Men", "Boys"], ["Sana", "120", "14"], ["Bend", "340", "25"], ["Enna", "560", "36"]];
  assertEquals(await gridsOf(set(rows, 700, 12, [50, 74.5, 130])), [rows]);
});

Deno.test("a heading that spans does not push a divider into the heading under it", async () => {
  const [{ rows }] = await tablesOf(typed(
    "                     Seasonally adjusted",
    "  Category            Feb.     Mar.     Change",
    "Labor force.......  146,471  146,650       179",
    "  Employment......  138,301  138,298        -3",
    "  Unemployment....    8,170    8,352       182",
  ));
  assertEquals([rows.flat().includes("Change"), rows.at(-1)], [true, ["Unemployment", "8,170", "8,352", "182"]]);
});
