import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { LETTER, scannedPdf, scanOf, slip } from "../ocr/scans.ts";
import { newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, line } from "../../support/foreign.ts";
import { readPages, renderPixels } from "../../support/readers.ts";
import { outlines, pixels, widthOf } from "./hostile-pages.ts";
import { dataOf, everythingIn, objectsIn, redacted, withoutBoxes } from "./redacted.ts";

const terms = ["Oakwood"];
const letter = () => slip(LETTER.map((text, at) => line(text, 15, 160 - 20 * at)).join(""));
const imagesIn = async (bytes) => (await objectsIn(bytes)).filter(({ dict }) => String(dict).includes("/Image"));

/** A file whose only image is the word, and the share of that image's pixels that are still paper afterwards. */
async function paperLeft(draw) {
  const bytes = await foreignPdf("", async (file) => {
    const picture = await pixels({ word: "Oakwood", x: 100, y: 500, size: 14, file });
    file.set(file.pages[0], { Contents: file.stream(line("Oakwood") + draw(picture, file)) });
  });
  const { bytes: after, result, codes } = await redacted(bytes, { terms });
  const [image, ...others] = await imagesIn(after), data = dataOf(image);
  assertEquals([result.counts, codes, others], [[2], [], []]);
  return data.filter((level) => level > 0).length / data.length;
}

Deno.test("a term leaves a picture wherever that is: covered, cut off, in a pattern or in a stamp", async () => {
  const Resources = (file) => file.pdf.getPage(0).node.get(file.pdf.context.obj("Resources"));
  const places = {
    covered: (picture) => `${picture} 0 g 90 490 90 30 re f`,
    clipped: (picture) => `q 0 0 110 800 re W n ${picture} Q`,
    "off the page": (picture) => `q 1 0 0 1 900 0 cm ${picture} Q`,
    pattern: (picture, file) => {
      const tile = { PatternType: 1, PaintType: 1, TilingType: 1, XStep: 600, YStep: 800, Resources: Resources(file) };
      file.resource("Pattern", "Tile", file.form(picture, tile));
      return "/Pattern cs /Tile scn 0 0 600 600 re f";
    },
    stamp: (picture, file) => {
      const N = file.form(picture, { BBox: [90, 490, 180, 520], Resources: Resources(file) });
      file.set(file.pages[0], { Annots: [file.add({ Subtype: "Stamp", Rect: [10, 10, 100, 40], AP: { N } })] });
      return "";
    },
  };
  for (const [place, draw] of Object.entries(places)) assert(await paperLeft(draw) < 0.3, place);
});

Deno.test("a scan loses the term and the patterns, and keeps the words beside them", async () => {
  const before = await scannedPdf([await scanOf(await letter(), { turn: 1, noise: 8 })]);
  const { bytes, result, pageTexts } = await redacted(before, { terms, patterns: ["/\\d,\\d{3}\\.00/"] });
  assertEquals([result.counts, result.ocr_pages], [[1, 1], "1"]);
  const [text] = await pageTexts();
  assert(/Dear Ms\b.*thank you/.test(text) && /shall pay.*on the first/.test(text) && !/Oak|250/.test(text), text);
  assert((await renderPixels(await withoutBoxes(bytes))).ink(70, 32, 40, 8) > 1200);
});

Deno.test("a page that OCR cannot read fails by name, and reviewed_pages excuses that page alone", async () => {
  const foreign = await newDocument({ page_size: "A5" });
  await foreign.call("add_text", {
    text: "本合同由双方于三月十四日签订，租户应当按月支付租金并保持房屋完好。".repeat(3),
  });
  const blurred = await scanOf(await letter(), { dpi: 45, blur: 2 });
  const before = await scannedPdf([await scanOf(await letter()), await scanOf(await foreign.pdf()), blurred]);
  const refusal = async (more) => {
    const { code, message } = await failureOf(redacted(before, { terms, ...more }));
    assertEquals([code, message.includes("Oak")], ["redaction_unverified", false]);
    return /page ([\d,-]+)/.exec(message)[1];
  };
  assertEquals(await refusal({ reviewed_pages: "1" }), "2-3");
  assertEquals(await refusal({ reviewed_pages: "2" }), "3");
  assertEquals((await redacted(before, { terms, reviewed_pages: "2-3" })).codes, []);
});

Deno.test("a logo on every page and a sign with no known letter cause neither a refusal nor a warning", async () => {
  const logo = "0 0 1 rg 40 750 m 60 790 l 80 750 l f 0 g\n" + outlines({ word: "Acme", x: 85, y: 755, size: 20 });
  const page = logo + line("Oakwood, 2024") + "BT /Signs 12 Tf 140 700 Td (a) Tj ET";
  const before = foreignPdf(Array(30).fill(page), ({ add, resource }) => {
    resource("Font", "Signs", add({ Subtype: "Type1", BaseFont: "CMSY10", Encoding: { Differences: [97, "ring2"] } }));
  });
  const { result, codes } = await redacted(before, { terms });
  assertEquals([result.counts, codes], [[30], []]);
});

Deno.test("a font that maps its letters to others, or to none, is read by sight", async () => {
  const program = Deno.readFileSync(new URL("../../../.assets/fonts/arimo.ttf", import.meta.url));
  const sentence = "Judge Griffin will meet the families at home";
  const maps = {
    shifted: "1 beginbfrange <0044> <005d> <0064> endbfrange 1 beginbfrange <0024> <003d> <0041> endbfrange",
    none: "",
  };
  for (const [kind, map] of Object.entries(maps)) {
    const codes = [...sentence].map((letter) => (letter.charCodeAt(0) - 29).toString(16).padStart(4, "0")).join("");
    const before = foreignPdf(
      `${line("Griffin")} BT /X 14 Tf 50 600 Td <${codes}> Tj ET`,
      ({ add, stream, resource }) => {
        const W = [3, Array.from({ length: 95 }, (_, at) => widthOf(String.fromCharCode(32 + at), 1000))];
        // Without its own character map and names, the font cannot say what its glyphs are either.
        const bare = Buffer.from(
          Buffer.from(program).toString("latin1").replace("cmap", "cmaq").replace("post", "posu"),
          "latin1",
        );
        const FontDescriptor = { Flags: 4, FontName: "Bare", FontFile2: stream(bare) };
        const DescendantFonts = [
          add({ Subtype: "CIDFontType2", BaseFont: "Bare", CIDToGIDMap: "Identity", W, FontDescriptor }),
        ];
        resource(
          "Font",
          "X",
          add({ Subtype: "Type0", BaseFont: "Bare", Encoding: "Identity-H", DescendantFonts, ToUnicode: stream(map) }),
        );
      },
    );
    const { bytes, result } = await redacted(before, { terms: ["Griffin"] });
    const shown = (await objectsIn(bytes)).filter(({ contents }) => contents).map(dataOf).join();
    assertEquals(
      [result.counts, /002d0058.*004a0048/.test(shown), shown.includes("002a0055")],
      [[2], true, false],
      kind,
    );
  }
});

Deno.test("a watermark goes without a box, and hidden text too, so the words over them stay", async () => {
  const watermark = "q 0.9 g BT /F1 90 Tf 0.8 0.6 -0.6 0.8 60 560 Tm (Oakwood) Tj ET Q\n";
  const before = foreignPdf(
    watermark + `q 3 Tr ${line("Oakwood", 50, 100)} Q\n` + line("over it", 50, 100) +
      line("plain words here", 150, 680),
  );
  const { bytes, result } = await redacted(before, { terms });
  assertEquals([result.counts, (await readPages(bytes))[0].items.map(({ text }) => text)], [[2], [
    "over it",
    "plain words here",
  ]]);
});

Deno.test("outlines that a black box or a hidden layer only hides are removed", async () => {
  const word = outlines({ word: "Oakwood", x: 100, y: 500, size: 14 });
  for (const content of [`${word} 90 490 90 30 re f`, `/OC /Off BDC ${word} EMC`]) {
    const before = foreignPdf(content, ({ catalog, set, add, resource }) => {
      const layer = add({ Type: "OCG" });
      resource("Properties", "Off", layer);
      set(catalog, { OCProperties: { OCGs: [layer], D: { OFF: [layer] } } });
    });
    const { bytes, result } = await redacted(before, { terms });
    assertEquals([result.counts, /\d c\s/.test(await everythingIn(bytes))], [[1], false]);
  }
});

Deno.test("a background that all pages share is not copied for each", async () => {
  const before = foreignPdf(
    Array(5).fill(`q 600 0 0 800 0 0 cm /Paper Do Q ${line("Oakwood")}`),
    ({ stream, resource }) => {
      const format = { Subtype: "Image", Width: 150, Height: 200, ColorSpace: "DeviceGray", BitsPerComponent: 8 };
      resource("XObject", "Paper", stream(Buffer.alloc(150 * 200, 240), format));
    },
  );
  assertEquals((await imagesIn((await redacted(before, { terms })).bytes)).length, 1);
});
