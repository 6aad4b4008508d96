// A document's own fonts. Adobe's Source Sans, under the OFL, comes in every format.
import { Buffer } from "node:buffer";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import * as fc from "fast-check";
import { decodePDFRawStream, PDFDict, PDFDocument, PDFName } from "pdf-lib";
import { withPackages } from "../../config/assets.ts";
import { fontStack } from "../../src/text/fallback.ts";
import { FontReader } from "../../src/text/font-reader.ts";
import { HarfBuzzFont } from "../../src/text/harfbuzz.ts";
import { rangeReader, Sfnt } from "../../src/text/sfnt.ts";
import { traceGlyph } from "../../src/text/trace.ts";
import { shapeLine } from "../../src/text/typeset.ts";
import { webFontProblem } from "../../src/text/web-fonts.ts";
import { unpackFont } from "../../src/text/woff.ts";
import { dataUri } from "../support/engine.ts";
import { copiedLines, fontNames, setHtml } from "./support.ts";

const SOURCE = "source-sans@3.52.0";
const FILES = await withPackages([SOURCE], (folderOf) => {
  const read = (path) => Deno.readFileSync(join(folderOf(SOURCE), path));
  return {
    ttf: read("TTF/SourceSans3-Regular.ttf"),
    woff: read("WOFF/TTF/SourceSans3-Regular.ttf.woff"),
    woff2: read("WOFF2/TTF/SourceSans3-Regular.ttf.woff2"),
    light: read("WOFF2/OTF/SourceSans3-Light.otf.woff2"),
    variable: read("WOFF2/VF/SourceSans3VF-Upright.ttf.woff2"),
  };
});

const face = (bytes, more = "") => `@font-face { font-family: Own; src: url(${dataUri(bytes)}); ${more} }`;
const page = (css, body) => `<!doctype html><style>${css} body { font-family: Own, Courier }</style>${body}`;
const rule = (bytes, weight = [400, 400]) => ({ family: "own", weight, italic: false, bytes });
const glyphCount = (bytes) => new Sfnt(rangeReader(bytes)).table("maxp").getUint16(4);

function withLicence(flags) {
  const bytes = Buffer.from(FILES.ttf);
  bytes.writeUInt16BE(flags, bytes.readUInt32BE(bytes.indexOf("OS/2") + 8) + 8);
  return new Uint8Array(bytes);
}

Deno.test("WOFF and WOFF2 unpack to the glyphs and widths of the plain file", () => {
  const plain = new HarfBuzzFont(FILES.ttf, {});
  for (const packed of [FILES.woff, FILES.woff2]) {
    const font = new HarfBuzzFont(unpackFont(packed), {});
    for (let id = 0; id < glyphCount(FILES.ttf); id += 3) {
      assertEquals([font.advance(id), traceGlyph(font, id).join()], [plain.advance(id), traceGlyph(plain, id).join()]);
    }
  }
});

Deno.test("@font-face sets the text, by weight and by range, and the list supplies the rest", async () => {
  const css = face(FILES.woff2, "unicode-range: U+20-7E") + face(FILES.light, "font-weight: 300");
  const { bytes, warnings } = await setHtml(page(css, `<p>Office é</p><p style="font-weight: 200">fjord</p>`));
  assertEquals(warnings, []);
  assertEquals(fontNames(bytes).sort(), ["Cousine-Regular", "SourceSans3-Light", "SourceSans3-Regular"]);
  assertEquals(await copiedLines(bytes, "PDFium"), ["Office é", "fjord"]);
});

Deno.test("a variable font takes any weight within its rule's range", () => {
  const webFonts = [rule(FILES.variable, [300, 800])];
  const widths = [200, 300, 450, 620, 800, 900].map((weight) =>
    shapeLine("Hamburgefonstiv", { family: "own", size: 10, color: 0, weight, webFonts }).width
  );
  assertEquals([widths[0], widths[5]], [widths[1], widths[4]]);
  for (let i = 2; i < 5; i++) assert(widths[i] > widths[i - 1]);
});

Deno.test("one document's font is unknown to the next, and is freed", async () => {
  await setHtml(page(face(FILES.woff2), "<p>a</p>"));
  assertEquals(fontNames((await setHtml(page("", "<p>a</p>"))).bytes), ["Cousine-Regular"]);

  const held = (() => {
    const style = { family: "own", size: 10, color: 0, webFonts: [rule(FILES.ttf.slice())] };
    shapeLine("remembered words", style);
    return new WeakRef(fontStack(style).primary);
  })();
  await new Promise((resolve) => setTimeout(resolve));
  globalThis.gc();
  assertEquals(held.deref(), undefined);
});

Deno.test("a font that cannot be used is named, and the next family sets the text", async () => {
  const cases = [[FILES.woff2.subarray(0, 9000), /damaged/], [withLicence(0x200), /forbids embedding its outlines/]];
  for (const [file, reason] of cases) {
    const { bytes, warnings } = await setHtml(page(face(file), "<p>a</p>"));
    assertMatch(warnings.map((warning) => warning.message).join(), reason);
    assertEquals(fontNames(bytes), ["Cousine-Regular"]);
  }
});

Deno.test("a font whose licence forbids subsets is embedded with all of its glyphs", async () => {
  const embeddedGlyphs = async (file) => {
    const { context } = await PDFDocument.load((await setHtml(page(face(file), "<p>a</p>"))).bytes);
    const key = PDFName.of("FontFile2");
    const [, descriptor] = context.enumerateIndirectObjects().find(([, object]) =>
      object instanceof PDFDict && object.has(key)
    );
    return glyphCount(decodePDFRawStream(descriptor.lookup(key)).decode());
  };
  assertEquals(await embeddedGlyphs(FILES.ttf), 2);
  assert(await embeddedGlyphs(withLicence(0x100)) >= glyphCount(FILES.ttf));
});

Deno.test("a packed font with damaged bytes is either usable or refused with a reason", async () => {
  // The tables of a WOFF2 file are damaged inside its compression, which would otherwise catch every change.
  const reader = new FontReader(FILES.woff2).skip(48), header = Buffer.from(FILES.woff2);
  for (let i = 0; i < header.readUInt16BE(12); i++) {
    const flags = reader.byte();
    if ((flags & 63) === 63) reader.tag();
    reader.base128();
    if (((flags & 63) >> 1 === 5) === (flags >> 6 === 0)) reader.base128();
  }
  const packed = reader.take(header.readUInt32BE(20)), tables = brotliDecompressSync(packed);
  const repacked = (changed) => {
    const data = brotliCompressSync(changed, { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } });
    const file = Buffer.concat([FILES.woff2.subarray(0, packed.byteOffset - FILES.woff2.byteOffset), data]);
    file.writeUInt32BE(data.length, 20);
    return file;
  };
  const damaged = (source, reach) =>
    fc.array(fc.tuple(fc.nat(reach), fc.nat(255)), { minLength: 1 }).map((changes) => {
      const bytes = Uint8Array.from(source);
      for (const [at, value] of changes) bytes[at] = value;
      return bytes;
    });
  const files = fc.oneof(damaged(FILES.woff, 400), damaged(FILES.woff2, 130), damaged(tables, 120_000).map(repacked));
  const holds = (bytes) =>
    assertMatch(webFontProblem(rule(bytes)) ?? "sound", /^(sound|is damaged|holds|has a licence)/);
  await fc.assert(fc.property(files, holds), { seed: 7, numRuns: 60 });
});
