// Which cell each text lands in, where the page gives little to go by.
import { assertEquals } from "@std/assert";
import { isMeasure, isValue } from "../../../src/pdf/structure/wording.ts";
import { line } from "../../support/foreign.ts";
import { gridsOf, HEAD, records, rule, set, tablesOf } from "./table-pages.ts";

const BODY = records("North", "South", "East");
const text = (words, x, y) => line(words, x, y, 9);
const upright = (x, from, to) => `0.5 w ${x} ${from} m ${x} ${to} l S\n`;
const prose = (y) => set(Array(3).fill(["These words run on over the page, and are no part of any table on it."]), y);
/** Of a figure in 9-point Helvetica. */
const widthOf = (figure) => [...figure].reduce((sum, sign) => sum + (/\d/.test(sign) ? 5.004 : 2.502), 0);
/** Rows with figures that end at the given places. */
const flush = (rows, y, ends) =>
  rows.map(([label, ...figures], row) =>
    text(label, 50, y - row * 12) + figures.map((it, at) => text(it, ends[at] - widthOf(it), y - row * 12)).join("")
  ).join("");

Deno.test("figures that touch, or nearly, in every row stay in their columns", async () => {
  const rows = (...figures) => ["North", "South", "East", "West"].map((name) => [name, ...figures]);
  for (const [figures, gap] of [[["1,234,567", "7,654,321"], 0], [["12.5", "13.7"], 1.5], [["182", "205"], 2.9]]) {
    const ends = [250, 250 + gap + widthOf(figures[1])];
    assertEquals(await gridsOf(flush(rows(...figures), 700, ends)), [rows(...figures)]);
  }
  assertEquals(await gridsOf(set(rows("12.5 13.7 14.1"), 700)), [rows("12.5", "13.7", "14.1")]);
});

Deno.test("a grouped number, a range, a date and a telephone number stay whole", async () => {
  for (const whole of ["1 234 567", "1 234,5", "1.5-2.5", "12.05.2004", "020 7946 0958", "45.1 (0.31)"]) {
    const rows = ["North", "South", "East", "West"].map((name) => [name, whole, "12"]);
    assertEquals(await gridsOf(set(rows, 700)), [rows]);
  }
});

Deno.test("the texts of one row that fill their columns are cut where the other rows' end or start", async () => {
  const rows = [["North", "1.5", "2.5"], ["South", "3.5", "4.5"], ["East", "5.5", "6.5"]], ends = [250, 272.5];
  const total = text("Total", 50, 664) + text("10.51113.5", 250 - widthOf("10.5"), 664);
  assertEquals(await gridsOf(flush(rows, 700, [250, 250 + widthOf("1113.5")]) + total), [[
    ...rows,
    ["Total", "10.5", "1113.5"],
  ]]);
  const names = [["Ann", "Hill Road", "12"], ["Bo", "Mill Lane", "14"], ["Cy", "Old Street", "9"]];
  const long = [...names, ["Hannah", "Park Way", "31"]];
  assertEquals(await gridsOf(set(long, 700, 12, [50, 81.6, ends[0]])), [long]);
});

Deno.test("two columns of figures between the same rules are two, though only one has a heading", async () => {
  const rows = [["", "Grade", "Sex"], ["1", "6.5", "M"], ["2", "7.5", "F"], ["3", "5.5", "M"]];
  const frame = [710, 697, 660].map((y) => rule(y, 48, 170)).join("") +
    [48, 120, 170].map((x) => upright(x, 660, 710)).join("");
  assertEquals(await gridsOf(frame + set(rows, 700, 12, [52, 80, 130])), [rows]);
});

Deno.test("a figure with a unit or an interval starts a row, and so does one in another column", async () => {
  const measures = [
    ["Test", "Median", "Dose"],
    ["Adherence to the diet", "9.0 [7.0;10.0]", "2 to 4 mg"],
    ["follow-up", "4.1 [1.7;6.0]", "5 to 9 mg"],
    ["Age", "61.0 [55;70]", "1 to 3 mg"],
  ];
  assertEquals(await gridsOf(rule(710) + rule(697) + set(measures, 700) + rule(660)), [measures]);
  const sparse = [
    ["Parameter", "Symbol", "Value", "Deviation", "Variance"],
    ["Average content of the whole sample", "Z", "4.316", "", ""],
    ["Within sample", "s", "", "0.129", "0.016"],
    ["Between samples", "B", "", "0.117", "0.013"],
  ];
  assertEquals(await gridsOf(rule(710) + rule(697) + set(sparse, 700) + rule(660)), [sparse]);
});

Deno.test("the label of a group is not the first line of its first member", async () => {
  const labelsOf = async (...labels) => {
    const rows = labels.map((label, row) =>
      text(label.trim().replace(":", ""), label.startsWith(" ") ? 60 : 50, 688 - row * 11) +
      (label.endsWith(":") ? "" : set([["", ...BODY[row % 3].slice(1)]], 688 - row * 11))
    );
    const [grid] = await gridsOf(set([HEAD], 700) + rows.join(""));
    assertEquals(grid.slice(1).map(([label]) => label), labels.map((label) => label.trim().replace(":", "")));
  };
  await labelsOf("Employment:", " ever employed", " quarters", "Earnings:", " wages", " benefits");
  await labelsOf(
    "Legislative District Number 1:",
    " Maricopa",
    "Total",
    "Legislative District Number 2:",
    " Gila",
    " Yuma",
  );
  await labelsOf("Staff:", "Wages", "Agriculture and rural affairs:", "Direct payments", "Market support");
});

Deno.test("figures under one heading that spans them head their columns", async () => {
  const marks = ["Group", "10", "25", "50", "75"];
  for (const rules of ["", rule(722) + rule(697) + rule(660)]) {
    const [table] = await tablesOf(rules + text("Percentile", 340, 712) + set([marks, ...BODY], 700));
    assertEquals([table.header_rows, table.rows[0][1], table.spans.at(-1).column_span], [2, "Percentile", 4]);
  }
});

Deno.test("tiers of headings that span do not join the two under them", async () => {
  const tiers = text("Private", 277, 724) + text("All levels", 273, 712);
  const body = [["North", "88", "0.9", "12"], ["South", "81", "0.8", "14"], ["East", "58", "0.6", "16"]];
  const heads = set([["State", "Number", "Percent", "Rank"]], 700, 0, [50, 250, 302, 380]);
  const [grid] = await gridsOf(tiers + heads + flush(body, 688, [282, 333, 400]));
  assertEquals(grid.at(-4).slice(1, 3), ["Number", "Percent"]);
});

Deno.test("two rows are a table where a page break explains them", async () => {
  for (const rows of [[["Wisconsin", "5,686,986"], ["Wyoming", "563,626"]], [HEAD.slice(0, 3), BODY[0].slice(0, 3)]]) {
    assertEquals(await gridsOf(set(rows, 740) + prose(690)), [rows]);
    assertEquals(await gridsOf(prose(740) + set(rows, 680) + prose(630)), []);
  }
  assertEquals(await gridsOf(set([["Index", "212"], ["Credits", "230"]], 740) + prose(690)), []);
});

Deno.test("two columns of wrapped cells are a table if the file draws them row by row", async () => {
  const cells = ["first", "second", "third"].map((nth) => [
    [
      `The ${nth} office does not track what`,
      "each of its inspections costs and so",
      "cannot compare them with others",
    ],
    [
      `Record the hours of the ${nth} office and`,
      "the cost of its travel in one system",
      "that all of the offices use",
    ],
  ]);
  for (const drop of [0, 5.5]) {
    const own = cells.map(([left, right]) => [left, drop ? right.slice(0, 2) : right]);
    const drawn = own.map((row, at) =>
      row.map((lines, side) => set(lines.map((it) => [it]), 700 - at * 40 - side * drop, 11, [50 + side * 200]))
    );
    const head = ["Finding", "Remedy"], rows = own.map((row) => row.map((lines) => lines.join(" ")));
    assertEquals(await gridsOf(set([head], 718, 0) + drawn.flat().join("")), [[head, ...rows]]);
    assertEquals(await gridsOf([0, 1].flatMap((side) => drawn.map((row) => row[side])).join("")), []);
  }
});

Deno.test("a centred caption, a page's title and hanging notes stay outside the table", async () => {
  const rows = [HEAD, ...BODY], table = set(rows, 700);
  assertEquals(await gridsOf(text("Table 4", 285, 724) + text("Persons by Area", 267.5, 712) + table), [rows]);
  assertEquals(await gridsOf(text("State report", 260, 712) + text("Page: 7", 460, 712) + table), [rows]);
  const notes = set([["a)", "Counted in the spring."], ["b)", "Without the islands."]], 650, 11, [50, 68]);
  assertEquals(await gridsOf(table + notes), [rows]);
});

Deno.test("a chart's scale with labels beside it is no table", async () => {
  const rows = [["8.8", "", "4.0"], ["8.6", "Upper limit", "3.0"], ["8.4", "", "2.0"], ["8.2", "", "1.0"]];
  assertEquals(await gridsOf(set(rows, 700, 24)), []);
});

Deno.test("a grid takes in the years over its pairs of columns, and a total that stands apart", async () => {
  const xs = [52, 150, 200, 250, 300, 350, 400], edges = [48, 146, 196, 246, 296, 346, 396, 446];
  const grid = (rows, y) =>
    set(rows, y, 12, xs) + edges.map((x) => upright(x, y + 9, y + 9 - rows.length * 12)).join("") +
    [...rows, 0].map((_, at) => rule(y + 9 - at * 12, 48, 446)).join("");
  const row = (...cells) => [cells[0], ...Array(3).fill(cells.slice(1)).flat()];
  const rows = [row("Area", "Tons", "Share"), row("North", "12", "1.5"), row("South", "14", "2.5")];
  const years = set([["2001", "2002", "2003"]], 712, 0, [186, 286, 386]), total = row("Total", "26", "4.0");
  const [table, ...others] = await gridsOf(years + grid(rows, 700) + grid([total], 652));
  assertEquals([table[0], table.at(-1), others], [["", "2001", "", "2002", "", "2003", ""], total, []]);
});

Deno.test("an ornament that touches a grid adds no column to it", async () => {
  const rows = [HEAD, ...BODY.with(1, BODY[1].with(2, "-"))], edges = [48, 246, 316, 386, 456, 500];
  const grid = edges.map((x) => upright(x, 661, 709)).join("") +
    [0, 1, 2, 3, 4].map((at) => rule(709 - at * 12)).join("");
  const tab = "0.5 w 332 709 168 16 re S\n" + text("Summary", 400, 714);
  const [table] = await gridsOf(tab + grid + set(rows, 700));
  assertEquals(table.slice(-3), rows.slice(1));
});

Deno.test("a heading that spans is not cut at a wide space", async () => {
  const heading = "BT /F1 9 Tf 257 712 Td [(Dependent) -400 (variable)] TJ ET\n";
  const rows = [HEAD, ...BODY].map((row) => row.slice(0, 3));
  const [grid] = await gridsOf(heading + rule(709, 248, 350) + set(rows, 700));
  assertEquals(grid[0].slice(1), ["Dependent variable", ""]);
});

Deno.test("a heading of two lines keeps to its column, where no rule parts it from the next", async () => {
  const rules = rule(722) + rule(709, 246, 386) + rule(697) + [1, 2, 3].map((at) => rule(697 - at * 12)).join("") +
    [48, 246, 386, 500].map((x) => upright(x, 661, 722)).join("") + upright(316, 661, 709) + upright(456, 709, 722);
  const heads = set([["Area", "Adults", "", "Total", "Rest"], ["", "Men", "Women", "Cases"]], 712);
  const [grid] = await gridsOf(rules + heads + set(BODY, 688));
  assertEquals(grid[0].slice(3), ["Total Cases", "Rest"]);
});

Deno.test("a figure may have a formula's stars, and words in a script without spaces are no units", () => {
  assertEquals([isValue("2.972∗∗∗"), isMeasure("100 kg"), isMeasure("100公斤稻")], [true, true, false]);
});
