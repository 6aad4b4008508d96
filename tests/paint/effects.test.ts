import { assert, assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import * as fc from "fast-check";
import { UserError } from "../../src/model/errors.ts";
import { assertColor, BLACK, BLUE, GREEN, RED, WHITE } from "../images/support.ts";
import { callTool, dataUri, documentHandle, newDocument } from "../support/engine.ts";
import { needs, pdfiumText, readPages, renderPixels, runOn, withPdfjs } from "../support/readers.ts";
import { pdfFrom } from "../pdf/write/documents.ts";
import { assertWellFormed, DESIGNED, fixture, printed, shown } from "./support.ts";

const PINK = [255, 128, 128], GREY = [128, 128, 128];
const box = (style, content = "") => `<div style="width:100px;height:100px;${style}">${content}</div>`;
const over = (style) => `<div style="position:absolute;inset:0;${style}"></div>`;

/** Markup, and the colours that Chromium gives it at some pixels. */
const CASES = {
  "z-index orders positioned boxes": [over("z-index:2;background:red") + over("z-index:1;background:blue"), [
    5,
    5,
    RED,
  ]],
  "a negative z-index goes under blocks": [box("background:lime") + over("z-index:-1;background:red"), [5, 5, GREEN], [
    150,
    5,
    RED,
  ]],
  "a stacking context holds its children's z-index": [
    box("position:relative;z-index:1", over("z-index:9;background:red")) + over("z-index:2;background:blue"),
    [5, 5, BLUE],
  ],
  "a float lies over a later block's background": [box("float:left;background:red") + box("background:blue"), [
    5,
    5,
    RED,
  ]],
  "a flex item takes a z-index": [
    `<div style="display:flex">${box("z-index:1;background:red")}${box("margin-left:-50px;background:blue")}</div>`,
    [75, 5, RED],
  ],
  "overflow clips with round corners": [
    box("overflow:hidden;border-radius:40px", '<div style="position:relative;height:150px;background:red"></div>'),
    [50, 50, RED],
    [3, 3, WHITE],
    [50, 110, WHITE],
  ],
  "an absolute box escapes a clip that does not contain it": [box("overflow:hidden", over("background:red")), [
    150,
    150,
    RED,
  ]],
  "an absolute box fades with a parent that does not contain it": [box("opacity:.5", over("background:red")), [
    150,
    150,
    PINK,
  ]],
  "an absolute box stays in the stacking context of a parent that does not contain it": [
    box("isolation:isolate", over("z-index:9;background:red")) + over("height:50px;background:blue"),
    [5, 5, BLUE],
    [5, 150, RED],
  ],
  "an absolute box is cut by the clip-path of a parent that does not contain it": [
    box("clip-path:inset(0)", over("background:red")),
    [50, 50, RED],
    [150, 150, WHITE],
  ],
  "a clip-path may refer to the content box": [box("padding:20px;background:red;clip-path:content-box"), [
    10,
    50,
    WHITE,
  ], [30, 50, RED]],
  "a clip may have a margin": [box("width:50px;overflow:clip;overflow-clip-margin:20px", box("background:red")), [
    65,
    50,
    RED,
  ], [75, 50, WHITE]],
  "a fixed background is placed in the page": [box("background:linear-gradient(black,white) fixed"), [50, 99, GREY]],
  "a border image is cut in nine": [
    box("border:20px solid;border-image:linear-gradient(90deg,red 25%,blue 0 75%,lime 0) 25% fill"),
    [15, 70, RED],
    [25, 70, BLUE],
    [125, 70, GREEN],
  ],
  "a border image has its own width and outset": [
    box("margin:20px;border-image:linear-gradient(red,red) 1 / 6px / 10px"),
    [13, 70, RED],
    [18, 70, WHITE],
    [7, 70, WHITE],
  ],
  "a stroke may lie under its text": [
    box("font:200px/100px Arial;color:blue;-webkit-text-stroke:16px red;paint-order:stroke", "I"),
    [22, 50, BLUE],
    [14, 50, RED],
  ],
  "a background shows through translucent text": [
    box("font:200px/100px Arial;color:#fff8;background:red;background-clip:text", "I"),
    [28, 50, PINK],
  ],
  "a progress bar takes the author's colours": [
    "<style>progress{display:block;appearance:none;width:100px}::-webkit-progress-value{background:red}</style><progress value=.5></progress>",
    [45, 8, RED],
    [55, 8, GREY],
  ],
  "a slider takes the author's thumb": [
    "<style>input{display:block;margin:0;appearance:none;width:100px;background:blue}::-webkit-slider-thumb{background:red}</style><input type=range value=100>",
    [92, 8, RED],
    [50, 8, BLUE],
  ],
  "a check box may be drawn as a switch": [
    '<style>input{display:block;margin:0;appearance:none;width:60px;height:20px;background:blue}:checked::after{content:"";float:right;padding:10px;background:red}</style><input type=checkbox checked>',
    [50, 10, RED],
    [10, 10, BLUE],
  ],
  "a meter takes the author's colours for its region": [
    "<style>meter{display:block;width:100px}::-webkit-meter-bar{background:blue}::-webkit-meter-suboptimum-value{background:red}</style><meter value=.5 low=.6 optimum=1></meter>",
    [45, 8, RED],
    [55, 8, BLUE],
    [45, 1, WHITE],
  ],
  "order decides which positioned item lies on top": [
    `<div style="display:flex">${box("order:1;margin-left:-50px", box("position:relative;background:red"))}${
      box("position:relative;background:blue")
    }</div>`,
    [25, 5, BLUE],
    [75, 5, RED],
  ],
  "a registered length is measured where it is set": [
    `<style>@property --l{syntax:"<length>";inherits:true;initial-value:0px}</style><div style="font-size:10px;--l:calc(3em + 10px)">${
      box("font-size:30px;width:var(--l);background:red")
    }</div>`,
    [38, 5, RED],
    [42, 5, WHITE],
  ],
  "a table takes either side from its aspect ratio": [
    '<table style="width:100px;aspect-ratio:2;background:red"><td></table><table style="height:20px;aspect-ratio:4;background:blue"><td></table>',
    [5, 48, RED],
    [78, 52, BLUE],
    [82, 52, WHITE],
  ],
  "HTML in a drawing is moved, faded and clipped by the groups around it": [
    `<svg width=100 height=200><clipPath id=c><rect width=200 height=30 /></clipPath><g style="transform:translate(50px,50px)" opacity=.5 clip-path="url(#c)"><foreignObject width=100 height=100>${
      box("background:red")
    }</foreignObject></g></svg>`,
    [60, 60, PINK],
    [10, 10, WHITE],
    [60, 90, WHITE],
    [110, 60, WHITE],
  ],
  "a grid item with vertical lines fills its column": [
    '<div style="display:grid;grid-template:60px/80px"><div style="writing-mode:vertical-rl;background:red">a</div></div>',
    [2, 50, RED],
    [78, 50, RED],
  ],
  "a rule and a table's border attribute are shaded in greys": [
    '<hr style="margin:0"><table border=6><td style="padding:20px"></table>',
    [50, 0, [154, 154, 154]],
    [50, 1, [238, 238, 238]],
    [25, 4, [168, 168, 168]],
    [25, 57, [84, 84, 84]],
  ],
  "opacity fades a box as a whole": [box("opacity:.5;background:blue", box("background:red")), [50, 50, PINK]],
  "a transform turns about its origin": [
    box("height:20px;background:red;transform:rotate(90deg);transform-origin:20px 20px"),
    [30, 80, RED],
    [80, 10, WHITE],
  ],
  "turns in space add up before they are flattened": [box("background:red;transform:rotateX(60deg) rotateY(60deg)"), [
    70,
    95,
    RED,
  ], [30, 70, WHITE]],
  "perspective enlarges what comes nearer": [
    box("perspective:200px;margin:50px", box("background:red;transform:translateZ(50px)")),
    [38, 100, RED],
    [30, 100, WHITE],
  ],
  "a blur takes the peak off a radial gradient": [
    box("margin:50px;background:radial-gradient(closest-side,red,#f000);filter:blur(20px)"),
    [100, 100, [255, 127, 127]],
  ],
  "a blur softens the edge of a clip inside it": [
    box("filter:blur(8px)", box("background:black;clip-path:polygon(0 0,50% 0,50% 100%,0 100%)")),
    [25, 50, BLACK],
    [50, 50, GREY],
  ],
  "a table's frame and rules choose its lines": [
    "<table border=4 frame=hsides rules=groups cellpadding=20><tbody><td></tbody><tbody><td></table>",
    [20, 1, BLACK],
    [1, 20, WHITE],
    [20, 44, BLACK],
  ],
  "a row's inner shadow lies over its background": [
    '<table cellspacing=0><tr style="background:blue;box-shadow:inset 9px 0 red"><td style="padding:30px">',
    [4, 30, RED],
    [30, 30, BLUE],
  ],
  "an animation ends with its variables": [
    `<style>@keyframes a{to{--p:70%}}</style>${
      box("--p:0%;animation:a 1s both;background:linear-gradient(red var(--p),blue 0)")
    }`,
    [50, 60, RED],
    [50, 80, BLUE],
  ],
  "sides meet on the diagonal": [
    box("box-sizing:border-box;border:30px solid red;border-left-color:blue"),
    [20, 5, RED],
    [5, 20, BLUE],
    [50, 50, WHITE],
  ],
  "a double border has a gap": [box("border:9px double"), [50, 1, BLACK], [50, 4, WHITE], [50, 7, BLACK]],
  "an outline lies outside": [box("margin:20px;outline:4px solid red;outline-offset:4px"), [14, 50, RED], [
    18,
    50,
    WHITE,
  ]],
  "a gradient to transparent does not pass through grey": [box("background:linear-gradient(90deg,red,transparent)"), [
    50,
    50,
    PINK,
  ]],
  "a gradient repeats": [box("background:repeating-linear-gradient(red 0 10px,blue 0 20px)"), [5, 85, RED], [
    5,
    95,
    BLUE,
  ]],
  "a radial gradient reaches the nearest side": [
    box("background:radial-gradient(closest-side,black,white)"),
    [75, 50, GREY],
    [5, 5, WHITE],
  ],
  "a conic gradient is a pie": [fixture("conic.html") + "<style>body{margin:0}</style>", [80, 50, RED], [40, 90, RED], [
    20,
    40,
    BLUE,
  ]],
  "layers have their own size, place and repeat": [
    box("background:linear-gradient(red,red) 100% 0/20px 20px no-repeat,linear-gradient(blue 50%,lime 0) 0 0/8px 8px"),
    [90, 10, RED],
    [50, 81, BLUE],
    [50, 86, GREEN],
  ],
  "a shadow is half dark at its edge, and does not show through its box": [
    box("margin:20px;box-shadow:40px 0 20px"),
    [160, 70, GREY],
    [195, 70, WHITE],
    [100, 70, WHITE],
  ],
  "an inset shadow stays inside": [box("box-shadow:inset 10px 0 red"), [5, 50, RED], [15, 50, WHITE]],
  "clip-path cuts": [box("background:red;clip-path:polygon(0 0,100% 0,0 100%)"), [20, 20, RED], [80, 80, WHITE]],
  "a mask fades": [box("background:red;mask-image:linear-gradient(black,transparent)"), [50, 50, PINK]],
  "mask layers can exclude each other": [
    box(
      "padding:9px;background:red;mask:linear-gradient(#fff 0 0) content-box,linear-gradient(#fff 0 0);mask-composite:exclude",
    ),
    [4, 50, RED],
    [50, 50, WHITE],
  ],
  "a gradient can be a border": [
    box("border:9px solid;border-image:linear-gradient(red 50%,blue 50%) 1"),
    [4, 20, RED],
    [4, 90, BLUE],
    [50, 50, WHITE],
  ],
  "a border image may be given in parts": [
    box("border:9px solid;border-image-source:linear-gradient(red,red);border-image-slice:1"),
    [4, 20, RED],
  ],
  "a clip has a radius for each corner": [
    box("background:red;clip-path:xywh(0 0 80px 80px round 40px 0)"),
    [3, 3, WHITE],
    [77, 3, RED],
    [85, 40, WHITE],
  ],
  "an SVG background with no size is as large as fits": [
    box(
      `background:url(data:image/svg+xml,${
        encodeURIComponent(
          '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="red"/></svg>',
        )
      }) no-repeat`,
    ),
    [95, 45, RED],
    [95, 55, WHITE],
  ],
  "a body clips when the root has the page's overflow": [
    `<style>html,body{overflow:hidden}body{width:50px}</style>${box("background:red")}`,
    [45, 50, RED],
    [55, 50, WHITE],
  ],
  "a filter changes colours": [box("background:red;filter:invert(1)"), [50, 50, [0, 255, 255]]],
  "a blend mode multiplies": [box("background:yellow", box("background:cyan;mix-blend-mode:multiply")), [
    50,
    50,
    GREEN,
  ]],
  "a background fills the text": [
    box(
      "font:200px/100px Arial;color:transparent;background:linear-gradient(red,red 99%,blue);background-clip:text",
      "I",
    ),
    [28, 50, RED],
    [80, 50, WHITE],
  ],
  "an underline stops short of a tail": [
    '<u style="font:100px/100px Arial;text-decoration-color:red">ap</u>',
    [25, 94, RED],
    [58, 94, WHITE],
    [67, 94, BLACK],
    [100, 94, RED],
  ],
  "a visible child shows in a hidden parent": [
    box("visibility:hidden;background:blue", box("visibility:visible;width:50px;background:red")),
    [25, 50, RED],
    [75, 50, WHITE],
  ],
  "edges lie on whole pixels": [
    box("margin-left:10.4px;width:10.2px;background:black"),
    [10, 5, BLACK],
    [20, 5, BLACK],
    [21, 5, WHITE],
  ],
};

for (const [name, [html, ...pixels]] of Object.entries(CASES)) {
  Deno.test(name, async () => {
    const { at } = await shown(html);
    for (const [x, y, color] of pixels) assertColor(at(x, y), color, 9, `at ${x}, ${y}`);
  });
}

Deno.test("a gradient goes on over a page break, where corners stay square", async () => {
  const { at } = await shown(
    box("height:380px;border-radius:30px;background:linear-gradient(black,white 400px)") + ".",
    1,
  );
  assertColor(at(1, 1), GREY, 5);
});

const SHADOWED =
  `<p style="text-shadow:2px 2px red,0 0 4px blue">Once</p><p style="filter:drop-shadow(2px 2px 1px)">Only</p>`;

Deno.test("a shadow is no second copy of its text", async () => {
  const { pdf } = await printed(SHADOWED);
  for (const text of [(await readPages(pdf))[0].text, (await pdfiumText(pdf))[0]]) {
    assertEquals(text.match(/\S+/g), ["Once", "Only"]);
  }
});

Deno.test(needs(["pdftotext", "mutool"], "nor is it to readers that look into masks"), async () => {
  const { pdf } = await printed(SHADOWED);
  for (const command of [["pdftotext", "{}", "-"], ["mutool", "draw", "-q", "-F", "txt", "{}"]]) {
    assertEquals((await runOn(pdf, ...command)).stdout.match(/\S+/g), ["Once", "Only"]);
  }
});

Deno.test("text that the author hid is not in the file", async () => {
  const hidden = [
    "opacity:0",
    "height:0;overflow:hidden",
    "position:absolute;left:-9999px",
    "position:absolute;clip:rect(0 0 0 0)",
  ];
  const { pdf } = await printed(`${hidden.map((style) => `<div style="${style}">secret</div>`).join("")}shown`);
  assertEquals((await pdfiumText(pdf))[0].trim(), "shown");
});

Deno.test("links and their targets follow transforms", async () => {
  const { pdf } = await printed(`<div style="width:50px;transform:translate(40px,20px) scale(2);transform-origin:0 0">
    <a href="#to" style="display:block;width:20px;height:10px"></a><div id="to" style="height:9px">a</div></div>`);
  const [{ rect, dest }] = await withPdfjs(pdf, async (document) => (await document.getPage(1)).getAnnotations());
  [30, 120, 60, 135, 30, 120].forEach((expected, i) =>
    assertAlmostEquals([...rect, dest[2], dest[3]][i], expected, 0.1)
  );
});

Deno.test("like shadows are stored once", async () => {
  const sizeWith = async (count) =>
    (await printed(box("height:4px;box-shadow:0 4px 24px #0006").repeat(count))).pdf.length;
  assert(await sizeWith(40) - await sizeWith(1) < 3000);
});

Deno.test(needs("qpdf", "pages with every effect are well formed and small"), async () => {
  for (const [name, html] of Object.entries(DESIGNED)) {
    const pdf = await pdfFrom([["add_html", { html }]]);
    assertEquals((await runOn(pdf, "qpdf", "--check", "{}")).code, 0, name);
    assert(pdf.length < 70_000, name);
  }
});

Deno.test("a page of endless shadows is refused", async () => {
  const shadows = Array.from({ length: 60 }, (_, i) => `0 0 ${i + 9}px`).join();
  const html = `<body style="font-size:1px;text-shadow:${shadows}">${"<b>a</b> ".repeat(900)}`;
  await assertRejects(() => printed(html), UserError, "shapes");
});

Deno.test("effects with any numbers give a well-formed file", async () => {
  const declarations = [
    "width:L;height:L",
    "border:L dashed;border-radius:L L/L",
    "border-top:L double red;border-left:L dotted;border-radius:L",
    "outline:L groove;outline-offset:L",
    "background:linear-gradient(Ndeg,red L,L,#00f8 L,transparent)",
    "background:repeating-linear-gradient(red L,blue L) L L/L L",
    "background:radial-gradient(L L at L L,red L,blue L) space",
    "background:repeating-radial-gradient(closest-side at L 0,red,blue L) 0 0/L round",
    "background:repeating-conic-gradient(from Ndeg,red Ndeg,#0000 Ndeg)",
    "background-clip:text;color:transparent",
    "box-shadow:L L L L red,inset L 0 L L",
    "text-shadow:L L L;text-decoration:underline wavy L",
    "filter:blur(L) drop-shadow(L L L) contrast(N)",
    "transform:scale(N) rotate(Ndeg);opacity:N",
    "clip-path:inset(L round L);overflow:hidden",
    "mask:linear-gradient(red L,#0000) 0 0/L",
    "border-image:radial-gradient(red,blue L) N fill/L/L round space",
    "border:L solid;border-image:linear-gradient(red,blue) N% repeat",
    "transform:perspective(L) rotateY(Ndeg) translateZ(L)",
    "float:left;shape-outside:ellipse(L L);shape-margin:L;text-box:cap",
    "box-decoration-break:clone;padding:L;-webkit-text-stroke:L;paint-order:stroke",
  ];
  const numbers = fc.array(fc.constantFrom(0, 0, 1, 7, 50, -3, 0.001, 1e5, 1e30), { minLength: 1, maxLength: 11 });
  const runs = { seed: Number(Deno.env.get("SEED") ?? 3), numRuns: Number(Deno.env.get("RUNS") ?? 150) };
  await fc.assert(
    fc.asyncProperty(fc.subarray(declarations, { maxLength: 4 }), numbers, async (chosen, values) => {
      let at = 0;
      const style = chosen.join(";").replace(
        /[LN]/g,
        (kind) => values[at++ % values.length] + (kind === "L" ? "px" : ""),
      );
      const { pdf } = await printed(`a<div style="height:50px;overflow:clip">${box(style, "b")}</div>`);
      assertWellFormed(pdf);
    }),
    runs,
  );
});

Deno.test("redacting a word takes its shadow too", async () => {
  const { pdf } = await printed('<p style="margin:0;text-shadow:0 80px 1px black">Secret</p>');
  const opened = documentHandle((await callTool("open_pdf", { source: dataUri(pdf) })).document_id);
  const redacted = await documentHandle((await opened.call("redact_pdf", { terms: ["Secret"] })).document_id).pdf();
  const [before, after] = await Promise.all(
    [pdf, redacted].map(async (file) => (await renderPixels(file)).ink(0, 50, 100, 40)),
  );
  assertEquals([before > 50, after], [true, 0]);
});

Deno.test("text of no size is not in the file", async () => {
  const hidden =
    "<p>one <b>two</b></p><table><td>three<td><b>four</b></table><svg height=20><text y=9>five</text></svg>";
  const { pdf } = await printed(`seen<div style="font-size:0">${hidden}</div>`);
  assertEquals((await pdfiumText(pdf)).toString().trim(), "seen");
});

Deno.test("a float's shape with too many points is named, and not followed", async () => {
  const points = Array.from({ length: 501 }, (_, i) => `${i % 7}px ${i % 5}px`);
  const { warnings } = await printed(box(`float:left;shape-outside:polygon(${points})`) + "text");
  assertEquals(warnings.map(({ code, message }) => [code, message.includes("shape-outside")]), [[
    "unsupported_markup",
    true,
  ]]);
});

Deno.test("an HTML element is clipped by an SVG's clipPath, in its own box or in pixels", async () => {
  const { at, warnings } = await shown(`<svg width=0 height=0 style="position:absolute">
    <clipPath id=a clipPathUnits=objectBoundingBox><path d="M0 0H1V1Z"/></clipPath>
    <clipPath id=b><rect width=10 height=10 /><rect x=30 width=10 height=10 /></clipPath></svg>
    <div style="margin-left:40px;width:100px;height:100px;background:red;clip-path:url(#a)"></div>
    <div style="margin-left:40px;height:50px;background:red;clip-path:url(#b)"></div>`);
  const isRed = ([x, y]) => at(x, y)[1] < 50;
  assertEquals([[130, 10], [50, 90], [45, 105], [60, 105], [75, 105]].map(isRed), [true, false, true, false, true]);
  assertEquals(warnings, []);
});

Deno.test("a card shows only the face that is turned to the reader", async () => {
  const card = (turn, front, back) =>
    `<div style="height:20px;transform-style:preserve-3d;transform:${turn}"><p>${front}<p style="rotate:y 180deg">${back}</div>`;
  const { pdf } = await printed(`<style>p{position:absolute;inset:0;margin:0;backface-visibility:hidden}</style>
    ${card("none", "one", "two")}${card("rotateY(180deg)", "three", "four")}`);
  assertEquals((await pdfiumText(pdf)).toString().match(/\w+/g), ["one", "four"]);
});

Deno.test("with preserve-3d a child rises from its tilted parent", async () => {
  const { at } = await shown(`<div style="margin-top:100px;height:40px;transform-style:preserve-3d;rotate:x 60deg">
    <div style="height:40px;background:red;transform:translateZ(80px)"></div></div>`);
  assertEquals([at(50, 51)[1], at(50, 120)[1]], [0, 255]);
});

Deno.test("a blurred conic gradient keeps its colours around the circle, and gets a soft edge", async () => {
  const { at } = await shown(
    box("margin:40px;width:120px;height:120px;background:conic-gradient(red 50%,blue 0);filter:blur(8px)"),
  );
  const [right, left, top, outside] = [at(135, 100), at(65, 100), at(100, 65), at(165, 100)];
  assert(right[0] > 220 && right[2] < 40 && left[2] > 220 && left[0] < 40, `${right} and ${left}`);
  assert(Math.abs(top[0] - top[2]) < 70, `the hard stop is mixed: ${top}`);
  assert(outside[1] > 120 && outside[1] < 240, `${outside}`);
});

Deno.test("a dark colour scheme darkens the paper to its edges, but not under a later call", async () => {
  for (const head of ["<style>:root{color-scheme:dark}</style>", '<meta name="color-scheme" content="dark">']) {
    const document = await newDocument({ page_size: "150x150", margin: 20 });
    await document.call("add_html", { html: `<!doctype html>${head}<p>Night</p>` });
    await document.call("add_text", { text: "Day" });
    const { at } = await renderPixels(await document.pdf());
    assertEquals([at(3, 3)[0], at(3, 147)[0]], [0x12, 255], head);
  }
});

Deno.test("a circle that a page cuts stays round", async () => {
  const { at } = await shown(
    '<div style="height:130px"></div><div style="width:200px;height:200px;border-radius:50%;background:red"></div>a',
  );
  assertEquals([at(100, 140)[1], at(10, 192)[1], at(22, 160)[1]], [0, 0, 255]);
});

Deno.test("a body with containment keeps its background to itself", async () => {
  const { at } = await shown('<body style="contain:paint;background:red;height:50px">a');
  assertEquals([at(100, 25)[1], at(100, 150)[1]], [0, 255]);
});

Deno.test("a repeated header's fill lies under the table's rules, as on the first page", async () => {
  const html = "<style>table{border-collapse:collapse} th{background:lime;border:4px solid red;padding:0;width:60px;" +
    `font-size:0;height:12px} td{height:40px}</style><table><thead><tr><th>a<th>b<tr><th>c<th>d<tbody>${
      "<tr><td>1<td>2".repeat(5)
    }`;
  const [first, second] = [await shown(html), await shown(html, 1)];
  const reds = ({ at }) =>
    Array.from({ length: 75 }, (_, i) => [at(12, i), at(i, 10)]).flat().filter(([, green]) => green < 128).length;
  assert(reds(first) >= 20);
  assertEquals(reds(second), reds(first));
});
