// Writing in a picture that a person reads, and that one reading in grey does not.
import { assert, assertEquals } from "@std/assert";
import { deflateSync } from "node:zlib";
import { LETTER, scannedPdf, scanOf, slip } from "../ocr/scans.ts";
import { line } from "../support/foreign.ts";
import { renderPixels } from "../support/readers.ts";
import { redacted } from "./redacted.ts";

const terms = ["Oakwood"];
const body = [...LETTER.slice(1), ...LETTER.slice(1), ...LETTER.slice(1)]
  .map((text, at) => line(text, 15, 170 - 16 * at, 11)).join("");
const slanted = (word, size, x = 50) => `BT /F1 ${size} Tf 0.93 0.37 -0.37 0.93 ${x} 40 Tm (${word}) Tj ET`;

async function photographOf(content) {
  const { width, height, data } = await renderPixels(await slip(content), { scale: 2.5 });
  const samples = deflateSync(Uint8Array.from(data.filter((_, at) => at % 4 < 3)));
  const format = { Subtype: "Image", ColorSpace: "DeviceRGB", BitsPerComponent: 8, Filter: "FlateDecode" };
  return scannedPdf([{ width, height, data: new Uint8Array(), scale: 2.5 }], {
    extend: ({ resource, stream }) =>
      resource("XObject", "Scan0", stream(samples, { ...format, Width: width, Height: height })),
  });
}

/** How often the term was removed, or why the call failed. */
const outcomeOf = (bytes) =>
  redacted(bytes, { terms, accept_unverified: true }).then(({ result }) => result.counts[0], ({ code }) => code);

Deno.test("pale writing goes from among dark text, and hue-only writing from each of several grounds", async () => {
  const pages = {
    watermark: `0.9 g ${slanted("Oakwood", 64)} 0 g ${body}`,
    "a pencilled note": `${body} 0.91 g ${line("ask Oakwood", 150, 15)}`,
    "a red stamp over the text": `${body} 0.8 0 0 rg ${slanted("Oakwood", 40)}`,
    "dark on dark": `0.1 g 100 40 200 50 re f 0.2 g ${line("Oakwood", 130, 60, 16)} 0 g ${line("Figures", 20, 150)}`,
    "a second ground": `0 0.6 0 rg 10 110 360 80 re f 1 0.1 0 rg ${line("Figures and plans for the north", 20, 150, 22)}
      0.69 0.69 0 rg 100 30 150 40 re f 0.56 0.63 1 rg ${line("Oakwood", 120, 45, 14)}`,
  };
  for (const [name, content] of Object.entries(pages)) assertEquals(await outcomeOf(photographOf(content)), 1, name);
});

Deno.test("a watermark that the text over it leaves in pieces is not vouched for", async () => {
  const hollow = `q 0.7 G 1 Tr ${slanted("Oakwood", 64)} Q ${body}`;
  assert([1, "redaction_unverified"].includes(await outcomeOf(photographOf(hollow))));
});

Deno.test("a lone line in grain or blur goes or fails the page, and grain alone fails nothing", async () => {
  const lone = await slip(`0.2 g ${line("Ms Oakwood", 100, 100, 14)}`);
  for (const roughness of [{ noise: 60, blur: 3 }, { noise: 110 }, { noise: 90, blur: 1 }, { blur: 12, noise: 30 }]) {
    const outcome = await outcomeOf(scannedPdf([await scanOf(lone, { dpi: 150, ...roughness })]));
    assert([1, "redaction_unverified"].includes(outcome), JSON.stringify(roughness));
  }
  assertEquals(await outcomeOf(scannedPdf([await scanOf(await slip(""), { dpi: 150, noise: 70 })])), 0);
});

Deno.test("a highlighter, a shaded row and the back of the sheet fail nothing", async () => {
  const back = `q 0.94 g -1 0 0 1 380 -7 cm ${body} Q`,
    marks = "1 1 0.3 rg 40 150 150 14 re f 0.92 g 10 100 360 16 re f";
  assertEquals(await outcomeOf(photographOf(`${back} ${marks} 0 g ${body}`)), 0);
});
