import { assertEquals } from "@std/assert";
import { failureOf, foreignPdf, line, text } from "../../support/foreign.ts";
import { readPages } from "../../support/readers.ts";
import { everythingIn, redacted } from "./redacted.ts";

async function left(contents, args) {
  const { bytes, result } = await redacted(foreignPdf(contents), args);
  const words = (await readPages(bytes)).flatMap(({ items }) => items.flatMap((item) => item.text.split(/\s+/)));
  return [words.filter(Boolean).join(" "), result.counts];
}
const lines = (texts, x = 50, y = 700) => texts.map((words, at) => line(words, x, y - 14 * at)).join("");

Deno.test("named patterns go from the page, across a line break and from a form's boxes, and from metadata", async () => {
  const boxes = [..."123-45-6789"].map((sign, at) => line(sign, 50 + 18 * at, 500)).join("");
  const page = lines([
    "Write to jo@example.org or ring +44 20",
    "7946 0958 about card 4111 1111 1111 1111",
    "and GB82 WEST 1234 5698 7654 32 today",
  ]);
  const patterns = ["email", "phone", "card", "iban", "ssn"];
  assertEquals(await left(page + boxes, { patterns }), ["Write to or ring about card and today", [1, 1, 1, 1, 1]]);
  const titled = foreignPdf(line("Hello"), ({ pdf }) => pdf.setAuthor("Jo <jo@example.org>"));
  assertEquals(
    (await everythingIn((await redacted(titled, { patterns })).bytes)).match(/jo <.*>/)[0],
    "jo <[redacted]>",
  );
});

Deno.test("a regular expression ends with its line, and a bad one is named by its place", async () => {
  const page = lines(["Name: Jo", "Salary: 90,000 a year", "Team: Sales"]);
  assertEquals(await left(page, { patterns: ["/Salary: .*/"] }), ["Name: Jo Team: Sales", [1]]);
  const { code, message } = await failureOf(redacted(foreignPdf(page), { patterns: ["ssn", "/(/"] }));
  assertEquals([code, message.startsWith("patterns[1]")], ["invalid_argument", true]);
});

Deno.test("numbers in neighbouring cells and lines are not taken for a term or a pattern", async () => {
  const row = ["555", "123", "4567", "20", "19"].map((cell, at) => line(cell, 50 + 70 * at, 600)).join("");
  const page = line("In 2019") + row + lines(["555", "123", "4567", "20", "19"], 50, 400);
  assertEquals(await left(page, { terms: ["2019"], patterns: ["phone"] }), [`In${" 555 123 4567 20 19".repeat(2)}`, [
    1,
    0,
  ]]);
});

Deno.test("punctuation tells short terms apart", async () => {
  assertEquals(await left(line("3.5 or 3,5 and .NET or net"), { terms: ["3.5", ".NET"] }), ["or 3,5 and or net", [
    1,
    1,
  ]]);
});

Deno.test("a name runs on into the next column and the next page, past footnotes, in any order of drawing", async () => {
  const pages = [
    lines(["Oakwood said that the rent", "was owed in full to Margaret"], 320) + line("1 A footnote.", 50, 100, 8) +
    lines(["The court first heard from", "the claimant, who is Margaret"]) +
    lines(["2 Another,", "in", "four", "lines."], 320, 100),
    line("Page 2", 50, 780) + line("Oakwood and her heirs."),
  ];
  const [words, counts] = await left(pages, { terms: ["Margaret Oakwood"] });
  assertEquals([/Margaret|Oakwood/.test(words), counts], [false, [2]]);
});

Deno.test("a term leaves a form that only a tag refers to, and a producer's private stream", async () => {
  const before = foreignPdf(line("Oakwood"), ({ catalog, set, add, form, stream }) => {
    const K = add({ S: "P", T: text("note"), K: { Type: "MCR", MCID: 0, Stm: form(line("draft for Oakwood")) } });
    set(catalog, { StructTreeRoot: add({ K }), VendorData: stream("client=Oakwood") });
  });
  const { bytes, result } = await redacted(before, { terms: ["Oakwood"] });
  assertEquals([(await everythingIn(bytes)).includes("oakwood"), result.counts], [false, [3]]);
});

Deno.test("a term matches when some of its letters are their Cyrillic look-alikes", async () => {
  const titled = foreignPdf(line("Hello"), ({ pdf }) => pdf.setTitle("O\u0430kw\u043e\u043ed"));
  assertEquals((await redacted(titled, { terms: ["Oakwood"] })).result.counts, [1]);
});
