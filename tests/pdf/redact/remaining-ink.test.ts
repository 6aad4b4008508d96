// Writing in a picture that a person reads, and that one reading in grey does not.
import { assert, assertEquals } from "@std/assert";
import { deflateSync } from "node:zlib";
import jpeg from "jpeg-js";
import { LETTER, scannedPdf, scanOf, slip } from "../ocr/scans.ts";
import { foreignPdf, line } from "../../support/foreign.ts";
import { readPages, renderPixels } from "../../support/readers.ts";
import { outlines, widthOf } from "./hostile-pages.ts";
import { everythingIn, redacted } from "./redacted.ts";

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

function asJpeg(scan, quality) {
  const { width, height } = scan, rgba = new Uint8Array(4 * scan.data.length).map((_, at) => scan.data[at >> 2]);
  const format = { Subtype: "Image", ColorSpace: "DeviceRGB", BitsPerComponent: 8, Filter: "DCTDecode" };
  const { data } = jpeg.encode({ width, height, data: rgba }, quality);
  return scannedPdf([scan], {
    extend: ({ resource, stream }) =>
      resource("XObject", "Scan0", stream(data, { ...format, Width: width, Height: height })),
  });
}

/** How often the term was removed, or why the call failed. */
const outcomeOf = (bytes) =>
  redacted(bytes, { terms, accept_unverified: true }).then(({ result }) => result.counts[0], ({ code }) => code);

Deno.test("pale writing goes from among dark text, and hue-only writing from each of several grounds", async () => {
  const pages = {
    watermark: `0.9 g ${slanted("Oakwood", 64)} 0 g ${body}`,
    "a watermark of 2%": `0.98 g ${slanted("Oakwood", 64)} 0 g ${body}`,
    "a pencilled note": `${body} 0.91 g ${line("ask Oakwood", 150, 15)}`,
    "a red stamp over the text": `${body} 0.8 0 0 rg ${slanted("Oakwood", 40)}`,
    "pale in a box": `0.5 G 96 94 200 18 re S 0.85 g ${line("Ms Oakwood", 100, 99, 11)} 0 g ${line("Client", 40, 99)}`,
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

Deno.test("a word goes, or fails the page, when it is blacked out, struck through, mirrored, spelt out or bent", async () => {
  const sentence = line("Dear friend Oakwood, many thanks", 20, 100, 14), [x, width] = [96, widthOf("Oakwood", 14)];
  const legend = "OAKWOOD HOLDINGS";
  const bent = [...legend].map((letter, at) => {
    const angle = 2.9 - widthOf(legend.slice(0, at), 17) / 70, [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return `BT /F1 16 Tf ${
      [sin, -cos, cos, sin, 190 + 70 * cos, 60 + 70 * sin].map((n) => n.toFixed(3)).join(" ")
    } Tm (${letter}) Tj ET`;
  });
  const pages = {
    "under a marker": `0.2 g ${x - 2} 96 ${width + 4} 17 re f 0 g ${sentence}`,
    mirrored: `${line(LETTER[1], 15, 160)} -1 0 0 1 380 0 cm ${line("Ms Oakwood", 40, 100, 14)}`,
    "spelt out": `${line("Name", 20, 100, 14)} 18 Tc ${line("OAKWOOD", 100, 100, 14)}`,
    "along a circle": bent.join("\n"),
  };
  for (const [name, content] of Object.entries(pages)) assertEquals(await outcomeOf(photographOf(content)), 1, name);
  const struck = `${sentence} ${x} 103 ${width} 0.8 re ${x} 105.5 ${width} 0.8 re f`;
  assert([1, "redaction_unverified"].includes(await outcomeOf(photographOf(struck))));
});

Deno.test("the bars of a chart are no writing", async () => {
  const bars = Array.from({ length: 40 }, (_, at) => `${20 + 8 * at} 50 4 ${22 + at * 7 % 9} re`).join(" ");
  assertEquals(await outcomeOf(photographOf(`0.1 0.7 0.1 rg ${bars} f 0 g 10 50 m 360 50 l S`)), 0);
});

Deno.test("a watermark of outlines leaves the live text over it, and one in a scan says what it took", async () => {
  const mark = `q 0.85 g 0.93 0.37 -0.37 0.93 50 40 cm ${outlines({ word: "Oakwood", x: 0, y: 0, size: 64 })} Q\n`;
  const before = await slip(mark + body), { bytes, codes } = await redacted(before, { terms });
  assertEquals([(await readPages(bytes))[0].text, codes], [(await readPages(before))[0].text, []]);
  assertEquals(/\d c\s|artifact bmc/.test(await everythingIn(bytes)), false);
  assertEquals((await redacted(photographOf(mark + body), { terms })).codes, ["other_words_removed"]);
});

Deno.test("glyphs that pass for dingbats and bare pen strokes are read, and a gradient of samples is not vouched for", async () => {
  const dingbats = foreignPdf("BT /T 14 Tf 50 600 Td (1234556) Tj ET", ({ resource, add, stream }) => {
    const letters = [..."Oakwod"], Widths = letters.map((letter) => widthOf(letter, 1000));
    const CharProcs = Object.fromEntries(
      letters.map((
        word,
        at,
      ) => [`a${at + 1}`, stream(`${Widths[at]} 0 d0 ${outlines({ word, x: 0, y: 0, size: 1000 })}`)]),
    );
    const metrics = {
      FontBBox: [0, -200, 900, 900],
      FontMatrix: [0.001, 0, 0, 0.001, 0, 0],
      FirstChar: 49,
      LastChar: 54,
      Widths,
    };
    resource(
      "Font",
      "T",
      add({
        Type: "Font",
        Subtype: "Type3",
        ...metrics,
        CharProcs,
        Encoding: { Differences: [49, ...Object.keys(CharProcs)] },
      }),
    );
  });
  assertEquals(await outcomeOf(dingbats), 1);

  const strokes = outlines({ word: "Oakwood", x: 100, y: 500, size: 12 }).split(/\sh\s/)
    .map((shape) => shape.match(/[\d.]+ [\d.]+(?= [mlc])/g)?.join(" ").split(" ").map(Number) ?? []);
  const pen = foreignPdf(
    "",
    ({ set, pages, add }) =>
      set(pages[0], { Annots: [add({ Subtype: "Ink", Rect: [90, 490, 180, 520], InkList: strokes })] }),
  );
  assertEquals(await outcomeOf(pen), 1);

  const gradient = foreignPdf("/S sh", ({ pdf, set, stream }) => {
    const Function = stream(new Uint8Array(400), {
      FunctionType: 0,
      Domain: [0, 1, 0, 1],
      Range: [0, 1],
      Size: [40, 10],
      BitsPerSample: 8,
    });
    set(pdf.getPage(0).node.Resources(), { Shading: { S: { ShadingType: 1, ColorSpace: "DeviceGray", Function } } });
  });
  assertEquals(await outcomeOf(gradient), "redaction_unverified");
});

Deno.test("a word goes from a dark fold, from a hatching, and when each letter has another colour", async () => {
  const sentence = line("Ms Oakwood wrote", 100, 100, 14),
    steps = (count, draw) => Array.from({ length: count }, (_, at) => draw(at)).join("\n");
  const colors = ["1 0 0", "0.93 0.93 0", "0 0 0.5", "0 0.93 0.93", "0 0 0", "1 0.75 0.8", "0 0.5 0"];
  const pages = {
    "a fold down the sheet": `${steps(30, (at) => `${1 - at / 44} g ${124 + at} 0 1.2 200 re f`)} 0 g ${sentence}`,
    "a fold along the row": `${steps(12, (at) => `${1 - at / 18} g 0 ${94 + at} 380 1.2 re f`)} 0 g ${sentence}`,
    hatching: `0.6 G 1.5 w ${steps(90, (at) => `${6 * at - 160} 0 m ${6 * at + 40} 200 l S`)} ${sentence}`,
    "a paragraph on a cross-hatching": `0.45 G 0.7 w ${
      steps(100, (at) => `${6 * at - 200} 0 m ${6 * at} 200 l ${6 * at} 0 m ${6 * at - 200} 200 l S`)
    } ${body} ${line("Ask Ms Oakwood for the key", 15, 186, 11)}`,
    colours: `BT /F1 20 Tf 100 100 Td ${steps(7, (at) => `${colors[at]} rg (${"Oakwood"[at]}) Tj`)} ET`,
  };
  for (const [name, content] of Object.entries(pages)) assertEquals(await outcomeOf(photographOf(content)), 1, name);
});

Deno.test("a small watermark under the text goes or fails the page", async () => {
  for (const mark of [slanted("Oakwood", 14, 80), slanted("Oakwood", 22, 80), line("Oakwood", 80, 100, 22)]) {
    const outcome = await outcomeOf(photographOf(`0.84 g ${mark} 0 g ${body}`));
    assert([1, "redaction_unverified"].includes(outcome), `${mark}: ${outcome}`);
  }
});

Deno.test("a word goes from the foot of a seal, where its letters touch", async () => {
  const legend = "THE OAKWOOD TRUST";
  const bent = [...legend].map((letter, at) => {
    const angle = widthOf(legend.slice(0, at), 13.5) / 60 - 1.3, [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const matrix = [cos, sin, -sin, cos, 190 + 60 * sin, 120 - 60 * cos].map((n) => n.toFixed(3));
    return `BT /F1 14 Tf ${matrix.join(" ")} Tm (${letter}) Tj ET`;
  });
  assertEquals(await outcomeOf(photographOf(bent.join("\n"))), 1);
});

Deno.test("a word goes when its letters are black and pale by turns, from a scribble, and from a dark stamp across print", async () => {
  let seed = 1;
  const random = (most) => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) % 65521 % most;
  const place = () => `${random(480) - 50} ${random(300) - 50}`;
  const scribble = Array.from({ length: 120 }, () => `${place()} m ${place()} ${place()} ${place()} c S`).join("\n");
  const patch = "90 80 150 50 re W n";
  const byTurns = [..."Oakwood"].map((letter, at) => `${at % 2 ? 0.86 : 0} g (${letter}) Tj`).join(" ");
  const pages = {
    "by turns": `BT /F1 18 Tf 100 100 Td ${byTurns} ET`,
    scribble: `${patch} 0.35 G ${scribble} ${line("Pay to Oakwood", 110, 100, 14)}`,
    "white on a scribble": `${patch} 0.1 g 0 0 380 200 re f 0.65 G ${scribble} 1 g ${line("Oakwood", 110, 100, 16)}`,
    stamp: `${body} 0.25 g 0.25 G 2 Tr 1.5 w ${slanted("OAKWOOD", 24, 90)}`,
  };
  for (const [name, content] of Object.entries(pages)) assertEquals(await outcomeOf(photographOf(content)), 1, name);
});

Deno.test("a small level watermark in a grainy scan goes or fails the page, and the scan alone fails nothing", async () => {
  const scan = async (mark) =>
    scannedPdf([await scanOf(await slip(`0.8 g ${mark} 0 g ${body}`), { dpi: 150, noise: 8 })]);
  assert([1, "redaction_unverified"].includes(await outcomeOf(scan(line("Oakwood", 80, 110, 17)))));
  assertEquals(await outcomeOf(scan("")), 0);
});

Deno.test("a term goes from a scan whose recognised layer has it wrong, and so does the wrong word", async () => {
  const layer = `3 Tr ${line("Dear Ms 0akvv00d, thank you", 15, 160)}`;
  const before = scannedPdf([await scanOf(await slip(line("Dear Ms Oakwood, thank you", 15, 160)))], { over: layer });
  const { bytes, result } = await redacted(before, { terms }), [{ text }] = await readPages(bytes);
  assertEquals([result.counts, /Dear Ms.*thank you/s.test(text), /akv/.test(text)], [[1], true, false]);
});

Deno.test("a scrawl on the line of a form fails the page, and the empty form with its leaders does not", async () => {
  const form = `${line("Name of applicant:", 15, 100, 11)} 0.5 w 110 98 m 300 98 l S ${line("in full", 140, 88, 8)}
    ${line(`Date ${". ".repeat(45)}`, 15, 50, 11)}`;
  // Loops of uneven heights, which are no letters that OCR knows.
  const scrawl = [14, 26, 11, 13, 24, 10, 22].map((height, at) => {
    const x = 135 + 12 * at;
    return `${x} 100 m ${x + 19} ${100 + 1.3 * height} ${x - 9} ${100 + 1.3 * height} ${x + 9} 100 c S`;
  });
  assertEquals(await outcomeOf(photographOf(`${form} 1.3 w ${scrawl.join(" ")}`)), "redaction_unverified");
  assertEquals(await outcomeOf(photographOf(form)), 0);
});

Deno.test("a watermark as faint as a JPEG's ringing goes or fails the page, and the ringing fails nothing", async () => {
  const scan = async (mark) => asJpeg(await scanOf(await slip(`0.97 g ${mark} 0 g ${body}`), { blur: 1 }), 35);
  assert([1, "redaction_unverified"].includes(await outcomeOf(scan(slanted("OAKWOOD", 40)))));
  assertEquals(await outcomeOf(scan("")), 0);
});

Deno.test("a small watermark that keeps within the boxes of the words over it goes or fails the page", async () => {
  const close = Array.from({ length: 12 }, (_, at) => line(LETTER[1 + at % 3], 15, 175 - 13 * at, 12)).join("");
  const mark = "0.8 g BT /F1 15 Tf 0.95 0.31 -0.31 0.95 120 92 Tm (Oakwood) Tj ET";
  const scan = await scanOf(await slip(`${mark} 0 g ${close}`), { noise: 12 });
  assert([1, "redaction_unverified"].includes(await outcomeOf(scannedPdf([scan]))));
});

Deno.test("a word goes from across the edge of a panel, between the two tones or close to one", async () => {
  for (const ink of [0.6, 0.33]) {
    const content = `0.25 g 40 40 300 66 re f ${ink} g ${line("OAKWOOD", 130, 100, 18)}`;
    assertEquals(await outcomeOf(photographOf(content)), 1, String(ink));
  }
});
