import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { Buffer } from "node:buffer";
import { newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, line, opened, text, withRevision } from "../../support/foreign.ts";
import { needs, readPages, runOn, withPdfjs } from "../../support/readers.ts";
import { assertOnlyBoxesChanged, dataOf, everythingIn, objectsIn, redacted } from "./redacted.ts";

const terms = ["Oakley"];
const wordsIn = async (bytes) =>
  (await readPages(bytes)).map((page) => page.text.split(/\s+/).filter(Boolean).join(" "));

/** Holds the term in every place that a PDF has for text. */
async function riddledPdf() {
  const content = `${line("Dear Oakley, hello")}/Inner Do\n% by Oakley\n/OC /Layer BDC ${
    line("hidden Oakley", 50, 500)
  } EMC
    /Span <</MCID 0 /Alt (about Oakley)>> BDC ${line("tagged", 50, 400)} EMC ${line("outside Oakley", 700, 900)}
    /Span <</ActualText (Oakley)>> BDC ${line("0ak1ey", 50, 300)} EMC /Pattern cs /Tiles scn 300 100 200 100 re f`;
  const bytes = await foreignPdf(content, async ({ pdf, catalog, pages, set, add, stream, form, resource }) => {
    const shown = (words) => ({ N: form(line(words, 2, 5), { BBox: [0, 0, 150, 20] }) });
    const layer = add({ Type: "OCG", Name: text("Oakley's layer") });
    resource("XObject", "Inner", form(line("nested OAKLEY text", 50, 650)));
    resource("XObject", "Unused", form(line("unused Oakley")));
    resource("Properties", "Layer", layer);
    resource(
      "Pattern",
      "Tiles",
      form(line("Oakley", 0, 5), { PatternType: 1, PaintType: 1, TilingType: 1, XStep: 60, YStep: 20 }),
    );
    const field = add({
      Subtype: "Widget",
      FT: "Tx",
      T: text("name"),
      V: text("Mr Oakley"),
      Rect: [300, 700, 450, 720],
      AP: shown("Mr Oakley"),
    });
    const choice = add({
      Subtype: "Widget",
      FT: "Btn",
      T: text("Oakley agrees"),
      V: "Oakley",
      AS: "Oakley",
      Rect: [9, 9, 20, 20],
      AP: { N: { Oakley: form("") } },
    });
    const Annots = [
      field,
      choice,
      add({
        Subtype: "Text",
        T: text("J. Oakley"),
        Contents: text("Ask oakley"),
        RC: stream("<p>Oak<b>ley</b></p>"),
        Rect: [0, 0, 9, 9],
      }),
      add({ Subtype: "Stamp", Rect: [300, 600, 450, 620], AP: shown("Seen by Oakley") }),
      add({ Subtype: "Link", Rect: [0, 30, 9, 39], A: { S: "URI", URI: text("https://example.org/%4Fakley") } }),
      add({ Subtype: "Link", Rect: [0, 50, 9, 59], Dest: text("about-oakley") }),
    ];
    set(pages[0], { Annots, Thumb: stream("thumbnail Oakley"), PieceInfo: { Editor: { Private: stream("Oakley") } } });
    await pdf.attach(Buffer.from("Oakley"), "notes.txt");
    await pdf.flush();
    set(catalog.lookup(catalog.context.obj("Names")), {
      Dests: { Names: [text("a"), [pages[0], "FitB"], text("about-oakley"), [pages[0], "Fit"]] },
    });
    set(catalog, {
      AcroForm: { Fields: [field, choice], XFA: stream("<name>Oakley</name>") },
      Outlines: add({ First: add({ Title: text("On Oakley"), Dest: [pages[0], "Fit"] }) }),
      Metadata: stream(
        '<x:xmpmeta xmlns:x="x" pdf:Keywords="oakley"><dc:title>On &#79;akley &amp; co</dc:title></x:xmpmeta>',
        { Type: "Metadata" },
      ),
      StructTreeRoot: add({ Type: "StructTreeRoot", K: add({ S: "Figure", Alt: text("Oakley at home") }) }),
      OCProperties: { OCGs: [layer], D: { OFF: [layer] } },
      OpenAction: { S: "JavaScript", JS: stream("var who = 'Oakley'") },
    });
    pdf.setTitle("File on Oakley");
  });
  return withRevision(bytes, { 900: "(Oakley, in an earlier revision)" });
}

Deno.test("a term leaves every place in the file, and the words around it stay", async () => {
  const { bytes, codes, result } = await redacted(riddledPdf(), { terms });
  const everything = await everythingIn(bytes);
  assertEquals(everything.match(/.{0,30}(akley|0ak1ey|>ley).{0,30}/g), null);
  for (
    const kept of ["file on [redacted]", "[redacted] at home", "mr [redacted]", "seen by", "on [redacted] &#38; co"]
  ) assertStringIncludes(everything, kept);
  assertEquals((await readPages(bytes))[0].items.map((item) => item.text.trim()), [
    "Dear",
    ", hello",
    "nested",
    "text",
    "hidden",
    "tagged",
  ]);
  assertEquals(codes, ["xfa_removed", "attachments_removed"]);
  assert(result.counts[0] >= 20);
  await withPdfjs(bytes, async (pdf) => {
    const { dest } = (await (await pdf.getPage(1)).getAnnotations()).findLast((annotation) => annotation.dest);
    assertEquals((await pdf.getDestination(dest))[1].name, "Fit");
  });
});

Deno.test({
  ...needs(["qpdf", "pdftotext"], "the term is in neither pdftotext's output nor qpdf's"),
  async fn() {
    const before = await riddledPdf();
    const { bytes } = await redacted(before, { terms });
    for (
      const command of [["pdftotext", "{}", "-"], [
        "qpdf",
        "--qdf",
        "--object-streams=disable",
        "--preserve-unreferenced",
        "{}",
        "-",
      ]]
    ) {
      const holdsTerm = async (file) => /oakley/i.test((await runOn(file, ...command)).stdout);
      assertEquals([await holdsTerm(before), await holdsTerm(bytes)], [true, false]);
    }
    assertEquals((await runOn(bytes, "qpdf", "--check", "{}")).code, 0);
  },
});

Deno.test("the text around a term stays in place, whichever operators set it", async () => {
  const before = await foreignPdf(`BT /F1 14 Tf 2 Tc 5 Tw 80 Tz 18 TL 50 750 Td (one Oakley two) Tj ( three) Tj
    (four Oakley) ' (five) Tj 9 1 (Oakley six \\(7\\)) " 0 -30 TD [(eight O) 80 (ak) -40 (ley) -900 (nine)] TJ
    T* 4 Ts <74656e204f616b6c6579> Tj T* (eleven) Tj 1.5 0 0 1.5 60 500 Tm (Oak) Tj (ley twelve) Tj 0 -20 Td (end) Tj ET`);
  const { matches } = await (await opened(before)).call("extract_text", { query: "Oakley" });
  const { bytes, result } = await redacted(before, { terms });
  assertEquals(result.counts, [6]);
  await assertOnlyBoxesChanged(before, bytes, matches.flatMap(({ boxes }) => boxes));
});

Deno.test("the widths of removed letters are not left behind by a producer that places each one", async () => {
  const steps = [9.33, 6.67, 6.01, 2.66, 6.68, 6.02];
  const letters = [..."Oakley"].map((letter, at) => `(${letter}) Tj ${steps[at]} 0 Td`).join(" ");
  const { bytes } = await redacted(foreignPdf(`BT /F1 12 Tf 50 700 Td ${letters} (!) Tj ET`), { terms });
  const content = (await objectsIn(bytes)).filter((object) => object.contents).map(dataOf).join();
  assertEquals(content.match(/BT[^]*ET/)[0].replace(/\s+/g, " "), "BT /F1 12 Tf 1 0 0 1 87.37 700 Tm [<21>] TJ ET");
});

Deno.test("a term is removed across hyphenation, a line break and a page break", async () => {
  const pages = [
    line("see Oak-") + line("ley and Jo", 50, 686) + line("Lee, then Jo", 50, 672) + line("Page 1", 50, 30),
    line("Report", 50, 780) + line("Lee again"),
  ];
  const { bytes, result } = await redacted(foreignPdf(pages), { terms: ["oakley", "Jo Lee"] });
  assertEquals([await wordsIn(bytes), result.counts], [["see and , then Page 1", "Report again"], [1, 2]]);
});

Deno.test("a composed document loses a term in any script, from its fonts too, and keeps its tags", async () => {
  const document = await newDocument({ conformance: ["pdfua-2"], language: "en" });
  await document.call("add_markdown", {
    markdown: "# For Griffith\n\n联系人是王小明先生\n\nالسيد محمد هنا\n\nश्री किताब यहाँ",
  });
  const before = await document.pdf();
  const wanted = ["griffith", "王小明", "محمد", "किताब"];
  const boxes = [];
  for (const query of wanted) boxes.push(...(await document.call("extract_text", { query })).matches[0].boxes);
  const { bytes, pageTexts, codes } = await redacted(before, { terms: wanted });
  assertEquals(
    (await pageTexts())[0].split(/\s+/).sort(),
    ["For", "联系人是", "先生", "السيد", "هنا", "श्री", "यहाँ"].sort(),
  );
  await assertOnlyBoxesChanged(before, bytes, boxes);
  const streamsOf = async (file) => (await objectsIn(file)).filter((object) => object.contents).map(dataOf);
  const [old, now] = [await streamsOf(before), await streamsOf(bytes)];
  assertEquals([old, now].map((streams) => /<738b>/i.test(streams.join())), [true, false]);
  const fontsIn = (streams) => streams.filter((data) => data.includes("glyf"));
  assertEquals(fontsIn(now).filter((font) => !fontsIn(old).some((other) => other.equals(font))).length, 4);
  assertEquals([codes, (await everythingIn(bytes)).includes("structtreeroot")], [["conformance_removed"], true]);
});

Deno.test("a term that matches nothing fails unless the call accepts it, and a pattern does not", async () => {
  const bytes = await foreignPdf(line("Oakley")), terms = ["Oakley", "Oaklee"];
  const { code, message } = await failureOf(redacted(bytes, { terms, reviewed_pages: "1" }));
  assertEquals([code, message.includes("terms[1]"), message.includes("Oak")], ["redaction_unverified", true, false]);
  assertEquals((await redacted(bytes, { terms, accept_unverified: true })).codes, ["term_not_found"]);
  const { result, codes } = await redacted(bytes, { terms: ["Oakley"], patterns: ["iban"] });
  assertEquals([result.counts, codes], [[1, 0], []]);
});

Deno.test("a term that survives fails the call, even when unverified pages are accepted", async () => {
  // Each round of removal brings the next pair of halves together.
  const nested = foreignPdf(line(`${"Johnathan ".repeat(6)}${"Oakley ".repeat(6)}`, 20, 700, 8));
  const { code } = await failureOf(redacted(nested, { terms: ["Johnathan Oakley"], accept_unverified: true }));
  assertEquals(code, "redaction_failed");
});

Deno.test("a call with nothing to remove is refused", async () => {
  const document = await opened(foreignPdf(line("Oakley")));
  const outside = { page_number: 1, x: 900, y: 10, width: 50, height: 50 };
  for (const args of [{}, { terms: [" - "] }, { regions: [outside] }, { regions: [{ ...outside, x: 0, width: 0 }] }]) {
    assertEquals((await failureOf(document.call("redact_pdf", args))).code, "invalid_argument");
  }
});
