// Tables as statistical and budget reports set them, with few rules or none.
import { assertEquals } from "@std/assert";
import { callTool, dataUri } from "../../support/engine.ts";
import { foreignPdf, line } from "../../support/foreign.ts";
import { gridsOf, HEAD, records, rule, set, tablesOf, XS } from "./table-pages.ts";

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

Deno.test("tables that touch are parted at the second one's headings, and its title is no row", async () => {
  const first = [HEAD, ...records("North", "South", "East")];
  const second = [["Age", "Urban", "Rural"], ["Young", "12.5", "14.1"], ["Old", "22.5", "24.1"], [
    "All",
    "35.0",
    "38.2",
  ]];
  assertEquals(await gridsOf(set(first, 700) + set(second, 642, 12, [50, 285, 425])), [first, second]);
  assertEquals(await gridsOf(set(first, 700) + set([["Rates by age"]], 642) + set(first, 628)), [first, first]);
});

Deno.test("tables side by side are two if each is drawn whole, or has its own rules or caption", async () => {
  const left = [["Area", "Men", "Women"], ...records("North", "South", "East").map((row) => row.slice(0, 3))];
  const right = [["Age", "Urban", "Rural"], ["Young", "12.5", "14.1"], ["Old", "22.5", "24.1"], [
    "All",
    "35.0",
    "38.2",
  ]];
  const apart = set(left, 700, 14, [50, 150, 220]) + set(right, 700, 14, [310, 410, 480]);
  assertEquals(await gridsOf(apart), [left, right]);
  const across = left.map((row, at) => [...row, ...right[at]]),
    both = set(across, 700, 14, [50, 150, 220, 310, 410, 480]);
  assertEquals(await gridsOf(both + rule(696, 48, 260) + rule(696, 308, 520)), [left, right]);
  assertEquals(await gridsOf(both + set([["Table 1. People", "Table 2. Rates"]], 718, 0, [50, 310])), [left, right]);
  assertEquals(await gridsOf(both), [across]);
});

Deno.test("more columns of figures stay in their table, though they are drawn after the others", async () => {
  const rows = [HEAD, ...records("North", "South", "East")];
  const part = (from, to) => set(rows.map((row) => row.slice(from, to)), 700, 14, XS.slice(from, to));
  assertEquals(await gridsOf(part(0, 3) + part(3, 5)), [rows]);
});

Deno.test("a grid that lies on its side under upright prose is read in its own direction", async () => {
  const rows = [HEAD, ...records("North", "South", "East")];
  const grid = [0, 1, 2, 3, 4].map((at) => rule(311 - at * 16, 45, 520)).join("") +
    [45, 245, 315, 385, 455, 520].map((x) => `${x} 311 m ${x} 247 l S\n`).join("");
  const prose = set(Array(6).fill(["and the words of this line run on over the page"]), 750, 11);
  assertEquals(await gridsOf(`${prose}q 0 1 -1 0 400 0 cm\n${grid}${set(rows, 300, 16)}Q`), [rows]);
});

Deno.test("headings at the left edge of their cells reach to the next heading", async () => {
  const xs = [50, 250, 300, 350, 400, 450], head = ["Area", "Men", "Boys", "Girls", "Rate", "Share"];
  const body = records("North", "South", "East").map((row) => [...row, "15,500"]);
  const [table] = await tablesOf(set([["Cities", "Farms"]], 712, 0, [236, 386]) + set([head, ...body], 700, 12, xs));
  assertEquals(table.spans.filter((it) => it.column_span > 1).map((it) => [it.column, it.column_span]), [[1, 3], [
    4,
    2,
  ]]);
});

Deno.test("headings that nearly touch are cut where the columns start, and a running header is no row", async () => {
  const head = ["Sample", "Water", "Glucose", "Yeast"], xs = [50, 83.02, 109.52, 145.03];
  const body = [["2", "24", "0", "4"], ["3", "12", "12", "4"], ["4", "4", "12", "12"]];
  const header = set([["Biology", "Spring term"]], 770, 0, [50, 400]);
  assertEquals(await gridsOf(header + line(head.join(" "), 50, 745, 9) + set(body, 733, 12, xs)), [[head, ...body]]);
});

Deno.test("a dollar sign goes with the figure after it, though it touches the one before", async () => {
  const signs = set([["$", "$"]], 688, 0, [230, 277.6]), body = records("North", "South").map((row) => row.slice(0, 3));
  const [table] = await gridsOf(set([HEAD.slice(0, 3), ["East", "10,500", "20,500"], ...body], 700) + signs);
  assertEquals(table[1], ["East", "$ 10,500", "$ 20,500"]);
});

Deno.test("a leader that starts at its label leaves no dot, but an abbreviation keeps its own", async () => {
  const dots = " .".repeat(20), body = records("Alabama.", "U.S.", "Ohio.");
  const [table] = await gridsOf(set([HEAD, ...body.map(([name, ...rest]) => [name + dots, ...rest])], 700));
  assertEquals(table.map(([name]) => name), ["Area", "Alabama", "U.S.", "Ohio"]);
});

Deno.test("a label in the middle, under the headings, is a row of its own", async () => {
  const content = set([HEAD], 700) + rule(696, 248) + set([["Thousands"]], 686, 0, [345]) +
    set(records("North", "South", "East"), 674);
  const [{ rows, header_rows }] = await tablesOf(content);
  assertEquals([header_rows, rows[0], rows[1].filter(Boolean)], [1, HEAD, ["Thousands"]]);
});

Deno.test("where rules part groups of rows of words, each line that is no wrap is a row", async () => {
  const group = (names) =>
    names.map((name) => [name, name.length > 9 ? "Smith and Jones, in the second edition" : "Lee"]);
  const groups = [["bayes", "boda", "categorical"], ["cusum", "ears", "glr"], ["pair", "rki", "rogerson"]].map(group);
  const content = rule(712) + set([["Method", "Source"]], 702) + rule(697) +
    groups.map((rows, at) => set(rows, 687 - at * 40) + rule(657 - at * 40)).join("");
  assertEquals(await gridsOf(content), [[["Method", "Source"], ...groups.flat()]]);
});

Deno.test("a note under a table keeps the sign that it explains", async () => {
  const content = set([HEAD, ...records("North", "South", "East")], 700) + line("* Fewer than ten cases.", 50, 640, 8);
  const { pages } = await callTool("extract_text", { source: dataUri(await foreignPdf(content)), format: "markdown" });
  assertEquals(pages[0].text.split("\n").at(-1), "\\* Fewer than ten cases.");
});

Deno.test("rules under the figures alone leave the stub in its table", async () => {
  const body = [["", "", "Thousands", "", ""], ...records("North", "South", "All")];
  const stubs = set(body.map(([name]) => [name]), 687.3), figures = set(body.map((row) => row.with(0, "")), 688);
  const [table] = await gridsOf(set([HEAD], 702) + stubs + figures + [698, 661, 648].map((y) => rule(y, 245)).join(""));
  assertEquals(table.slice(2), body.slice(1));
});

Deno.test("a numbered label wraps like any other", async () => {
  const [north, south, east] = records("1. North", "2. South", "3. Federal benefits");
  const content = set([HEAD, north, south, ["3. Federal"]], 700) +
    set([east.with(0, "benefits")], 652, 0, XS.with(0, 60)) +
    set(records("4. A label that is longer than the others"), 640);
  assertEquals((await gridsOf(content))[0].slice(1, 4), [north, south, east]);
});

Deno.test("dots that stand for a missing figure are kept, and leaders are not", async () => {
  const rows = [HEAD, ...records("North", "South", "East")];
  [rows[1][2], rows[2][1], rows[3][4]] = ["........", "..........", "--------"];
  assertEquals(await gridsOf(set(rows, 700) + line("............", 150, 688, 9)), [rows]);
});

Deno.test("a footnote or two columns of prose under a table are no rows of it", async () => {
  const rows = [HEAD, ...records("North", "South", "East")],
    other = [["Kind", "Share"], ...records("A", "B", "C")]
      .map((row) => row.slice(0, 2));
  const noted = set(rows, 700) + line("(1) Provisional.", 50, 654, 7) + set(other, 642, 12, [50, 390]);
  assertEquals(await gridsOf(noted), [rows, other]);
  const prose = [
    ["Readers should take care when they compare", "changed. The appendix describes how answers"],
    ["small groups, since some of the definitions", "were imputed and how weights were adjusted."],
  ];
  assertEquals(await gridsOf(set(rows, 700) + set(prose, 646, 11, [50, 290])), [rows]);
});

Deno.test("a first row whose label stands further down is no heading", async () => {
  const rows = [
    ["Region", "Crop", "Area", "Yield"],
    ["", "Wheat", "21", "7.55"],
    ["North", "Barley", "4,103", "3.34"],
    [
      "",
      "Oats",
      "826",
      "9.00",
    ],
  ];
  assertEquals(await gridsOf(set(rows, 700)), [rows]);
});

Deno.test("two columns of sentences that are drawn row by row are a table", async () => {
  const rows = Array.from(
    { length: 6 },
    (_, at) => [`Keep the records of visit ${at} for years`, `The agency agreed to point ${at} in full`],
  );
  assertEquals(await gridsOf(set(rows, 700, 20, [50, 300])), [rows]);
});

Deno.test("a program's output whose columns run together stays a listing", async () => {
  const prose = set(Array.from({ length: 3 }, () => ["The model was fitted, and printed what follows."]), 760);
  const output = typed(
    "           coef exp(coef)  se(coef)      z     p",
    "trt    0.180197  1.197453  0.183468  0.982 0.326",
    "prior -0.005551  0.994464  0.020225 -0.274 0.784",
    "karno -0.033771  0.966793  0.005114 -6.604 4e-11",
  );
  assertEquals(await gridsOf(prose + output), []);
});

Deno.test("figures that touch the words of the next column are parted from them", async () => {
  const rows = [
    ["City", "Amount", "Status"],
    ...["Open", "Closed", "Under review", "Open"].map((status, at) => [`Town ${at}`, `${at + 1}00`, status]),
  ];
  // Helvetica's widths at 9 points.
  const widthOf = (text) => text === "Amount" ? 31.014 : 15.012;
  for (const gap of [0, 2.5]) {
    const content = rows.map((row, at) => set([row], 700 - at * 12, 0, [50, 300 - gap - widthOf(row[1]), 300]));
    assertEquals(await gridsOf(content.join("")), [rows]);
  }
});

Deno.test("a first row that is mostly words is no part of plain headings", async () => {
  const rows = [
    ["Metal", "Goal", "Limit", "Effect", "Source"],
    ["Antimony", "zero", "0.646", "Liver", "Ore"],
    ["Arsenic", "0.20", "0.174", "Skin", "Runoff"],
    ["Barium", "0.30", "0.265", "Blood", "Drills"],
  ];
  assertEquals(await gridsOf(set(rows, 700, 20)), [rows]);
});

/** Each cell whole before the next, as word processors draw them. A slash breaks a line. */
function cellByCell(rows, y = 700) {
  return rows.map((row) => {
    const cells = row.map((cell) => cell.split("/")), top = y;
    y -= 11 * Math.max(...cells.map(({ length }) => length));
    return cells.map((lines, at) => set(lines.map((words) => [words]), top, 11, [XS[at * 2]])).join("");
  }).join("");
}

Deno.test("the order of drawing tells a cell that wraps from the next row, whatever their wording", async () => {
  const rows = [
    ["Agency", "Seat", "Head"],
    ["Federal Highway/Administration", "New York/City", "Ames"],
    ["Land Office", "Denver", "Ruiz"],
    ["eHealth", "near Austin", "de Vries"],
    ["Coast/Guard", "Miami", "Stone"],
    ["Mint", "Boston", "Young"],
  ];
  assertEquals(await gridsOf(cellByCell(rows)), [rows.map((row) => row.map((cell) => cell.replace("/", " ")))]);
});

Deno.test("a line of units above a table and a note below it are no rows, and no headings", async () => {
  const rows = [HEAD, ...records("North", "South", "East")];
  const content = line("\\(In thousands\\)", 300, 712, 9) + set(rows, 700) + line("# Rounds to zero.", 50, 653, 9);
  const { pages } = await callTool("extract_text", { source: dataUri(await foreignPdf(content)), format: "blocks" });
  assertEquals(pages[0].blocks.map((it) => it.rows ?? it.kind), ["paragraph", rows, "paragraph"]);
});

Deno.test("headings at the left of their cells go with the figures at the right", async () => {
  const body = [["North", "12", "14"], ["South", "22", "24"], ["East", "32", "34"], ["West", "42", "44"]];
  const content = set([["Area", "Men", "Boys"]], 700, 0, [50, 200, 290]) + set(body, 688, 12, [50, 270, 360]);
  assertEquals(await gridsOf(rule(712) + content + rule(645)), [[["Area", "Men", "Boys"], ...body]]);
});

Deno.test("rules count also as stretched pixels and as pointed outlines", async () => {
  const pens = [
    (x, y, width, height) => `q ${width} 0 0 ${height} ${x} ${y} cm BI /IM true /W 1 /H 1 /BPC 1 ID \0 EI Q\n`,
    (x, y, width, height) =>
      [[0, 0], [0.5, 0], [1, 0], [1, 1], [0.5, 1], [0, 1], [0, 0.5]]
        .map(([u, v], at) => `${x + u * width} ${y + v * height} ${at ? "l" : "m"} `).join("") + "h f\n",
  ];
  for (const pen of pens) {
    const grid = [712, 694, 660].map((y) => pen(45, y, 400, 0.5)).join("") +
      [45, 245, 445].map((x) => pen(x, 660, 0.5, 52)).join("");
    const content = grid + set([["Term", "Meaning"], ["Stub", "First"], ["Head", "Column"]], 700, 16);
    assertEquals(await gridsOf(content), [[["Term", "Meaning"], ["Stub Head", "First Column"]]]);
  }
});

Deno.test("a running footer close under a table is not its last row", async () => {
  const rows = [HEAD.slice(0, 3), ...records("North", "South", "East").map((row) => row.slice(0, 3))];
  assertEquals(await gridsOf(set(rows, 100) + set([["Annual report", "", "Page 3 of 9"]], 45)), [rows]);
});

Deno.test("the figures on a chart's flat lines are no table, since a scale stands beside them", async () => {
  const scale = [0, 1, 2, 3, 4].map((at) => line(String(at * 20), 32, 597 + at * 30, 9) + rule(600 + at * 30)).join("");
  const rows = [["61.5", "62.0", "63.5", "61.0"], ["41.5", "42.0", "43.5", "44.0"], ["21.5", "22.0", "23.5", "24.0"]];
  assertEquals(await gridsOf(scale + set(rows, 700, 30, [100, 200, 300, 400])), []);
});

Deno.test("a watermark across a table is in none of its cells", async () => {
  const rows = [HEAD, ...records("North", "South", "East", "West", "Isles")];
  const watermark = "0.8 g BT /F1 40 Tf 0.8 0.6 -0.6 0.8 130 620 Tm (Draft) Tj ET 0 g\n";
  assertEquals(await gridsOf(watermark + rule(712) + set(rows, 700, 16) + rule(695) + rule(612)), [rows]);
});

Deno.test("the dots of an open leader are no columns", async () => {
  const rows = [HEAD, ...records("North", "South", "East")];
  const dots = [1, 2, 3].map((row) => `BT /F1 9 Tf 8 Tc 90 ${700 - row * 12} Td (${".".repeat(14)}) Tj 0 Tc ET\n`);
  assertEquals(await gridsOf(set(rows, 700) + dots.join("")), [rows]);
});

Deno.test("records that are typed line under line in one row of the file are rows of their own", async () => {
  const group = (name) => [`${name}:/Men/Women/Pupils:/Boys`, "/12/14//16", "/22/24//26"];
  const [grid] = await gridsOf(cellByCell([["Group", "Urban", "Rural"], group("North"), group("South")]));
  assertEquals(grid.slice(1, 6).map(([label]) => label), ["North:", "Men", "Women", "Pupils:", "Boys"]);
});

Deno.test("a table that shares a frame with a chart is none of its labels, and a note beside it is no cell", async () => {
  const rows = [HEAD, ...records("North", "South", "East", "West", "Isles", "Coast", "Hills", "Lakes")];
  const chart = "45 540 520 180 re S 330 640 m 400 700 l 470 650 l 550 710 l S\n";
  const note = line("The figures for the last year are not yet final", 340, 604, 9);
  assertEquals(await gridsOf(set(rows, 700, 12, [50, 100, 150, 200, 250]) + chart + note), [rows]);
});

Deno.test("a lone bar in a cell of fixed-pitch type is text, and no rule", async () => {
  const rows = [["Operator", "Use", "Rank"], ["Either", "a | b", "1.5"], ["Both", "a and b", "0.5"], [
    "Not",
    "not a",
    "2.5",
  ]];
  const content = set(rows, 700, 14).replace(/\/F1(?=.*\(a )/g, "/C");
  assertEquals(await gridsOf(content), [rows]);
});
