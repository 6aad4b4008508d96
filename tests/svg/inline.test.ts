import { assert, assertAlmostEquals, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { assertColor, BLACK, BLUE, GREEN, RED, WHITE } from "../images/support.ts";
import { DESIGNED, fixture, printed, shown } from "../paint/support.ts";
import { readPages, withPdfjs } from "../support/readers.ts";

const svg = (content, attributes = "") =>
  `<svg width="100" height="100" style="display:block" ${attributes}>${content}</svg>`;
const FULL = 'width="100" height="100"';

const CASES = {
  "the page's rules, variables and colour reach into an SVG": [
    `<style>body{--brand:red;color:blue}.a{fill:var(--brand)}</style>` +
    svg('<rect class="a" width="50" height="50"/><rect x="50" width="50" height="50" fill="currentColor"/>'),
    [25, 25, RED],
    [75, 25, BLUE],
  ],
  "CSS gives a path its data": [svg(`<path style="d:path('M0 0h50v50h-50z')"/>`), [25, 25, BLACK], [75, 25, WHITE]],
  "CSS gives a shape a mask": [
    svg(`<mask id="m"><rect width="50" height="100" fill="#fff"/></mask><rect ${FULL} style="mask:url(#m)"/>`),
    [25, 25, BLACK],
    [75, 25, WHITE],
  ],
  "the outermost svg takes a transform": [svg(`<rect ${FULL}/>`, 'transform="translate(50 0) scale(.5)"'), [
    100,
    50,
    BLACK,
  ], [70, 50, WHITE]],
  "glyphs stretch to a length": [
    svg('<text y="30" font-size="30" textLength="100" lengthAdjust="spacingAndGlyphs">██</text>'),
    [35, 20, BLACK],
    [65, 20, BLACK],
  ],
  "HTML in a foreignObject is laid out, and scaled with the drawing": [
    svg(
      '<rect width="50" height="50"/><g transform="translate(10)"><foreignObject y="10" width="20" height="20"><div style="height:10px;background:red"></div></foreignObject></g>',
      'viewBox="0 0 50 50"',
    ),
    [25, 25, RED],
    [55, 35, RED],
    [25, 45, BLACK],
    [65, 25, BLACK],
  ],
  "the outermost svg takes a clip": [
    svg(`<clipPath id="c"><rect width="50" height="100"/></clipPath><rect ${FULL}/>`, 'clip-path="url(#c)"'),
    [25, 25, BLACK],
    [75, 25, WHITE],
  ],
  "text follows a path that it gives itself": [
    svg('<text font-size="40"><textPath path="M0 60h100">██</textPath></text>'),
    [12, 45, BLACK],
  ],
  "CSS sizes a rectangle": [svg('<rect style="width:40px;height:50%"/>'), [35, 45, BLACK], [45, 45, WHITE]],
  "CSS colours a shadow": [
    svg(
      '<filter id="f"><feDropShadow dx="8" stdDeviation="0" style="flood-color:red"/></filter>' +
        '<rect width="80" height="80" filter="url(#f)"/>',
    ),
    [84, 40, RED],
  ],
  "vertical text runs down": [svg('<text x="50" writing-mode="tb" font-size="40">██</text>'), [50, 50, BLACK], [
    80,
    5,
    WHITE,
  ]],
  "translate adds to the transform attribute": [
    svg('<rect width="10" height="10" transform="translate(0 50)" style="translate:50px"/>'),
    [55, 55, BLACK],
  ],
  "attributes need no quotes": [
    '<svg width=20 viewBox="0 0 9 9" style=display:block><rect width=9 height=9 fill=red /></svg>',
    [18, 18, RED],
    [22, 18, WHITE],
  ],
  "a symbol of another SVG takes the colour of its use": [
    `<svg style="display:none"><symbol id="s" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol></svg>` +
    svg('<use href="#s" x="50" width="20" height="20" fill="lime"/>'),
    [60, 10, GREEN],
    [80, 10, WHITE],
  ],
  "a view box is centred, and clips": [
    svg('<rect width="30" height="10"/>', 'viewBox="0 0 20 10"'),
    [50, 20, WHITE],
    [50, 30, BLACK],
    [110, 50, WHITE],
  ],
  "an arc takes the side that its flags say": [svg('<path d="M10 50a40 40 0 0180 0z"/>'), [50, 20, BLACK], [
    50,
    70,
    WHITE,
  ]],
  "a gradient takes its stops from a template": [
    svg(`<linearGradient id="a"><stop stop-color="red"/><stop offset="100%" stop-color="blue"/></linearGradient>
      <linearGradient id="b" href="#a" x2="0" y2="1"/><rect ${FULL} fill="url(#b)"/>`),
    [90, 0, RED],
    [10, 99, BLUE],
  ],
  "a pattern tiles": [
    svg(
      `<pattern id="p" width=".2" height=".2"><rect width="10" height="20" fill="red"/></pattern><rect ${FULL} fill="url(#p)"/>`,
    ),
    [65, 50, RED],
    [75, 50, WHITE],
  ],
  "a marker turns with its line, and can take its colour": [
    svg(
      `<marker id="m" orient="auto" overflow="visible"><rect y="-2" width="10" height="4" fill="context-stroke"/></marker>
      <path d="M50 0V50" stroke="red" stroke-width="3" marker-end="url(#m)"/>`,
    ),
    [50, 70, RED],
    [70, 50, WHITE],
  ],
  "a clip is the union of its shapes, and a mask goes by lightness": [
    svg(`<clipPath id="c"><rect width="30" height="99"/><rect x="70" width="30" height="99"/></clipPath>
      <mask id="m"><rect width="100" height="50" fill="white"/></mask><rect ${FULL} clip-path="url(#c)" mask="url(#m)"/>`),
    [10, 10, BLACK],
    [80, 10, BLACK],
    [50, 10, WHITE],
    [10, 80, WHITE],
  ],
  "a drop shadow is drawn": [
    svg(
      `<filter id="f"><feDropShadow dx="30" dy="0" stdDeviation="1" flood-color="red"/></filter><rect width="50" height="50" filter="url(#f)"/>`,
    ),
    [25, 25, BLACK],
    [65, 25, RED],
  ],
  "a switch draws its first child that fits": [
    svg(`<switch><rect ${FULL} systemLanguage="tlh"/><rect ${FULL} fill="red"/><rect ${FULL} fill="blue"/></switch>`),
    [50, 50, RED],
  ],
  "what refers to itself is drawn once": [
    svg(`<g id="a"><rect width="9" height="9" fill="red"/><use href="#a" x="20"/></g>
      <pattern id="p" width="1" height="1"><rect ${FULL} fill="url(#p)"/></pattern><rect y="50" ${FULL} fill="url(#p)"/>`),
    [4, 4, RED],
    [24, 4, WHITE],
  ],
};

for (const [name, [html, ...pixels]] of Object.entries(CASES)) {
  Deno.test(name, async () => {
    const { at, warnings } = await shown(html);
    for (const [x, y, color] of pixels) assertColor(at(x, y), color, 9, `at ${x}, ${y}`);
    assertEquals(warnings, []);
  });
}

Deno.test("ordinary drawings raise no warning", async () => {
  for (const html of [DESIGNED.drawings, fixture("svg-page-css.html")]) {
    assertEquals((await printed(html, { page_size: "A4" })).warnings, []);
  }
});

Deno.test("text stays text, at its anchor, and a link stays a link", async () => {
  const { pdf } = await printed(
    svg(`<text x="100" y="40" text-anchor="end">Total <a href="https://example.com/"><tspan>10</tspan></a></text>`),
  );
  const [{ items: [{ text, x, y, width }] }] = await readPages(pdf);
  assertEquals(text, "Total 10");
  assertAlmostEquals(x + width, 75, 0.1);
  assertAlmostEquals(y, 30, 0.1);
  assertEquals(
    await withPdfjs(pdf, async (document) => (await (await document.getPage(1)).getAnnotations())[0].url),
    "https://example.com/",
  );
});

Deno.test("a draw.io diagram shows its whole label, and not its notice", async () => {
  const { pdf } = await printed(fixture("drawio.svg"), { page_size: "A4" });
  assertEquals((await readPages(pdf))[0].text.replace(/\s+/g, " "), "Check the order before packing it");
});

Deno.test("what cannot be drawn is named", async () => {
  const { warnings } = await printed(svg(`<filter id="f"><feMorphology/></filter><rect ${FULL} filter="url(#f)"/>
    <use href="icons.svg#a"/><animate/><text y="20">\u0378</text>`));
  const said = warnings.map(({ message }) => message).join();
  for (const part of ["<feMorphology>", "icons.svg#a", "<animate>", "U+0378"]) assertStringIncludes(said, part);
});

Deno.test("text that the drawing's edge cuts off is named", async () => {
  const label = '<text x="60" y="20">Quarter</text>',
    codesOf = async (html) => (await printed(html)).warnings.map(({ code }) => code);
  assertEquals(await codesOf(svg(label)), ["clipped_text"]);
  assertEquals(await codesOf(svg(label, 'overflow="visible"')), []);
  assertEquals(await codesOf(svg(label, 'viewBox="40 0 60 100"')), []);
});

Deno.test("a drawing that multiplies itself is refused", async () => {
  const levels = (make) => Array.from({ length: 12 }, (_, i) => make(i)).join("");
  const bombs = [
    `<defs>${
      levels((i) => `<g id="g${i}">${`<use href="#g${i + 1}"/>`.repeat(10)}</g>`)
    }<rect id="g12"/></defs><use href="#g0"/>`,
    `${levels((i) => `<marker id="m${i}"><path d="M0 0${"h1".repeat(20)}" marker-mid="url(#m${i + 1})"/></marker>`)}
      <path d="M0 0h1h1" marker-mid="url(#m0)"/>`,
    `<filter id="f"><feDropShadow/></filter>${'<g filter="url(#f)">'.repeat(12)}<rect ${FULL}/>`,
  ];
  for (const bomb of bombs) {
    assert((await assertRejects(() => printed(svg(bomb)), UserError, "shapes")).code === "limit_exceeded");
  }
});

Deno.test("HTML that the drawing's edge cuts off is reported", async () => {
  const { warnings } = await shown(
    "<svg width=50 height=50><foreignObject x=30 width=150 height=40>Quarterly</foreignObject></svg>",
  );
  assertEquals(warnings.map(({ code }) => code), ["clipped_text"]);
});

Deno.test("HTML that uses the group around it comes to an end", async () => {
  const html = '<foreignObject width=99 height=99>Once<svg><use href="#a"/></svg></foreignObject>';
  const [{ text }] = await readPages((await printed(svg(`<g id=a>${html}</g>`))).pdf);
  assertStringIncludes(text, "Once");
});
