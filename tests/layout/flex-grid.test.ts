import { assert, assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import { layout } from "../../src/layout/box.ts";
import { UserError } from "../../src/model/errors.ts";
import { renderPixels } from "../support/readers.ts";
import { boxesOf, geometryOf } from "./oracle/geometry.ts";
import { printed } from "./table-support.ts";

const PAGE = '<!DOCTYPE html><meta charset="utf-8">';

Deno.test("a roadmap's bar stands under the quarters that it names", async () => {
  const { find } = await printed("add_html", {
    html: `${PAGE}<div style="display:grid;grid-template-columns:repeat(4,1fr)"><b>Q1</b><b>Q2</b><b>Q3</b><b>Q4</b>` +
      '<div style="grid-column:3/5;background:#9cf">Launch (Q3-Q4)</div></div>',
  });
  assertAlmostEquals(find("Launch (Q3-Q4)").x, find("Q3").x, 0.01);
  assert(find("Launch (Q3-Q4)").y > find("Q3").y);
});

Deno.test("the empty parts of a stacked bar fill its height and keep their shares", async () => {
  const { bytes } = await printed("add_html", {
    html: `${PAGE}<style>@page{size:400pt;margin:0}body{margin:0}</style><div style="display:flex;height:20px">` +
      '<div style="width:70%;background:red"></div><div style="width:30%;background:blue"></div></div>',
  });
  const { at } = await renderPixels(bytes), [red, blue, white] = [[255, 0, 0], [0, 0, 255], [255, 255, 255]];
  assertEquals([at(1, 1), at(278, 14), at(282, 1), at(398, 14), at(100, 16)], [red, red, blue, blue, white]);
});

Deno.test("deep nesting does not lay a box out an exponential number of times", async () => {
  const DEPTH = 40;
  const openings = [
    ['<div style="display:flex">'],
    ['<div style="display:flex;flex-direction:column;flex:1">'],
    ['<div style="display:flex;height:90%">', '<div style="display:flex;flex-flow:column wrap">'],
    ['<div style="display:grid;align-items:baseline">', '<div style="display:grid;grid-template-rows:1fr auto">'],
    ['<div style="display:flex;min-height:50%">', '<div style="display:grid">', "<div>"],
    ['<div style="display:table;height:100%">', '<div style="display:table-cell;height:9px">'],
  ];
  for (const kinds of openings) {
    const html = Array.from(
      { length: DEPTH },
      (_, i) => `${kinds[i % kinds.length]}<p style="margin:${DEPTH - i}px 0">x</p>`,
    );
    const { root } = await boxesOf(`${PAGE}${html.join("")}<i style="display:block">end</i>`);
    let innermost = root, reads = 0;
    while (innermost.element?.tag !== "i") {
      innermost = innermost.children.findLast(({ children }) => children.length > 0);
    }
    const { style } = innermost;
    Object.defineProperty(innermost, "style", { get: () => (assert(++reads < 20_000, kinds.join("")), style) });
    layout(root, { width: 500, height: 700, pageHeight: 700 });
    assert(reads > 0);
  }
});

Deno.test("huge line numbers, spans and repeat counts are clamped", async () => {
  const grid = (container, item) =>
    geometryOf(
      `${PAGE}<body style="margin:0"><div style="display:grid;grid-auto-rows:1px;${container}"><div title style="${item}">`,
    );
  assertEquals((await grid("", "grid-row:999999999"))[0][1], 9999);
  assertEquals((await grid("", "grid-row:span 999999999"))[0][3], 10_000);
  assert((await grid("grid-auto-columns:1px", "grid-column:-999999999/999999999"))[0][2] <= 20_000);
  assert((await grid("grid-template-columns:repeat(999999999,1px)", "grid-column:1/-1"))[0][2] <= 10_000);
  assert(
    (await grid("width:9999999px;grid-template-columns:repeat(auto-fill,1px)", "grid-column:1/-1"))[0][2] <= 10_000,
  );
});

Deno.test("a grid whose items span millions of tracks is refused", async () => {
  const html = `${PAGE}<div style="display:grid">${'<p style="grid-area:1/1/9999/9999">x'.repeat(200)}`;
  await assertRejects(() => printed("add_html", { html }), UserError, "span more than 2,000,000");
});
