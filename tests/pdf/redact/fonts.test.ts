import { assertEquals } from "@std/assert";
import { foreignPdf, opened, text } from "../../support/foreign.ts";
import { renderPixels } from "../../support/readers.ts";
import { assertOnlyBoxesChanged, redacted } from "./redacted.ts";

const cmap = (body) => `/CIDInit /ProcSet findresource begin 12 dict begin begincmap ${body} endcmap end end`;
const LETTERS = cmap("1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <61> <64> <0061> endbfrange");

function japanese(add, Encoding, more) {
  const CIDSystemInfo = { Registry: text("Adobe"), Ordering: text("Japan1"), Supplement: 4 };
  const font = {
    Type: "Font",
    Subtype: "CIDFontType2",
    BaseFont: "MS-Gothic",
    CIDSystemInfo,
    FontDescriptor: { Flags: 4 },
    W: [1, 95, 600, 231, 389, 500],
  };
  return add({
    Type: "Font",
    Subtype: "Type0",
    BaseFont: "MS-Gothic",
    Encoding,
    DescendantFonts: [add(font)],
    ...more,
  });
}

/** For each kind: the font, what to show in it, a term from the middle, and what must be left. */
const KINDS = {
  "a Type 3 font with a scale of its own": [
    ({ add, stream }) => {
      const glyph = stream("60 0 0 0 50 70 d1 0 0 50 70 re f");
      const Encoding = { Differences: [97, "a", "b", "c", "d"] },
        CharProcs = { a: glyph, b: glyph, c: glyph, d: glyph };
      const sizes = {
        FontMatrix: [0.012, 0, 0, 0.012, 0, 0],
        FontBBox: [0, 0, 50, 70],
        FirstChar: 97,
        LastChar: 100,
        Widths: [60, 70, 80, 60],
      };
      return add({ Type: "Font", Subtype: "Type3", Encoding, CharProcs, ToUnicode: stream(LETTERS), ...sizes });
    },
    "(abcd)",
    "bc",
    "ad",
  ],
  "vertical writing": [({ add }) => japanese(add, "UniJIS-UCS2-V"), "<50095eab306e57285eab>", "の在", "倉庫庫"],
  "a named Unicode map": [({ add }) => japanese(add, "UniJIS-UCS2-H"), "<004100425009306e57280043>", "の在", "AB倉C"],
  "Shift JIS, of mixed code lengths": [
    ({ add }) => japanese(add, "90ms-RKSJ-H"),
    "<4142917182cc8ddd43>",
    "の在",
    "AB倉C",
  ],
  "a map in the file": [
    ({ add, stream }) => {
      const map = cmap("1 begincodespacerange <00> <ff> endcodespacerange 1 begincidrange <61> <64> 66 endcidrange");
      return japanese(add, stream(map, { Type: "CMap" }), { ToUnicode: stream(LETTERS) });
    },
    "(abcd)",
    "bc",
    "ad",
  ],
};

for (const [kind, [font, shown, term, left]] of Object.entries(KINDS)) {
  Deno.test(`a term is cut out of text in ${kind}`, async () => {
    const before = await foreignPdf(
      `BT /X 20 Tf 100 600 Td ${shown} Tj ET`,
      (tools) => tools.resource("Font", "X", font(tools)),
    );
    const [{ boxes }] = (await (await opened(before)).call("extract_text", { query: term })).matches;
    const { bytes, pageTexts } = await redacted(before, { terms: [term] });
    assertEquals((await pageTexts())[0].replace(/\s/g, ""), left);
    await assertOnlyBoxesChanged(before, bytes, boxes);
  });
}

Deno.test("the box lies on the word when a Type 3 font hangs from a baseline that is turned over", async () => {
  const letters = [..."Oakwd"];
  const before = foreignPdf("BT /T 20 Tf 1 0 0 -1 50 700 Tm (Oakwd) Tj ET", ({ resource, add, stream }) => {
    const CharProcs = Object.fromEntries(
      letters.map((name) => [name, stream("0.5 0 0 -0.7 0.4 0 d1 0 -0.7 0.4 0.7 re f")]),
    );
    const Differences = letters.flatMap((name) => [name.charCodeAt(0), name]);
    const metrics = {
      FontBBox: [0, 0, 1, 1],
      FontMatrix: [1, 0, 0, 1, 0, 0],
      FirstChar: 65,
      Widths: Array(60).fill(0.5),
    };
    resource("Font", "T", add({ Type: "Font", Subtype: "Type3", ...metrics, CharProcs, Encoding: { Differences } }));
  });
  const page = await renderPixels((await redacted(before, { terms: ["Oakwd"] })).bytes, { scale: 1 });
  assertEquals([page.at(70, 90), page.at(70, 110)], [[0, 0, 0], [255, 255, 255]]);
});
