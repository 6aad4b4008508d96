import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { PDFDict } from "pdf-lib";
import { fontOf } from "../../../src/pdf/content/fonts/font-of.ts";
import { newDocument } from "../../support/engine.ts";
import { foreignPdf, handleOf, opened, text } from "../../support/foreign.ts";
import { everythingIn, objectsIn, redacted } from "../redact/redacted.ts";
import { SAMPLES } from "../../text/samples.ts";

// Model-written lines that mix directions, each with a term to find in it.
const MIXED = {
  "السيد محمد عبدالله (المدير العام) وصل إلى القاهرة": "عبدالله (المدير",
  "رقم الطلب 12345 باسم Acme Ltd في سلام تام": "Acme Ltd",
  "تم الدفع [نقدا] بتاريخ 2024-05-17 بمبلغ ١٢٣٤ دينار": "2024-05-17",
  "חשבון 98765 של Globex (UK) 2 נסגר היום": "98765 של Globex",
  "The word שלום עולם means peace (really).": "word שלום",
  "הטלפון שלו הוא 050 123 4567 בערב": "050 123 4567",
};

async function composed(lines) {
  const document = await newDocument();
  for (const text of lines) await document.call("add_text", { text });
  return opened(await document.pdf());
}

Deno.test("every script reads back as it was typed", async () => {
  const lines = [...Object.values(SAMPLES), ...Object.keys(MIXED)];
  const texts = await (await composed(lines)).pageTexts();
  assertEquals(texts.join("\n").split("\n"), lines);
});

Deno.test("each cell of a row is read in its own direction", async () => {
  const document = await newDocument();
  await document.call("add_table", { rows: [["Customer number", "דוד Oakley (מנהל)", "12 items"]] });
  assertEquals((await document.call("extract_text")).pages[0].text, "Customer number דוד Oakley (מנהל) 12 items");
});

Deno.test("a term is found once and removed in a line that mixes directions, on a turned page too", async () => {
  const upright = await composed(Object.keys(MIXED)), terms = Object.values(MIXED);
  for (const document of [upright, handleOf(await upright.call("select_pages", { rotate: 90 }))]) {
    const result = handleOf(await document.call("redact_pdf", { terms }));
    assertEquals(result.result.counts, terms.map(() => 1));
    const [text] = await result.pageTexts();
    assert(!/عبدالله|Acme|2024|Globex|שלום|4567/.test(text) && /سلام تام/.test(text) && /means peace/.test(text), text);
  }
});

const codeOf = (index) => (index + 1).toString(16).padStart(4, "0");
const hex = (text) => Buffer.from(text, "utf16le").swap16().toString("hex");

/** As browsers and office programs write: each glyph has a code from 1 on, its own text and its width. */
function shapedPdf(glyphs, content) {
  const entries = glyphs.map(([text], at) => `<${codeOf(at)}> <${hex(text)}>`);
  return foreignPdf(`BT /X 20 Tf 100 600 Td ${content} ET`, ({ add, stream, resource }) => {
    const W = [1, glyphs.map(([, width]) => width)], BaseFont = "ABCDEF+Shaped";
    resource(
      "Font",
      "X",
      add({
        Type: "Font",
        Subtype: "Type0",
        BaseFont,
        Encoding: "Identity-H",
        DescendantFonts: [add({ Type: "Font", Subtype: "CIDFontType2", BaseFont, W, FontDescriptor: { Flags: 4 } })],
        ToUnicode: stream(`begincmap ${entries.length} beginbfchar ${entries.join("\n")} endbfchar endcmap`),
      }),
    );
  });
}

Deno.test("a syllable of several glyphs is read once, and removed whole", async () => {
  const bytes = await shapedPdf(
    [["ি", 400], ["ক", 800], ["শ", 600]],
    `/Span <</ActualText <feff${hex("কি")}>>> BDC <0001> Tj 8 0 Td <0002> Tj EMC 16 0 Td <0003> Tj`,
  );
  assertEquals(await (await opened(bytes)).pageTexts(), ["কিশ"]);
  const result = await redacted(bytes, { terms: ["কি"] });
  assertEquals(await result.pageTexts(), ["শ"]);
  const content = await everythingIn(result.bytes);
  assert(!content.includes("\0\x01") && !content.includes("\0\x02"));
});

Deno.test("a ligature's letters and a bracket that is named by its shape come in reading order", async () => {
  const bytes = await shapedPdf(
    [["(", 300], ["م", 500], ["لا", 600], ["س", 800], [")", 300]],
    "<00010002000300040005> Tj",
  );
  assertEquals(await (await opened(bytes)).pageTexts(), ["(سلام)"]);
});

Deno.test("whatever the glyphs and their order, no letter or digit is lost or doubled", async () => {
  const glyphs = [..."אبa1٢()-. ", "\u064e", "\u200c", "لا", "\u{1e900}"].map((
    text,
  ) => [text, /[\p{M}\p{Cf}]/u.test(text) ? 0 : 500]);
  const letters = (text) => text.match(/[\p{L}\p{N}]/gu).sort();
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(glyphs.length - 1), fc.constantFrom(0, 0, -300, -2000))),
      async (shown) => {
        const all = [[0, 0], ...shown];
        const bytes = await shapedPdf(glyphs, `[${all.map(([at, gap]) => `${gap} <${codeOf(at)}>`).join(" ")}] TJ`);
        assertEquals(
          letters((await (await opened(bytes)).pageTexts())[0]),
          letters(all.map(([at]) => glyphs[at][0]).join("")),
        );
      },
    ),
    { seed: 5, numRuns: 60 },
  );
});

Deno.test("a font with no Unicode map does not spoil the right-to-left text beside it", async () => {
  const bytes = await foreignPdf(
    "BT /Z 12 Tf 50 300 Td (4) Tj ET",
    ({ add, resource }) => resource("Font", "Z", add({ Type: "Font", Subtype: "Type1", BaseFont: "ZapfDingbats" })),
  );
  const stamped = await (await opened(bytes)).call("stamp_pdf", {
    stamps: [{ text: "דוד (המנהל) הגיע", anchor: "top" }],
  });
  assertEquals(await handleOf(stamped).pageTexts(), ["דוד (המנהל) הגיע\n✔"]);
});

Deno.test("the word before a term keeps its last mark, and the term loses its own", async () => {
  const bytes = await shapedPdf(
    [["ท", 600], ["ี", 0], ["ส", 600], ["ม", 600], ["์", 0]],
    "<000100020003000400050001> Tj",
  );
  const [text] = await (await redacted(bytes, { terms: ["สม์"] })).pageTexts();
  assertEquals(text.replace(/\s/g, ""), "ทีท");
});

Deno.test("letters that only a page left out showed are gone from the fonts that it shared", async () => {
  const document = await newDocument();
  await document.call("add_text", { text: "倉庫 é" });
  await document.call("add_page");
  await document.call("add_text", { text: "王小明倉庫 ñø" });
  const kept = handleOf(await document.call("select_pages", { pages: "1" }));
  const maps = async (source) => {
    const objects = await objectsIn(await source.pdf());
    const texts = objects.flatMap((object) =>
      object instanceof PDFDict
        ? [...fontOf(object).unicodeMap?.codes() ?? []].map((code) => hex(fontOf(object).unicodeMap.textOf(code)))
        : []
    );
    return [..."倉é王明ñø"].filter((letter) => texts.some((text) => text.toLowerCase() === hex(letter)));
  };
  assertEquals([await maps(document), await maps(kept)], [[..."倉é王明ñø"], [..."倉é"]]);
  assertEquals(await kept.pageTexts(), ["倉庫 é"]);
});

Deno.test("upright columns keep a number that is set across, and a last glyph that stands alone", async () => {
  const columns = [["令", "和", "12", "年", "に"], ["担", "当", "山", "田", "太"], ["郎"]];
  const content = columns.flatMap((squares, column) =>
    squares.map((square, row) =>
      `BT /J 12 Tf ${/\d/.test(square) ? 50 : 100} Tz ${500 - column * 20} ${700 - row * 12} Td <${
        Buffer.from(square, "utf16le").swap16().toString("hex")
      }> Tj ET\n`
    )
  );
  const document = await opened(foreignPdf(content.join(""), ({ add, resource }) => {
    const CIDSystemInfo = { Registry: text("Adobe"), Ordering: text("Japan1"), Supplement: 2 };
    const DescendantFonts = [add({ Type: "Font", Subtype: "CIDFontType0", BaseFont: "HeiseiMin-W3", CIDSystemInfo })];
    resource("Font", "J", add({ Type: "Font", Subtype: "Type0", Encoding: "UniJIS-UCS2-H", DescendantFonts }));
  }));
  assertEquals(await document.pageTexts(), ["令和12年に\n担当山田太\n郎"]);
  const left = handleOf(await document.call("redact_pdf", { terms: ["山田太郎"] }));
  assertEquals(await left.pageTexts(), ["令和12年に\n担当"]);
});
