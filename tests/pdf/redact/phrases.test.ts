import { assertEquals } from "@std/assert";
import { clusterDirection } from "../../../src/pdf/ocr/direction.ts";
import { blurredTermsAmong, misreadingsOf } from "../../../src/pdf/redact/sight/misreadings.ts";
import { phrasesAmong } from "../../../src/pdf/redact/sight/phrases.ts";

const word = (text, x, y, confidence = 0.95) => ({ text, confidence, size: 12, box: { x, y, width: 22, height: 12 } });
const found = (
  ...words
) => [...new Set(phrasesAmong(["Ivy Quill"], words).map((hit) => hit.words.map(({ text }) => text).join(" ")))];

Deno.test("words that stand together are a phrase, in whatever order and at whatever slant they were read", () => {
  const quill = word("Quill", 0, 16);
  assertEquals(found(quill, word("other", 200, 0), word("Ivy", 0, 0)), ["Ivy Quill"]);
  assertEquals(found(quill, word("WY,", 0, 0, 0.7)), ["WY, Quill"]);
  assertEquals(found(word("Ivy", 0, 0), word("Qu", 26, 0), word("ll", 50, 0)), ["Ivy Qu ll"]);
  assertEquals(found(quill, word("Ivy", 100, 0)), []);
  assertEquals(found(quill, word("Amy", 0, 0)), []);
  assertEquals(found(quill, word("WY,", 0, 0, 0.7), word("Amy", 0, 0)), []);
});

Deno.test("a scrap from elsewhere does not complete a word", () => {
  const count = (scrap) => misreadingsOf(["Oakwood"], [scrap, word("wood", 26, 0)]).length;
  assertEquals([word("Oat", 0, 0, 0.4), word("Oat-", 300, -14, 0.4), word("Oat", 90, 400, 0.4)].map(count), [1, 1, 0]);
});

Deno.test("small print with a term's ends and half of its letters cannot be told from it", () => {
  const mayBe = (text, size, confidence = 0.8) =>
    blurredTermsAmong(["Hoffman"], [{ ...word(text, 0, 0, confidence), size }]).length > 0;
  assertEquals(mayBe("Hottmen", 6), true);
  assertEquals(
    [mayBe("Hottmen", 12), mayBe("Hottmen", 6, 0.96), mayBe("Rottman", 6), mayBe("Horizon", 6)],
    Array(4).fill(false),
  );
});

Deno.test("a blurred word of a phrase counts only beside another of its words", () => {
  const blurred = { ...word("Hottmen", 26, 0, 0.8), size: 6 };
  const count = (other) => blurredTermsAmong(["Anna Hoffman"], [other, blurred]).length;
  assertEquals([word("Anna", 0, 0), word("Anna", 200, 0), word("Fred", 0, 0)].map(count), [1, 0, 0]);
});

Deno.test("a short word that starts tall and ends with a tail is level, and a slanted one is not", () => {
  const marks = (...boxes) => boxes.map(([x, y, width, height]) => ({ x, y, width, height }));
  assertEquals(clusterDirection(marks([0, 0, 3, 24], [7, 7, 15, 17], [24, 7, 15, 24])), 0);
  assertEquals(Math.round(clusterDirection(marks([0, 0, 17, 17], [20, 9, 17, 17], [40, 18, 17, 17]))), 24);
});
