import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { TermFinder } from "../../../src/pdf/structure/search/terms.ts";

const found = (term, text) => new TermFinder([term]).find(text).map(({ start, end }) => text.slice(start, end));

Deno.test("a term matches across case, ligatures, accents, hyphenation and line breaks", () => {
  const cases = [
    ["Griffith", "GRIFFITH"],
    ["Griffith", "Griﬃth"],
    ["Griffith", "Gri\ufffdth"],
    ["Griffith", "Grif-\nfith"],
    ["Griffith", "Grif\u00adfith"],
    ["Smith", "S M I T H"],
    ["Jo Lee", "Jo\nLee"],
    ["Jo Lee", "jo_lee"],
    ["Jose", "Jose\u0301"],
    ["José", "Jos´e"],
    ["Straße", "STRASSE"],
    ["O'Neil", "O’Neil"],
    ["ΟΔΟΣ", "οδός"],
    ["123-45-6789", "123 45 6789"],
    ["123-45-6789", "123456789"],
    ["王小明", "王小\n明"],
    ["محمد", "مُحَمَّد"],
    ["דוד כהן", "ןהכ דוד"],
  ];
  for (const [term, written] of cases) assertEquals(found(term, `see ${written} now`), [written]);
});

Deno.test("a term matches inside a word, but not across the parts of two", () => {
  assertEquals(found("smith", "jsmith@example.org"), ["smith"]);
  assertEquals(found("Ann", "an nual plan\nnotes"), []);
  assertEquals(found("a b", "table"), []);
  assertEquals(found("하", "한국"), []);
});

Deno.test("a word is found in any surroundings, and matches stay inside the text", async () => {
  const anything = fc.string({ unit: "binary", maxLength: 12 });
  await fc.assert(
    fc.property(anything, fc.stringMatching(/^[a-zа-яα-ω]{3,9}$/), anything, (before, word, after) => {
      const text = `${before}. ${word.toUpperCase()}. ${after}`;
      const matches = new TermFinder([word, before]).find(text);
      assert(matches.some(({ term, start }) => term === 0 && start === before.length + 2));
      assert(matches.every(({ start, end }) => start < end && end <= text.length));
    }),
    { seed: 5, numRuns: 500 },
  );
});
