// Each short cut gives what the library that it spares would give.
import { assertAlmostEquals, assertEquals } from "@std/assert";
import bidiFactory from "bidi-js";
import * as fc from "fast-check";
import { LineBreaker } from "linebreak";
import { embeddingLevels, LEVEL_BITS } from "../../src/text/bidi.ts";
import { breakOffsets } from "../../src/text/breaks.ts";
import { fontStack } from "../../src/text/fallback.ts";
import { simpleWidth, typeset } from "../../src/text/typeset.ts";
import { STYLE } from "./samples.ts";

const check = (arbitrary, holds, numRuns) => fc.assert(fc.property(arbitrary, holds), { seed: 7, numRuns });
const textOf = (...alphabets) =>
  fc.string({ unit: fc.oneof(...alphabets.map((letters) => fc.constantFrom(...letters))), maxLength: 40, size: "max" });
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => String.fromCharCode(first + i));

Deno.test("stored metrics give HarfBuzz's glyphs and places in all twelve core faces", async () => {
  for (const family of ["helvetica", "times", "courier"]) {
    for (const [bold, italic] of [[false, false], [true, false], [false, true], [true, true]]) {
      const style = { family, bold, italic, size: 1000, color: 0 }, face = fontStack(style).primary;
      const { slots, glyphs } = face.metrics;
      const alphabet = range(0, 0x2fff).filter((character) => slots[character.charCodeAt(0)] > 0);
      const common = alphabet.filter((character) => /\p{sc=Common}/u.test(character));
      const scripts = [/\p{sc=Latin}/u, /\p{sc=Greek}/u, /\p{sc=Cyrillic}/u].map((script) =>
        textOf(alphabet.filter((character) => script.test(character)), common, " .,-1")
      );
      await check(fc.oneof(...scripts, textOf("AVTWYPLFfijlry ,.1")), (sample) => {
        const text = `${sample}.`, shaped = face.font().shape(text);
        assertEquals(shaped.count, text.length);
        for (let i = 0, x = 0; i < text.length; x += shaped.advance(i++)) {
          assertEquals([shaped.glyph(i), shaped.x(i), shaped.y(i)], [glyphs[slots[text.charCodeAt(i)]], 0, 0]);
          const right = x + face.font().advance(shaped.glyph(i));
          if (text[i] !== " ") assertEquals(simpleWidth(text.slice(0, i + 1), style), right);
        }
      }, 300);
    }
  }
});

Deno.test("simpleWidth is typeset's width, or NaN", async () => {
  const style = { ...STYLE, letterSpacing: 0.3 };
  let measured = 0;
  await check(textOf("AVTo 1.", "AVTo 1.", "Жя-", range(0x20, 0x7e), "abcdefghijklmnopqrstuvw\n\tש"), (text) => {
    const width = simpleWidth(text, style);
    if (Number.isNaN(width)) return;
    assertAlmostEquals(width, typeset([{ text, style }]).maxWidth, 1e-6);
    measured++;
  }, 1000);
  assertEquals(measured > 300, true);
});

Deno.test("break offsets are the line-break library's, but for a sign before an amount", async () => {
  const words = [...range(0xc0, 0x24f), ...range(0x386, 0x481), ...range(0x5b0, 0x66f), ...range(0x900, 0x96f)];
  const odd = "-‐–—/()[]«»“”\"'$%+!?\n\r\t\u00a0\u00ad\u200b\u200d\u2060\u0301\u093f\u064e本。「🇯👍\ufffc";
  await check(fc.oneof(textOf("ab1", " ", ".,:;", odd, words), textOf(words, " ", "a.")), (text) => {
    const expected = [...new LineBreaker(text)].map((next) => next.position)
      .filter((at) => !(/(^|[\s(])[-–]$/.test(text.slice(0, at)) && /^[\p{Sc}\d]/u.test(text.slice(at))));
    assertEquals(breakOffsets(text), text === "" ? [0] : expected);
  }, 20_000);
});

Deno.test("embedding levels are bidi-js's", async () => {
  const bidi = bidiFactory();
  const text = textOf(
    "سلم",
    "שלם",
    "ab",
    " ",
    "\u064e\u05b8،,.:-+%$()[]12١٢\t\n\u200f\u202b\u202c\u2066\u2067\u2068\u2069",
  );
  await check(fc.tuple(text, fc.constantFrom(undefined, "ltr", "rtl")), ([sample, direction]) => {
    const levels = embeddingLevels(`${sample}ש`, direction).map((level) => level & LEVEL_BITS);
    assertEquals(levels, bidi.getEmbeddingLevels(`${sample}ש`, direction).levels);
  }, 5000);
});

Deno.test("remembered words give the glyphs that HarfBuzz gives afresh", async () => {
  const cases = [["بتسلامه\u064e", true], ["कतरष\u094d\u093f\u0902", false], ["ที่นำ", false]];
  for (const [letters, rtl] of cases) {
    await check(fc.string({ unit: fc.constantFrom(...letters), maxLength: 4 }), (ending) => {
      const text = letters[0] + ending, set = typeset([{ text, style: STYLE }]);
      const [{ run }] = set.runs(set.lines(Infinity)[0]), shaped = run.face.font().shape(text, rtl);
      const expected = [], actual = [];
      for (let i = 0, x = 0; i < shaped.count; x += shaped.advance(i++)) {
        expected.push(shaped.glyph(i), x + shaped.x(i), shaped.y(i));
      }
      let x = 0;
      for (const { glyphs, advance } of run.clusters) {
        actual.push(...glyphs.map((value, i) => i % 3 === 1 ? x + value : value));
        x += advance;
      }
      assertEquals(actual, expected);
    }, 500);
  }
});

Deno.test("the themes' tables are set from stored metrics, which give HarfBuzz's glyphs and widths", async () => {
  for (const [family, features] of [["inter", "tnum=1"], ["source serif", "liga=0,clig=0,calt=0"]]) {
    const style = { family, features, size: 1000, color: 0 }, { metrics } = fontStack(style).primary;
    const font = fontStack({ family }).primary.font();
    await check(textOf("0123456789,.-%€ ", "AVTfilo"), (sample) => {
      const text = `a${sample}.`, shaped = font.shape(text, false, "", 0, text.length, features);
      const each = Array.from(text, (_, i) => i);
      assertEquals(
        each.map((i) => metrics.glyphs[metrics.slots[text.charCodeAt(i)]]),
        each.map((i) => shaped.glyph(i)),
      );
      assertEquals(simpleWidth(text, style), each.reduce((sum, i) => sum + shaped.advance(i), 0));
    }, 200);
  }
});
