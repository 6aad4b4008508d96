import { assertEquals, assertStringIncludes } from "@std/assert";
import { VECTORS, WITH_PIXELS } from "../images/drawings.ts";
import { gif, jpeg, jpegSegment, png, svg, swappedProfile, webp, yCbCr } from "../images/files.ts";
import { needs, renderPixels, runOn } from "../support/readers.ts";
import { startServer } from "../support/server.ts";
import { verapdf } from "../pdf/write/verapdf.ts";

const BLUE = [0, 0, 255];
const BLUE_FILES = [
  png({ width: 20, height: 20, type: 6, bits: 16, samples: () => [0, 0, 65535, 65535] }),
  jpeg([[yCbCr(BLUE)]]),
  gif([BLUE, BLUE, BLUE, BLUE], [[[0]]]),
  await webp(4, 4, () => [...BLUE, 255], { lossless: 1 }),
  svg('<circle r="200" fill="blue"/><text y="20">Sign</text>'),
];

Deno.test("after a PNG cut at 60% is refused, the document takes an image of every format", async () => {
  await using server = await startServer();
  const { document_id } = await server.data("create_pdf");
  const cut = BLUE_FILES[0].subarray(0, BLUE_FILES[0].length * 0.6);
  assertStringIncludes(await server.error("add_image", { document_id, source: cut.toBase64() }), "truncated");
  for (const [i, file] of BLUE_FILES.entries()) {
    await server.data("add_image", { document_id, source: file.toBase64(), x: 100, y: 100 * (i + 1), width: 80 });
  }
  const { at } = await renderPixels(await server.pdf(document_id));
  const seen = BLUE_FILES.map((_, i) => at(140, 100 * (i + 1) + 40).map((value) => Math.round(value / 255) * 255));
  assertEquals(seen, BLUE_FILES.map(() => BLUE));
});

Deno.test(needs(["verapdf", "qpdf"], "every kind of image is valid in PDF/A-4 and PDF/UA-2"), async () => {
  await using server = await startServer();
  const { document_id } = await server.data("create_pdf", { title: "Images", conformance: ["pdfa-4", "pdfua-2"] });
  const files = [
    ...BLUE_FILES,
    ...Object.values({ ...VECTORS, ...WITH_PIXELS }).map((body) => svg(body)),
    jpeg([[[255, 0, 0, 0]]]),
    jpeg([[yCbCr(BLUE)]], { segments: [jpegSegment(0xe2, "ICC_PROFILE\0", [1, 1], swappedProfile())] }),
    png({ width: 9, height: 9, type: 4, bits: 16, samples: (x) => [0, x * 7000] }),
  ];
  for (const file of files) await server.data("add_image", { document_id, source: file.toBase64(), alt: "A sample" });
  const pdf = await server.pdf(document_id);
  assertEquals((await runOn(pdf, "qpdf", "--check", "{}")).code, 0);
  assertEquals(await verapdf({ pdf }), { pdf: { standards: ["PDF/A-4", "PDF/UA-2"], broken: [] } });
});
