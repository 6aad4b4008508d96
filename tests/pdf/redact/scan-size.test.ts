import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import jpeg from "jpeg-js";
import { encodeJbig2 } from "../../../src/pdf/core/codecs/jbig2-encoder.ts";
import { encodeJpeg, jpegSettings } from "../../../src/pdf/core/codecs/jpeg-encoder.ts";
import { LETTER, scanOf, slip } from "../ocr/scans.ts";
import { foreignPdf, line } from "../../support/foreign.ts";
import { needs, renderPixels, runOn } from "../../support/readers.ts";
import { assertOnlyBoxesChanged, redacted, region } from "./redacted.ts";

const page = () => slip([...LETTER, ...LETTER].map((text, at) => line(text, 15, 180 - 20 * at)).join(""));

function pdfOf({ width, height }, data, entries) {
  return foreignPdf(`${width} 0 0 ${height} 0 0 cm /Scan Do`, ({ pages, set, stream, resource }) => {
    const format = { Subtype: "Image", Width: width, Height: height, ColorSpace: "DeviceGray", BitsPerComponent: 8 };
    resource("XObject", "Scan", stream(data, { ...format, ...entries }));
    set(pages[0], { MediaBox: [0, 0, width, height] });
  });
}

function bitsOf({ data, width, height }) {
  const stride = Math.ceil(width / 8), bits = new Uint8Array(stride * height);
  data.forEach((level, at) =>
    bits[Math.floor(at / width) * stride + (at % width >> 3)] |= (level & 0x80) >> (at % width & 7)
  );
  return { data: bits, width, height };
}

Deno.test("a redacted scan stays about as large as it was, and looks the same outside the box", async () => {
  const grey = await scanOf(await page(), { noise: 4, blur: 1, shadow: 0.2 });
  const bilevel = bitsOf(await scanOf(await page(), { turn: 1, noise: 30, bilevel: 128 }));
  const rgba = Buffer.from([...grey.data].flatMap((level) => [level, level * 0.9, level * 0.7, 255]));
  const scans = {
    grey: pdfOf(grey, encodeJpeg(grey, jpegSettings(3)), { Filter: "DCTDecode" }),
    colour: pdfOf(grey, jpeg.encode({ ...grey, data: rgba }, 50).data, {
      Filter: "DCTDecode",
      ColorSpace: "DeviceRGB",
    }),
    bilevel: pdfOf(bilevel, encodeJbig2(bilevel), { Filter: "JBIG2Decode", BitsPerComponent: 1 }),
  };
  for (const [kind, making] of Object.entries(scans)) {
    const before = await making, box = region(96, 32, 160, 48), { bytes } = await redacted(before, { regions: [box] });
    assert(bytes.length < before.length * 1.2, `${kind}: ${before.length} bytes became ${bytes.length}`);
    await assertOnlyBoxesChanged(before, bytes, [box]);
  }
});

Deno.test("other decoders read what the JPEG encoder writes, at any size", () => {
  for (const [width, height, channels] of [[1, 1, 1], [17, 9, 1], [33, 47, 3], [8, 8, 3]]) {
    const data = Uint8Array.from({ length: width * height * channels }, (_, at) => {
      const pixel = Math.floor(at / channels);
      return 30 * (at % channels) + 2 * (pixel % width) + 2 * Math.floor(pixel / width);
    });
    const decoded = jpeg.decode(encodeJpeg({ data, width, height }, jpegSettings(0.5))).data;
    assert(data.every((level, at) => Math.abs(level - decoded[Math.floor(at / channels) * 4 + at % channels]) <= 6));
  }
});

Deno.test(needs("mutool", "PDFium and MuPDF decode every pixel that the JBIG2 encoder was given"), async () => {
  const scan = await scanOf(await page(), { dpi: 75, noise: 90, bilevel: 128 });
  const bytes = await pdfOf(scan, encodeJbig2(bitsOf(scan)), { Filter: "JBIG2Decode", BitsPerComponent: 1 });
  const { data } = await renderPixels(bytes, { scale: 1 });
  const { bytes: pgm } = await runOn(bytes, "mutool", "draw", "-q", "-r", "72", "-F", "pgm", "-o", "-", "{}");
  assertEquals([
    scan.data.filter((level, at) => level !== data[4 * at]).length,
    Buffer.compare(pgm.slice(-scan.data.length), scan.data),
  ], [0, 0]);
});
