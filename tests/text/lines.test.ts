// What the random lines of `chromium-lines.test.ts` do not reach.
import { assert, assertAlmostEquals, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { browserBreakOffsets } from "../../src/text/browser-breaks.ts";
import { hyphenationPoints } from "../../src/text/hyphenation.ts";
import { countingRuns } from "../../src/text/limits.ts";
import { newDocument } from "../support/engine.ts";
import { isInstalled, needs, renderPixels } from "../support/readers.ts";
import { boxOf, layOut, placed } from "./oracle/geometry.ts";
import { copiedLines, inked, RIGHT_MARGIN, setHtml, setText } from "./support.ts";

const FRAGMENT = "";
const div = (css, content, lang = "en") => `<div lang="${lang}" style="font: 12pt Courier; ${css}">${content}</div>`;
const cut = (text, offsets) => offsets.map((end, i) => text.slice(offsets[i - 1] ?? 0, end)).join("|");

async function runsOf(html, prefix) {
  return [...placed(layOut(await boxOf(html, prefix)))].filter(({ fragment }) => fragment.run)
    .map(({ fragment: { run, baseline }, x, y }) => ({
      text: run.text,
      size: run.size,
      x,
      right: x + run.width,
      y: y + baseline,
    }));
}

/** Each line's runs from left to right. */
async function linesOf(html, prefix) {
  const lines = Map.groupBy(await runsOf(html, prefix), (run) => Math.round(run.y));
  return [...lines.values()].map((runs) => runs.sort((a, b) => a.x - b.x).map((run) => run.text).join("").trim());
}

Deno.test("a browser breaks ASCII after hyphens and question marks, and not after a slash", () => {
  const text = "a/b well-known 3-4 -5 x?y=1 f(x) 1)(2 a.b\nnext";
  assertEquals(cut(text, browserBreakOffsets(text)), "a/b |well-|known |3-|4 |-5 |x?|y=1 |f(x) |1)|(2 |a.b\n|next");
});

Deno.test("a long word runs over in a whole document, and is cut under our own defaults", async () => {
  const html = div("width: 5.5ch", "abcdefgh");
  assertEquals([await linesOf(html), await linesOf(html, FRAGMENT)], [["abcdefgh"], ["abcde", "fgh"]]);
});

Deno.test("an ellipsis ends a line that is clipped, and the last line of a clamp", async () => {
  const clip = "width: 8.5ch; overflow: hidden;", text = "one <b>two</b> three four five six";
  assertEquals(await linesOf(div(`${clip} white-space: nowrap; text-overflow: ellipsis`, text)), ["one two…"]);
  const clamp = "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2";
  assertEquals(await linesOf(div(clip + clamp, text)), ["one two", "three…"]);
  assertEquals(await linesOf(div(clip + clamp, "one two three")), ["one two", "three"]);
});

Deno.test("balance evens lines out, and pretty leaves no short word alone", async () => {
  const text = "aaa bbb ccc ddd eee ff";
  assertEquals(await linesOf(div("width: 20ch", text)), ["aaa bbb ccc ddd eee", "ff"]);
  assertEquals(await linesOf(div("width: 20ch; text-wrap: balance", text)), ["aaa bbb ccc", "ddd eee ff"]);
  assertEquals(await linesOf(div("width: 20ch; text-wrap: pretty", text)), ["aaa bbb ccc ddd", "eee ff"]);
});

Deno.test("words are hyphenated by their language, but not names, addresses or the last word", async () => {
  const marked = (text, language) => cut(text, [...hyphenationPoints(text, language), text.length]);
  assertEquals(marked("hyphenation associates table", "en-US"), "hy|phen|ation as|so|ciates ta|ble");
  assertEquals(marked("Silbentrennung", "de-CH"), "Sil|ben|tren|nung");
  for (const whole of ["Washington", "example.international", "/usr/documentation", "self-explanatory"]) {
    assertEquals(marked(whole, "en"), whole);
  }
  const text = "the hyphenation of hyphenation", css = "width: 12.5ch; hyphens: auto";
  assertEquals(await linesOf(div(css, text)), ["the hyphen-", "ation of", "hyphenation"]);
  assertEquals(await linesOf(div(css, text, "tlh")), ["the", "hyphenation", "of", "hyphenation"]);
});

Deno.test("odd sizes give the line heights and widths that Chromium rounds them to", async () => {
  const pixels = async (font, text = "a") => {
    const { width, height } = layOut(await boxOf(div(`font: ${font} Arial; width: max-content`, text)));
    return [width / 0.75, height / 0.75];
  };
  for (const [font, units] of [["13.333px/1.4286", 1218], ["9.7pt/1.37", 1134], ["9.2pt/13.3pt", 1135]]) {
    assertAlmostEquals((await pixels(font))[1] * 64, units, 0.001);
  }
  const text = "The quick brown fox jumps over the lazy dog and keeps on running for a very long time, " +
    "until the line is nearly full of its words.";
  assertAlmostEquals((await pixels("9.7pt", text))[0], 717.5, 0.1);
});

Deno.test("an inline block stands on the first line of a flex container, and on the bottom of a table", async () => {
  const baselines = async (display) => {
    const html = div("", `a<span style="display: inline-block"><span style="display: ${display}">b<br>c</span></span>`);
    return (await runsOf(html)).map((run) => run.y);
  };
  const [outside, first] = await baselines("flex"), [beside, , last] = await baselines("table");
  assertEquals(outside, first);
  assert(beside > last);
});

Deno.test("::first-line styles as much text as fits in its own style, beside a drop cap too", async () => {
  const text = "aaa <b>bbb</b> c dd eee",
    first = "div::first-line { text-transform: uppercase; letter-spacing: 3.6pt }";
  assertEquals(await linesOf(`<style>${first}</style>${div("width: 12ch", text)}`), ["AAA BBB", "c dd eee"]);
  const cap = "div::first-letter { float: left; width: 4ch }";
  assertEquals(await linesOf(`<style>${first} ${cap}</style>${div("width: 12ch", text)}`), ["aAA", "bbb c dd eee"]);
});

Deno.test("tabs stop every eight spaces in a whole document, and as tab-size says", async () => {
  const column = async (css) => (await runsOf(div(`white-space: pre; ${css}`, "ab\tc"))).at(-1).x / 7.2;
  assertAlmostEquals(await column(""), 8, 0.01);
  assertAlmostEquals(await column("tab-size: 3"), 3, 0.01);
});

Deno.test("case follows the language and the word, across boxes", async () => {
  assertEquals(await linesOf(div("text-transform: capitalize", "it's <b>a</b>bc (de) f-g")), ["It's Abc (De) F-G"]);
  assertEquals(await linesOf(div("text-transform: uppercase", "izmir", "tr")), ["İZMİR"]);
  const [capital, small] = await runsOf(div("font-variant: small-caps", "Abc"));
  assertEquals([capital.text, small.text, small.size < capital.size], ["A", "BC", true]);
});

Deno.test("a reading stands over its base, and is not part of the name", async () => {
  const runs = await runsOf(div("", "<ruby>架空<rt>かくう</rt></ruby><ruby>太郎<rt>たろう</rt></ruby>様", "ja"));
  const [base, reading] = runs, middle = (run) => (run.x + run.right) / 2;
  assertEquals(runs.filter((run) => Math.abs(run.y - base.y) < 0.01).map((run) => run.text), ["架空", "太郎", "様"]);
  assertAlmostEquals(middle(reading), middle(base), 0.01);
  assert(reading.y < base.y - 0.88 * base.size && reading.y > 0.87 * reading.size);
});

Deno.test("an isolated phone number keeps its order in Arabic", async () => {
  for (
    const number of ['<span dir="ltr">+966 11 234</span>', "<bdi>+966 11 234</bdi>", '<bdo dir="ltr">+966 11 234</bdo>']
  ) {
    const [line] = await linesOf(div("direction: rtl", `الهاتف: ${number}`));
    assert(line.startsWith("+966 11 234"), line);
  }
});

Deno.test("a mostly Hebrew line runs from the right, though it starts with a Latin word", async () => {
  const inkOf = async (markdown) => {
    const document = await newDocument();
    await document.call("add_markdown", { markdown });
    return inked(await renderPixels(await document.pdf(), { scale: 1 }));
  };
  for (const markdown of ["Python היא שפת תכנות נפוצה מאוד בעולם.", "- API הוא ממשק שבו אנחנו משתמשים."]) {
    assert((await inkOf(markdown)).left > 300);
  }
  assert((await inkOf("The word שלום means peace.")).right < 300);
});

Deno.test("vertical lines make a tall, narrow box", async () => {
  const { width, height } = layOut(await boxOf(div("writing-mode: vertical-rl; line-height: 15pt", "abcdefghij<br>k")));
  assertEquals([width, Math.round(height)], [30, 72]);
  const { left, right, top, bottom } = inked(
    await renderPixels((await setHtml(div("writing-mode: vertical-rl", "abcdefghij"))).bytes),
  );
  assert(bottom - top > 4 * (right - left));
});

Deno.test("under our own defaults, code and superscripts leave lines evenly spaced", async () => {
  const heightOf = async (content) => layOut(await boxOf(`<div>${content}</div>`, FRAGMENT)).height;
  assertAlmostEquals(await heightOf("a <code>b</code> x<sup>2</sup> H<sub>2</sub>O"), await heightOf("a"), 0.01);
});

Deno.test("a letter wider than its room is named under our own defaults", async () => {
  const { warnings } = await setHtml(`<div style="width: 10pt; font-size: 40pt">WW</div>`);
  assertEquals(warnings.map((warning) => warning.code), ["overlap"]);
});

Deno.test("too many lines are refused, in a paragraph and in a document", async () => {
  await assertRejects(() => setText("a\n".repeat(300_001)), UserError, "300,000 lines");
  const box = await boxOf(div("", "a<br>b<br>c"));
  assertThrows(() => countingRuns(1_999_998, () => layOut(box)), UserError, "2000000 lines");
});

Deno.test(needs("pdftotext", "a line with emoji copies out of pdftotext as one line"), async () => {
  assertEquals(await copiedLines((await setHtml("<p>Launch 🚀 today</p>")).bytes, "pdftotext"), ["Launch 🚀 today"]);
});

Deno.test("a spaced-out heading copies out as words, and ends where it was measured to", async () => {
  for (const family of ["Arial", "Source Serif"]) {
    const { bytes } = await setHtml(
      `<p style="font: 20pt '${family}'; letter-spacing: .1em; text-align: right">WORK HISTORY</p>`,
    );
    for (const reader of ["pdf.js", "PDFium", ...isInstalled("pdftotext") ? ["pdftotext"] : []]) {
      assertEquals(await copiedLines(bytes, reader), ["WORK HISTORY"]);
    }
    assertAlmostEquals(inked(await renderPixels(bytes)).right / 2, RIGHT_MARGIN - 0.1 * 20, 1.5);
  }
});
