import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { parsePathData } from "../../src/model/path-data.ts";
import { pathBounds } from "../../src/model/path.ts";
import { parseTransform } from "../../src/svg/attributes.ts";
import { assertWellFormed, printed } from "../paint/support.ts";
import { renderPixels } from "../support/readers.ts";

const RUNS = { seed: Number(Deno.env.get("SEED") ?? 7), numRuns: Number(Deno.env.get("RUNS") ?? 1500) };
const NUMBERS = ["0", "1", "-1", ".5", "2.", "10", "1e3", "1e-320", "1e308", "1e999", "-", "e", "50%", "NaN"];
const soup = (words, maxLength = 30) =>
  fc.array(fc.constantFrom(...words, ...NUMBERS, ...NUMBERS, " ", " ", " ", ","), { maxLength }).map((all) =>
    all.join("")
  );

Deno.test("path data is read in its shortest forms, and up to a fault", () => {
  assertEquals(parsePathData("m1-2 .5.5h1e1v2zl1,1"), [
    ["move", 1, -2],
    ["line", 1.5, -1.5],
    ["line", 11.5, -1.5],
    ["line", 11.5, 0.5],
    ["close"],
    ["move", 1, -2],
    ["line", 2, -1],
  ]);
  assertEquals(parsePathData("M0 0C1 1 2 1 3 0S5-1 6 0").at(-1), ["curve", 4, -1, 5, -1, 6, 0]);
  assertEquals(parsePathData("M0 0Q3 3 6 0T12 0").at(-1), ["curve", 8, -2, 10, -2, 12, 0]);
  assertEquals(parsePathData("M0 0L1 1L2 x L3 3").length, 2);
  assertEquals(parsePathData("L1 1"), []);
});

Deno.test("an arc whose radii are too small grows to a half ellipse", () => {
  pathBounds(parsePathData("M0 0A1 2 0 0 1 20 0")).forEach((side, i) =>
    assertAlmostEquals(side, [0, -20, 20, 0][i], 0.01)
  );
});

Deno.test("transforms apply from the right, and a faulty list not at all", () => {
  assertEquals(parseTransform("translate(10),scale(2 3)"), [2, 0, 0, 3, 10, 0]);
  assertEquals(parseTransform("rotate(90 1 1)").map((value) => value + 0), [0, 1, -1, 0, 2, 0]);
  for (const faulty of ["scale(2) spin(1)", "scale(2) x", "rotate(1 2)"]) {
    assertEquals(parseTransform(faulty), [1, 0, 0, 1, 0, 0]);
  }
});

Deno.test("any path data gives a path that starts with a move", async () => {
  await fc.assert(
    fc.property(soup([..."MmLlHhVvCcSsQqTtAaZzX"], 60), (data) => {
      const steps = parsePathData(`M0 0 ${data}`);
      assertEquals(steps[0][0], "move");
      for (const [kind, ...numbers] of steps) {
        assertEquals(numbers.length, { move: 2, line: 2, curve: 6, close: 0 }[kind]);
      }
    }),
    RUNS,
  );
});

Deno.test("any transform gives six finite numbers", async () => {
  await fc.assert(
    fc.property(soup(["matrix(", "rotate(", "scale(", "skewX(", "translate(", ")", ")", ")"]), (text) => {
      const matrix = parseTransform(text);
      assert(matrix.length === 6 && matrix.every(Number.isFinite));
    }),
    RUNS,
  );
});

Deno.test("any drawing gives a file that opens", async () => {
  const tag = fc.constantFrom(
    ..."g svg use symbol path rect circle line polygon text tspan textPath marker mask clipPath pattern linearGradient radialGradient stop filter feDropShadow feGaussianBlur a"
      .split(" "),
  );
  const sizes =
    "x y width height r rx cx x2 dx offset stdDeviation stroke-width stroke-dasharray font-size opacity textLength pathLength rotate"
      .split(" ");
  const id = fc.constantFrom("a", "b", "c"), number = fc.constantFrom(...NUMBERS, "10", "10", "30");
  const attribute = fc.oneof(
    fc.tuple(fc.constantFrom(...sizes), number).map(([name, value]) => `${name}="${value}"`),
    fc.tuple(fc.constantFrom("fill", "stroke", "mask", "clip-path", "filter", "marker-end"), id).map(([name, to]) =>
      `${name}="url(#${to})"`
    ),
    id.map((name) => `id="${name}"`),
    id.map((name) => `href="#${name}"`),
    number.chain((value) =>
      fc.constantFrom(
        `transform="scale(${value})"`,
        `viewBox="0 0 ${value} 9"`,
        `d="M0 0L${value} 9A9 ${value} 0 1 1 5 5z"`,
        'spreadMethod="repeat"',
        'stroke="red"',
      )
    ),
  );
  const element = (depth) =>
    fc.tuple(
      tag,
      fc.array(attribute, { maxLength: 6 }),
      depth ? fc.array(element(depth - 1), { maxLength: 3 }) : fc.constant(["Aa"]),
    )
      .map(([name, attributes, children]) =>
        `<${name} ${attributes.join(" ")} width="20" height="20" r="9" d="M0 0H30V30">${children.join("")}</${name}>`
      );
  await fc.assert(
    fc.asyncProperty(fc.array(element(2), { minLength: 3, maxLength: 8 }), async (elements) => {
      const { pdf } = await printed(`<svg>${elements.join("")}</svg>`);
      assertWellFormed(pdf);
      assertEquals((await renderPixels(pdf, { scale: 0.2 })).width, 30);
    }),
    { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 25) },
  );
});
