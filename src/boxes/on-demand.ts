// Loads the code for formulas and for coloured listings, only for a document that has them.
import { type Element, isElement } from "../markup/html/elements.ts";
import type { HtmlDocument } from "../markup/html/read.ts";
import type { Notices } from "../markup/notices.ts";
import { isCodeLibrary, isTexLibrary } from "../style/frameworks/links.ts";
import type { Formulas } from "./formulas.ts";
import type { Listings } from "./listings.ts";

/** It may add elements, so it comes before the cascade. */
export async function formulasOf(document: HtmlDocument, notices: Notices): Promise<Formulas | undefined> {
  const elements = document.resources.some(isTexLibrary)
    ? (await import("../markup/html/typed-formulas.ts")).markFormulas(document.body)
    : document.formulas;
  if (elements.length === 0) return undefined;
  elements.forEach(keepOnlyMathml);
  return await new (await import("./formulas.ts")).Formulas(notices, document.mayRunRightToLeft).readTex(elements);
}

/** A saved KaTeX page has each formula twice: as MathML, and as spans that need KaTeX's own fonts. */
function keepOnlyMathml({ parent }: Element): void {
  if (parent?.attributes.class !== "katex-mathml") return;
  const whole = parent.parent!;
  whole.children = whole.children.filter((child) => !isElement(child) || child.attributes.class !== "katex-html");
  parent.attributes = {};
}

/** A whole page gets colours only if a browser gives it them. */
export async function listingsOf(document: HtmlDocument, notices: Notices): Promise<Listings | undefined> {
  const linked = document.resources.some(isCodeLibrary);
  if (!linked && (document.whole || !document.classes.values().some((names) => /\blang(uage)?-/.test(names)))) {
    return undefined;
  }
  return await new (await import("./listings.ts")).Listings().read(document.body, linked, notices);
}
