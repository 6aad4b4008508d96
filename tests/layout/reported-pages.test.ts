// Small pages whose meaning changes when they are not set as a browser sets them.
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { newDocument } from "../support/engine.ts";
import { renderPixels } from "../support/readers.ts";
import { textsOf } from "./texts.ts";

const MM = 72 / 25.4, RED = [255, 0, 0], BLUE = [0, 0, 255];

/** On a page that is 400 pt wide and has no margins. */
async function set(html, setUp = { page_size: "400x600", margin: 0 }) {
  const document = await newDocument(setUp);
  const { warnings = [] } = await document.call("add_html", { html: `<!doctype html><body style="margin:0">${html}` });
  assertEquals(warnings, []);
  const [texts, ...more] = await textsOf(document.stored());
  assertEquals(more, []);
  const find = (part) => texts.find(({ text }) => text.includes(part));
  return { texts, find, pixels: async () => (await renderPixels(await document.pdf())).at };
}

Deno.test("a phone number and a date keep their order in a right-to-left line", async () => {
  const isolates = [
    '<span dir="ltr">',
    "<bdi>",
    '<span style="direction:ltr;unicode-bidi:isolate">',
    '<bdo dir="ltr">',
  ];
  for (const open of isolates) {
    for (const value of ["+966 11 234 5678", "2026-10-15"]) {
      const { texts } = await set(`<p dir="rtl">الهاتف: ${open}${value}`);
      assert(texts.toSorted((a, b) => a.x - b.x).map(({ text }) => text).join("").startsWith(value), open + value);
    }
  }
});

Deno.test("a roadmap's bar stands under its quarters", async () => {
  const { find } = await set(
    '<div style="display:grid;grid-template-columns:repeat(4,1fr)"><b>Q1</b><b>Q2</b><b>Q3</b><b>Q4</b>' +
      '<div style="grid-column:3/5">Launch',
  );
  assertEquals([find("Q3").x, find("Launch").x].map(Math.round), [200, 200]);
});

Deno.test("a stacked bar has its height, and a pie its shares", async () => {
  const at = await (await set(
    '<div style="display:flex;height:20pt"><div style="width:70%;background:red"></div>' +
      '<div style="width:30%;background:blue"></div></div>' +
      '<div style="width:100pt;height:100pt;border-radius:50%;background:conic-gradient(red 0 62%,blue 0)">',
  )).pixels();
  assertEquals([at(275, 17), at(285, 17), at(80, 70), at(40, 105), at(20, 70)], [RED, BLUE, RED, RED, BLUE]);
});

Deno.test("a positioned badge does not join the total, nor a reading the name", async () => {
  const { find } = await set(
    '<style>div::after{content:"7";position:absolute;right:0;top:0}</style><div style="position:relative">Total 10</div>' +
      '<p lang="ja"><ruby>太郎<rt>たろう</rt></ruby>様',
  );
  assertEquals(find("Total").text, "Total 10");
  assertAlmostEquals(find("7").x + find("7").width, 400, 1);
  assert(find("た").y < find("太").y - 0.7 * find("太").size);
});

Deno.test("a sidebar reaches the page's foot, and an address the envelope's window", async () => {
  const at = await (await set(
    '<style>@page{margin:0}</style><div style="display:flex;min-height:297mm">' +
      '<div style="width:60mm;background:blue">Sidebar</div><div>Main</div>',
    {},
  )).pixels();
  assertEquals(at(50, 838), BLUE);
  const address = (await set('<div style="margin-top:45mm">Address')).find("Address");
  assertAlmostEquals(address.y - (await set("<div>Address")).find("Address").y, 45 * MM, 0.75);
});

Deno.test("Word's Symbol and Wingdings letters are the signs that they show", async () => {
  const { texts } = await set(
    '5 <span style="font-family:Symbol">m</span>g <span style="font-family:Wingdings">þ</span>',
  );
  assertEquals(texts.map(({ text }) => text).join("").normalize("NFKC").replaceAll(" ", ""), "5μg☑");
});
