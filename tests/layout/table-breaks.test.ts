// Tables in whole documents, which break across pages as Chromium breaks them.
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { numbered, printed } from "./table-support.ts";

const page = (body) =>
  printed("add_html", {
    html: `<!doctype html><style>@page{size:400px;margin:20px}body{margin:0;font:16px/20px Arial}</style>${body}`,
  });
const textsOf = ({ items }) => items.map(({ text }) => text);
const rowsOf = (names) => names.map((name) => `<tr><td>${name}`).join("");

Deno.test("the header and the footer stand on every page", async () => {
  const names = numbered(40, "row");
  const { pages, texts } = await page(`<table><thead><tr><th>Head<tfoot><tr><td>Foot<tbody>${rowsOf(names)}</table>`);
  assertEquals(texts.filter((text) => text.startsWith("row")), names);
  assertEquals(pages.map((each) => [textsOf(each)[0], textsOf(each).at(-1)]), Array(4).fill(["Head", "Foot"]));
});

Deno.test("a row splits between lines, unless it is told not to", async () => {
  const lines = numbered(8, "line").join("<br>");
  const firstPage = async (style) =>
    textsOf((await page(`<table>${rowsOf(numbered(11, "row"))}<tr style="${style}"><td>${lines}</table>`)).pages[0]).at(
      -1,
    );
  assertEquals([await firstPage(""), await firstPage("break-inside:avoid")], ["line3", "row10"]);
});

Deno.test("breaks are forced at rows, at row groups and inside cells", async () => {
  const { pages } = await page(
    "<table><tr><td>a<tr style='break-before:page'><td>b<tbody style='break-before:page'><tr><td><p>c" +
      "<p style='break-before:page'>d</table>",
  );
  assertEquals(pages.map(textsOf), [["a"], ["b"], ["c"], ["d"]]);
});

Deno.test("an empty row that is taller than a page runs on", async () => {
  const { find } = await page("<table><tr style='height:900px'><td><tr><td>after</table>");
  assertEquals(find("after").page, 2);
});

Deno.test("every word of a table with spans and tall cells is printed once, inside the page", async () => {
  const cell = fc.record({
    lines: fc.constantFrom(0, 1, 1, 2, 5, 30),
    rowSpan: fc.constantFrom(1, 1, 1, 2, 9),
    rich: fc.boolean(),
  });
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 2 }), { minLength: 3, maxLength: 14, size: "max" });
  const look = fc.constantFrom("", "border-collapse:collapse", "border-spacing:9px;border:5px solid");
  await fc.assert(
    fc.asyncProperty(rows, look, fc.boolean(), async (rows, look, browser) => {
      const words = [];
      const cellOf = ({ lines, rowSpan, rich }) => {
        const own = Array.from({ length: lines }, () => `w${words.push(`w${words.length}`) - 1}`);
        return `<td${rowSpan > 1 ? ` rowspan=${rowSpan}` : ""}>${
          rich ? own.map((word) => `<div>${word}</div>`).join("") : own.join("<br>")
        }`;
      };
      const html = `<table style="${look}"><thead><tr><th>H<tbody>${
        rows.map((row) => `<tr>${row.map(cellOf).join("")}`).join("")
      }</table>`;
      const { items, pages } = browser ? await page(html) : await printed("add_html", { html }, { page_size: "A5" });
      assertEquals(items.flatMap(({ text }) => text.match(/w\d+/g) ?? []).sort(), words.sort());
      for (const { y, page } of items) assert(y <= pages[page].height - (browser ? 15 : 56));
    }),
    { seed: 5, numRuns: 40 },
  );
});

Deno.test("tables 30 deep break across pages", async () => {
  const names = numbered(60, "line");
  for (
    const opening of ["<table cellpadding=0 cellspacing=0><tr><td>", "<table style='border-bottom:1px solid'><tr><td>"]
  ) {
    const { texts } = await page(`${opening.repeat(30)}${names.join("<br>")}<p style="break-before:page">end`);
    assertEquals(texts, [...names, "end"]);
  }
});

Deno.test("a page's area is rounded up to whole pixels, so a table of A4's size in pixels fills one page", async () => {
  const { pages, find } = await printed("add_html", {
    html: "<!doctype html><style>@page{size:A4;margin:0}body{margin:0}</style><table width=794 height=1123 " +
      "cellspacing=0 cellpadding=0><tr><td valign=bottom>foot</table>",
  });
  assertEquals([pages.length, find("foot").size], [1, 12]);
});
