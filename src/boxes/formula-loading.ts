import { type Element, isElement } from "../markup/html/elements.ts";
import type { HtmlDocument } from "../markup/html/read.ts";
import type { Notices } from "../markup/notices.ts";
import { isTexLibrary } from "../style/frameworks/links.ts";
import type { Formulas } from "./formulas.ts";

/** Unset, with nothing loaded, for a document that has none. It may add elements, so it comes before the cascade. */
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
