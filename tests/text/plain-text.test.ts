// The short way for plain paragraphs gives what the general way gives.
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Box, textBox } from "../../src/boxes/box.ts";
import { LineBreaker } from "../../src/layout/inline/breaker.ts";
import { InlineContent } from "../../src/layout/inline/content.ts";
import { plainText } from "../../src/layout/inline/plain.ts";
import { inlineWidths } from "../../src/layout/inline/widths.ts";
import { DEFAULT_FONT } from "../../src/model/theme.ts";
import { deriveStyle, rootStyle } from "../../src/style/derive.ts";

const WORDS = ["a", "To", "AVA", "word", "well-known", "(x)", "3-4", "café", "—", "11", "why?", "a/b", "extraordinary"];
const text = fc.array(
  fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(" ", " ", " ", " ", "", "  ", "\n", "\n\n  ")),
  {
    minLength: 1,
    size: "medium",
  },
)
  .map((parts) => parts.flat().join("") + ".");
const own = fc.record({
  fontFamily: fc.constantFrom(["arial"], ["times"], ["inter"]),
  fontSize: fc.constantFrom(9, 10.5, 17),
  letterSpacing: fc.constantFrom(0, 0, 0.7),
  lineHeight: fc.constantFrom("normal", 14, { factor: 1.45 }),
  textAlign: fc.constantFrom("start", "center", "right", "justify"),
  textIndent: fc.constantFrom(0, 0, 18, -6),
  textTransform: fc.constantFrom("none", "none", "uppercase", "capitalize"),
  textWrap: fc.constantFrom("wrap", "wrap", "wrap", "nowrap"),
  whiteSpaceCollapse: fc.constantFrom("collapse", "preserve", "preserve-breaks"),
});

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, x) => typeof x === "number" ? Math.round(x * 1000 + 0.123) : x));
const described = ({ children, height, baseline, lastBaseline }) =>
  rounded([
    height,
    baseline,
    lastBaseline,
    children.map(({ fragment: line, x, y }) => [
      [x, y, line.width, line.height, line.baseline],
      line.children.map(({ fragment: { run, width, height }, x, y }) => [x, y, width, height, { ...run, face: 0 }]),
    ]),
  ]);

Deno.test("a plain paragraph has the lines, runs and widths that the general way gives it", async () => {
  let taken = 0;
  const holds = (text, own, browser, width) => {
    const style = deriveStyle(rootStyle(DEFAULT_FONT, browser), own),
      box = new Box("lines", style).adopt([textBox(text, style)]);
    const inside = { left: 3, top: 5, width, pageHeight: 700 },
      plain = plainText(box),
      content = new InlineContent(box);
    const widths = plain.widths();
    if (widths) assertEquals(rounded(widths), rounded(inlineWidths(content)));
    const lines = plain.layout(inside);
    if (!lines) return;
    taken++;
    assertEquals(described(lines), described(new LineBreaker(content, inside).layout()));
  };
  await fc.assert(fc.property(text, own, fc.boolean(), fc.integer({ min: 60, max: 500 }), holds), {
    seed: 7,
    numRuns: 600,
  });
  assert(taken > 200);
});
