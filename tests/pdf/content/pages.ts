import { readPage } from "../../../src/pdf/content/read-page.ts";
import { loadPdf } from "../../../src/pdf/core/load.ts";
import { pagesOf } from "../../../src/pdf/core/pages.ts";
import { foreignPdf } from "../../support/foreign.ts";

export async function contentsOf(bytes) {
  return pagesOf(await loadPdf({ bytes: await bytes })).map(({ dict }) => readPage(dict));
}

/** The page model of a 600 × 800 page; the arguments are those of `foreignPdf`. */
export async function pageOf(content, extend) {
  return (await contentsOf(foreignPdf(content, extend)))[0];
}

export const textOf = (glyphs) => glyphs.map(({ text }) => text).join("");
