import { assertEquals } from "@std/assert";
import { text } from "../../support/foreign.ts";
import { CFF, embedded, embeddedType1, TRUETYPE } from "./font-programs.ts";
import { pageOf, textOf } from "./pages.ts";

const simple = (more) => ({ add }) => add({ Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", ...more });
const composite = (Encoding, Ordering, more) => ({ add }) => {
  const descendant = {
    Subtype: "CIDFontType0",
    CIDSystemInfo: { Registry: text("Adobe"), Ordering: text(Ordering) },
    ...more,
  };
  return add({ Type: "Font", Subtype: "Type0", Encoding, DescendantFonts: [add(descendant)] });
};
const mapped = (map, more) => (file) => simple({ ToUnicode: file.stream(map), ...more })(file);

async function shown(font, string) {
  return (await pageOf(`BT /X 10 Tf 100 600 Td ${string} Tj ET`, (file) => file.resource("Font", "X", font(file))))
    .glyphs;
}

const SURE = {
  StandardEncoding: [simple(), "<27ae60>", "’fi‘"],
  WinAnsiEncoding: [simple({ Encoding: "WinAnsiEncoding" }), "<80e9a0ad>", "€é -"],
  MacRomanEncoding: [simple({ Encoding: "MacRomanEncoding" }), "<8ede>", "éfi"],
  MacExpertEncoding: [simple({ Encoding: "MacExpertEncoding" }), "<315961>", "1ffia"],
  "Symbol and its private code points": [
    mapped("1 beginbfchar <6d> <f06d> endbfchar", { BaseFont: "Symbol" }),
    "(am)",
    "α\u00b5",
  ],
  ZapfDingbats: [simple({ BaseFont: "ZapfDingbats" }), "(4)", "✔"],
  "glyph names": [
    simple({
      Encoding: { Differences: [1, "f_f_i", "uni20AC", "u1F600", "a.sc", "uni00410301", "Lslash", "twooldstyle"] },
    }),
    "<01020304050607>",
    "ffi€😀aA\u0301Ł2",
  ],
  "a Unicode map with lists, ranges and pairs": [
    mapped("2 beginbfrange <01> <02> [<00660069> <d83dde00>] <03> <04> <03b1> endbfrange"),
    "<01020304>",
    "fi😀αβ",
  ],
  "a ligature that its map gets wrong": [mapped("1 beginbfchar <ae> <0041> endbfchar"), "<ae>", "fi"],
  "a Type 1 program's own encoding": [(file) => embeddedType1(file, ["O", "k", "ff"]), "<010203>", "Okff"],
  "a CFF program's own encoding": [
    (file) => embedded(file, "Type1", "FontFile3", CFF, { Subtype: "Type1C" }),
    "(Oak)",
    "Oak",
  ],
  "a TrueType program's character map": [
    (file) => composite("Identity-H", "Identity", { FontDescriptor: { FontFile2: file.stream(TRUETYPE) } })(file),
    "<00320044004e>",
    "Oak",
  ],
  "Shift JIS": [composite("90ms-RKSJ-H", "Japan1"), "<41917182ccb1>", "A倉のｱ"],
  GBK: [composite("GBK-EUC-H", "GB1"), "<d6d0cec4>", "中文"],
  Big5: [composite("ETen-B5-H", "CNS1"), "<a4a4a4e5>", "中文"],
  "Unified Hangul": [composite("KSCms-UHC-H", "Korea1"), "<c7d1b1db>", "한글"],
  "UTF-16": [composite("UniJIS-UTF16-H", "Japan1"), "<5009d840dc0b>", "倉𠀋"],
  "the numbers of a collection": [composite("Identity-H", "Japan1"), "<0022034b>", "Aあ"],
};

for (const [kind, [font, string, expected]] of Object.entries(SURE)) {
  Deno.test(`text is read through ${kind}`, async () => {
    const glyphs = await shown(font, string);
    assertEquals([textOf(glyphs), glyphs.some(({ doubtful }) => doubtful)], [expected, false]);
  });
}

Deno.test("what is unknown, guessed or contradicted is doubtful", async () => {
  const cases = [
    [composite("Identity-H", "Identity"), "<0032>", "\ufffd"],
    [simple({ Encoding: { Differences: [1, "G41"] } }), "<01>", "A"],
    [mapped("1 beginbfchar <41> <0042> endbfchar"), "(A)", "B"],
  ];
  for (const [font, string, expected] of cases) {
    assertEquals((await shown(font, string)).map(({ text, doubtful }) => [text, doubtful]), [[expected, true]]);
  }
});

Deno.test("vertical writing runs down the page", async () => {
  const glyphs = await shown(composite("UniJIS-UCS2-V", "Japan1"), "<50095eab>");
  assertEquals(glyphs.map(({ x, y, advance, run }) => [x, y, advance, run.dy, run.size]), [[100, 200, 10, 1, 10], [
    100,
    210,
    10,
    1,
    10,
  ]]);
});

Deno.test("a face's weight and slant come from its name", async () => {
  const faces = {
    "ABCDEF+Arial-BoldItalicMT": [700, true, false],
    CMTI10: [400, true, false],
    "Courier": [400, false, true],
  };
  for (const [BaseFont, expected] of Object.entries(faces)) {
    const [{ run: { font } }] = await shown(simple({ BaseFont }), "(a)");
    assertEquals([font.weight, font.italic, font.monospace], expected, BaseFont);
  }
});

Deno.test("a bitmap font's numbered glyphs are no dingbats, whatever its map says", async () => {
  const font = mapped("1 beginbfchar <01> <2701> endbfchar", {
    Subtype: "Type3",
    BaseFont: "Bitmap",
    Encoding: { Differences: [1, "a1"] },
    FirstChar: 1,
    Widths: [500],
  });
  assertEquals((await shown(font, "<01>")).map(({ text, doubtful }) => [text, doubtful]), [["\ufffd", true]]);
});
