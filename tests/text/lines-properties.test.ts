// Whatever the styles, lines lose no text and come to an end.
import { assert, assertEquals } from "@std/assert";
import { boxOf, layOut, placed } from "./oracle/geometry.ts";
import { KINDS, randomLines } from "./oracle/random-lines.ts";

const EXTREMES = [
  "",
  "div { width: 0 !important }",
  "div * { overflow-wrap: anywhere !important; hyphens: auto } div { width: 30px !important }",
  "span { font-size: 0 !important; letter-spacing: -9px !important; margin: 0 -40px !important }",
  "div { text-wrap: pretty !important; text-align: justify !important; hyphens: auto; text-indent: -50% !important }",
  "div { writing-mode: vertical-rl; font-variant: small-caps }",
  "span { box-decoration-break: clone; padding: 0 10% !important; white-space: pre-wrap } div { direction: rtl }",
  "div::first-line { font-size: 2em; font-variant: small-caps } div { text-wrap: balance }",
];

const letters = (text) => [...text.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "")].sort().join("");
const textOf = (box) => box.text + box.children.map(textOf).join("");

for (const [name, prefix] of [["a whole document", "<!doctype html><html lang=en>"], ["our own defaults", ""]]) {
  Deno.test(`every letter is set once, at a finite place, in ${name}`, async () => {
    for (let seed = 0; seed < EXTREMES.length * KINDS.length * 4; seed++) {
      const html = `<style>${EXTREMES[seed % EXTREMES.length]}</style>${randomLines(KINDS[seed % KINDS.length], seed)}`;
      const box = await boxOf(html, prefix), all = [...placed(layOut(box))];
      assert(all.every(({ fragment, x, y }) => Number.isFinite(x + y + fragment.width + fragment.height)), html);
      assertEquals(letters(all.map(({ fragment }) => fragment.run?.text ?? "").join("")), letters(textOf(box)), html);
    }
  });
}
