import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { CFF, embedded, embeddedType1, TRUETYPE } from "../content/font-programs.ts";
import { foreignPdf, opened } from "../../support/foreign.ts";
import { isInstalled, renderPixels, runOn } from "../../support/readers.ts";
import { assertOnlyBoxesChanged, dataOf, everythingIn, objectsIn, redacted } from "./redacted.ts";

const NAMES = ["a", "b", "Q", "Z"];
const Encoding = { Differences: [1, ...NAMES] };
const FONTS = {
  "Type 1": (file) => embeddedType1(file, NAMES),
  CFF: (file) => embedded(file, "Type1", "FontFile3", CFF, { Subtype: "Type1C" }, { Encoding }),
  TrueType: (file) =>
    embedded(file, "TrueType", "FontFile2", TRUETYPE, {}, {
      Encoding: { ...Encoding, BaseEncoding: "WinAnsiEncoding" },
    }),
};
const SHOWN = "BT /X 40 Tf 100 600 Td <0102030401> Tj ET";

/** How much ink each code puts on a page, if the font is given another program. */
async function inkWith(font, program) {
  const bytes = await foreignPdf(
    NAMES.map((_, at) => `BT /X 40 Tf ${100 * at} 600 Td <0${at + 1}> Tj ET`).join("\n"),
    (file) => {
      const made = font(file),
        descriptor = file.pdf.context.lookup(made).lookup(file.pdf.context.obj("FontDescriptor"));
      const [name] = descriptor.keys().filter((key) => String(key).includes("FontFile"));
      if (program) descriptor.set(name, file.stream(program));
      file.resource("Font", "X", made);
    },
  );
  const { ink } = await renderPixels(bytes);
  return NAMES.map((_, at) => ink(100 * at, 150, 90, 70));
}

for (const [kind, font] of Object.entries(FONTS)) {
  Deno.test(`the letters of a term leave a ${kind} font, and the others still draw`, async () => {
    const before = await foreignPdf(SHOWN, (file) => file.resource("Font", "X", font(file)));
    const [{ boxes }] = (await (await opened(before)).call("extract_text", { query: "QZ" })).matches;
    const { bytes } = await redacted(before, { terms: ["QZ"] });
    await assertOnlyBoxesChanged(before, bytes, boxes);
    assert(!/[\s/][qz]\b(?!\n)/.test((await everythingIn(bytes)).match(/differences.*|dup \d.*/g).join(" ")));
    const [program] = (await objectsIn(bytes)).filter(({ contents }) => contents).map(dataOf).sort((a, b) =>
      b.length - a.length
    );
    const [whole, pruned] = [await inkWith(font), await inkWith(font, program)];
    // What is left for a removed letter is the font's glyph for the unknown.
    assertEquals([pruned.slice(0, 2), pruned[2], whole[2] !== whole[3]], [whole.slice(0, 2), pruned[3], true]);
    for (const command of [["pdftoppm", "-gray", "{}"], ["mutool", "draw", "-q", "-F", "pgm", "-o", "-", "{}"]]) {
      if (!isInstalled(command[0])) continue;
      const [one, other] = [await runOn(before, ...command), await runOn(bytes, ...command)];
      assertEquals(other.bytes.filter((level, at) => level > one.bytes[at] + 40).length, 0, command[0]);
    }
  });
}

Deno.test("the letters of a term leave a Type 3 font", async () => {
  const before = foreignPdf(SHOWN, ({ add, stream, resource }) => {
    const CharProcs = Object.fromEntries(NAMES.map((name, at) => [name, stream(`600 0 d0 0 0 500 50${at} re f`)]));
    const ToUnicode = stream(
      `4 beginbfchar ${
        NAMES.map((name, at) => `<0${at + 1}> <00${Buffer.from(name).toString("hex")}>`).join(" ")
      } endbfchar`,
    );
    const sizes = {
      FontMatrix: [0.001, 0, 0, 0.001, 0, 0],
      FontBBox: [0, 0, 600, 600],
      FirstChar: 1,
      LastChar: 4,
      Widths: Array(4).fill(600),
    };
    resource("Font", "X", add({ Type: "Font", Subtype: "Type3", Encoding, CharProcs, ToUnicode, ...sizes }));
  });
  const { bytes, pageTexts } = await redacted(before, { terms: ["QZ"] });
  assertEquals([(await everythingIn(bytes)).match(/500 50\d/g), (await pageTexts())[0].replace(/\s/g, "")], [[
    "500 500",
    "500 501",
  ], "aba"]);
});
