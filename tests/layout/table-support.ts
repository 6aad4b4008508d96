import { newDocument } from "../support/engine.ts";
import { readPages } from "../support/readers.ts";

export const numbered = (count, name) => Array.from({ length: count }, (_, i) => `${name}${i}`);

/** A new document with one call's content, as pdf.js reads it. */
export async function printed(tool, args, setUp) {
  const document = await newDocument(setUp);
  const { warnings = [] } = await document.call(tool, args),
    bytes = await document.pdf(),
    pages = await readPages(bytes);
  const items = pages.flatMap((page, index) => page.items.map((item) => ({ ...item, page: index })));
  const find = (text) => items.find((item) => item.text.trim() === text);
  return { bytes, pages, items, find, texts: items.map(({ text }) => text), codes: warnings.map(({ code }) => code) };
}
