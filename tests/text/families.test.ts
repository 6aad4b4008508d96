import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { fontStack } from "../../src/text/fallback.ts";
import { shapeLine, simpleWidth } from "../../src/text/typeset.ts";
import { newDocument } from "../support/engine.ts";
import { renderPixels } from "../support/readers.ts";
import { copiedLines, fontNames, setHtml } from "./support.ts";

const fontsOf = async (css) => fontNames((await setHtml(`<p style='${css}'>a</p>`)).bytes).join();

Deno.test("a weight takes the nearest that the family has, in the direction that CSS gives", async () => {
  const cases = {
    "font: 300 9pt Inter": "Inter-Light",
    "font: italic 600 9pt Inter": "Inter-SemiBoldItalic",
    "font: 650 9pt Inter": "Inter-Bold",
    "font: 500 9pt Arial": "Arimo-Regular",
    "font: 600 9pt Arial": "Arimo-Bold",
    "font: 100 9pt Georgia": "Gelasio-Regular",
  };
  for (const [css, name] of Object.entries(cases)) assertEquals(await fontsOf(css), name);
});

Deno.test("the first name in a list that is known decides, and web fonts take the nearest family", async () => {
  const cases = {
    '"Unheard Of", Calibri, serif': "Carlito-Regular",
    "-apple-system, sans-serif": "Inter-Regular",
    "Lora, serif": "SourceSerif4-Regular",
    '"Fira Code", monospace': "JetBrainsMono-Regular",
  };
  for (const [list, name] of Object.entries(cases)) assertEquals(await fontsOf(`font-family: ${list}`), name);
});

Deno.test("the stored metrics of the other core families are HarfBuzz's", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."AVTWYPLFfijlrty ,.1(é’-"), minLength: 1, maxLength: 30 });
  for (const family of ["inter", "jetbrains mono", "carlito", "gelasio"]) {
    const style = { family, size: 1000, color: 0, weight: 500 };
    const holds = (sample) => {
      const shaped = fontStack(style).primary.font().shape(`a${sample}a`);
      const width = Array.from({ length: shaped.count }, (_, i) => shaped.advance(i)).reduce((a, b) => a + b);
      // A few pairs are kerned differently beside a third letter.
      assertAlmostEquals(simpleWidth(`a${sample}a`, style) / width, 1, 0.02);
    };
    await fc.assert(fc.property(text, holds), { seed: 7, numRuns: 100 });
  }
});

Deno.test("tabular figures are of one width", () => {
  const width = (text, features) => shapeLine(text, { family: "inter", size: 10, color: 0, features }).width;
  assert(width("1111") < width("8888"));
  assertEquals(width("1111", "tnum=1"), width("8888", "tnum=1"));
});

Deno.test("Symbol and Wingdings are set as the characters that they show", async () => {
  const { bytes, warnings } = await setHtml(
    "<p>Dose 5 <span style='font-family:Symbol'>m</span>g. Approved <span style='font-family:Wingdings'>þ</span> " +
      "Thanks <span style='font-family:Wingdings'>J</span> <span style='font-family:Symbol'>\uf0b7 ³</span></p>",
  );
  assertEquals([warnings, await copiedLines(bytes, "pdf.js")], [[], ["Dose 5 μg. Approved ☑ Thanks ☺ • ≥"]]);
});

Deno.test("status emoji are green, yellow and red, and copy out as themselves", async () => {
  const tests = {
    "🟢": (r, g, b) => g > r + 30 && g > b,
    "🟡": (r, g, b) => r > 220 && g > 180 && b < 120,
    "🔴": (r, g) => r > g + 120,
  };
  for (const [emoji, hasColor] of Object.entries(tests)) {
    const document = await newDocument();
    await document.call("add_markdown", { markdown: `| Task | State |\n|---|---|\n| Build | ${emoji} |` });
    const bytes = await document.pdf(), { data } = await renderPixels(bytes);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) if (hasColor(data[at], data[at + 1], data[at + 2])) count++;
    assert(count > 150, `${emoji} has ${count} pixels of its colour`);
    for (const reader of ["pdf.js", "PDFium"]) assert((await copiedLines(bytes, reader)).join().includes(emoji));
  }
});

Deno.test("more emoji than one font has codes for all copy out", async () => {
  const all = Array.from({ length: 400 }, (_, i) => String.fromCodePoint(0x1f400 + i)).filter((emoji) =>
    /\p{Emoji_Presentation}/u.test(emoji)
  );
  const { bytes } = await setHtml(`<p style="text-align: justify">${all.join(" ")}</p>`);
  assertEquals((await copiedLines(bytes, "pdf.js")).join("").replaceAll(" ", ""), all.join(""));
});
