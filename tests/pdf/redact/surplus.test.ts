// Bytes that no viewer uses.
import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import jpeg from "jpeg-js";
import { encodeJbig2 } from "../../../src/pdf/core/codecs/jbig2-encoder.ts";
import { endOfFax, endOfJbig2, endOfJpeg, endOfJpeg2000 } from "../../../src/pdf/redact/surplus/ends.ts";
import { foreignPdf, line } from "../../support/foreign.ts";
import { needs, renderPixels, runOn } from "../../support/readers.ts";
import { everythingIn, redacted } from "./redacted.ts";

const GREY = { Subtype: "Image", ColorSpace: "DeviceGray", BitsPerComponent: 8, Width: 2, Height: 2 };
const pixelsOf = async (bytes) => Buffer.from((await renderPixels(bytes, { scale: 1 })).data);
const pageWith = (draw) =>
  foreignPdf("", (file) => file.set(file.pages[0], { MediaBox: [0, 0, 200, 100], Contents: file.stream(draw(file)) }));

async function assertGoesUnseen(draw, place) {
  const before = await pageWith(draw), { bytes, result } = await redacted(before, { terms: ["Oakwood"] });
  assertEquals(result.counts, [1], place);
  assert(!/oakwood/i.test(await everythingIn(bytes) + Buffer.from(bytes).toString("latin1")), place);
  assert((await pixelsOf(before)).equals(await pixelsOf(bytes)), place);
}

Deno.test("a term goes from operands that no operator takes, and the page looks the same", async () => {
  const box = "10 10 30 30 re";
  for (
    const content of [
      `(Oakwood) 0.5 g ${box} f`,
      `1 (Oakwood) 0 rg ${box} f`,
      `${box} /Oakwood f`,
      `0.5 % Oakwood\n g ${box} f`,
      `${box} f (Oakwood)`,
      `${box} f 1 % Oakwood`,
      `[4 2] % Oakwood\n 1 d ${box} S`,
      `<4f616b776f6f64> 0.5 g ${box} f`,
      "BT /F1 12 Tf 20 50 Td (Oakwood) (kept) Tj ET",
      "BT /F1 12 Tf 20 50 Td [/Oakwood (50% k) -90 (ept)] TJ ET",
      "9 0 0 9 50 50 cm (Oakwood) BI /W 1 /H 1 /BPC 8 /CS /G ID z EI",
      "9 0 0 9 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /For (Oakwood) ID z EI",
    ]
  ) await assertGoesUnseen(() => content, content);
  await assertGoesUnseen(
    ({ resource, form }) => (resource("XObject", "X", form(`(Oakwood) ${box} f`)), "/X Do"),
    "form",
  );
});

Deno.test("a string that nothing shows goes though it cannot be read", async () => {
  const before = await pageWith(() => `(Pblxppe) 0 g ${line("Oakwood", 20, 50)}`);
  assert(!(await everythingIn((await redacted(before, { terms: ["Oakwood"] })).bytes)).includes("pblxppe"));
});

Deno.test("what follows a picture's last row goes, and the picture stays", async () => {
  const withTail = (data) => Buffer.concat([Buffer.from(data), Buffer.from("Oakwood")]);
  const rows = [9, 90, 160, 220], Filter = "FlateDecode";
  const photograph = jpeg.encode({ width: 2, height: 2, data: Buffer.alloc(16, 99) }).data;
  const images = {
    plain: [withTail(rows), {}],
    packed: [deflateSync(withTail(rows)), { Filter }],
    "after the packed data": [withTail(deflateSync(Buffer.from(rows))), { Filter }],
    predicted: [
      deflateSync(Buffer.from("\0ab\x02cd\0Oa\0kw\0oo\0d.")),
      { Filter, DecodeParms: { Predictor: 15, Columns: 2 } },
    ],
    JPEG: [withTail(photograph), { Filter: "DCTDecode", ColorSpace: "DeviceRGB" }],
  };
  for (const [place, [data, entries]] of Object.entries(images)) {
    await assertGoesUnseen(({ resource, stream }) => {
      resource("XObject", "I", stream(data, { ...GREY, ...entries }));
      return "20 0 0 20 9 9 cm /I Do";
    }, place);
  }
  await assertGoesUnseen(() => "9 0 0 9 50 50 cm BI /W 2 /H 1 /BPC 8 /CS /G ID az Oakwood EI", "inline");
});

const TERM = Buffer.from("Oakwood");
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const bitsOf = (text) => text.replaceAll(" ", "").match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "0"), 2));
const hexOf = (data) => Buffer.from(data).toString("hex");

/** The tail goes, though it may not be counted. The page holds the term once more, out of sight. */
async function assertTailGoes(draw, place, drawClean = draw) {
  const before = await pageWith((file) => `${draw(file)}\n% Oakwood`);
  const { bytes } = await redacted(before, { terms: ["Oakwood"] });
  assert(!new RegExp(`oakwood|${hexOf(TERM)}`, "i").test(Buffer.from(bytes).toString("latin1")), place);
  const pixels = await pixelsOf(await pageWith(drawClean));
  assert(pixels.includes(0) && pixels.equals(await pixelsOf(bytes)), place);
}

const drawing = (data, entries) => ({ resource, stream }) => {
  resource("XObject", "I", stream(data, { ...GREY, ...entries }));
  return "40 0 0 40 9 9 cm /I Do";
};

Deno.test("what follows fax or JBIG2 data goes, and so does a comment in JBIG2", async () => {
  // Two rows of four white pixels and four black ones.
  const rows = "001 1011 011 1 1", endOfLine = "000000000001", bilevel = { BitsPerComponent: 1, Width: 8 };
  const fax = (K, more) => ({ ...bilevel, Filter: "CCITTFaxDecode", DecodeParms: { K, Columns: 8, ...more } });
  const jbig2 = encodeJbig2({ data: Uint8Array.of(0xf0, 0xf0), width: 8, height: 2 });
  const comment = joined([0, 0, 0, 2, 62, 0, 1, 0, 0, 0, 16, 0x20, 0, 0, 0], "By\0Oakwood\0\0");
  const images = {
    "group 4": [joined(bitsOf(rows + endOfLine.repeat(2)), TERM), fax(-1)],
    "group 4 with no end": [joined(bitsOf(rows), TERM), fax(-1, { EndOfBlock: false })],
    "group 3": [joined(bitsOf(`${endOfLine} 1011 011`.repeat(2) + endOfLine.repeat(6)), TERM), fax(0)],
    JBIG2: [joined(jbig2, TERM, TERM), { ...bilevel, Filter: "JBIG2Decode" }],
    comment: [joined(jbig2, comment), { ...bilevel, Filter: "JBIG2Decode" }],
  };
  for (const [place, [data, entries]] of Object.entries(images)) {
    await assertTailGoes(drawing(data, entries), place, drawing(Uint8Array.of(0xf0, 0xf0), bilevel));
  }

  const whole = Buffer.from(bitsOf(rows + endOfLine.repeat(2)));
  const plain = await pageWith((file) => `${drawing(whole, fax(-1))(file)} % Oakwood`);
  assert(Buffer.from((await redacted(plain, { terms: ["Oakwood"] })).bytes).includes(whole));
});

Deno.test(needs("convert", "what follows a JPEG 2000 codestream goes, inside its box or outside"), async () => {
  const { bytes: jp2 } = await runOn(
    joined("P5 32 32 255\n", Buffer.alloc(1024, 0).fill(200, 512)),
    "convert",
    "{}",
    "jp2:-",
  );
  const inside = joined(jp2, TERM), box = inside.indexOf("jp2c") - 4;
  inside.writeUInt32BE(inside.length - box, box);
  const bare = joined(jp2.subarray(box + 8), TERM), outside = joined(jp2, [0, 0, 0, 15], "xml ", TERM);
  for (const [place, data] of Object.entries({ inside, outside, bare })) {
    await assertTailGoes(drawing(data, { Width: 32, Height: 32, Filter: "JPXDecode" }), place);
  }
});

Deno.test("what follows the packed data of any stream goes, under any filters, and so do the notes of a wrapped JPEG", async () => {
  const content = Buffer.from("10 10 30 30 re f"),
    wrongSum = deflateSync(content).fill(0, deflateSync(content).length - 4);
  const forms = {
    Flate: [joined(deflateSync(content), TERM), "FlateDecode"],
    "a wrong checksum": [joined(wrongSum, TERM), "FlateDecode"],
    hexadecimal: [joined(hexOf(content), ">", TERM), "ASCIIHexDecode"],
    runs: [joined([content.length - 1], content, [128], TERM), "RunLengthDecode"],
    "two filters": [joined(hexOf(joined(deflateSync(content), TERM)), ">", TERM), ["ASCIIHexDecode", "FlateDecode"]],
  };
  for (const [place, [data, Filter]] of Object.entries(forms)) {
    await assertTailGoes(({ resource, form }) => (resource("XObject", "X", form(data, { Filter })), "/X Do"), place);
  }
  const photograph = jpeg.encode({ width: 2, height: 2, data: Buffer.alloc(16), comments: ["Oakwood"] }).data;
  const wrapped = { Filter: ["ASCIIHexDecode", "DCTDecode"], ColorSpace: "DeviceRGB" };
  await assertTailGoes(drawing(`${hexOf(photograph)}>`, wrapped), "JPEG");
});

Deno.test("what follows an inline image's data goes, in any coding, and so do the notes of an inline JPEG", async () => {
  const rows = Buffer.from([0, 90, 160, 220]), predicted = deflateSync(Buffer.from([0, 0, 90, 0, 160, 220]));
  const inline = (entries, ...data) => () =>
    joined(`40 0 0 40 9 9 cm BI /W 2 /H 2 /BPC 8 ${entries} ID `, ...data, "\nEI\n% Oakwood");
  const codes = [256, ...rows, 257].map((code) => code.toString(2).padStart(9, "0")).join("");
  const photograph = (comments) => jpeg.encode({ width: 2, height: 2, data: Buffer.alloc(16), comments }).data;
  const plain = inline("/CS /G", rows), black = inline("/CS /RGB /F /DCT", photograph());
  const images = {
    hexadecimal: [inline("/CS /G /F /AHx", hexOf(rows), ">", TERM), plain],
    "base 85": [inline("/CS /G /F /A85", "!*Z&N~>", TERM), plain],
    LZW: [inline("/CS /G /F /LZW", bitsOf(codes), TERM), plain],
    runs: [inline("/CS /G /F /RL", [3], rows, [128], TERM), plain],
    predicted: [
      inline("/CS /G /F [/AHx /Fl] /DP [null << /Predictor 15 /Columns 2 >>]", hexOf(predicted), ">", TERM),
      plain,
    ],
    JPEG: [inline("/CS /RGB /F [/AHx /DCT]", hexOf(photograph(["Oakwood"])), ">"), black],
  };
  for (const [place, [draw, drawClean]] of Object.entries(images)) {
    const { bytes } = await redacted(await pageWith(draw), { terms: ["Oakwood"] });
    assert(!new RegExp(`oakwood|${hexOf(TERM)}`).test(await everythingIn(bytes)), place);
    assert((await pixelsOf(await pageWith(drawClean))).equals(await pixelsOf(bytes)), place);
  }
});

Deno.test("the ends of damaged pictures are looked for without an error, and lie within them", () => {
  let seed = 1;
  const random = (below) => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) % 65521 % below;
  const codestream = joined([0, 0, 0, 0], "jp2c", [255, 79, 255, 81, 0, 4, 0, 0, 255, 144, 0, 10], Buffer.alloc(12), [
    255,
    217,
  ]);
  const samples = [encodeJbig2({ data: Uint8Array.of(1, 2), width: 8, height: 2 }), codestream];
  for (let round = 0; round < 4000; round++) {
    const data = Buffer.from(samples[round % 2]).subarray(0, 1 + random(90));
    for (let count = random(4); count > 0; count--) data[random(data.length)] = [0, 1, 255, random(256)][random(4)];
    for (const endOf of [endOfFax, endOfJbig2, endOfJpeg, endOfJpeg2000]) assert(!(endOf(data) > data.length));
  }
});
