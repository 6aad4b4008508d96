import { assert, assertAlmostEquals, assertEquals, assertNotEquals } from "@std/assert";
import { newDocument } from "../support/engine.ts";
import { needs, readPages, renderPixels, runOn } from "../support/readers.ts";
import { LEFT_TO_RIGHT, SAMPLES } from "./samples.ts";
import { copiedLines, fontNames, inked, MARGIN, setText } from "./support.ts";

const { Symbols: _symbols, Emoji: _emoji, ...WORDS } = LEFT_TO_RIGHT;

async function assertCopies(reader, samples, style = "") {
  // A reader guesses one direction for a page, so each sample has its own.
  const document = await newDocument();
  for (const [i, text] of samples.entries()) {
    if (i > 0) await document.call("add_page");
    assertEquals((await document.call("add_text", { text, style })).warnings ?? [], [], text);
  }
  // PDFium puts two marks on one right-to-left letter in the other, equivalent order.
  const normal = (lines) => lines.map((line) => line.normalize());
  assertEquals(normal(await copiedLines(await document.pdf(), reader)), normal(samples));
}

for (const reader of ["pdf.js", "PDFium"]) {
  Deno.test(`every script copies out of ${reader} as it went in`, () => assertCopies(reader, Object.values(SAMPLES)));
  Deno.test(`bold italic copies out of ${reader} once`, () => assertCopies(reader, Object.values(WORDS), "BI"));
}

Deno.test(needs("pdftotext", "every script copies out of pdftotext as it went in"), async () => {
  // It takes single symbols between spaces for one spaced-out word.
  await assertCopies("pdftotext", Object.values(SAMPLES).filter((text) => text !== SAMPLES.Symbols));
});

Deno.test(needs("mutool", "left-to-right scripts copy out of mutool, plain and bold"), async () => {
  for (const style of ["", "B"]) await assertCopies("mutool", Object.values(WORDS), style);
});

Deno.test(needs("qpdf", "a file with every script is sound"), async () => {
  const { bytes } = await setText(Object.values(SAMPLES).join("\n"));
  assertEquals((await runOn(bytes, "qpdf", "--check", "{}")).code, 0);
});

Deno.test("bold is darker and italic differs, in every script", async () => {
  for (const [script, text] of Object.entries(SAMPLES).filter(([script]) => script !== "Emoji")) {
    const draw = async (style) => inked(await renderPixels((await setText(text, { style })).bytes, { scale: 1.5 }));
    const regular = await draw("");
    assert((await draw("B")).darkness > regular.darkness * 1.15, script);
    assertNotEquals((await draw("I")).pixels, regular.pixels, script);
  }
});

Deno.test("language chooses among Han letterforms, and the text itself hints when there is none", async () => {
  const cases = [
    ["骨直", "zh-CN", "SC"],
    ["骨直", "zh-TW", "TC"],
    ["骨直", "zh-Hant", "TC"],
    ["骨直", "zh-Hans-HK", "SC"],
    ["骨直", "ja", "JP"],
    ["骨直", "ko-KR", "KR"],
    ["骨直", undefined, "SC"],
    ["骨を直す", undefined, "JP"],
    ["骨を直す", "en", "JP"],
    ["骨直한", undefined, "KR"],
  ];
  for (const [text, language, region] of cases) {
    assertEquals(fontNames((await setText(text, { language })).bytes), [`NotoSans${region}-Regular`], language);
  }
});

Deno.test("invisible characters raise no warning and leave no ink", async () => {
  const plain = await setText("x\ny\nz");
  const marked = await setText("\ufeffx\u200b\u2060\u00ad\u0000\n\u202ay\ufe0e\u202c\u200e\nz\u200d\u{e0100}\u007f");
  assertEquals(marked.warnings, []);
  assertEquals(inked(await renderPixels(marked.bytes)), inked(await renderPixels(plain.bytes)));
});

Deno.test("an emoji sequence is one picture", async () => {
  const widthOf = async (text) => (await readPages((await setText(text)).bytes))[0].items[0].width;
  const one = await widthOf("🚀");
  for (const sequence of ["👩‍💻", "👍🏽", "🇯🇵", "1️⃣", "❤️", "👨‍👩‍👧", "🏳️‍🌈"]) {
    assertAlmostEquals(await widthOf(sequence), one, 0.01, sequence);
  }
});

Deno.test("decomposed letters look like composed ones", async () => {
  for (const text of ["é", "ệ", "한글", "が"]) {
    const draw = async (form) => inked(await renderPixels((await setText(text.normalize(form))).bytes));
    assertEquals(await draw("NFD"), await draw("NFC"), text);
  }
});

Deno.test("justified lines reach both edges in spaced, unspaced and right-to-left scripts", async () => {
  for (const script of ["Latin", "Devanagari", "Thai", "Korean", "Arabic", "Hebrew", "Han"]) {
    const text = script === "Han" ? "仓库库存已经更新".repeat(12) : `${SAMPLES[script]} `.repeat(8);
    const { bytes } = await setText(text, { width: 205, align: "justify" });
    const baselines = [...new Set((await readPages(bytes))[0].items.map((item) => item.y))];
    const { ink } = await renderPixels(bytes);
    assert(baselines.length > 3, script);
    for (const y of baselines.slice(0, -1)) {
      assert(ink(MARGIN, y - 9, 3, 11) > 0 && ink(MARGIN + 202, y - 9, 3, 11) > 0, `${script} at ${y}`);
      assertEquals(ink(MARGIN + 207, y - 9, 50, 11), 0, script);
    }
  }
});

Deno.test("a face with more characters than one-byte codes still copies out whole", async () => {
  const ranges = [[0xc0, 0x17e], [0x3b1, 0x3c9], [0x410, 0x44f], [0x1ea0, 0x1ef9]];
  const text = ranges.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, i) => first + i))
    .map((unit) => `${String.fromCharCode(unit)}(`).join("");
  const { bytes } = await setText(text);
  for (const reader of ["pdf.js", "PDFium"]) assertEquals((await copiedLines(bytes, reader)).join(""), text);
});

Deno.test("more distinct clusters than one font can hold carry on in a second", async () => {
  const ideographs = Array.from({ length: 13_000 }, (_, i) => String.fromCharCode(0x4e00 + i));
  const text = ideographs.join("") + ideographs.map((ideograph) => `${ideograph}\ufe00`).join("");
  const { bytes } = await setText(text, { font_size: 6 });
  assertEquals(new TextDecoder("latin1").decode(bytes).match(/\/CIDFontType2/g).length, 2);
  assertEquals((await copiedLines(bytes, "pdf.js")).join(""), text);
});
