import { Buffer } from "node:buffer";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { readAsset } from "../../src/assets/read.ts";
import { loadImage } from "../../src/images/load.ts";
import { shapeLine } from "../../src/text/typeset.ts";
import { dataUri } from "../support/engine.ts";
import { VECTORS, WITH_PIXELS } from "./drawings.ts";
import { png, svg, webp } from "./files.ts";
import { assertColor, assertRefused, BLUE, GREEN, RED, shown, warningCodes, WHITE } from "./support.ts";

await initWasm(readAsset("resvg.wasm.zst"));

// The worker that draws SVGs stays warm from one test to the next.
const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

for (const [name, body] of Object.entries({ ...VECTORS, ...WITH_PIXELS })) {
  test(`an SVG with ${name} looks in the PDF as an SVG renderer draws it`, async () => {
    const file = svg(body), { data, pdf, image } = await shown(file, 3);
    const expected = new Resvg(file, { background: "white", fitTo: { mode: "zoom", value: 3 } }).render().pixels;
    const differing = expected.filter((value, i) => Math.abs(value - data[i]) > 24).length / expected.length;
    assert(expected.some((value) => value < 200) && differing < 0.012, `${differing} of the samples differ`);
    assertEquals(Buffer.from(pdf).includes("/Subtype /Image"), name in WITH_PIXELS);
    assertEquals(warningCodes(image), []);
  });
}

test("an SVG's size comes from its units, or from its view box", async () => {
  const sizes = {
    'width="2in" height="72pt"': [144, 72],
    'viewBox="5 5 200 100"': [150, 75],
    'viewBox="0 0 2 1" width="400"': [300, 150],
    'viewBox="0 0 200 100" width="100%"': [150, 75],
  };
  for (const [attributes, size] of Object.entries(sizes)) {
    const { width, height } = await loadImage(svg("", attributes));
    assertEquals([width, height], size);
  }
});

test("text in an SVG is drawn in our fonts, in any script, and a character that none has is named", async () => {
  const inkOf = async (text, style = "") => {
    const { ink, image } = await shown(svg(`<text y="50" font-size="30" style="${style}">${text}</text>`), 2);
    return { ink: ink(0, 0, 200, 200), image };
  };
  const styles = ["", "font-family:Georgia,serif", "font:bold 30px 'No Such',monospace", "font-weight:700"];
  const inks = [];
  for (const style of styles) inks.push((await inkOf("Lager", style)).ink);
  const tofu = await inkOf("\u{10FFFD}");
  for (const text of ["倉", "ع", "कि", "ก"]) inks.push((await inkOf(text)).ink);
  assertEquals(new Set([0, tofu.ink, ...inks]).size, inks.length + 2);
  assertStringIncludes(tofu.image.warnings[0].message, "U+10FFFD");
});

test("a label that mixes scripts has the ink of each, and Indic vowels take their own room", async () => {
  const draw = (text) => shown(svg(`<text y="50" font-size="30">${text}</text>`, 'width="400" height="80"'), 2);
  const words = ["office", "مرحبا", "किताब", "倉庫"];
  let apart = 0;
  for (const word of words) apart += (await draw(word)).ink(0, 0, 800, 160);
  assertAlmostEquals((await draw(words.join(" "))).ink(0, 0, 800, 160) / apart, 1, 0.03);
  const { width } = shapeLine("किताब", { family: "helvetica", size: 60, color: 0 }), { ink } = await draw("किताब");
  assertEquals([ink(width - 8, 0, 8, 160) > 0, ink(width + 4, 0, 100, 160)], [true, 0]);
});

test("an SVG as people type it is drawn: no namespace, variables, spaced colours, a background, entities", async () => {
  const { at, image } = await shown(Buffer.from(`\ufeff
    <?xml version="1.0"?><!DOCTYPE svg [<!ENTITY side "30">]>
    <svg viewBox="0 0 90 30" style="background-color: #0f0"><style>:root{--ink:red} .a{fill:var(--ink)}</style>
    <rect class="a" width="30" height="30"/><rect x="30" width="&side;" height="30" fill="rgb(0 0 255 / 100%)"/></svg>`));
  assertEquals([at(15, 15), at(45, 15), at(75, 15), warningCodes(image)], [RED, BLUE, GREEN, []]);
});

test("labels in foreignObject keep their words, with a warning", async () => {
  const label = '<div xmlns="http://www.w3.org/1999/xhtml"><b>Start</b><br/>here</div>';
  const { ink, image } = await shown(svg(`<foreignObject width="100" height="50">${label}</foreignObject>`));
  assert(ink(25, 5, 50, 20) > 20 && ink(25, 25, 50, 20) > 20);
  assertEquals(warningCodes(image), ["unsupported_markup"]);
});

test("a draw.io diagram has its light colours and its label, and not its notice", async () => {
  const { at, ink, image } = await shown(Deno.readFileSync(new URL("../fixtures/paint/drawio.svg", import.meta.url)));
  assertColor(at(6, 6), [218, 232, 252]);
  assertEquals([at(260, 30), ink(0, 100, 321, 21), warningCodes(image)], [WHITE, 0, []]);
  assert(ink(10, 17, 100, 12) > 50 && ink(10, 32, 100, 12) > 50);
});

test("WebP and SVG images inside an SVG are drawn", async () => {
  const sources = [await webp(4, 4, () => [...RED, 255], { lossless: 1 }), svg('<circle r="200" fill="blue"/>')];
  const images = sources.map((file, i) => `<image x="${i * 50}" width="50" height="50" href="${dataUri(file)}"/>`);
  const { at } = await shown(svg(images.join("")));
  assertColor([...at(25, 25), ...at(75, 25)], [...RED, ...BLUE]);
});

test("a file that an SVG refers to is never read, and its absence is reported", async () => {
  const path = await Deno.makeTempFile({ suffix: ".png" });
  await Deno.writeFile(path, png({ width: 100, height: 100, samples: () => RED }));
  const { at, image } = await shown(svg(`<image href="${path}" width="100" height="100"/><use href="${path}#a"/>`));
  await Deno.remove(path);
  assertEquals([at(50, 50), warningCodes(image)], [WHITE, ["missing_image", "unsupported_markup"]]);
});

test("an SVG that is cut short, malformed or multiplies itself is refused, and the next one is drawn", async () => {
  const whole = svg(VECTORS["a mask"]);
  await assertRefused(whole.subarray(0, whole.length * 0.6), "invalid_image", "truncated");
  await assertRefused(svg("<text>R&D</text>"), "invalid_image", "1:");
  await assertRefused(svg("<g>".repeat(5000) + "</g>".repeat(5000)), "limit_exceeded", "deep");
  const levels = Array.from({ length: 12 }, (_, i) => `<g id="a${i + 1}">${`<use href="#a${i}"/>`.repeat(10)}</g>`);
  await assertRefused(svg(`<rect id="a0" width="9" height="9"/>${levels.join("")}`), "limit_exceeded");
  await assertRefused(svg(`<style>--a:${"var(--a)".repeat(24)};${"var(--a)".repeat(1e5)}</style>`), "limit_exceeded");
  await assertRefused(svg(`<text>${"漢字".repeat(1e5)}</text>`), "limit_exceeded", "characters");
  await loadImage(svg(`<style>${"font:1px/".repeat(1e5)}</style>`));
  const endless = '<filter id="f"><feMorphology radius="40"/></filter><circle r="140" filter="url(#f)"/>';
  await assertRefused(svg(endless), "limit_exceeded", "seconds");
  assertColor((await shown(svg('<circle r="200" fill="red"/>'))).at(50, 50), RED);
});

test("an SVG's background, font, weight and hidden labels are read as a browser reads them", async () => {
  const drawn = async (body, style = "") => (await shown(svg(body, `width="100" height="100" style="${style}"`))).data;
  const text = (style, words = "Sea") => `<text y="50" font-size="30" style="${style}">${words}</text>`;
  const label = (outer, inner) =>
    `<foreignObject width="90" height="90" ${outer}><div ${inner}>Sea</div></foreignObject>`;
  const alike = [
    [["", "--paper: red; background: var(--paper)"], ["", "background: red"]],
    [["", "background: inherit"], [""]],
    [[text("font: .8em serif")], [text("font: 0.8em serif")]],
    [[`<g font-weight="bold"><g>${text("", "ع")}</g></g>`], [text("font-weight: bold", "ع")]],
    [[label('display="none"', "") + label("", 'style="display: none"')], [""]],
  ];
  for (const [given, same] of alike) {
    assert(Buffer.from(await drawn(...given)).equals(await drawn(...same)), `${given}`);
  }
});

test("a variable with several values is reported, unless the others are for dark screens", async () => {
  const codesOf = async (css) =>
    warningCodes(await loadImage(svg(`<style>${css}</style><rect width="9" height="9" fill="var(--c)"/>`)));
  assertEquals(await codesOf("svg { --c: red } rect { --c: blue }"), ["unsupported_markup"]);
  assertEquals(await codesOf("svg { --c: red } @media (prefers-color-scheme: dark) { svg { --c: blue } }"), []);
});

test("a rule or an effect that is not drawn is reported", async () => {
  const codesOf = async (css) =>
    warningCodes(await loadImage(svg(`<style>${css}</style><rect width="9" height="9"/>`)));
  for (
    const css of [
      '[id^="a"] { fill: red }',
      "rect:nth-child(2) {}",
      "@media print { a {} }",
      "a { vector-effect: non-scaling-stroke }",
    ]
  ) {
    assertEquals(await codesOf(css), ["unsupported_markup"], css);
  }
  assertEquals(await codesOf('/*== Fills ==*/ g > rect:first-child, [class~="a"], a:hover { fill: red }'), []);
});
