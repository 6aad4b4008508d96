// Places in which a term outlived a redaction that reported success.
import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { encodeJpeg, jpegSettings } from "../../../src/pdf/core/codecs/jpeg-encoder.ts";
import { scannedPdf, scanOf } from "../ocr/scans.ts";
import { failureOf, foreignPdf, line, text } from "../../support/foreign.ts";
import { readPages, renderPixels } from "../../support/readers.ts";
import { outlines, pixels } from "./hostile-pages.ts";
import { dataOf, everythingIn, objectsIn, redacted, region, withoutBoxes } from "./redacted.ts";

const word = "Oakwood", terms = [word], place = { word, x: 100, y: 100, size: 18 };
const GREY = { Subtype: "Image", ColorSpace: "DeviceGray", BitsPerComponent: 8 };

/** A small page that has the term as plain text too, so that a miss elsewhere does not fail the call by itself. */
function pageWith(draw) {
  return foreignPdf("", async (file) => {
    const { context } = file.pdf, resources = file.pdf.getPage(0).node.Resources();
    const state = (entries) => (file.set(resources, { ExtGState: { G: entries } }), "/G gs");
    const image = () => resources.lookup(context.obj("XObject")).lookup(context.obj("Word"));
    const content = await draw({ ...file, state, image, picture: () => pixels({ ...place, file }) });
    file.set(file.pages[0], {
      MediaBox: [0, 0, 300, 200],
      Contents: file.stream(line(word, 20, 180) + (content ?? "")),
    });
  });
}

Deno.test("a term leaves a picture that the page shows faintly, in part, mirrored or too small", async () => {
  const ways = {
    faint: async ({ state, picture }) => `${state({ ca: 0.05 })} ${await picture()}`,
    "under a marker's stroke": async ({ picture }) => `${await picture()} 30 w 1 J 95 106 m 190 107 l S`,
    mirrored: async ({ picture }) => `-1 0 0 1 300 0 cm ${await picture()}`,
    tiny: async ({ picture }) => `0.02 0 0 0.02 50 50 cm ${await picture()}`,
    pale: async ({ picture, image, set }) => {
      const content = await picture();
      set(image().dict, { Decode: [0.9, 1] });
      return content;
    },
    "behind its own mask": async ({ picture, image, set, stream }) => {
      const content = await picture();
      set(image().dict, { SMask: stream(Buffer.alloc(4), { ...GREY, Width: 2, Height: 2 }) });
      return content;
    },
  };
  for (const [way, draw] of Object.entries(ways)) {
    const { bytes, result } = await redacted(pageWith(draw), { terms });
    const images = (await objectsIn(bytes)).filter(({ dict }) => String(dict).includes("/Image")).map(dataOf);
    const [data] = images.sort((a, b) => b.length - a.length);
    assertEquals([result.counts, data.filter(Boolean).length < 0.35 * data.length], [[2], true], way);
  }
});

Deno.test("outlines go when they have the colour of their ground, and when they are a soft mask", async () => {
  const Group = { S: "Transparency", CS: "DeviceGray" };
  const ways = {
    "white on white": () => `1 g ${outlines(place)}`,
    "black on black": () => `90 90 120 30 re f ${outlines(place)}`,
    "red on a green as dark": () => `0 0.6 0 rg 90 90 120 30 re f 1 0.1 0 rg ${outlines(place)}`,
    mask: ({ state, form }) =>
      `${state({ SMask: { S: "Luminosity", G: form(`1 g ${outlines(place)}`, { Group }) } })} 0 0 300 150 re f`,
    "a browser's mask, drawn with y down": ({ state, form }) => {
      const G = form(`1 0 0 -1 0 200 cm 1 g ${outlines(place)}`, { Group });
      return `1 0 0 -1 0 200 cm ${state({ SMask: { S: "Luminosity", G } })} 0 50 300 150 re f`;
    },
  };
  for (const [way, draw] of Object.entries(ways)) {
    const { bytes, result } = await redacted(pageWith(draw), { terms });
    assertEquals([result.counts, /\d c\s/.test(await everythingIn(bytes))], [[2], false], way);
  }
});

Deno.test("a Type 3 glyph that draws a whole word goes, though it is named as one letter", async () => {
  for (const drawing of [outlines({ word, x: 0, y: 0, size: 1000 }), line(word, 0, 0, 1000)]) {
    const before = pageWith(({ resource, add, stream }) => {
      const metrics = { FontBBox: [0, -200, 9999, 900], FontMatrix: [0.001, 0, 0, 0.001, 0, 0], Widths: [9999] };
      const glyphs = { FirstChar: 65, LastChar: 65, Encoding: { Differences: [65, "A"] } };
      const CharProcs = { A: stream(`9999 0 d0 ${drawing}`) };
      resource("Font", "T", add({ Type: "Font", Subtype: "Type3", ...metrics, ...glyphs, CharProcs }));
      return "BT /T 20 Tf 50 100 Td (A) Tj ET";
    });
    const { bytes } = await redacted(before, { terms });
    assertEquals(/\d c\s|oakwood/.test(await everythingIn(bytes)), false);
    assertEquals((await renderPixels(await withoutBoxes(bytes))).ink(40, 70, 200, 50), 0);
  }
});

Deno.test("a term goes when it is spread over form fields, or over the page and a field", async () => {
  for (const drawn of [true, false]) {
    const before = pageWith(({ add, form, set, pages, catalog }) => {
      const field = (value, x, y, width) =>
        add({
          Subtype: "Widget",
          FT: "Tx",
          T: text(`at ${x}`),
          V: text(value),
          Rect: [x, y, x + width, y + 16],
          AP: drawn ? { N: form(line(value, 2, 4), { BBox: [0, 0, width, 16] }) } : undefined,
        });
      const Fields = [
        field("123", 100, 100, 30),
        field("45", 132, 100, 26),
        field("6789", 160, 100, 40),
        field("Lindgren", 72, 46, 80),
        field("stays", 210, 46, 80),
      ];
      set(pages[0], { Annots: Fields });
      set(catalog, { AcroForm: { Fields, NeedAppearances: !drawn } });
      return line("Margaret", 20, 50);
    });
    const { bytes, result } = await redacted(before, { terms: ["123-45-6789", "Margaret Lindgren"] });
    const everything = await everythingIn(bytes);
    assertEquals([result.counts, everything.match(/6789|lindgren|margaret/g)], [[1, 1], null]);
    assert(everything.includes("stays"));
  }
});

Deno.test("a term leaves the names that an author chose, and text in encodings that carry no mark", async () => {
  const xmp = (body) => `<x:xmpmeta xmlns:x="adobe:ns:meta/">${body}</x:xmpmeta>`;
  const wide = Buffer.from("by Oakwood", "utf16le");
  const places = {
    "metadata with no type": ({ set, catalog, stream }) => set(catalog, { Metadata: stream(xmp("<t>Oakwood</t>")) }),
    "a spaced attribute": ({ set, catalog, stream }) =>
      set(catalog, { Metadata: stream(xmp('<t a = "Oakwood"/>'), { Type: "Metadata" }) }),
    "a property's name": ({ set, catalog, stream }) =>
      set(catalog, {
        Metadata: stream(xmp('<p:OakwoodRef xmlns:p="http://ns.adobe.com/pdfx/1.3/"/>'), { Type: "Metadata" }),
      }),
    "a list of streams": ({ set, catalog, stream }) => set(catalog, { Notes: [stream("Oakwood")] }),
    "UTF-16": ({ set, catalog, stream }) => set(catalog, { Notes: stream(wide) }),
    "UTF-8": ({ set, catalog }) => set(catalog, { Note: text(Buffer.from("Zoë Müller").toString("latin1")) }),
    "a stamp": ({ set, pages, add }) =>
      set(pages[0], { Annots: [add({ Subtype: "Stamp", Name: "OakwoodOnly", Rect: [0, 0, 9, 9] })] }),
    "a comment's stream": ({ set, pages, add, stream }) =>
      set(pages[0], { Annots: [add({ Subtype: "Text", Contents: stream("Oakwood"), Rect: [0, 0, 9, 9] })] }),
    "an ink": ({ set, pages }) =>
      set(pages[0], { Group: { CS: "DeviceGray", Inks: ["Separation", "OakwoodGreen", "DeviceGray"] } }),
    "a style": ({ set, catalog, add }) => {
      const K = add({ S: "OakwoodBody", C: ["OakwoodWide"] });
      set(catalog, { StructTreeRoot: add({ K, RoleMap: { OakwoodBody: "P" }, ClassMap: { OakwoodWide: {} } }) });
      return `/OakwoodBody <</MCID 0>> BDC ${line("kept", 20, 20)} EMC`;
    },
  };
  for (const [name, hide] of Object.entries(places)) {
    const before = await pageWith(hide), args = { terms: [word, "Zoë Müller"], accept_unverified: true };
    const traces = async (bytes) =>
      (await everythingIn(bytes)).replaceAll("\0", "").match(/oakwood|ller/g)?.length ?? 0;
    const { bytes } = await redacted(before, args);
    assertEquals([await traces(before) > 1, await traces(bytes)], [true, 0], name);
    assertEquals((await readPages(bytes)).length, 1);
  }
});

Deno.test("illegible writing at the head of a scan is no logo, and accept_unverified does not excuse it", async () => {
  const head = foreignPdf(
    line("Oakwood Lee", 20, 280),
    ({ set, pages }) => set(pages[0], { MediaBox: [0, 0, 200, 300] }),
  );
  const before = await scannedPdf([await scanOf(await head, { dpi: 50, blur: 1 })]);
  const { code, message } = await failureOf(redacted(before, { terms, accept_unverified: true }));
  assertEquals([code, message.includes("page 1")], ["redaction_unverified", true]);
});

Deno.test("thumbnails leave a JPEG and a page's metadata, and a pen's strokes go with their appearance", async () => {
  const picture = { data: new Uint8Array(64).fill(200), width: 8, height: 8, bitsPerPixel: 8 };
  const jpeg = encodeJpeg(picture, jpegSettings(1)),
    exif = Buffer.from("\xff\xe1\0\x10Exif\0\0\xff\xd8\xffsmall", "latin1");
  const before = await pageWith(({ resource, stream, set, pages, add, form }) => {
    const data = Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
    resource("XObject", "Photo", stream(data, { ...GREY, Width: 8, Height: 8, Filter: "DCTDecode" }));
    const Rect = [90, 90, 200, 130], AP = { N: form(outlines(place), { BBox: Rect }) };
    set(pages[0], {
      Metadata: stream("<xmpGImg:image>preview</xmpGImg:image>"),
      Annots: [add({ Subtype: "Ink", Rect, InkList: [[123.25, 100]], AP })],
    });
    return "8 0 0 8 0 0 cm /Photo Do";
  });
  const { bytes } = await redacted(before, { terms });
  const traces = async (file) => (await everythingIn(file)).match(/small|preview|123\.25/g)?.length;
  assertEquals([await traces(before), await traces(bytes)], [3, undefined]);
  assert((await objectsIn(bytes)).some(({ contents }) => contents && Buffer.from(jpeg).equals(contents)));
});

Deno.test("outlines are read across others of another colour, and as capitals of few lines", async () => {
  const crossed = `0.6 g ${outlines({ word: "DRAFT COPY", x: 20, y: 95, size: 34 })} 0 g ${outlines(place)}`;
  assertEquals((await redacted(pageWith(() => crossed), { terms, reviewed_pages: "1" })).result.counts, [2]);
  const large = pageWith(() => outlines({ word: "HILL", x: 10, y: 40, size: 120 }));
  assertEquals((await redacted(large, { terms: ["Hill"] })).result.counts, [1]);
});

Deno.test("what OCR finds only in the redacted page goes too", async () => {
  const before = pageWith((file) =>
    pixels({ word: "Johnathan Johnathan Oakley Oakley", x: 20, y: 100, size: 12, file })
  );
  assertEquals((await redacted(before, { terms: ["Johnathan Oakley"] })).result.counts, [2]);
});

Deno.test("a region over a mask of outlines needs a review, since the mask stays", async () => {
  const before = pageWith(({ state, form }) => {
    const G = form(`1 g ${outlines(place)}`, { Resources: {}, Group: { S: "Transparency" } });
    return `${state({ SMask: { S: "Luminosity", G } })} 0 0 300 150 re f`;
  });
  assertEquals(
    (await failureOf(redacted(before, { regions: [region(90, 80, 120, 30)] }))).code,
    "redaction_unverified",
  );
});

Deno.test("a term leaves a picture in which it differs from its ground in hue alone", async () => {
  const inks = { "red on green": [1, 0, 0.1, 0.6, 0, 0], "blue on olive": [0.3, 0.45, 0.3, 0.42, 1, 0] };
  for (const [way, Decode] of Object.entries(inks)) {
    const file = pageWith(async ({ picture, image, set, stream, resource }) => {
      const content = await picture(), { dict } = image();
      const samples = Buffer.from([...dataOf(image())].flatMap((level) => [level, level, level]));
      const size = Object.fromEntries(["Width", "Height"].map((key) => [key, dict.get(dict.context.obj(key))]));
      const tinted = stream(samples, { ...GREY, ...size, ColorSpace: "DeviceRGB" });
      resource("XObject", "Word", tinted);
      set(image().dict, { Decode });
      return content;
    });
    assertEquals((await redacted(file, { terms })).result.counts, [2], way);
  }
});

Deno.test("a term leaves a marked point, and the operands of an operator that no viewer knows", async () => {
  const { bytes } = await redacted(pageWith(() => `BX (${word}) foo <</A (${word})>> unheard EX /${word} MP`), {
    terms,
  });
  assertEquals((await everythingIn(bytes)).match(/oakwood/i), null);
});
