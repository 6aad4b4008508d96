// Pages drawn by hand, each for one thing that a reader sees.
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { callTool, dataUri } from "../../support/engine.ts";
import { foreignPdf, line } from "../../support/foreign.ts";

const withFonts = (more) => (file) => {
  for (const [name, BaseFont] of [["B", "Helvetica-Bold"], ["C", "Courier"]]) {
    file.resource("Font", name, file.add({ Type: "Font", Subtype: "Type1", BaseFont, Encoding: "WinAnsiEncoding" }));
  }
  more?.(file);
};
const bold = (...args) => line(...args).replace("/F1", "/B");
const rule = (x1, y1, x2, y2) => `0.5 w ${x1} ${y1} m ${x2} ${y2} l S\n`;
const column = (lines, x, y, size = 10) => lines.map((words, at) => line(words, x, y - at * size * 1.2, size));
const row = (cells, xs, y) => cells.map((cell, at) => cell ? line(cell, xs[at], y, 10) : "").join("");

async function pagesOf(contents, format, extend) {
  const source = dataUri(await foreignPdf(contents, withFonts(extend)));
  return (await callTool("extract_text", { source, format })).pages;
}
const textOf = async (content, format = "text", extend) => (await pagesOf(content, format, extend))[0].text;
const blocksOf = async (content, extend) => (await pagesOf(content, "blocks", extend))[0].blocks;
const tablesOf = async (content) => (await blocksOf(content)).filter(({ kind }) => kind === "table");

const prose = (name, count = 5) =>
  Array.from(
    { length: count },
    (_, at) => `${at ? "and" : name} the words of line ${at} run on over the page${at < count - 1 ? "" : "."}`,
  );

Deno.test("letters read by where they stand: out of order, kerned, overprinted or spaced out", async () => {
  const cases = {
    "53.7": line("53", 50) + line("7", 66.7) + line(".", 63.35),
    "Singapore": "BT /F1 12 Tf 50 700 Td [(Singapor) -110 (e)] TJ ET",
    "Griffins paid": "BT /F1 12 Tf 50 700 Td (Griffi ) Tj 25.4 0 Td (ns paid) Tj ET",
    "Bold face": line("Bold face", 50) + line("Bold face", 50.3) + line("Bold face", 50.3, 700.3),
    "Hefty": "BT /F1 12 Tf 50 700 Td [(H) -556 (ft)] TJ ET " + line("Hefty", 50),
    "WIDE TITLE": "BT /F1 12 Tf 3 Tc 50 700 Td (WIDE TITLE) Tj ET",
  };
  for (const [expected, content] of Object.entries(cases)) assertEquals(await textOf(content), expected);
});

Deno.test("a raised or lowered figure never joins the number before it", async () => {
  const content = "BT /F1 12 Tf 50 700 Td (About 10) Tj /F1 8 Tf 4 Ts (3) Tj /F1 12 Tf 0 Ts ( t of CO) Tj " +
    "/F1 8 Tf -2 Ts (2) Tj /F1 12 Tf 0 Ts ( by the 21) Tj /F1 8 Tf 4 Ts (st) Tj /F1 12 Tf 0 Ts ( for 48) Tj " +
    "/F1 8 Tf 4 Ts (a) Tj ET";
  assertEquals(await textOf(content), "About 10³ t of CO₂ by the 21st for 48ᵃ");
  assertEquals(
    await textOf(content, "markdown"),
    "About 10<sup>3</sup> t of CO<sub>2</sub> by the 21st for 48<sup>a</sup>",
  );
});

Deno.test("columns are read one after the other, though the file draws across them, and on a turned page too", async () => {
  const texts = ["First", "Second", "Third"].map((name) => prose(name));
  const columns = texts.map((lines, at) => column(lines, 30 + at * 185, 680, 8));
  const content = columns[0].map((_, at) => columns.map((lines) => lines[at]).join("")).join("") +
    bold("The title", 30, 710, 18);
  const expected = ["The title", ...texts.flat()].join("\n");
  for (const Rotate of [0, 90, 180, 270]) {
    assertEquals(await textOf(content, "text", ({ pages, set }) => set(pages[0], { Rotate })), expected);
  }
});

Deno.test("labels stay beside their values", async () => {
  const content = row(["Name:", "Ada Oakwood"], [50, 200], 700) + row(["Place of birth:", "Leeds"], [50, 200], 686);
  assertEquals(await textOf(content), "Name: Ada Oakwood\nPlace of birth: Leeds");
});

Deno.test("each block has its kind, and headings their levels throughout the file", async () => {
  const page = (number, middle) =>
    line("Annual report", 50, 770, 10) + middle + column(prose("Body"), 50, 600).join("") +
    line(`${number}`, 300, 30, 10);
  const first = bold("Results", 50, 700, 20) + bold("1 Sales", 50, 660, 14) + bold("1.1 Exports", 50, 625, 11) +
    column(["\\225 One item", "\\225 Another"], 60, 520).join("") + line("\\226 Nested", 80, 496, 10) +
    "q 200 0 0 100 50 360 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q\n" + line("Figure 1. A picture", 50, 345, 9) +
    line("1 A note at the foot of the page.", 50, 90, 8);
  const pages = await pagesOf([page(1, first), page(2, bold("1.2 Imports", 50, 625, 11))], "blocks");
  const kinds = ({ blocks }) => blocks.map(({ kind, level }) => kind + (level ?? "")).join(" ");
  assertEquals(pages.map(kinds), [
    "header heading1 heading2 heading3 paragraph list_item1 list_item1 list_item2 figure caption footnote footer",
    "header heading3 paragraph footer",
  ]);
  assertEquals(pages[0].blocks[8], {
    id: "p1-b9",
    kind: "figure",
    box: { x: 50, y: 340, width: 200, height: 100 },
    text: "",
  });
});

Deno.test("text keeps its lines and hyphens, and Markdown mends the words that they break", async () => {
  const lines = ["The committee heard of the infor-", "mation, and of a well-", "known case of Anglo-", "Saxon law."];
  const content = column(lines, 50, 700).join("");
  assertEquals(await textOf(content), lines.join("\n"));
  assertEquals(
    await textOf(content, "markdown"),
    "The committee heard of the information, and of a well-known case of Anglo-Saxon law.",
  );
});

Deno.test("a drop capital joins its word", async () => {
  const content = line("T", 50, 676, 42) + column(prose("hus", 3), 78, 700).join("");
  assert((await textOf(content)).startsWith("Thus the words"));
});

Deno.test("a ruled table keeps its spans, its empty cells and its wrapped cells", async () => {
  const xs = [55, 155, 255];
  const content = [720, 680, 650, 630].map((y) => rule(50, y, 350, y)).join("") + rule(150, 700, 350, 700) +
    [50, 150, 350].map((x) => rule(x, 630, x, 720)).join("") + rule(250, 630, 250, 700) +
    line("Region", 55, 696, 10) + line("Sales", 238, 706, 10) + row(["", "2023", "2024"], xs, 686) +
    row(["North and", "", "12"], xs, 668) + line("Islands", 55, 656, 10) + row(["R&D <b>", "7", "9"], xs, 636);
  const [{ rows, spans, header_rows }] = await tablesOf(content);
  assertEquals(rows, [["Region", "Sales", ""], ["", "2023", "2024"], ["North and Islands", "", "12"], [
    "R&D <b>",
    "7",
    "9",
  ]]);
  assertEquals(spans.map(Object.values), [[0, 0, 2, 1], [0, 1, 1, 2]]);
  assertEquals(header_rows, 2);
  const markdown = await textOf(content, "markdown");
  assertStringIncludes(markdown, '<tr><th rowspan="2">Region</th><th colspan="2">Sales</th></tr>');
  assertStringIncludes(markdown, "<td>R&amp;D &lt;b&gt;</td>");
});

Deno.test("a table with no rules loses its leaders, and keeps each currency sign with its figure", async () => {
  const xs = [50, 220, 250, 320];
  const content = row(["State", "", "Cost", "Share"], xs, 700) +
    row(["Ohio ...............................", "$", "1,200", "4.5"], xs, 688) +
    line("District of", 50, 676, 10) + row(["  Columbia . . . . . . . . . .", "", "300", ""], xs, 664) +
    row(["Utah a|b .........................", "$", "2,100", "7.0"], xs, 652);
  assertEquals((await textOf(content, "markdown")).split("\n"), [
    "| State | Cost | Share |",
    "| --- | --- | --- |",
    "| Ohio | $ 1,200 | 4.5 |",
    "| District of Columbia | 300 |  |",
    "| Utah a\\|b | $ 2,100 | 7.0 |",
  ]);
});

Deno.test("a typewritten table is read by its spaces and dashes", async () => {
  const lines = [
    "Age      Men   Women",
    "--------------------",
    "20-29   12.5    13.1",
    "30-39    9.0   101.2",
    "40-49    7.7     8.4",
  ];
  const [{ rows }] = await tablesOf(column(lines, 50, 700).join("").replaceAll("/F1", "/C"));
  assertEquals(rows, lines.toSpliced(1, 1).map((text) => text.split(/ +/)));
});

Deno.test("contents, lists and charts are no tables", async () => {
  const names = ["Introduction", "Method", "Results", "Discussion", "Sources"];
  const contents = names.map((name, at) => row([name, `${at * 7 + 1}`], [50, 400], 700 - at * 14)).join("");
  const list = names.map((name, at) => row([`${at + 1}.`, name], [50, 80], 700 - at * 14)).join("");
  const chart = names.map((_, at) =>
    rule(80, 500 + at * 40, 400, 500 + at * 40) + line(`${at * 10}`, 60, 497 + at * 40, 9) +
    `0.5 g ${100 + at * 60} 500 30 ${40 + at * 27} re f 0 g ` +
    line(`${10 + at * 7}`, 108 + at * 60, 545 + at * 27, 9) +
    line(`${2020 + at}`, 104 + at * 60, 488, 9)
  ).join("");
  for (const content of [contents, list, chart]) assertEquals(await tablesOf(content), []);
  assertEquals((await blocksOf(chart)).map(({ kind }) => kind), ["figure"]);
});

Deno.test("whatever a line says, Markdown shows it as that text", async () => {
  const pieces = [
    "*",
    "**",
    "_",
    "`",
    "#",
    ">",
    "<b>",
    "[a](b)",
    "![a](b)",
    "&amp;",
    "\\",
    "~~",
    "__",
    "<1@a.bc>",
    "|",
    "a",
    "b c",
    " ",
    "=",
    "+",
    "[x]: y",
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }), async (parts) => {
      const typed = (parts.join("") + "z").trim().replace(/ +/g, " ");
      const [{ text }] = await pagesOf(line(typed.replace(/[\\()]/g, "\\$&"), 50, 400), "markdown");
      const tokens = new MarkdownIt({ html: true }).parse(text, {}).filter(({ type }) => type === "inline")[0].children;
      assertEquals(
        tokens.map(({ type, content }) => type === "text" ? content : `<${type}>`).join(""),
        typed.replace(/^\* /, ""),
      );
    }),
    { seed: 3, numRuns: 150 },
  );
});

Deno.test("wherever words, rules and shades fall, each word is read once and every table is a full grid", async () => {
  const place = fc.tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 30, max: 45 }));
  const word = fc.tuple(
    place,
    fc.constantFrom(8, 10, 10, 16),
    fc.constantFrom("w", "W", ""),
    fc.integer({ min: 0, max: 4 }),
  );
  const shape = fc.tuple(place, place, fc.constantFrom("S", "S", "f"));
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(word, { selector: ([at]) => `${at}`, maxLength: 70, size: "max" }),
      fc.array(shape, { maxLength: 8 }),
      async (words, shapes) => {
        const drawn = shapes.map(([[x, y], [x2, y2], paint]) =>
          `0.8 g ${x * 60 - 3} ${y * 17 - 4} ${(x2 - x) * 60} ${(y2 - y) * 17} re ${paint} 0 g\n`
        );
        const names = words.map(([, , prefix], at) => `${prefix}${100 + at}`);
        const blocks = await blocksOf(
          drawn.join("") +
            words.map(([[x, y], size, , shift], at) => line(names[at], x * 60 + shift, y * 17, size)).join(""),
        );
        assertEquals(blocks.flatMap(({ text }) => text.match(/\S+/g) ?? []).sort(), names.sort());
        for (const { rows = [] } of blocks) assert(rows.every(({ length }) => length === rows[0].length));
      },
    ),
    { seed: 11, numRuns: 150 },
  );
});

Deno.test("Markdown makes no markup of underscores, tildes or a lone number", async () => {
  for (
    const [typed, expected] of [["__init__", "\\_\\_init__"], ["5~9 or 6~8", "5\\~9 or 6\\~8"], ["2019.", "2019\\."]]
  ) {
    assertEquals(await textOf(line(typed, 50, 400), "markdown"), expected);
  }
});

Deno.test("a raised letter marks a note, and a pattern still finds the word that holds it", async () => {
  const content = "BT /F1 12 Tf 50 700 Td (Ask M) Tj /F1 8 Tf 4 Ts (c) Tj /F1 12 Tf 0 Ts (Coy) Tj ET";
  assertEquals(await textOf(content, "markdown"), "Ask M<sup>c</sup>Coy");
  const source = dataUri(await foreignPdf(content));
  assertEquals((await callTool("extract_text", { source, pattern: "/McCoy/" })).matches.length, 1);
});

Deno.test("the parts of a small fraction are not shuffled together", async () => {
  const content = line("Add 14", 50) + line("5.6", 89, 704.5, 8) + line("7", 92.3, 696.5, 8);
  assertEquals(await textOf(content), "Add 14⁵.⁶₇");
});

Deno.test("numbers that run into each other are each read whole", async () => {
  const text = await textOf(line("2400000000", 50) + line("2405000000", 83.4));
  assertEquals(text, "2400000000 2405000000");
});

Deno.test("a chapter's name far from the page number is a running text, even in bold", async () => {
  const content = column(prose("First"), 50, 700).join("") + bold("8", 50, 40, 10) +
    bold("Chapter 2. Tides", 400, 40, 10);
  assertEquals((await blocksOf(content)).map(({ kind }) => kind), ["paragraph", "footer", "footer"]);
});

const typed = (lines, y) => lines.map((words, at) => line(words, 50, y - at * 12, 10).replace("/F1", "/C")).join("");
const OUTPUT = ["Area      Men   Women", "North   1,250   1,310", "South     980   1,020", "East      415     430"];

Deno.test("a command and its output are one listing in every format, and a plain table alone is a table", async () => {
  const listing = ["> summary(people)", "", ...OUTPUT, "", "  3 rows"], text = listing.join("\n");
  const intro = column(prose("First"), 50, 750).join(""), content = intro + typed(listing, 660);
  assertStringIncludes(await textOf(content, "markdown"), "```\n" + text + "\n```");
  assertStringIncludes(await textOf(content), text);
  const [, block] = await blocksOf(content);
  assertEquals([block.kind, block.preformatted, block.text], ["paragraph", true, text]);
  assertEquals((await tablesOf(intro + typed(OUTPUT, 660))).map(({ rows }) => rows.length), [4]);
});

Deno.test("typewritten prose is no listing, and leaves its table a table", async () => {
  const blocks = await blocksOf(typed([...prose("First"), "", ...OUTPUT], 700));
  assertEquals(blocks.map(({ kind, preformatted }) => [kind, preformatted]), [["paragraph", undefined], [
    "table",
    undefined,
  ]]);
});

Deno.test("the signs in a typewritten table's title make it no listing", async () => {
  assertEquals((await tablesOf(typed(["Table 1. People (N=40)", "$ and # of cases", "", ...OUTPUT], 700))).length, 1);
});

Deno.test("an index is read down each column, entry by entry", async () => {
  const entries = "ash bay cedar date elm fig gum hazel ivy lime maple oak pine rowan".split(" ")
    .map((name, at) => `${name}, ${at * 7 % 40 + 1}, ${at + 50}`);
  const content = [...column(entries.slice(0, 7), 50, 700), ...column(entries.slice(7), 300, 700)].join("");
  assertEquals((await blocksOf(content)).map(({ text }) => text), entries);
});
