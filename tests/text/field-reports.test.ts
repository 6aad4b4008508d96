// Faults that users met in other PDF libraries.
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { readPages, renderPixels } from "../support/readers.ts";
import { copiedLines, inked, MARGIN, RIGHT_MARGIN, setText } from "./support.ts";

Deno.test("Polish, Ukrainian, symbols, CR LF and a tab make two full lines in the default font", async () => {
  const { bytes, warnings } = await setText("Łódź → Київ ≥ 5\r\nnext\tline");
  assertEquals(warnings, []);
  for (const reader of ["pdf.js", "PDFium"]) {
    assertEquals(await copiedLines(bytes, reader), ["Łódź → Київ ≥ 5", "next line"]);
  }
  for (const character of "Łź→ї≥") {
    assert(inked(await renderPixels((await setText(character)).bytes)).darkness > 1000, character);
  }
});

Deno.test("every Japanese, Chinese and Korean glyph has ink, in a small file", async () => {
  const { bytes } = await setText("倉庫の在庫 仓库库存 창고 재고".replaceAll(" ", "\n"), { font_size: 20 });
  const [{ items }] = await readPages(bytes), { ink } = await renderPixels(bytes);
  assertEquals(items.map((item) => item.text).join(""), "倉庫の在庫仓库库存창고재고");
  for (const { text, x, y, width } of items) {
    const step = width / text.length;
    [...text].forEach((character, i) => assert(ink(x + i * step + 1, y - 18, step - 2, 20) > 150, character));
  }
  const line = await setText("倉庫の在庫 仓库库存 창고 재고");
  assertEquals(await copiedLines(line.bytes, "PDFium"), ["倉庫の在庫 仓库库存 창고 재고"]);
  assert(line.bytes.length < 200_000);
});

Deno.test("in right-to-left lines, digits and Latin read left to right and the line starts at the right", async () => {
  for (const [text, rightToLeft] of [["الطلب 4071 (PDF)", ["الطلب", "4071", "PDF"]], ["חדר 305", ["חדר", "305"]]]) {
    const { bytes } = await setText(text);
    const [{ items }] = await readPages(bytes);
    const places = rightToLeft.map((word) => items.find((item) => item.text.includes(word)).x);
    assertEquals(places, places.toSorted((a, b) => b - a));
    assertAlmostEquals(inked(await renderPixels(bytes)).right / 2, RIGHT_MARGIN, 1.5);
  }
});

Deno.test("brackets in a right-to-left line face inward", async () => {
  const { bytes } = await setText("الطلب 4071 (PDF)", { font_size: 40 });
  const latin = (await readPages(bytes))[0].items.find((item) => item.text.includes("PDF"));
  const { ink } = await renderPixels(bytes);
  const inkAtMiddle = (x) => ink(x, latin.y - 13, 6, 4);
  // A bracket's middle bulges away from what it encloses.
  assert(inkAtMiddle(latin.x - 12) > inkAtMiddle(latin.x - 6));
  assert(inkAtMiddle(latin.x + latin.width + 6) > inkAtMiddle(latin.x + latin.width));
});

Deno.test("a Thai word is drawn the same after Latin as alone", async () => {
  const draw = async (text) => renderPixels((await setText(text, { font_size: 30, align: "right" })).bytes);
  const alone = inked(await draw("ที่นี่"));
  assert(alone.darkness > 10_000);
  assertEquals(inked(await draw("Room ที่นี่"), alone.left - 4), alone);
});

Deno.test("right-aligned text with ff and fj has no gaps, ends at the margin and copies as plain letters", async () => {
  const { bytes } = await setText("baffling fjord traffic", { align: "right", font_size: 20 });
  const [{ items }] = await readPages(bytes), pixels = await renderPixels(bytes);
  assertEquals(items.map((item) => item.text), ["baffling fjord traffic"]);
  assertAlmostEquals(items[0].x + items[0].width, RIGHT_MARGIN, 0.05);
  assertAlmostEquals(inked(pixels).right / 2, RIGHT_MARGIN, 1.5);
  let columns = "";
  for (let x = items[0].x + 2; x < RIGHT_MARGIN - 2; x += 0.5) columns += pixels.ink(x, MARGIN, 0.1, 30) ? "#" : " ";
  assertEquals(columns.match(/ {9,}/g).length, 2);
});

Deno.test("Hindi and Thai copy out as they went in", async () => {
  const { bytes } = await setText("किताब प्रिंट\nน้ำดื่ม");
  for (const reader of ["pdf.js", "PDFium"]) assertEquals(await copiedLines(bytes, reader), ["किताब प्रिंट", "น้ำดื่ม"]);
});

Deno.test("Japanese wraps without hyphens, and no line starts with a comma or a stop", async () => {
  const text = "本日は晴れ、明日は雨。".repeat(40);
  const { bytes } = await setText(text, { width: 120 });
  const lines = await copiedLines(bytes, "pdf.js");
  assertEquals(lines.join(""), text);
  assert(lines.length > 40 && lines.every((line) => !/^[、。]/.test(line)));
  assert(inked(await renderPixels(bytes)).right / 2 <= MARGIN + 120);
});

Deno.test("emoji and Greek are drawn, and a character that no font has is a box that a warning names", async () => {
  const { bytes, warnings } = await setText("Done ✅ — Ωμέγα \u{10fffd}");
  assertEquals(warnings.map((warning) => warning.code), ["missing_glyph"]);
  assertEquals(warnings[0].message.match(/U\+\w+/g), ["U+10FFFD"]);
  assertStringIncludes((await copiedLines(bytes, "pdf.js"))[0], "Done ✅ — Ωμέγα");
  for (const character of ["✅", "\u{10fffd}"]) {
    assert(inked(await renderPixels((await setText(character)).bytes)).darkness > 1000, character);
  }
});
