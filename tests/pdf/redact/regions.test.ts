import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import jpeg from "jpeg-js";
import { failureOf, foreignPdf, line, opened, text } from "../../support/foreign.ts";
import { readPages } from "../../support/readers.ts";
import { assertOnlyBoxesChanged, dataOf, everythingIn, objectsIn, redacted, region } from "./redacted.ts";

const SIDE = 64;
/** Draws at one pixel a point, with the top left corner at 100, 100. */
const DRAW = `q ${SIDE} 0 0 ${SIDE} 100 636 cm /Picture Do Q\n`;
const QUARTER = region(100, 100, 32, 32);
const filled = (length, byte) => Buffer.alloc(length, byte);
const imagesIn = async (bytes) =>
  (await objectsIn(bytes)).filter((object) => String(object.dict).includes("/Subtype /Image"));

function withPicture(contents, data, entries, extend) {
  return foreignPdf(contents, (tools) => {
    const image = { Subtype: "Image", Width: SIDE, Height: SIDE, BitsPerComponent: 8, ColorSpace: "DeviceGray" };
    tools.resource("XObject", "Picture", tools.stream(data, { ...image, ...entries, ...extend?.(tools, image) }));
  });
}

/** Whether a byte is set at the middle of the top left quarter, and of the bottom right one. */
function quarters(image) {
  const data = String(image.dict).includes("DCT") ? jpeg.decode(image.contents).data : dataOf(image);
  return [0.25, 0.75].map((share) => data[data.length * share + data.length / SIDE * share] > 20);
}

Deno.test("the pixels under a region are gone from the file, in any kind of image", async () => {
  const photograph = jpeg.encode({ data: filled(SIDE * SIDE * 4, 200), width: SIDE, height: SIDE }, 90).data;
  const predicted = deflateSync(Buffer.concat(Array(SIDE).fill(Buffer.from([1, 200, ...filled(SIDE - 1, 0)]))));
  const kinds = {
    grey: [filled(SIDE * SIDE, 200)],
    cmyk: [filled(SIDE * SIDE * 8, 60), { ColorSpace: "DeviceCMYK", BitsPerComponent: 16 }],
    stencil: [filled(SIDE * SIDE / 8, 255), { ImageMask: true, BitsPerComponent: 1, Decode: [1, 0] }],
    predicted: [predicted, { Filter: "FlateDecode", DecodeParms: { Predictor: 15, Columns: SIDE } }],
    jpeg: [photograph, { Filter: "DCTDecode", ColorSpace: "DeviceRGB" }],
    // In Group 4 coding, each set bit is one white row.
    fax: [filled(SIDE / 8, 255), {
      Filter: "CCITTFaxDecode",
      BitsPerComponent: 1,
      DecodeParms: { K: -1, Columns: SIDE },
    }],
    masked: [filled(SIDE * SIDE, 200), {}, ({ stream }, image) => ({ SMask: stream(filled(SIDE * SIDE, 99), image) })],
  };
  for (const [kind, [data, entries, extend]] of Object.entries(kinds)) {
    const before = await withPicture(DRAW, data, entries, extend);
    const { bytes } = await redacted(before, { regions: [QUARTER] });
    assertEquals((await imagesIn(bytes)).map(quarters), Array(extend ? 2 : 1).fill([false, true]), kind);
    await assertOnlyBoxesChanged(before, bytes, [QUARTER]);
  }
});

Deno.test("an image inside the content stream, drawn turned, loses the right pixels", async () => {
  const inline = `0 ${SIDE} ${-SIDE} 0 164 636 cm BI /W ${SIDE} /H ${SIDE} /CS /G /BPC 8 ID ${
    "z".repeat(SIDE * SIDE)
  } EI`;
  const { bytes } = await redacted(foreignPdf(inline), { regions: [region(100, 132, 32, 32)] });
  assertEquals((await imagesIn(bytes)).map(quarters), [[false, true]]);
  assert(!(await everythingIn(bytes)).includes(" ei"));
});

Deno.test("the scanned pixels under a recognised term are removed", async () => {
  const scan = withPicture(`${DRAW} 3 Tr ${line("Lee", 104, 680, 16)}`, filled(SIDE * SIDE, 200));
  assertEquals((await imagesIn((await redacted(scan, { terms: ["Lee"] })).bytes)).map(quarters), [[false, true]]);
});

Deno.test("an image that another page also shows stays whole there, with a warning", async () => {
  const { bytes, codes } = await redacted(withPicture([DRAW, DRAW], filled(SIDE * SIDE, 200)), { regions: [QUARTER] });
  assertEquals([(await imagesIn(bytes)).map(quarters).sort(), codes], [[[false, true], [true, true]], [
    "shared_content_kept",
  ]]);
});

Deno.test("a drawing loses its shape inside a region and keeps it outside", async () => {
  const before = await foreignPdf(`2 w 0 0 1 RG 1 0.8 0 rg
    150 650 m 171.234 660 l 160 671.234 l f
    50 650 m 120 650 l 141.234 680 l 160 620 l 300 650 l S
    50 550 m 151.234 700 250 700 300 550 c f 0 700.5 600 1 re f`);
  const box = region(110, 110, 100, 90);
  const { bytes } = await redacted(before, { regions: [box] });
  assert(!(await everythingIn(bytes)).includes("1.234"));
  await assertOnlyBoxesChanged(before, bytes, [box]);
});

Deno.test("a region is where the reader sees it, on a cropped and turned page and inside a scaled form", async () => {
  for (const Rotate of [0, 90, 180, 270]) {
    const before = await foreignPdf("Q q 2 0 0 2 0 0 cm /Inner Do 1 0 0 1 9 9 cm", ({ pages, set, form, resource }) => {
      resource("XObject", "Inner", form(line("keep remove stay", 40, 200), { Matrix: [1, 0, 0, 1, 20, 30] }));
      set(pages[0], { Rotate, CropBox: [40, 70, 500, 700] });
    });
    const [{ boxes: [box] }] = (await (await opened(before)).call("extract_text", { query: "remove" })).matches;
    const { bytes } = await redacted(before, { regions: [{ page_number: 1, ...box }] });
    assertEquals((await readPages(bytes))[0].text.split(/\s+/), ["keep", "stay"]);
    assert(!(await everythingIn(bytes)).includes("remove"));
    await assertOnlyBoxesChanged(before, bytes, [box]);
  }
});

Deno.test("comments, form values and descriptions of what lay under a region go with it", async () => {
  const content = `/P <</MCID 0 /ActualText (secret words)>> BDC ${line("secret words")} EMC ${
    line("public", 50, 100)
  }`;
  const before = foreignPdf(content, ({ catalog, pages, set, add, form }) => {
    const note = add({ Subtype: "Text", Contents: text("secret note"), Rect: [60, 690, 80, 710] });
    const reply = add({ Subtype: "Text", Contents: text("secret reply"), IRT: note, Rect: [500, 9, 520, 29] });
    const other = add({ Subtype: "Text", Contents: text("public note"), Rect: [400, 9, 420, 29] });
    const field = add({
      Subtype: "Widget",
      FT: "Tx",
      T: text("name"),
      V: text("secret value"),
      Rect: [150, 690, 250, 710],
      AP: { N: form(line("secret value")) },
    });
    const element = add({ S: "P", Alt: text("secret description"), K: [0, { Type: "OBJR", Obj: note }] });
    set(pages[0], { Annots: [note, reply, other, field], StructParents: 0 });
    set(catalog, {
      AcroForm: { Fields: [field] },
      StructTreeRoot: add({ K: element, ParentTree: { Nums: [0, [element]] } }),
    });
  });
  const everything = await everythingIn((await redacted(before, { regions: [region(40, 80, 250, 40)] })).bytes);
  assertEquals([everything.match(/secret \w+/g), everything.match(/public/g).length], [null, 2]);
});

Deno.test("a region over a picture that repeats as a pattern is not passed off as done", async () => {
  const before = foreignPdf("/Pattern cs /Tiles scn 0 0 600 800 re f", ({ form, resource }) => {
    resource(
      "Pattern",
      "Tiles",
      form(line("words"), { PatternType: 1, PaintType: 1, TilingType: 1, XStep: 600, YStep: 800 }),
    );
  });
  assertEquals((await failureOf(redacted(before, { regions: [QUARTER] }))).code, "redaction_unverified");
});
