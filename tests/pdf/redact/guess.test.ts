import { assert } from "@std/assert";
import { levelRow } from "../../../src/pdf/ocr/reading.ts";
import { useModels } from "../../../src/pdf/ocr/tesseract.ts";
import { guessAt } from "../../../src/pdf/redact/sight/guess.ts";
import { scanOf, slip } from "../ocr/scans.ts";
import { line } from "../../support/foreign.ts";

Deno.test("a word is read in a ruled cell whose shading a black and white scan has turned into specks", async () => {
  const cell = await slip(`0.78 g 1.5 w 30 60 56 17 re B 0 g ${line("Oakwood", 35, 65, 10)}`);
  const scan = await scanOf(cell, { dpi: 300, blur: 3, noise: 24, bilevel: 180 });
  useModels(["eng"]);
  const { words, steady } = guessAt(levelRow({ x: 28, y: 127, width: 55, height: 9 }), scan, true);
  assert(steady && words.some(({ text }) => text.includes("Oakwood")), words.map(({ text }) => text).join());
});
