import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { layout } from "../../src/layout/box.ts";
import { renderPixels } from "../support/readers.ts";
import { boxesOf } from "./oracle/geometry.ts";
import { printed } from "./table-support.ts";

const BOOTSTRAP =
  '<link rel=stylesheet href="https://cdn.jsdelivr.net/npm/bootstrap@5.3.3/dist/css/bootstrap.min.css">';
const OPENINGS = [
  "<table>",
  "<table border=1>",
  "<!doctype html><table>",
  "<!doctype html><table border=1>",
  "<!doctype html><style>td{border:solid red;border-width:0 0 3px 1px}</style><table cellspacing=0>",
  "<!doctype html><style>tr:nth-child(odd){background:#9cf} td{padding:5px 9px}</style><table cellspacing=6>",
  "<!doctype html><style>td{border:2px solid;height:40px} td:first-child{font-size:24px;background:gold}</style>" +
  "<table style='border-collapse:collapse;width:100%'>",
  "<!doctype html><style>td{vertical-align:baseline;text-align:center} td+td{font:italic 11px/30px serif}</style>" +
  "<table style='table-layout:fixed;width:90%'>",
  "<!doctype html><style>td:first-child b{color:blue} .a+td{padding-left:30px} th::after{content:'!'}</style><table>",
  `<!doctype html>${BOOTSTRAP}<table class="table table-striped table-bordered">`,
];
/** By the length of the row. */
const TAGS = { 2: ["<td class=a>"], 3: ["<th>", "<td><b style=color:red>"], 4: ["<td>", "<td align=right>"] };
const text = fc.constantFrom(
  "",
  "7",
  "1,200.50",
  " two  words ",
  "2026-07-15",
  "Größe",
  "<b>Due</b> in <i>May <b style=color:green>2026</b></i>",
  "un<b>broken</b> and <i>long</i> enough to wrap ".repeat(3),
  "東京 שלום",
  "a text long enough to wrap ".repeat(3),
);
const rows = fc.array(fc.array(text, { minLength: 1, maxLength: 4 }), { minLength: 2, maxLength: 50, size: "max" });

Deno.test("plain rows are set and painted as rows of elements are", async () => {
  for (const opening of OPENINGS) {
    await fc.assert(
      fc.asyncProperty(rows, async (rows) => {
        const [plain, general] = await Promise.all(
          [(text) => text, (text) => text && `<i></i>${text}`].map((wrap) => {
            const body = rows.map((row) =>
              `<tr>${row.map((text, i) => (TAGS[row.length]?.[i] ?? "<td>") + wrap(text)).join("</td>")}`
            ).join("");
            return printed("add_html", { html: `${opening}<thead><tr><th>Head<tbody>${body}</table>` });
          }),
        );
        assertEquals(plain.texts, general.texts);
        plain.items.forEach((item, i) => {
          for (const key of ["page", "x", "y", "width"]) {
            assertAlmostEquals(item[key], general.items[i][key], 0.05, `${key} of ${item.text} in ${opening}`);
          }
        });
        const [a, b] = await Promise.all([plain, general].map(({ bytes }) => renderPixels(bytes, { scale: 1 })));
        let differing = 0;
        for (let y = 0; y < 840; y += 7) {
          for (let x = 0; x < 590; x += 7) differing += Number(Math.abs(a.at(x, y)[0] - b.at(x, y)[0]) > 4);
        }
        // Boxes are snapped to whole pixels, so an edge may differ.
        assert(differing < 300, `${differing} samples differ`);
      }),
      { seed: 11, numRuns: 3, endOnFailure: true },
    );
  }
});

Deno.test("rows that Bootstrap stripes have no fragment of their own", async () => {
  const { root } = await boxesOf(
    `${OPENINGS.at(-1)}${"<tr><th>k<td><b>a</b><td class=text-end>12<tr><td>a<td>b<td>12".repeat(500)}</table>`,
  );
  const count = ({ children }) => children.reduce((sum, { fragment }) => sum + count(fragment), 1);
  assert(count(layout(root, { width: 500, height: 700, pageHeight: 700 })) < 20);
});

Deno.test("plain cells that are cut off are reported", async () => {
  const codesOf = async (body) => (await printed("add_html", { html: `<!doctype html>${body}` })).codes;
  assertEquals(await codesOf(`<table><tr>${"<td>column".repeat(40)}`), ["outside_page"]);
  assertEquals(await codesOf(`<table border=1><tr>${"<td class=a>column".repeat(40)}`), ["outside_page"]);
  assertEquals(await codesOf(`<div style="overflow:hidden;height:40px"><table>${"<tr><td>row".repeat(9)}`), [
    "clipped_text",
  ]);
});

Deno.test("plain cells that the author hid are not in the file", async () => {
  const html =
    '<!doctype html>shown<div style="overflow:hidden;height:0"><table><tr><td>bare<tr><td class=a>styled</table></div>';
  assertEquals((await printed("add_html", { html })).texts, ["shown"]);
});

Deno.test("transparent words are left out of a long table, as they are of a short one", async () => {
  const row = "<tr><td>shown <b style=color:transparent>hidden</b>";
  for (const count of [2, 40]) {
    const { texts } = await printed("add_html", { html: `<!doctype html><table>${row.repeat(count)}</table>` });
    assertEquals(new Set(texts.map((text) => text.trim())), new Set(["shown"]));
  }
});

Deno.test("the cells of a long table still count, and keep their names", async () => {
  const style = "<style>body{counter-reset:n} .a{counter-increment:n} p::after{content:counter(n)}</style>";
  const rows = "<tr><td>x</td><td class=a>y</td></tr>".repeat(40);
  const counted = await printed("add_html", { html: `<!doctype html>${style}<table>${rows}</table><p>Total ` });
  assertEquals(counted.texts.join("").replaceAll(" ", "").slice(-7), "Total40");
  const named = await printed("add_html", {
    html: `<!doctype html><a href=#last>Go</a><table>${rows}<tr><td>x</td><td id=last>z</td></tr></table>`,
  });
  assertEquals(named.codes, []);
});
