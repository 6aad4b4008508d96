import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { UserError } from "../../src/model/errors.ts";
import { newDocument } from "../support/engine.ts";
import { needs, readPages, renderPixels } from "../support/readers.ts";

const PAYMENT = "BCD\n002\n1\nSCT\n\nMüller & Söhne\nDE89370400440532013000\nEUR12.30\n\n\nInvoice 7";

async function pageWith(args, settings) {
  const document = await newDocument({ page_size: "300x220", margin: 10, ...settings });
  await document.call("add_barcode", args);
  return document.pdf();
}

/** The page as PDFium draws it, in a format that both decoders read. */
async function photograph(pdf) {
  const { width, height, data } = await renderPixels(pdf, { scale: 4 });
  const grey = Uint8Array.from({ length: width * height }, (_, index) => data[index * 4]);
  return new Blob([`P5 ${width} ${height} 255\n`, grey]).bytes();
}

async function decode(args, program, ...options) {
  const file = await Deno.makeTempFile({ suffix: ".pgm" });
  try {
    await Deno.writeFile(file, await photograph(await pageWith(args)));
    return new TextDecoder().decode((await new Deno.Command(program, { args: [...options, file] }).output()).stdout);
  } finally {
    await Deno.remove(file);
  }
}

Deno.test(needs("zbarimg", "QR, Code 128 and EAN-13 decode from the rendered page"), async () => {
  const cases = [
    ["qr", "https://example.com/pay?id=1&x=^FNC1"],
    ["qr", PAYMENT],
    ["qr", "請求書 ^^ Київ 😀"],
    ["qr", "0123456789abcdef".repeat(60)],
    ["code128", "INV-2026-000042"],
    ["code128", "a^b (x)\t~"],
    ["code128", "7"],
    ["ean13", "4006381333931"],
    ["ean13", "978-0-306-40615", "9780306406157"],
  ];
  for (const [type, data, read = data] of cases) {
    assertEquals(await decode({ type, data }, "zbarimg", "--quiet", "--raw", "--nodbus"), `${read}\n`);
  }
});

Deno.test(needs("dmtxread", "Data Matrix decodes from the rendered page"), async () => {
  for (const data of ["A", "Lot 42^7", "0123456789abcdef".repeat(10)]) {
    assertEquals(await decode({ type: "datamatrix", data }, "dmtxread", "-N1"), data);
  }
  // This decoder prints the mark that declares UTF-8, and does not act on it.
  assertStringIncludes(await decode({ type: "datamatrix", data: "Größe 10 €" }, "dmtxread", "-N1"), "Größe 10 €");
});

Deno.test("a code keeps a white quiet zone on a dark ground, inside the width that was asked for", async () => {
  const document = await newDocument({ margin: 0 });
  await document.call("add_html", { html: `<div style="background:black;height:300pt"></div>` });
  // 21 modules and 4 on each side, at 4 pt each.
  await document.call("add_barcode", { type: "qr", data: "A", x: 100, y: 100, width: 116 });
  const pixels = await renderPixels(await document.pdf());
  assertEquals(pixels.ink(100, 100, 116, 116), pixels.ink(116, 116, 84, 84));
  assertEquals([pixels.at(118, 118), pixels.at(198, 118), pixels.at(218, 150)], new Array(3).fill([0, 0, 0]));
});

Deno.test("linear codes print their data as real text, with EAN-13's check digit", async () => {
  const printed = async (args) => (await readPages(await pageWith(args)))[0].text.replace(/\s/g, "");
  assertEquals(await printed({ type: "code128", data: "INV-42" }), "INV-42");
  assertEquals(await printed({ type: "ean13", data: "400638133393" }), "4006381333931");
});

Deno.test("data that cannot be encoded or scanned is refused with its cause, and nothing is added", async () => {
  const document = await newDocument({});
  const cases = [
    [{ type: "ean13", data: "4006381333932" }, "should be 1"],
    [{ type: "ean13", data: "12345" }, "12 digits"],
    [{ type: "code128", data: "Größe" }, '"ö"'],
    [{ type: "code128", data: "x".repeat(81) }, "too long"],
    [{ type: "qr", data: "x".repeat(2400) }, "too long"],
    [{ type: "qr", data: "語".repeat(5000) }, "too long"],
    [{ type: "qr", data: "1".repeat(1e6) }, "too long"],
    [{ type: "datamatrix", data: "é".repeat(900) }, "too long"],
    [{ type: "datamatrix", data: "é".repeat(3000) }, "too long"],
    [{ type: "qr", data: "\ud83d" }, "surrogate"],
    [{ type: "qr", data: "x", width: 10 }, "needs 21 pt"],
  ];
  for (const [args, cause] of cases) await assertRejects(() => document.call("add_barcode", args), UserError, cause);
  assert(document.stored().entries.length === 0);
});
