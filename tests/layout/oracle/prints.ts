// Small printed pages, compared by where their marked words fall. A marked word is a letter and a number, such as a1.
import { readPages } from "../../support/readers.ts";

const HEAD =
  "<!doctype html><style>@page{size:400px 240px;margin:0}body{margin:0;font:14px/20px Arial}p{margin:0}</style><body>";

/** `{12}` stands for twelve marked words, and `{12/}` for as many lines of one. */
export function printable(html) {
  let count = 0;
  const words = (_, length, lines) => Array.from({ length }, () => `w${count++}`).join(lines ? "<br>" : " ");
  return HEAD + html.replace(/\{(\d+)(\/?)\}/g, words);
}

/** For each word `[page, y, x]`, in CSS pixels. Only a word that starts a run has an x. */
export async function printedWords(pdf) {
  const pixels = (points) => Math.round(points / 0.075) / 10, places = {};
  for (const [page, { items }] of (await readPages(pdf)).entries()) {
    for (const { text, x, y } of items) {
      for (const { 0: word, index } of text.matchAll(/\b[a-z]\d+\b/g)) {
        places[word] = [page, pixels(y), ...index === 0 ? [pixels(x)] : []];
      }
    }
  }
  return places;
}
