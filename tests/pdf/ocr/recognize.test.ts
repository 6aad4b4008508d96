import { assert, assertAlmostEquals, assertEquals, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { readAsset } from "../../../src/assets/read.ts";
import { useAssetFolders } from "../../../src/assets/folders.ts";
import { modelsFor } from "../../../src/pdf/ocr/models.ts";
import { recognizePage } from "../../../src/pdf/ocr/page.ts";
import { recognize } from "../../../src/pdf/ocr/recognize.ts";
import { tidied } from "../../../src/pdf/ocr/tidy.ts";
import { newDocument } from "../../support/engine.ts";
import { line } from "../../support/foreign.ts";
import { LETTER, scannedPdf, scanOf, shareRead, slip } from "./scans.ts";

const read = async (bytes, roughness) => recognize(await scanOf(await bytes, { dpi: 300, ...roughness }));
const textOf = ({ words }) => words.map(({ text }) => text).join(" ");
const letter = () => slip(LETTER.map((words, index) => line(words, 30, 160 - 16 * index, 11)).join(""));

Deno.test("a word has its text, box, size and line", async () => {
  const { words, unread, rules } = await read(letter());
  assertEquals(textOf({ words }), LETTER.join(" "));
  assertEquals(new Set(words.map(({ line }) => line)).size, LETTER.length);
  assertAlmostEquals(words[0].box.x, 30, 1.5);
  assertAlmostEquals(words[0].baseline, 40, 1);
  assertAlmostEquals(words[0].size, 11, 1.5);
  assertEquals([unread, rules], [[], []]);
});

Deno.test("a rough scan is read whichever way it was fed", async () => {
  for (
    const roughness of [
      { turn: 2.4, dpi: 200, blur: 1, noise: 14 },
      { turn: 89, dpi: 200, shadow: 0.5 },
      { turn: 183, bilevel: 140, noise: 20, specks: 0.0005 },
      { turn: -90 },
    ]
  ) {
    const found = await read(letter(), roughness), [cos, sin] = found.toPage;
    assert(shareRead(LETTER.join(" "), textOf(found)) >= 0.95, textOf(found));
    assertAlmostEquals((Math.atan2(sin, cos) * 180 / Math.PI - roughness.turn + 540) % 360, 180, 0.2);
  }
});

Deno.test("a table gives its rules, its lone figures and its light heading", async () => {
  const grid = [60, 85, 110, 135].map((y) => `30 ${y} m 270 ${y} l `).join("") +
    [30, 170, 270].map((x) => `${x} 60 m ${x} 135 l `).join("");
  const rows = [["Walnut desks", "7"], ["Brass lamps", "12"], ["Reading chairs", "3"]];
  const cells = rows.map(([name, count], row) => line(name, 34, 118 - 25 * row) + line(count, 240, 118 - 25 * row));
  const heading = `0.25 g 30 140 240 24 re f 1 g ${line("Furniture", 34, 148)}${line("Ordered", 200, 148)} 0 g `;
  const found = await read(slip(`${heading}0.6 w ${grid}S ${cells.join("")}`), { turn: 1 });
  assertEquals(shareRead(`Furniture Ordered ${rows.flat().join(" ")}`, textOf(found)), 1, textOf(found));
  assertEquals(found.rules.map(({ width, height }) => Math.round(Math.max(width, height) / 5) * 5), [
    ...Array(4).fill(240),
    ...Array(3).fill(75),
  ]);
});

Deno.test("text that runs across the rest is read too", async () => {
  const turned = (matrix, words) => `BT /F1 12 Tf ${matrix} Tm (${words}) Tj ET\n`;
  const content = LETTER.slice(0, 3).map((words, index) => line(words, 30, 170 - 16 * index, 11)).join("") +
    turned("0 1 -1 0 20 20", "Margaret Oakwood") + turned("0.87 0.5 -0.5 0.87 60 20", "Strictly private") +
    turned("-1 0 0 -1 330 50", "Received Tuesday");
  const found = await read(slip(content));
  assertEquals(shareRead("Margaret Oakwood Strictly private Received Tuesday", textOf(found)), 1, textOf(found));
  assertEquals(found.words.find(({ text }) => text === "Oakwood").angle, 270);
});

Deno.test("writing in a script with no model is reported as unread", async () => {
  const names = [
    "Людмила Фёдорова",
    "王小明先生",
    "محمد عبد الرحمن",
    "राजेश कुमार शर्मा",
    "김민준 변호사",
    "Δημήτρης Ψαράς",
  ];
  const document = await newDocument({ page_size: "A6" });
  await document.call("add_markdown", { markdown: names.join("\n\n&nbsp;\n\n") });
  const { unread } = await read(document.pdf());
  assertEquals(new Set(unread.map(({ y }) => Math.round((y - unread[0].y) / 30))).size, names.length);
});

Deno.test("so are whole paragraphs of it, and text that is too blurred to read", async () => {
  for (
    const text of [
      "本合同由双方于三月十四日签订，租户应当按月支付租金。",
      "نشكرك على رسالتك المؤرخة في الرابع عشر من مارس. ",
    ]
  ) {
    const document = await newDocument({ page_size: "A6" });
    await document.call("add_text", { text: text.repeat(2) });
    assert((await read(document.pdf(), { dpi: 200 })).unread.length > 1, text);
  }
  assert(
    (await recognizePage({ bytes: await scannedPdf([await scanOf(await letter(), { dpi: 50, blur: 1 })]), index: 0 }))
      .unread.length > 1,
  );
});

Deno.test("a logo, a barcode, a leader and a stray sign are not", async () => {
  const logo = "40 100 m 70 160 l 100 100 l f 6 w 120 130 m 120 170 170 170 170 130 c 170 90 120 90 120 130 c S ";
  const bars = Array.from({ length: 40 }, (_, bar) => `${200 + bar * 3} 120 ${0.6 + bar * 7 % 4 / 2} 24 re f `);
  const found = await read(slip(logo + bars.join("") + line(". ".repeat(30), 40, 60) + line("\\251", 300, 30)));
  assertEquals(found.unread, []);
  assert(found.pictures.length > 0);
});

Deno.test("a blank page and a page of noise have no words", async () => {
  for (const roughness of [{}, { noise: 25 }, { specks: 0.01, dpi: 150 }]) {
    const { words, unread } = await read(slip(""), roughness);
    assertEquals([words, unread], [[], []]);
  }
});

Deno.test("other languages come from the folder of models", async () => {
  const folder = Deno.makeTempDirSync(), picture = await scanOf(await slip(line("Guten Morgen", 30, 100)));
  try {
    Deno.writeFileSync(join(folder, "deu.traineddata"), readAsset("eng.traineddata.zst"));
    for (const name of ["fra", "osd"]) Deno.writeTextFileSync(join(folder, `${name}.traineddata`), "cut short");
    useAssetFolders({ ocr: folder });
    assertEquals([modelsFor(), modelsFor("de, en")], [["deu", "fra", "eng"], ["deu", "eng"]]);
    assertEquals(textOf(await recognize(picture, { language: "deu" })), "Guten Morgen");
    await assertRejects(() => recognize(picture, { language: "../spa" }), Error, "Use deu, fra, eng");
    await assertRejects(() => recognize(picture), Error, "fra in ocr_dir cannot be loaded");
  } finally {
    useAssetFolders({});
    Deno.removeSync(folder, { recursive: true });
  }
});

Deno.test("characters with no space between them are one word, and no two words' boxes overlap", () => {
  const word = (text, x, width, startsLine = false) => ({
    text,
    box: { x, y: 0, width, height: 20 },
    size: 20,
    confidence: 0.9,
    startsLine,
  });
  const words = tidied([word("本", 0, 20, true), word("合同", 15, 45), word("on", 0, 150, true), word("time", 33, 40)]);
  assertEquals(words.map(({ text, box }) => [text, box.x, box.width]), [["本合同", 0, 60], ["on", 0, 30], [
    "time",
    33,
    40,
  ]]);
});
