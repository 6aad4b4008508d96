import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { UserError } from "../../../src/model/errors.ts";
import { oddMarkup } from "../../paint/odd-markup.ts";
import { DESIGNED } from "../../paint/support.ts";
import { dataUri, newDocument } from "../../support/engine.ts";
import { needs, withPdfjs } from "../../support/readers.ts";
import { BOTH, EVERYTHING, invoice, ODDITIES, pdfFrom, TRANSLUCENT_PNG } from "./documents.ts";
import { verapdf } from "./verapdf.ts";

const SETTINGS = { title: "Tom & Jerry <(2026)>", author: "Zoë", conformance: BOTH };
const SEED = Number(Deno.env.get("SEED") ?? 4), RUNS = Number(Deno.env.get("RUNS") ?? 6);
const OLDER = { ...SETTINGS, conformance: ["pdfa-2b", "pdfua-1"] };

/** The first page's structure as pdf.js sees it, such as `L(LI(Lbl LBody))`. To it, `FENote` is `Note`. */
async function outlineOfTags(calls) {
  const show = ({ role, children }) => {
    const inner = children.filter((child) => child.role).map(show).join(" ");
    return inner ? `${role}(${inner})` : role;
  };
  const tree = await withPdfjs(await pdfFrom(calls, SETTINGS), async (pdf) => (await pdf.getPage(1)).getStructTree());
  return tree.children[0].children.map(show).join(" ");
}

async function languageOf(text, settings) {
  const bytes = await pdfFrom([["add_text", { text }]], { ...SETTINGS, ...settings });
  return withPdfjs(bytes, async (pdf) => (await pdf.getMetadata()).info.Language);
}

Deno.test(
  needs(
    "verapdf",
    "veraPDF passes each level on every block kind in six scripts, and on designed, odd and random documents",
  ),
  async () => {
    const files = {}, claimed = {};
    const add = async (name, calls, settings) => {
      files[name] = await pdfFrom(calls, settings);
      claimed[name] = settings.conformance.map((level) => level.replace("pdf", "PDF/").toUpperCase());
    };
    const all = [...EVERYTHING, ...Object.values(DESIGNED).map((html) => ["add_html", { html }])];
    const attachments = [{ source: dataUri(invoice()), name: "factur-x.xml" }, {
      source: dataUri("a,b"),
      name: "Zoë.csv",
    }];
    await add("everything", all, SETTINGS);
    await add("everything in PDF 1.7", all, OLDER);
    await add("an invoice", EVERYTHING, { ...SETTINGS, conformance: ["pdfa-3b", "pdfua-1"], attachments });
    await add("attachments", EVERYTHING, { ...SETTINGS, conformance: ["pdfa-4f", "pdfua-2"], attachments });
    await add("archive alone", [...EVERYTHING, ["add_image", { source: TRANSLUCENT_PNG }]], {
      conformance: ["pdfa-4"],
    });
    await add("accessibility alone", EVERYTHING, { conformance: ["pdfua-2"] });
    for (const [name, calls] of Object.entries(ODDITIES)) await add(name, calls, SETTINGS);
    await add("all oddities in PDF 1.7", Object.values(ODDITIES).flat(), OLDER);
    for (let seed = SEED; seed < SEED + RUNS; seed++) {
      await add(`random ${seed}`, [["add_html", { html: oddMarkup(seed, 150).html }]], seed % 3 ? SETTINGS : OLDER);
    }

    const reports = await verapdf(files);
    assertEquals(Object.entries(reports).flatMap(([name, { broken }]) => broken.map((rule) => `${name}: ${rule}`)), []);
    for (const name in files) {
      assertEquals(reports[name].standards.map((level) => level.toUpperCase()), claimed[name], name);
    }
  },
);

Deno.test("headings, lists, tables, figures, links and notes each get their tags", async () => {
  const markdown = `# Title\n\n[TOC]\n\n## Part\n\n- item\n\n|A|B|\n|-|-|\n|1|2|\n
![Red](${TRANSLUCENT_PNG})\n\n[link](https://example.com) and a note[^1]\n\n[^1]: Note.`;
  const tags = await outlineOfTags([["add_markdown", { markdown }]]);
  for (
    const part of [
      "H1 TOC(TOCI(",
      "H2 L(LI(Lbl LBody",
      "Table(TR(TH",
      "TR(TD",
      "Figure",
      "P(Link Reference",
      "Note(Lbl P)",
    ]
  ) {
    assertStringIncludes(tags, part);
  }
});

Deno.test("headers, footers and repeated table heads stay out of the structure", async () => {
  const bytes = await pdfFrom([
    ["set_header_footer", { header: { left: "Top" }, footer: { left: "Bottom" } }],
    ["add_table", { rows: [["Head"], ...new Array(60).fill(["cell"])] }],
  ], SETTINGS);
  const { items } = await withPdfjs(
    bytes,
    async (pdf) => (await pdf.getPage(2)).getTextContent({ includeMarkedContent: true }),
  );
  let tag;
  const hidden = new Set(), read = new Set();
  for (const item of items) {
    if (item.type) tag = item.tag;
    else if (item.str.trim()) (tag === "Artifact" ? hidden : read).add(item.str);
  }
  assertEquals([[...hidden], [...read]], [["Top", "Head", "Bottom"], ["cell"]]);
});

Deno.test("every fault is reported at once with its block, and fixing them is enough", async () => {
  const document = await newDocument({ conformance: BOTH });
  const first = await document.call("add_image", { source: TRANSLUCENT_PNG });
  const second = await document.call("add_image", { source: TRANSLUCENT_PNG, alt: " " });
  const text = await document.call("add_text", { text: "Klingon \u{10fffd}" });
  await document.call("set_header_footer", { footer: { left: "\u0378" } });

  const { code, message } = await assertRejects(() => document.pdf(), UserError);
  assertEquals(code, "conformance_failed");
  const places = `${first.block_id} (page 1), ${second.block_id} (page 1)`;
  for (const part of ["no title", "no alt text", places, "U+10FFFD", "U+0378", text.block_id, "the footer"]) {
    assertStringIncludes(message, part);
  }

  await document.call("add_image", { source: TRANSLUCENT_PNG, alt: "Red", replace: first.block_id });
  await document.call("remove_block", { block_id: second.block_id });
  await document.call("add_markdown", { markdown: "# A title", replace: text.block_id });
  await document.call("set_header_footer", { footer: {} });
  assertStringIncludes(new TextDecoder().decode(await document.pdf()), "<pdfuaid:part>2<");
});

Deno.test("private-use characters in a title or an alt text break PDF/UA only", async () => {
  const calls = [["add_image", { source: TRANSLUCENT_PNG, alt: "\ue001" }]];
  const { message } = await assertRejects(() => pdfFrom(calls, { title: "\ue000", conformance: BOTH }), UserError);
  assertStringIncludes(message, "title or author");
  assertStringIncludes(message, "U+E001");
  assert((await pdfFrom(calls, { title: "\ue000", conformance: ["pdfa-4"] })).length > 0);
});

Deno.test("a missing glyph breaks PDF/A too, and the page can still be rendered", async () => {
  const document = await newDocument({ conformance: ["pdfa-4"] });
  await document.call("add_text", { text: "\u0378" });
  await assertRejects(() => document.pdf(), UserError, "U+0378");
  assertEquals((await document.call("render_page", { page_number: 1 })).kind, "image");
});

Deno.test("a file claims only what was asked for", async () => {
  for (const conformance of [[], ["pdfa-4"], ["pdfua-2"]]) {
    const file = new TextDecoder().decode(await pdfFrom([], { title: "T", conformance }));
    assertEquals(file.includes("pdfaid"), conformance.includes("pdfa-4"));
    assertEquals(file.includes("pdfuaid"), conformance.includes("pdfua-2"));
  }
});

Deno.test("PDF/UA takes its language from the text unless one is given", async () => {
  const samples = {
    en: "Invoice 42",
    de: "Wir danken für die Bestellung und liefern morgen.",
    fr: "Merci pour votre commande, qui est dans le camion.",
    uk: "Київ і Львів",
    ar: "مرحبا بالعالم، فاتورة PDF",
    ja: "本日は晴れ、明日は雨。",
    zh: "这是仓库的库存",
    th: "สวัสดี",
  };
  for (const [language, text] of Object.entries(samples)) assertEquals(await languageOf(text), language);
  assertEquals(await languageOf("Invoice", { language: "de-CH" }), "de-CH");
  assertEquals(await languageOf("Invoice", { conformance: [] }), null);
});
