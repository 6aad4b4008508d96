import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { PDFDocument } from "pdf-lib";
import { inflateSync } from "node:zlib";
import { newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, line, opened, text } from "../../support/foreign.ts";

const WHITE = [255, 255, 255];

/** The page at one pixel a point, as decoded by the PNG reader inside pdf-lib. */
async function picture(document, args) {
  const { png } = await document.call("render_page", { dpi: 72, ...args });
  const pdf = await PDFDocument.create();
  const image = await pdf.embedPng(png);
  await image.embed();
  const data = inflateSync(pdf.context.lookup(image.ref).contents);
  const at = (x, y) => [...data.subarray((y * image.width + x) * 3).subarray(0, 3)];
  const ink = (left, top, width, height) =>
    Array.from({ length: width * height }, (_, index) => at(left + index % width, top + Math.floor(index / width)))
      .filter(([red]) => red < 128).length;
  return { width: image.width, height: image.height, at, ink };
}

Deno.test("a page is drawn in its own colours, turned as a viewer shows it", async () => {
  const bytes = foreignPdf("1 0.5 0 rg 0 0 100 100 re f", ({ pages, set }) => set(pages[0], { Rotate: 90 }));
  const { width, height, at } = await picture(await opened(bytes));
  assertEquals([width, height, at(50, 50), at(150, 50)], [800, 600, [255, 128, 0], [255, 255, 255]]);
});

Deno.test("annotations are drawn, and so are form values that have no appearance yet", async () => {
  const bytes = foreignPdf("", ({ catalog, pages, set, add, form, F1 }) => {
    const field = add({
      Subtype: "Widget",
      FT: "Tx",
      T: text("a"),
      V: text("WWWW"),
      DA: text("/F1 20 Tf 0 g"),
      Rect: [50, 700, 250, 730],
      F: 4,
    });
    const stamp = add({ Subtype: "Stamp", Rect: [300, 700, 400, 730], AP: { N: form("0 0 1 rg 0 0 600 800 re f") } });
    set(pages[0], { Annots: [field, stamp] });
    set(catalog, { AcroForm: { Fields: [field], DR: { Font: { F1 } } } });
  });
  const { at, ink } = await picture(await opened(bytes));
  assert(ink(50, 70, 200, 30) > 100);
  assertEquals(at(350, 85), [0, 0, 255]);
});

Deno.test("fonts that a file does not embed are supplied, East Asian ones too", async () => {
  const bytes = foreignPdf(
    `${line("Latin", 50, 700, 30)} BT /J 30 Tf 50 600 Td <50095eab> Tj ET`,
    ({ add, resource }) => {
      const CIDSystemInfo = { Registry: text("Adobe"), Ordering: text("Japan1"), Supplement: 4 };
      const DescendantFonts = [
        add({
          Type: "Font",
          Subtype: "CIDFontType2",
          BaseFont: "MS-Gothic",
          CIDSystemInfo,
          FontDescriptor: { Flags: 4 },
        }),
      ];
      resource(
        "Font",
        "J",
        add({ Type: "Font", Subtype: "Type0", BaseFont: "MS-Gothic", Encoding: "UniJIS-UCS2-H", DescendantFonts }),
      );
    },
  );
  const document = await opened(bytes);
  const { ink } = await picture(document);
  assert(ink(50, 70, 80, 35) > 100 && ink(50, 170, 30, 35) > 100 && ink(80, 170, 30, 35) > 100);
  assertEquals(await document.pageTexts(), ["Latin\n倉庫"]);
});

Deno.test("a page of noise is drawn smaller, so that the reply stays under 1 MB", async () => {
  const bytes = foreignPdf("600 0 0 800 0 0 cm /Noise Do", ({ stream, resource }) => {
    const entries = { Subtype: "Image", Width: 1200, Height: 1600, ColorSpace: "DeviceRGB", BitsPerComponent: 8 };
    resource("XObject", "Noise", stream(randomBytes(1200 * 1600 * 3), entries));
  });
  const { png, text } = await (await opened(bytes)).call("render_page", { dpi: 144 });
  assert(Buffer.from(png).toString("base64").length < 990_000);
  assertStringIncludes(text, "the most that fits");
});

Deno.test("any page of a composed document is drawn, and one past the end is an error", async () => {
  const document = await newDocument();
  await document.call("add_page", { page_size: "A6" });
  await document.call("add_page", { page_size: "A5" });
  const { position } = await document.call("add_text", { text: "WWWW", font_size: 30 });
  const { width, ink } = await picture(document, { page_number: position.page + 1 });
  assert(width === 420 && ink(56, 56, 120, 40) > 200);
  assertEquals((await failureOf(document.call("render_page", { page_number: 9 }))).code, "invalid_page_range");
});

Deno.test("a region is enlarged, as the turned page shows it, and no side passes 2,000 pixels", async () => {
  const bytes = foreignPdf("1 0.5 0 rg 0 0 100 100 re f", ({ pages, set }) => set(pages[0], { Rotate: 90 }));
  const document = await opened(bytes), region = { x: 90, y: 80, width: 40, height: 30 };
  const { width, height, at } = await picture(document, { region, dpi: 576 });
  assertEquals([width, height, at(78, 158), at(82, 158), at(78, 162)], [320, 240, [255, 128, 0], WHITE, WHITE]);
  assertEquals((await picture(document, { region: { ...region, width: 200 }, dpi: undefined })).width, 1067);
  assertEquals((await picture(document, { region: { ...region, x: 790 } })).width, 10);
  assertEquals(
    (await failureOf(document.call("render_page", { region: { ...region, x: 900 } }))).code,
    "invalid_argument",
  );
  assertStringIncludes((await document.call("render_page", { dpi: 600 })).text, "2000 × 1500 px");
});
