import { assert, assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { newDocument } from "../support/engine.ts";
import { readPages, renderPixels } from "../support/readers.ts";
import { numbered, printed } from "./table-support.ts";

const MARGIN = 56.7;

async function built(tool, args, setUp) {
  const result = await printed(tool, args, setUp), { items, pages } = result;
  for (const { text, x, y, width, page } of items) {
    assert(x >= MARGIN - 0.5 && x + width <= pages[page].width - MARGIN + 0.5, `${text} lies beside the margins`);
    assert(y <= pages[page].height - MARGIN, `${text} lies below the margin`);
  }
  return result;
}

const matching = (items, pattern) => items.flatMap((item) => item.text.match(pattern) ?? []);

Deno.test("a cell of 200 lines splits across pages under a repeated header", async () => {
  const lines = numbered(200, "line");
  const { pages, items } = await built("add_table", { rows: [["Head"], [lines.join("\n")], ["END"]] });
  assert(pages.length >= 4);
  assertEquals(items.map((item) => item.text).filter((text) => text !== "Head"), [...lines, "END"]);
  for (const page of pages) assertEquals(page.items[0].text, "Head");
});

Deno.test("a row span longer than a page fills its pages, with borders and columns in place", async () => {
  const rows = numbered(120, "row"), style = "<style>td{border:1px solid black}</style>";
  const html = `${style}<table><tr><td rowspan=120>span${rows.map((row) => `<td>${row}`).join("<tr>")}</table>`;
  const { bytes, pages, items, find } = await built("add_table", { html });
  assertEquals(items.map((item) => item.text), ["span", ...rows]);
  for (const row of rows) assertAlmostEquals(find(row).x, find("row0").x, 0.01);
  assert(pages.length >= 3);
  for (const page of pages.slice(0, -1)) assert(page.items.at(-1).y > page.height - MARGIN - 40);
  const pixels = await renderPixels(bytes, { page: 1 });
  for (let y = 80; y < 740; y += 20) assert(pixels.ink(MARGIN - 1, y, 2, 2) > 0, `the span's border is broken at ${y}`);
});

Deno.test("300 hex digits break inside the margins, in a cell and in a code block", async () => {
  const digits = Array.from({ length: 300 }, (_, i) => (i * 7 % 16).toString(16)).join("");
  for (
    const [tool, args] of [["add_table", { rows: [["Key", "Note"], [digits, "NOTE"]] }], ["add_markdown", {
      markdown: "```\n" + digits + "\n```",
    }]]
  ) {
    const { items, codes } = await built(tool, args);
    assertEquals(items.map((item) => item.text).filter((text) => !/[KN]/.test(text)).join(""), digits);
    assertEquals(codes, []);
  }
});

Deno.test("40 columns of amounts shrink to a readable floor and continue in groups, none cut", async () => {
  const heads = numbered(40, "C"), amounts = heads.map(() => "1,234,567.89");
  const { items, codes } = await built("add_table", { rows: [heads, amounts, amounts] });
  assertEquals(codes, ["table_too_wide"]);
  assertEquals(matching(items, /C\d+/g), heads);
  assertEquals(matching(items, /1,234,567\.89/g).length, 80);
  for (const { size } of items) assert(size >= 6.49);
});

Deno.test("a table a little too wide shrinks and stays in one piece", async () => {
  const heads = numbered(8, "C");
  const { items, codes } = await built("add_table", { rows: [heads, heads.map(() => "1,234,567.89")] });
  assertEquals(codes, ["table_too_wide"]);
  assertEquals(new Set(items.map((item) => item.y)).size, 2);
});

Deno.test("each group of columns repeats the column that names the rows", async () => {
  const heads = numbered(30, "C");
  const { items } = await built("add_table", {
    rows: [["Region", ...heads], ["North", ...heads.map(() => "1,234,567.89")]],
  });
  assert(matching(items, /Region/g).length > 1);
  assertEquals(matching(items, /North/g).length, matching(items, /Region/g).length);
});

Deno.test("a heading, the header and the first row share a page, wherever the page ends", async () => {
  const headings = [["add_markdown", { markdown: "## Heading" }], ["add_text", { text: "Heading", style: "B" }]];
  for (const heading of headings) {
    for (let lines = 47; lines <= 53; lines++) {
      const document = await newDocument();
      await document.call("add_text", { text: numbered(lines, "filler").join("\n") });
      await document.call(...heading);
      await document.call("add_table", { rows: [["Header"], ["First"], ["Second"], ["Third"]] });
      const pages = await readPages(await document.pdf()), page = pages.find(({ text }) => text.includes("Heading"));
      assert(page.text.includes("Header") && page.text.includes("First"), `after ${lines} lines`);
    }
  }
});

Deno.test("a header of 150 lines is set once, and the table goes on", async () => {
  const lines = numbered(150, "head");
  const { items } = await built("add_table", { rows: [[lines.join("\n")], ["one"], ["two"]] });
  assertEquals(items.map((item) => item.text), [...lines, "one", "two"]);
});

Deno.test("a list 60 deep keeps every item", async () => {
  const names = numbered(60, "level");
  const { items } = await built("add_markdown", {
    markdown: names.map((name, i) => `${"  ".repeat(i)}- ${name}`).join("\n"),
  });
  assertEquals(matching(items, /level\d+/g), names);
});

Deno.test("margins wider than the page are refused with their cause", async () => {
  await assertRejects(() => newDocument({ margin: 400 }), UserError, "The margins leave");
});

Deno.test("unclosed cells around a row span make a 2 × 3 grid", async () => {
  const { find, items } = await built("add_table", {
    html: "<table><tr><td rowspan=2><td>x <b>y</b><td>z<tr><td>w</table>",
  });
  assertAlmostEquals(find("w").x, items[0].x, 0.01);
  assert(items[0].text.startsWith("x") && find("w").y > items[0].y && find("z").x > find("w").x);
});

Deno.test("numbers align right unless told otherwise, and dates do not", async () => {
  const rows = [["Date", "Amount", "Told"], ["2026-07-15", "€1,200.00", "7"], ["1 July", "(3.50)", "1200"], [
    "never",
    "—",
    "15",
  ]];
  const { find } = await built("add_table", { rows, columns: [{}, {}, { align: "left" }] });
  const end = (text) => find(text).x + find(text).width;
  for (const text of ["(3.50)", "Amount", "—"]) assertAlmostEquals(end(text), end("€1,200.00"), 0.1);
  assertAlmostEquals(find("2026-07-15").x, find("never").x, 0.01);
  assertAlmostEquals(find("7").x, find("1200").x, 0.01);
});

Deno.test("short columns stay on one line while a long one wraps", async () => {
  const { find } = await built("add_table", {
    rows: [["Due", "Owner", "Notes"], ["2026-07-15", "Site office", "words ".repeat(200)]],
  });
  assert(find("2026-07-15") && find("Site office"));
});

Deno.test("given column widths are kept, and ones that cannot be are reported", async () => {
  const rows = [["A", "B", "C"], ["a", "b", "c"]];
  const { find } = await built("add_table", { rows, columns: [{ width: 100 }, { width: 50 }] });
  assertAlmostEquals(find("b").x - find("a").x, 100, 0.01);
  assertAlmostEquals(find("c").x - find("b").x, 50, 0.01);
  assertEquals((await built("add_table", { rows, columns: [{ width: 400 }, { width: 400 }] })).codes, [
    "table_too_wide",
  ]);
});

Deno.test("a table in Hebrew runs from the right", async () => {
  const { find } = await built("add_table", { rows: [["שם", "עיר"], ["first", "second"]] });
  assert(find("first").x > find("second").x);
});

Deno.test("totals never stand alone under the header", async () => {
  for (let count = 28; count <= 40; count++) {
    const rows = [["Item"], ...numbered(count, "item").map((name) => [name]), ["Total"]];
    const { pages } = await built("add_table", { rows, footer_rows: 1 });
    assert(/item\d+\s+Total/.test(pages.at(-1).text), `with ${count} rows`);
  }
});

Deno.test("a nested table splits with the cell that holds it", async () => {
  const names = numbered(90, "inner");
  const html = `<table><tr><td>outer<td><table>${
    names.map((name) => `<tr><td>${name}`).join("")
  }</table><tr><td>END</table>`;
  const { items, pages } = await built("add_table", { html });
  assert(pages.length > 1);
  assertEquals(items.map((item) => item.text), ["outer", ...names, "END"]);
});

Deno.test("a spreadsheet's errors and trailing minus signs leave a column of numbers aligned right", async () => {
  const document = await newDocument();
  await document.call("add_table", { rows: [["Sum"], ["1234.50"], ["3-"], ["#DIV/0!"], ["NaN"]] });
  const { box } = (await document.call("preview_layout")).blocks[0];
  const { ink } = await renderPixels(await document.pdf(), { scale: 1 });
  assertEquals(ink(box.x + 2, box.y + 26, 100, 12), 0);
});

Deno.test("under our own defaults a table or a long word stays inside the margins, wherever it stands", async () => {
  const word = "x".repeat(200), amounts = `<table><tr>${"<th>Sum".repeat(14)}<tr>${"<td>1,234,567".repeat(14)}</table>`;
  const cases = [
    ["<table style='table-layout:fixed;width:900pt'><tr><th>a<th>b<tr><td>left<td align=right>right</table>", []],
    [`<table><tr><th>a<tr><td style='white-space:nowrap'>${"word ".repeat(80)}</table>`, []],
    [`<div style='display:flex'><p>${word}<p>second</div>`, []],
    [`<div style='display:grid;grid-template-columns:1fr 1fr'><p>${word}<p>second</div>`, []],
    [`<div style='display:flex'><p>first</p><div>${amounts}</div></div>`, ["table_too_wide"]],
  ];
  for (const [html, codes] of cases) assertEquals((await built("add_html", { html })).codes, codes, html);
});

Deno.test("a table that is set smaller reports the box that it fills", async () => {
  const document = await newDocument(), heads = numbered(8, "C");
  await document.call("add_table", { rows: [heads, heads.map(() => "1,234,567.89")] });
  assertAlmostEquals((await document.call("preview_layout")).blocks[0].box.width, 595.3 - 2 * MARGIN, 1);
});
