import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { assert, assertEquals } from "@std/assert";
import jpeg from "jpeg-js";
import { CONTRACT, signed } from "../sign/signed.ts";
import { callTool, dataUri, newDocument } from "../../support/engine.ts";
import { failureOf } from "../../support/foreign.ts";
import { needs, renderPixels } from "../../support/readers.ts";
import { verapdf } from "../write/verapdf.ts";
import { document } from "./files.ts";
import { identity } from "../sign/keys.ts";
import { albumOf, differenceOf, photograph } from "./photographs.ts";
import { assertSamePixels, edited, withFile } from "./results.ts";

const [LAKE, HILL] = [photograph(1200, 800), photograph(1200, 800, 2)];
const ALBUM = await albumOf([LAKE, HILL]);

Deno.test("by default, repeats and waste go and no pixel changes", async () => {
  const wasteful = await albumOf([LAKE, LAKE], {
    extend: ({ resource, stream }) => resource("XObject", "Unused", stream("x".repeat(50_000))),
  });
  const { bytes, size_before, size_after, codes, images_reduced } = await edited(wasteful, "optimize_pdf");
  assertEquals([size_before, size_after, codes, images_reduced], [wasteful.length, bytes.length, [], undefined]);
  assert(size_after < size_before / 2);
  assertSamePixels(await renderPixels(bytes, { page: 1 }), await renderPixels(wasteful, { page: 1 }));
  assert((await edited(bytes, "optimize_pdf")).size_after <= size_after);
});

Deno.test("max_bytes gives the best that fits, or the least size possible", async () => {
  const original = await renderPixels(ALBUM), differences = [];
  for (const max_bytes of [250_000, 60_000, 20_000]) {
    const { bytes } = await edited(ALBUM, "optimize_pdf", { max_bytes });
    assert(bytes.length <= max_bytes && bytes.length > max_bytes / 2.5, `${bytes.length}`);
    differences.push(differenceOf(await renderPixels(bytes), original));
  }
  assertEquals(differences, differences.toSorted((a, b) => a - b));
  assert(differences[2] < 1.5);
  const { code, message } = await failureOf(edited(ALBUM, "optimize_pdf", { max_bytes: 1000 }));
  const least = Number(/(\d+) bytes/.exec(message)[1]);
  assertEquals(code, "cannot_fit");
  assert((await edited(ALBUM, "optimize_pdf", { max_bytes: least })).size_after <= least);
  assertEquals((await edited(ALBUM, "optimize_pdf", { max_bytes: ALBUM.length })).images_reduced, undefined);
});

Deno.test("image_dpi keeps an image's colours and transparency, however it is stored", async () => {
  const fade = new Uint8Array(1200 * 800).map((_, at) => at % 1200 / 5 + at * at % 7);
  const grey = {
    Subtype: "Image",
    Width: 1200,
    Height: 800,
    ColorSpace: "DeviceGray",
    BitsPerComponent: 8,
    Filter: "FlateDecode",
  };
  for (
    const entries of [
      ({ stream }) => ({ SMask: stream(deflateSync(fade), grey) }),
      () => ({ Decode: [1, 0, 1, 0, 1, 0] }),
      () => ({ ColorSpace: ["Lab", { WhitePoint: [0.96, 1, 0.82] }] }),
    ]
  ) {
    const original = await albumOf([{ ...LAKE, entries }], { exact: true });
    const { bytes, image_dpi } = await edited(original, "optimize_pdf", { image_dpi: 100 });
    assert(bytes.length < original.length / 10 && image_dpi === 100);
    assert(differenceOf(await renderPixels(bytes), await renderPixels(original)) < 1);
  }
});

Deno.test("many large JPEGs, which other threads shrink, each end on their own page", async () => {
  const album = await albumOf([1, 2, 3].map((seed) => {
    const picture = photograph(600, 400, seed), { data } = jpeg.encode(picture, 90);
    return { ...picture, coded: Buffer.concat([data, Buffer.alloc(6_000_000)]) };
  }));
  const { bytes, images_reduced } = await edited(album, "optimize_pdf", { image_dpi: 75 });
  assertEquals(images_reduced, 3);
  for (const page of [0, 1, 2]) {
    assert(differenceOf(await renderPixels(bytes, { page }), await renderPixels(album, { page })) < 1);
  }
});

Deno.test("a signed file is shrunk only if the call asks for a loss", async () => {
  const original = await signed(CONTRACT, identity("Ann Lee", "ec")),
    { bytes, codes } = await edited(original, "optimize_pdf");
  assertEquals([bytes, codes], [original, ["not_optimized"]]);
  assertEquals((await edited(original, "optimize_pdf", { max_bytes: 3000 })).codes, ["signature_removed"]);
});

Deno.test(needs("verapdf", "a file that lost nothing still conforms"), async () => {
  const composed = await newDocument({ title: "Report", language: "en", conformance: ["pdfa-4", "pdfua-2"] });
  await composed.call("add_markdown", { markdown: "# Heading\n\n" + "Some words. ".repeat(900) });
  const { bytes, size_before } = await edited(await composed.pdf(), "optimize_pdf");
  assert(bytes.length < size_before);
  assertEquals(await verapdf({ bytes }), { bytes: { standards: ["PDF/A-4", "PDF/UA-2"], broken: [] } });
});

Deno.test("max_bytes counts the encryption that a document only gets on output", async () => {
  const short = dataUri(document(Array.from({ length: 300 }, (_, number) => `Page ${number}`)));
  const merged = await callTool("merge_pdfs", { sources: [short, short], password: "pw" });
  const optimized = (max_bytes) => callTool("optimize_pdf", { document_id: merged.document_id, max_bytes });
  const least = Number(/(\d+) bytes/.exec((await failureOf(optimized(5000))).message)[1]);
  const { bytes, size_after } = await withFile(await optimized(least), "pw");
  assertEquals([bytes.length, bytes.length <= least], [size_after, true]);
});
