import { assertEquals } from "@std/assert";
import jpeg from "jpeg-js";
import { dataUri, newDocument } from "../../support/engine.ts";
import { needs, withPdfjs } from "../../support/readers.ts";
import { verapdf } from "../write/verapdf.ts";
import { document, stream } from "./files.ts";
import { photograph } from "./photographs.ts";
import { edited } from "./results.ts";

const source = dataUri(new Uint8Array(jpeg.encode(photograph(300, 200)).data));
const box = (y, more) => ({ page_number: 1, x: 100, y, width: 120, height: 20, ...more });

const ANNOTATIONS = [
  ...["highlight", "underline", "strikeout", "box"].map((type) => ({ type, query: "thirty days" })),
  { type: "note", query: "Rent", text: "Too soon?", author: "Ann" },
  box(300, { type: "text", text: "См. ниже" }),
  box(330, { type: "link", text: "2" }),
  box(360, { type: "link", text: "https://example.com" }),
];
const FIELDS = [
  box(400, { name: "name", label: "Your name" }),
  box(430, { name: "agree", type: "checkbox" }),
  box(460, { name: "plan", type: "radio", options: ["A", "B"] }),
  box(490, { name: "city", type: "dropdown", options: ["Oslo", "Rome"] }),
  box(520, { name: "signed", type: "signature" }),
];
const VALUES = Object.entries({ name: "Zoë Київ", agree: "true", plan: "B", city: "Rome" }).map(([name, value]) => ({
  name,
  value,
}));
const STEPS = [
  ["annotate_pdf", { annotations: ANNOTATIONS }],
  ["annotate_pdf", { remove: ["p1-a2"], annotations: [{ type: "note", reply_to: "p1-a1", text: "Yes" }] }],
  ["add_form_fields", { fields: FIELDS }],
  ["fill_form", { fields: VALUES }],
  ["replace_text", { replacements: [{ find: "Lease", replace: "Zürich quiz" }] }],
  ["set_metadata", { author: "Ann", outline: [{ title: "End", page_number: 2 }] }],
  ["stamp_pdf", {
    stamps: [{ text: "DRAFT", opacity: 0.3 }, { source, anchor: "top", size: 60 }, { text: "Paid", x: 300, y: 300 }],
  }],
  ["fill_form", { flatten: true }],
  ["optimize_pdf", { image_dpi: 30 }],
];

async function lease(conformance) {
  const html = '<h1>Lease</h1><p>Rent is due in thirty days.</p><p style="break-before: page">The end.</p>';
  return (await newDocument({ title: "Contract", language: "en", conformance, html })).pdf();
}

Deno.test(needs("verapdf", "a conforming file still conforms after each edit that adds to it"), async () => {
  const files = {}, expected = {};
  for (
    const [conformance, standards] of [[["pdfa-4", "pdfua-2"], ["PDF/A-4", "PDF/UA-2"]], [["pdfa-2b", "pdfua-1"], [
      "PDF/A-2b",
      "PDF/UA-1",
    ]]]
  ) {
    let bytes = await lease(conformance);
    for (const [step, [tool, args]] of STEPS.entries()) {
      const name = `${conformance} ${step} ${tool}`;
      files[name] = bytes = (await edited(bytes, tool, args)).bytes;
      expected[name] = { standards, broken: [] };
    }
  }
  assertEquals(await verapdf(files), expected);
});

Deno.test("what is added to a tagged page is read after its text, and before the next page", async () => {
  let bytes = await lease(["pdfua-2"]);
  bytes = (await edited(bytes, "annotate_pdf", { annotations: [ANNOTATIONS[0], ANNOTATIONS[6]] })).bytes;
  bytes = (await edited(bytes, "add_form_fields", { fields: [FIELDS[0]] })).bytes;
  bytes =
    (await edited(bytes, "stamp_pdf", { stamps: [{ text: "Paid", x: 9, y: 9, pages: "1" }, { text: "DRAFT" }] })).bytes;
  const tree = await withPdfjs(bytes, async (pdf) => (await pdf.getPage(1)).getStructTree());
  assertEquals(tree.children[0].children.map(({ role, alt }) => alt ?? role), [
    "H1",
    "P",
    "Highlight",
    "Link",
    "Your name",
    "P",
  ]);
});

Deno.test("a claim goes, with a warning, when what is added breaks it", async () => {
  const lostBy = async (bytes, tool, args) =>
    (await edited(bytes, tool, args)).warnings?.find(({ code }) => code === "conformance_removed")?.message.match(
      /PDF\/\w+/g,
    );
  const archive = (part, channels) =>
    document(["Rent"], {
      catalog: "/Metadata @xmp/OutputIntents[<</S/GTS_PDFA1/DestOutputProfile @profile>>]",
      objects: { xmp: stream(`<rdf:Description pdfaid:part="${part}"/>`), profile: stream("", `/N ${channels}`) },
    });
  const marked = (type) => ({ annotations: [{ type, query: "Rent" }] }), both = await lease(["pdfa-4", "pdfua-2"]);
  assertEquals(await lostBy(archive(1, 3), "annotate_pdf", marked("underline")), undefined);
  assertEquals(await lostBy(archive(1, 3), "annotate_pdf", marked("highlight")), ["PDF/A"]);
  assertEquals(await lostBy(archive(2, 4), "annotate_pdf", marked("underline")), ["PDF/A"]);
  assertEquals(await lostBy(both, "stamp_pdf", { stamps: [{ source, x: 9, y: 9 }] }), ["PDF/UA"]);
  assertEquals(await lostBy(both, "stamp_pdf", { stamps: [{ text: "\u{10fffd}" }] }), ["PDF/A", "PDF/UA"]);
  assertEquals(await lostBy(both, "stamp_pdf", { stamps: [{ text: "\uf001", x: 9, y: 9 }] }), ["PDF/UA"]);
  assertEquals(await lostBy(both, "set_metadata", { outline: [{ title: "\ue000", page_number: 1 }] }), ["PDF/UA"]);
  const essay = { annotations: [{ type: "note", query: "Rent", text: "ж".repeat(17_000) }] };
  assertEquals(await lostBy(archive(2, 3), "annotate_pdf", essay), ["PDF/A"]);
  assertEquals(await lostBy(both, "replace_text", { replacements: [{ find: "end", replace: "\uf001" }] }), ["PDF/UA"]);
  const filled = async (file, value) =>
    lostBy((await edited(file, "add_form_fields", { fields: [{ ...FIELDS[0], y: 200 }] })).bytes, "fill_form", {
      fields: [{ name: "name", value }],
    });
  assertEquals(await filled(both, "\uf001"), ["PDF/UA"]);
  assertEquals(await filled(archive(2, 3), "ж ".repeat(8500)), ["PDF/A"]);
});

Deno.test("PDF/A-1 is no longer claimed once a font has lost its list of letters with a page", async () => {
  const archive = (list) =>
    document(["Rent", "Quiz"], {
      catalog: "/Metadata @xmp",
      objects: {
        xmp: stream('<rdf:Description pdfaid:part="1"/>'),
        font: "<</Type/Font/Subtype/Type1/BaseFont/AAAAAA+Serif/FirstChar 0/LastChar 255" +
          `/Widths[${"500 ".repeat(256)}]/FontDescriptor @descriptor/ToUnicode @letters>>`,
        letters: stream("1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <51> <0051> endbfchar"),
        descriptor: `<</Type/FontDescriptor/FontName/AAAAAA+Serif/Flags 32${list}>>`,
      },
    });
  const codesOf = async (list, pages) => (await edited(archive(list), "select_pages", { pages })).codes;
  const list = "/CharSet(/R/e/n/t/Q/u/i/z)";
  assertEquals(await codesOf(list, "1"), ["conformance_removed"]);
  assertEquals([await codesOf(list, "2,1"), await codesOf("", "1")], [[], []]);
});
