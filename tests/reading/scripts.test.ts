import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { newDocument } from "../support/engine.ts";
import { foreignPdf, handleOf, opened } from "../support/foreign.ts";
import { dataOf, everythingIn, objectsIn, redacted } from "../redaction/redacted.ts";
import { SAMPLES } from "../text/samples.ts";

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

Deno.test("a term is found once and removed in a line that mixes directions, on a turned page too", async () => {
  const upright = await composed(Object.keys(MIXED)), terms = Object.values(MIXED);
  for (const document of [upright, handleOf(await upright.call("select_pages", { rotate: 90 }))]) {
    const result = handleOf(await document.call("redact_pdf", { terms }));
    assertEquals(result.result.counts, terms.map(() => 1));
    const [text] = await result.pageTexts();
    assert(!/عبدالله|Acme|2024|Globex|שלום|4567/.test(text) && /سلام تام/.test(text) && /means peace/.test(text), text);
  }
});

const hex = (text) => Buffer.from(text, "utf16le").swap16().toString("hex");

/** As browsers and office programs write: each glyph has a code from 1 on, its own text and its width. */
function shapedPdf(glyphs, content) {
  const entries = glyphs.map(([text], at) => `<000${at + 1}> <${hex(text)}>`);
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
  assert(!/\0[\x01\x02]/.test(await everythingIn(result.bytes)));
});

Deno.test("a ligature's letters and a bracket that is named by its shape come in reading order", async () => {
  const bytes = await shapedPdf(
    [["(", 300], ["م", 500], ["لا", 600], ["س", 800], [")", 300]],
    "<00010002000300040005> Tj",
  );
  assertEquals(await (await opened(bytes)).pageTexts(), ["(سلام)"]);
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
  await document.call("add_text", { text: "倉庫 abc" });
  await document.call("add_page");
  await document.call("add_text", { text: "王小明倉庫 xyz" });
  const kept = handleOf(await document.call("select_pages", { pages: "1" }));
  const maps = async (source) => {
    const objects = await objectsIn(await source.pdf());
    const all = objects.filter((object) => object.contents).map((stream) => dataOf(stream).toString("latin1"))
      .filter((data) => data.includes("beginbf")).join().toLowerCase();
    return [..."倉a王明xz"].filter((letter) => new RegExp(`> ?<${hex(letter)}>`).test(all));
  };
  assertEquals([await maps(document), await maps(kept)], [[..."倉a王明xz"], [..."倉a"]]);
  assertEquals(await kept.pageTexts(), ["倉庫 abc"]);
});
