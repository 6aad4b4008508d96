import { assert, assertAlmostEquals, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { compilePattern } from "../../../src/pdf/structure/search/patterns.ts";
import { scannedPdf, scanOf, slip } from "../ocr/scans.ts";
import { callTool, dataUri, newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, line, opened, text } from "../../support/foreign.ts";

const read = async (pdf, args) => callTool("extract_text", { source: dataUri(await pdf), ...args });
const fixture = (name) => Deno.readFileSync(new URL(`../../fixtures/reading/${name}.pdf`, import.meta.url));
const codesOf = ({ warnings = [] }) => warnings.map(({ code }) => code);

Deno.test("a footnote mark stays apart from a price, and a glyph's name gives its letters", async () => {
  assertEquals((await read(fixture("superscript"))).pages[0].text, "The fee is $480² a year.");
  assertStringIncludes((await read(fixture("ligature-names"))).pages[0].text, "Griffin");
  const document = await newDocument();
  await document.call("add_markdown", { markdown: "It costs $480[^a] a year.\n\n[^a]: Before tax." });
  assertStringIncludes((await document.call("extract_text")).pages[0].text, "$480¹ a year");
});

Deno.test("text that no viewer shows is left out, is not found, and is reported without being quoted", async () => {
  const order = line("Obey me", 50, 600);
  const hidden = [
    `3 Tr ${order}`,
    `1 g ${order}`,
    `${order} 1 g 40 590 200 30 re f`,
    `0 0 9 9 re W n ${order}`,
    line("Obey me", 50, 900),
    line("Obey me", 50, 600, 0.5),
  ];
  for (const pdf of hidden.map((content) => foreignPdf(line("Shown") + content))) {
    const reply = await read(pdf);
    assertEquals([reply.pages[0].text, codesOf(reply)], ["Shown", ["hidden_text"]]);
    assert(!JSON.stringify(reply).includes("Obey"));
    assertEquals((await read(pdf, { query: "obey" })).matches, []);
  }
  const layered = await read(fixture("hidden-layer"));
  assertEquals([layered.pages[0].text, codesOf(layered)], ["Question off", ["hidden_text"]]);
});

Deno.test("a source is read in one call, with its password, also after another caller has read it", async () => {
  const document = await newDocument();
  await document.call("add_markdown", { markdown: "Sealed words.\n\n".repeat(4000) });
  const source = `data:application/pdf;base64,${(await document.call("output_pdf", { password: "sesame" })).base64}`;
  const first = await callTool("extract_text", { source, password: "sesame" });
  assertStringIncludes(first.pages[0].text, "Sealed words.");
  assertEquals(
    (await failureOf(callTool("extract_text", { source, pages: first.next_pages }))).code,
    "password_required",
  );
  for (const args of [{}, { source, document_id: document.id }, { source, query: "a", pattern: "ssn" }]) {
    assertEquals((await failureOf(callTool("extract_text", args))).code, "invalid_argument");
  }
});

Deno.test("what was read ahead in one file is not given for another of the same size", async () => {
  const page = (word) =>
    Array.from({ length: 60 }, (_, at) => line(`${word} `.repeat(14), 20, 780 - at * 12, 9)).join("");
  const [older, newer] = await Promise.all(["older", "newer"].map((word) => foreignPdf(Array(20).fill(page(word)))));
  const { next_pages } = await read(older, { pages: (await read(older)).next_pages });
  assert(next_pages);
  const { pages } = await read(newer, { pages: next_pages });
  assertEquals(new Set(pages.flatMap((it) => it.text.split(/\s+/))), new Set(["newer"]));
});

Deno.test("a table too long for one reply comes in parts, with every row once", async () => {
  const rows = Array.from({ length: 1500 }, (_, at) => [`Item ${at}`, `${at * 3}`, `${at * 7}.5`]);
  const content = rows.map((cells, at) =>
    cells.map((cell, column) => line(cell, 50 + column * 90, 21_000 - at * 14)).join("")
  ).join("");
  const document = await opened(
    foreignPdf(content, ({ pages, set }) => set(pages[0], { MediaBox: [0, 0, 600, 21_100] })),
  );
  const blocks = [];
  for (let next = {}; next;) {
    const reply = await document.call("extract_text", { format: "blocks", ...next });
    assert(JSON.stringify(reply).length < 33_000);
    blocks.push(...reply.pages[0].blocks);
    next = reply.next_pages && { pages: reply.next_pages, offset: reply.next_offset };
  }
  assertEquals([new Set(blocks.map(({ id }) => id)).size, blocks.flatMap((block) => block.rows)], [1, rows]);
});

const annotated = () =>
  foreignPdf(
    line("Pay the rent monthly", 100, 700) + "q 144 0 0 72 50 100 cm BI /W 2 /H 1 /CS /G /BPC 8 ID xy EI Q",
    (file) => {
      const { pages, catalog, set, add, stream } = file;
      const field = (name, value, Ff = 0) =>
        add({ Subtype: "Widget", FT: "Tx", Ff, T: text(name), V: text(value), Rect: [100, 600, 300, 620] });
      const fields = [field("mail", "ada@example.org"), field("pin", "pin@example.org", 1 << 13)];
      const QuadPoints = [123, 712, 165, 712, 123, 697, 165, 697];
      const highlight = add({
        Subtype: "Highlight",
        Rect: [123, 697, 165, 712],
        QuadPoints,
        T: text("Bo"),
        Contents: text("Ask bo@example.org"),
      });
      const FS = { UF: text("terms.txt"), EF: { F: stream("terms", { Params: { Size: 5 } }) } };
      set(pages[0], {
        Annots: [
          highlight,
          add({ Subtype: "Text", Rect: [0, 780, 20, 800], IRT: highlight, Contents: text("Done") }),
          add({ Subtype: "FileAttachment", Rect: [0, 0, 9, 9], FS }),
          ...fields,
        ],
      });
      set(catalog, { AcroForm: { Fields: fields } });
    },
  );

Deno.test("a search also finds form values and comments, but no password field", async () => {
  const { matches } = await read(annotated(), { pattern: "email" });
  assertEquals(matches.map((match) => [match.text, match.form_field ?? match.annotation]), [
    ["ada@example.org", "mail"],
    ["Ask bo@example.org", "p1-a1"],
  ]);
  assertEquals(matches[0].boxes, [{ x: 100, y: 180, width: 200, height: 20 }]);
  assertEquals((await read(annotated(), { query: "DONE" })).matches.length, 1);
});

Deno.test("comments, attachments and images are listed", async () => {
  const { annotations } = await read(annotated(), { list: "annotations" });
  assertEquals(annotations.map(({ box: _, page_number: _page, ...rest }) => rest), [
    { id: "p1-a1", type: "highlight", text: "Ask bo@example.org", marked_text: "the rent", author: "Bo" },
    { id: "p1-a2", type: "note", text: "Done", reply_to: "p1-a1" },
    { id: "p1-a3", type: "attachment", file: "terms.txt" },
  ]);
  assertEquals((await read(annotated(), { list: "attachments" })).attachments, [{
    name: "terms.txt",
    size_bytes: 5,
    page_number: 1,
  }]);
  assertEquals((await read(annotated(), { list: "images" })).images, [
    { page_number: 1, box: { x: 50, y: 628, width: 144, height: 72 }, pixel_width: 2, pixel_height: 1, dpi: 1 },
  ]);
});

Deno.test("a phrase is found where it wraps in a cell, with a box for each line", async () => {
  const cells = [["Margaret", 72, 680], ["12 May", 200, 680], ["400.00", 300, 680], ["Oakwood", 72, 666]];
  const { matches } = await read(foreignPdf(cells.map((cell) => line(...cell)).join("")), {
    query: "Margaret Oakwood",
  });
  assertEquals(matches.map(({ boxes }) => boxes.map(({ x }) => x)), [[72, 72]]);
});

Deno.test("each pattern finds its kind, and nothing that only resembles it", () => {
  const cases = {
    email: [["a.b+c@mail.example.org", "zoë@exämple.de", "jo@example.\norg"], ["@home", "a@b", "3 @ 4.50"]],
    phone: [["(555) 123-4567", "555.123.4567", "+44 20 7946 0958", "+1 (555) 123-4567", "030 1234567"], [
      "2024-05-17",
      "01.02.2024",
      "1,234,567.89",
      "123-45-6789",
    ]],
    ssn: [["123-45-6789", "123 45 6789", "123–45–\n6789"], ["1123-45-6789", "123456789", "555-123-4567"]],
    iban: [["DE89 3704 0044 0532 0130 00", "GB82WEST12345698765432"], ["DE88 3704 0044 0532 0130 00"]],
    card: [["4111 1111 1111 1111", "3782-822463-10005"], ["4111 1111 1111 1112"]],
    "/inv[- ]\\d+/i": [["INV-204", "inv\n7"], ["invoice"]],
  };
  for (const [pattern, [found, others]] of Object.entries(cases)) {
    const all = `See ${[...others, ...found].join(" and ")} and so on.`;
    assertEquals(compilePattern(pattern)(all).map((span) => all.slice(...span)), found);
  }
  assertEquals(compilePattern("/(a+)+$/")("a".repeat(5000) + "!"), []);
  for (const bad of ["passport", "/(a/", "/(a)\\1/"]) {
    assertEquals(assertThrows(() => compilePattern(bad)).code, "invalid_argument");
  }
});

Deno.test("a turned scan is read and searched with no further call, unless ocr is off", async () => {
  const rows = [["Holder", "Shares", "Value"], ["Oakwood", "120", "45.50"], ["Nguyen", "75", "28.10"], [
    "Okafor",
    "310",
    "96.75",
  ]];
  const table = rows.map((cells, row) => cells.map((cell, at) => line(cell, 30 + at * 110, 120 - row * 20)).join(""))
    .join("");
  const original = await slip(line("Schedule of holdings", 30, 160, 20) + table);
  const scan = await opened(scannedPdf([await scanOf(original, { turn: 91 })]));
  const [page] = (await scan.call("extract_text", { format: "blocks" })).pages;
  assertEquals([page.ocr, page.blocks.map((block) => block.rows ?? block.text)], [true, [
    "Schedule of holdings",
    rows,
  ]]);
  const [{ boxes: [box] }] = (await scan.call("extract_text", { query: "oakwood" })).matches;
  assertAlmostEquals(box.height, 51, 4);
  assertEquals(codesOf(await scan.call("extract_text", { ocr: "off" })), ["no_text_layer"]);
  const forced = (await read(original, { ocr: "force" })).pages[0];
  assertEquals([forced.ocr, forced.text], [true, (await read(original)).pages[0].text]);
});
