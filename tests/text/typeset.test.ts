import { assert, assertAlmostEquals, assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import * as fc from "fast-check";
import { familyBytes, fontsCovering } from "../../src/text/font-bytes.ts";
import { shapeLine, typeset } from "../../src/text/typeset.ts";
import { SAMPLES, STYLE } from "./samples.ts";

const set = (text, options, style = STYLE) => typeset([{ text, style }], options);
const linesOf = (text, width) => set(text).lines(width).map(({ start, end }) => text.slice(start, end));
const widthOf = (text) => shapeLine(text, STYLE).width;

Deno.test("any text in any styles keeps every character once, in runs that tile lines that fit", async () => {
  const odd = [..." \t\n\r\u00ad\u200d\u200b\u202e\u0301\ufe0f()-", "\ud83d", "\udc00", "\u{10fffd}"];
  const words = Object.values(SAMPLES).flatMap((sample) => sample.split(" "));
  const piece = fc.oneof(
    fc.constantFrom(...odd),
    fc.constantFrom(...words),
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  const style = fc.record({
    family: fc.constantFrom("helvetica", "courier"),
    size: fc.constantFrom(8, 12),
    bold: fc.boolean(),
    letterSpacing: fc.constantFrom(0, 1),
  });
  const span = fc.oneof(
    { weight: 9, arbitrary: fc.record({ text: fc.array(piece).map((pieces) => pieces.join("")), style }) },
    {
      weight: 1,
      arbitrary: fc.record({ text: fc.constant("\ufffc"), style, box: fc.constant({ width: 9, height: 9 }) }),
    },
  );
  const visible = (text) => text.replace(/[\s\p{Cc}\p{DI}\p{Cs}\u{10000}-\u{10ffff}\ufff9-\ufffb-]/gu, "");
  const property = fc.property(fc.array(span, { minLength: 1 }), fc.integer({ min: 0, max: 300 }), (spans, width) => {
    const text = typeset(spans), whole = spans.map((span) => span.text).join("");
    let drawn = "", offset = 0;
    for (const line of text.lines(width)) {
      assertEquals(line.start, offset);
      offset = line.end;
      assert(line.width <= Math.max(width, 70) + 0.01, `${line.width} in ${width}`);
      const runs = text.runs(line);
      drawn += runs.map(({ run }) => run?.text ?? "\ufffc").join("");
      const right = runs.toSorted((a, b) => a.x - b.x || a.width - b.width).reduce((x, run) => {
        assertAlmostEquals(run.x, x, 1e-6);
        return x + run.width;
      }, 0);
      assertAlmostEquals(right, line.width, 1e-6);
    }
    assertEquals(offset, whole.length);
    assertEquals(visible(drawn), visible(whole));
    assert(text.lines(text.maxWidth).every((line) => line.last));
    assert(text.lines(text.minWidth).every((line) => line.width <= text.minWidth + 0.01));
  });
  await fc.assert(property, { seed: 7, numRuns: 1500 });
});

Deno.test("empty text is one line, blank lines count, and a last line end adds none", () => {
  assertEquals(set("").lines(100).map((line) => [line.width, line.size, line.last]), [[0, 10, true]]);
  assertEquals(linesOf("a\r\n\r\nb\rc\u2028d\n", 100), ["a\r\n", "\r\n", "b\r", "c\u2028", "d\n"]);
});

Deno.test("each paragraph finds its own direction, unless one is given or it is code", () => {
  const directions = (options) => set("12 שלום a\r\nhello שלום\n🚀 سلام", options).lines(500).map((l) => l.direction);
  assertEquals(directions(), ["rtl", "ltr", "rtl"]);
  assertEquals(directions({ direction: "rtl" }), ["rtl", "rtl", "rtl"]);
  assertEquals(directions({ code: true }), ["ltr", "ltr", "ltr"]);
});

Deno.test("numbers, dates and amounts are not broken", () => {
  for (const number of ["1,234,567.89", "-$1,200.50", "2024-01-05", "12/05/2024", "(45%)", "1\u202f234,5\u00a0€"]) {
    assertAlmostEquals(set(`a ${number} b`).minWidth, widthOf(number), 1e-6, number);
  }
});

Deno.test("Thai, Lao, Khmer and Burmese break between words, however long the text", () => {
  for (const words of [["ภาษา", "ไทย"], ["ພາສາ", "ລາວ"], ["ខ្ញុំ", "ស្រលាញ់"], ["ကျောင်း", "သွား"]]) {
    const text = words.join("").repeat(200);
    for (const width of [60, 75, 90]) {
      for (const line of linesOf(text, width)) assertMatch(line, new RegExp(`^(${words.join("|")})+$`));
    }
  }
});

Deno.test("a soft hyphen shows only where a line ends on it", () => {
  const text = set("inter\u00adnation\u00adal");
  const drawn = (width) => text.lines(width).map((line) => text.runs(line).map(({ run }) => run.text).join(""));
  assertEquals(drawn(500), ["international"]);
  assertEquals(drawn(widthOf("internation")), ["inter-", "national"]);
});

Deno.test("a word wider than the line is cut between clusters, after its indent", () => {
  assertEquals(linesOf("प्रिंप्रिंप्रिं", 1), ["प्रिं", "प्रिं", "प्रिं"]);
  assertEquals(linesOf("  000000", widthOf("0000")), ["  000", "000"]);
});

Deno.test("a line keeps its closing space for copying, but not in its width", () => {
  for (const word of ["word", "שלום", "किताब"]) {
    const text = set(`${word} ${word}`), [line] = text.lines(widthOf(word) + 1), [{ run }] = text.runs(line);
    assertEquals(run.text, `${word} `);
    assertAlmostEquals(run.width, widthOf(word), 1e-6);
  }
});

Deno.test("tabs line up on stops, four cells apart in courier", () => {
  const text = set("a\tx\nabc\tx\nabcd\tx", { code: true }, { ...STYLE, family: "courier" });
  assertEquals(text.lines(500).map((line) => Math.round(text.runs(line).at(-1).x)), [24, 24, 48]);
});

Deno.test("pairs are kerned, and letter spacing leaves joined scripts alone", () => {
  assert(widthOf("AV") < widthOf("A") + widthOf("V") - 0.5);
  const spaced = (text) => shapeLine(text, { ...STYLE, letterSpacing: 2 }).width - widthOf(text);
  assertAlmostEquals(spaced("abc"), 6);
  assertAlmostEquals(spaced("سلام"), 0);
});

Deno.test("Arabic letters join across a change of colour", () => {
  const glyphs = (...texts) => {
    const text = typeset(texts.map((text, color) => ({ text, style: { ...STYLE, color } })));
    return text.runs(text.lines(500)[0]).reverse().flatMap(({ run }) => run.clusters.map(({ glyphs }) => glyphs[0]));
  };
  assertEquals(glyphs("مح", "مد"), glyphs("محمد"));
  assertNotEquals(glyphs("مح\u200c", "مد"), glyphs("محمد"));
});

Deno.test("only tall scripts ask for more room in a line", () => {
  assertEquals(set("Latin 仓库").lines(500)[0].ascent, 0);
  assert(set("Latin မင်္ဂလာပါ").lines(500)[0].descent > 5);
});

Deno.test("an endless word, syllable or pile of marks is set whole", () => {
  for (const unit of ["a", "ب", "क्", "\u0301", "👩‍"]) {
    const text = set(unit.repeat(20_000));
    const drawn = text.lines(400).flatMap((line) => text.runs(line)).map(({ run }) => run.text).join("");
    assertEquals(drawn, unit.repeat(20_000));
  }
});

Deno.test("other libraries can have the font files that cover a text", () => {
  const fonts = fontsCovering("a 直す ก", { family: "times", bold: true });
  assertEquals(fonts.map((font) => font.family), ["Tinos", "Noto Sans JP", "Noto Sans Thai"]);
  assert(fonts[0].bytes === familyBytes("times", true));
});
