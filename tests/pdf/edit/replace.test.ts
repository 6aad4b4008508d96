import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { newDocument } from "../../support/engine.ts";
import { failureOf, foreignPdf, line, text } from "../../support/foreign.ts";
import { pdfiumText, readPages, renderPixels } from "../../support/readers.ts";
import { differenceOf } from "./photographs.ts";
import { bookmarksOf, edited, everythingIn, opened } from "./results.ts";

const replaced = async (bytes, ...pairs) =>
  edited(await bytes, "replace_text", {
    replacements: pairs.map(([find, replace, pages]) => ({ find, replace, pages })),
  });
const textOf = async (bytes) => (await pdfiumText(bytes)).join("\f").replace(/ +/g, " ").trim();
/** Up to the rounding of where glyphs stand. */
const assertLooksLike = async (bytes, expected) =>
  assert(differenceOf(await renderPixels(bytes), await renderPixels(await expected)) < 0.001, await textOf(bytes));

async function composed(markdown) {
  const document = await newDocument();
  await document.call("add_markdown", { markdown });
  return document.pdf();
}

Deno.test("the page looks as if the new words had been there, however the old ones were drawn", async () => {
  const words = fc.array(fc.constantFrom("rent", "is", "due", "on", "Friday", "weekly"), { maxLength: 3 });
  const ways = [
    (text) => `(${text}) Tj`,
    (text) => [...text].map((char) => `(${char}) Tj`).join(" "),
    (text) => `[(${text.replaceAll(" ", ") -278 (")})] TJ`,
    (text) => `1.5 Tw 80 Tz (${text}) Tj`,
    (text) => `0.4 Tc 0 14 Td 14 TL (${text}) '`,
  ];
  const places = ["12 Tf 1 0 0 1 50 700 Tm", "1 Tf 14 0 0 14 50 600 Tm", "12 Tf 0 1 -1 0 300 100 Tm"];
  const page = (way, place, parts) =>
    foreignPdf(`0 0 1 rg BT /F1 ${place} ${ways[way](parts.flat().join(" "))} 0 -20 Td (Next line) Tj ET`);
  const property = fc.asyncProperty(
    words,
    words,
    words,
    fc.nat(4),
    fc.constantFrom(...places),
    async (before, fresh, after, way, place) => {
      const { bytes, codes, counts } = await replaced(page(way, place, ["The", before, "Oakwood", after, "now."]), [
        "Oakwood",
        fresh.join(" "),
      ]);
      assertEquals([codes, counts], [[], [1]]);
      await assertLooksLike(bytes, page(way, place, ["The", before, fresh, after, "now."]));
      assert(!/Oakwood|4f616b/i.test(everythingIn(bytes)));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 25, endOnFailure: true });
});

Deno.test("case counts, pages limit, and replacements do not see each other's results", async () => {
  const { bytes, counts } = await replaced(foreignPdf([line("Buyer pays Seller, the seller"), line("Buyer")]), [
    "Buyer",
    "Seller",
    "1",
  ], ["Seller", "Buyer"]);
  assertEquals([await textOf(bytes), counts], ["Seller pays Buyer, the seller\fBuyer", [1, 1]]);
});

Deno.test("words that stay keep their own fonts, and bookmarks follow", async () => {
  const { bytes, codes } = await replaced(composed("# Acme lease\n\nPay **Acme** within 30 days."), [
    "Acme within 30 days",
    "Acme within 120 days",
  ], ["lease", "deed"]);
  assertEquals([await textOf(bytes), codes, await bookmarksOf(bytes)], ["Acme deed\nPay Acme within 120 days.", [
    "old_text_remains",
  ], [
    "Acme deed>1",
  ]]);
  assert(
    differenceOf(
      await renderPixels(bytes),
      await renderPixels(await composed("# Acme deed\n\nPay **Acme** within 120 days.")),
    ) < 0.05,
  );
});

Deno.test("letters that the font lacks come from ours, in place and in colour", async () => {
  const { bytes, codes } = await replaced(foreignPdf(`1 0 0 rg ${line("Sent to Lodz today")}`), ["Lodz", "Łódź 東京"]);
  assertEquals([await textOf(bytes), codes], ["Sent to Łódź 東京 today", ["font_substituted"]]);
  const [{ items }] = await readPages(bytes), fresh = items.find(({ text }) => text.includes("Łódź"));
  assertAlmostEquals(fresh.y, 100, 0.01);
  assertAlmostEquals(fresh.size, 12, 0.01);
  assert((await renderPixels(bytes)).data.every((level, at) => at % 4 > 0 || level === 255));
});

Deno.test("a phrase is found across a line break and a hyphen", async () => {
  const page = (first, second) => foreignPdf(line(first) + line(second, 50, 686));
  const { bytes } = await replaced(page("Signed by Margaret Oak-", "wood on Friday"), ["Margaret Oakwood", "Ann Lee"]);
  assertEquals((await textOf(bytes)).replace("\n", " "), "Signed by Ann Lee on Friday");
});

Deno.test("figures stay right-aligned, a title centred and a line justified", async () => {
  const column = (amount, x) =>
    foreignPdf(line("Rent", 50, 700) + line(amount, x, 700) + line("Fees", 50, 686) + line("20.00", 300, 686));
  await assertLooksLike((await replaced(column("90.00", 300), ["90.00", "900.00"])).bytes, column("900.00", 293.328));
  const title = (text, x) => foreignPdf(line(text, x));
  await assertLooksLike((await replaced(title("Year 10", 279.324), ["10", "1000"])).bytes, title("Year 1000", 272.652));
  const paragraph = (middle, spacing) =>
    foreignPdf(
      `${line("no 11 no 11 no 11 no 11 no")} ${spacing} Tw ${line(middle, 50, 686)} 0 Tw ${
        line("no 11 no 11 no 11 no 11 no", 50, 672)
      }${line("end", 50, 658)}`,
    );
  const { bytes } = await replaced(paragraph("no 22 no 11 no 11 no 11 no", 0), ["22", "2"]);
  await assertLooksLike(bytes, paragraph("no 2 no 11 no 11 no 11 no", 0.834));
});

Deno.test("a leader gives way, and the figure at its end stays", async () => {
  const entry = (title, dots) => foreignPdf(line(`${title}${".".repeat(dots)} 12`));
  // A digit is as wide as two dots.
  await assertLooksLike((await replaced(entry("Part 1", 30), ["Part 1", "Part 100"])).bytes, entry("Part 100", 26));
});

Deno.test("text in a form, or under replacement text, leaves the file", async () => {
  const original = foreignPdf(
    `/Head Do /Span <</ActualText (Oakwood)>> BDC ${line("Oakwood", 50, 500)} EMC`,
    ({ resource, form }) => resource("XObject", "Head", form(line("Oakwood Ltd"))),
  );
  const { bytes, counts } = await replaced(original, ["Oakwood", "Lee"]);
  assertEquals([await textOf(bytes), counts], ["Lee Ltd\nLee", [2]]);
  assert(!everythingIn(bytes).includes("Oakwood"));
});

Deno.test("what stays behind is reported", async () => {
  const original = foreignPdf(`${line("See Oakwood here")} 126 698 24 0.6 re f`, ({ pdf }) => pdf.setTitle("Oakwood"));
  assertEquals((await replaced(original, ["Oakwood", "Lee"])).codes, ["marks_not_moved", "old_text_remains"]);
});

Deno.test("text does not move onto a picture or a border in its line, or off a dark ground", async () => {
  const picture = "q 10 0 0 10 113 700 cm BI /W 1 /H 1 /CS /G /BPC 8 ID A EI Q";
  for (
    const beside of [picture, "120 680 m 120 730 l S", "113 700 m 122 700 l 118 708 l f", "124 696 40 14 re f 1 g"]
  ) {
    const page = (name) => foreignPdf(`${line(`${name} Ltd`)} ${beside} ${line("paid", 126)}`);
    await assertLooksLike((await replaced(page("Garden"), ["Garden", "Lee"])).bytes, page("Lee"));
    assertEquals((await failureOf(replaced(page("Garden"), ["Garden", "Garden House"]))).code, "would_overprint");
  }
  const banner = foreignPdf(`45 695 60 18 re f 1 g ${line("Garden")}`);
  assertEquals((await failureOf(replaced(banner, ["Garden", "Garden House"]))).code, "would_overprint");
});

Deno.test("text that is printed twice, for weight or for a shadow, is still printed twice", async () => {
  const page = (name) =>
    foreignPdf(`0.6 g ${line(`Dear ${name} and all`, 50.4, 699.6)} 0 g ${line(`Dear ${name} and all`)}`);
  await assertLooksLike((await replaced(page("Oakwood"), ["Oakwood", "Lee"])).bytes, page("Lee"));
});

Deno.test("a bookmark follows its page, and a highlight or XMP that stays behind is reported", async () => {
  const original = foreignPdf([`1 1 0 rg 128 696 26 14 re f 0 g ${line("See Oakwood here")}`, line("Oakwood")], (
    { catalog, pages, set, add, stream },
  ) => {
    const [First, Last] = pages.map((page) => add({ Title: text("Oakwood"), Dest: [page, "Fit"] }));
    set(First, { Next: Last });
    set(catalog, { Outlines: add({ First, Last }), Metadata: stream("<dc:title>Oakwood</dc:title>") });
  });
  const { bytes, codes } = await replaced(original, ["Oakwood", "Lee", "1"]);
  assertEquals([await bookmarksOf(bytes), codes], [["Lee>1", "Oakwood>2"], ["marks_not_moved"]]);
  assert((await replaced(original, ["Oakwood", "Lee"])).codes.includes("old_text_remains"));
});

Deno.test("what would overprint, be cut off or stay in a picture is refused", async () => {
  const long = ["Ann", "Annabelle Montgomery-Smythe"];
  const scan = ({ resource, stream }) =>
    resource(
      "XObject",
      "Scan",
      stream(new Uint8Array(600 * 800), {
        Subtype: "Image",
        Width: 600,
        Height: 800,
        ColorSpace: "DeviceGray",
        BitsPerComponent: 8,
      }),
    );
  for (
    const [bytes, pair, cause] of [
      [foreignPdf(line("Ann") + line("Paid", 130)), long, "other text"],
      [foreignPdf(`${line("Ann")} 120 680 m 120 730 l S`), long, "a border"],
      [foreignPdf(`40 690 80 30 re W n ${line("Ann")}`), long, "the edge"],
      [foreignPdf(line("Ann", 500)), long, "the edge"],
      [foreignPdf(`q 600 0 0 800 0 0 cm /Scan Do Q 3 Tr ${line("Ann")}`, scan), ["Ann", "Bob"], "part of a scan"],
      [foreignPdf(line("Ann")), ["ann", "Bob"], "found nothing"],
    ]
  ) {
    const { message } = await failureOf(replaced(bytes, pair));
    assert(message.includes(cause), message);
  }
});

Deno.test("where a longer word has no room, the line's spaces give, and so does a leader that is drawn apart", async () => {
  const words = "We pay the rent on the first day of each and every month";
  const cramped = await replaced(foreignPdf(`50 690 312 30 re W n ${line(words)}`), ["rent", "rentals"]);
  assertEquals(await textOf(cramped.bytes), words.replace("rent", "rentals"));
  const leader = Array.from({ length: 60 }, (_, at) => line(".", 79 + at * 5)).join("");
  const contents = await replaced(foreignPdf(line("Rent") + `/Artifact BMC ${leader} EMC ` + line("7", 390)), [
    "Rent",
    "Rent review",
  ]);
  assert(/^Rent review[ .]+7$/.test(await textOf(contents.bytes)), await textOf(contents.bytes));
});

Deno.test("new words in a table of contents do not take the spacing of its dots", async () => {
  const entry = (title) => foreignPdf(line(`${title}${" .".repeat(40)} 7`));
  assert(
    (await textOf((await replaced(entry("Rent review"), ["review", "notice"])).bytes)).startsWith("Rent notice ."),
  );
});

Deno.test("the rest of a word that a line's end breaks stays with its new letters", async () => {
  const { bytes } = await replaced(foreignPdf(line("It has two func-") + line("tions, and no more.", 50, 686)), [
    "function",
    "routine",
  ]);
  assertEquals((await textOf(bytes)).split(/\s+/), ["It", "has", "two", "routines,", "and", "no", "more."]);
});

Deno.test("spaces that are tight already do not close up", async () => {
  const words = "We pay the rent on the first day of each and every month",
    tight = (y) => `BT /F1 12 Tf 50 ${y} Td [(${words.replaceAll(" ", ") -190 (")})] TJ ET `;
  const { bytes } = await replaced(foreignPdf(tight(700) + tight(686) + line("in full.", 50, 672)), [
    "rent",
    "rent due",
  ]);
  const { pages } = await (await opened(bytes)).call("extract_text");
  assertEquals(pages[0].text.split(/\s+/).length, 2 * 14 + 2);
});

Deno.test("a number is not found inside a longer one", async () => {
  const page = foreignPdf(line("In 30 days or 130 days, 1.30 days; pay $5 or $5,000, else $5."));
  const { bytes, counts } = await replaced(page, ["30 days", "45 days"], ["$5", "$6"]);
  assertEquals([await textOf(bytes), counts], ["In 45 days or 130 days, 1.30 days; pay $6 or $5,000, else $6.", [
    1,
    2,
  ]]);
});

Deno.test("words that run over a page break are reported, past a footer and a header", async () => {
  const page = (words) => line("Lease of the hall", 50, 720) + line(words, 50, 690) + line("In confidence", 50, 660);
  const { counts, warnings } = await replaced(foreignPdf([page("Acme Ltd shall pay Acme"), page("Ltd in full.")]), [
    "Acme Ltd",
    "Birch LLP",
  ]);
  assertEquals([counts, warnings.map(({ code }) => code)], [[1], ["old_text_remains"]]);
});

Deno.test("words that wrap near a page break do not run over it", async () => {
  const page = line("Pay within 30", 50, 700) + line("days of the notice.", 50, 686);
  const { counts, codes } = await replaced(foreignPdf([page, page]), ["30 days", "45 days"]);
  assertEquals([counts, codes], [[2], []]);
});

Deno.test("a space at the end of find asks for the end of a word", async () => {
  const { bytes } = await replaced(foreignPdf(line("Pay the rent, then bathe or other.")), [" the ", " this "]);
  assertEquals(await textOf(bytes), "Pay this rent, then bathe or other.");
});

Deno.test("a lone line at the right margin, and figures of one width in their cells, keep their alignment", async () => {
  const set = async (name, count, fee) => {
    const cell = (align, words) => `<td style="border: 1px solid; height: 60pt; text-align: ${align}">${words}`;
    const rows = [[count, fee], [3, 40], [5, 60]].map(([a, b]) =>
      `<tr>${cell("left", "Rent")}${cell("center", a)}${cell("right", b)}`
    );
    const html = `<p style="text-align: right; margin-bottom: 90pt">${name}</p><p>Able was Elba: 1234567890</p>` +
      `<table style="width: 90%; table-layout: fixed; border-collapse: collapse">${rows.join("")}</table>`;
    return (await newDocument({ html })).pdf();
  };
  const { bytes } = await replaced(set("Abe", 7, 20), ["Abe", "Abel"], ["7", "789"], ["20", "2089"]);
  await assertLooksLike(bytes, set("Abel", 789, 2089));
});
