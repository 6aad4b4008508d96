import type { ElementRole } from "./element.ts";

type Child = ElementRole | "content";

const INLINE: readonly Child[] = ["content", "Span", "Link", "Reference", "Lbl", "Form"];

/** The elements that have a meaning under one parent only. */
export const ONLY_PARENT: Partial<Record<ElementRole, ElementRole>> = {
  LI: "L",
  LBody: "LI",
  TR: "Table",
  TH: "TR",
  TD: "TR",
  TOCI: "TOC",
};

/**
 * Markup nests more freely than ISO/TS 32005 allows: a quotation may stand in a cell, or a heading in a footnote.
 * This names the element that must come between such a pair.
 */
export function wrapperBetween(parent: ElementRole, child: Child): ElementRole | undefined {
  switch (parent) {
    case "Document":
    case "Sect":
    case "BlockQuote":
      return INLINE.includes(child) ? "P" : undefined;
    case "L":
      return child === "LI" || child === "L" || child === "Caption" ? undefined : "LI";
    case "Table":
      return child === "TR" || child === "Caption" ? undefined : "TR";
    case "TR":
      return child === "TD" || child === "TH" ? undefined : "TD";
    case "TOC":
      return child === "TOCI" || child === "TOC" || child === "Caption" ? undefined : "TOCI";
    case "LI":
      return child === "Lbl" || child === "LBody" ? undefined : "LBody";
    case "TOCI":
      return child === "content" || child === "Link" || child === "Span" ? "Reference" : undefined;
    case "TH":
    case "TD":
      return child === "BlockQuote" || child === "TOC" ? "Sect" : undefined;
    case "LBody":
    case "Caption":
      return child === "TOC" ? "Sect" : undefined;
    case "FENote":
      return child === "TOC" || /^H\d/.test(child) ? "Sect" : undefined;
    default:
      return undefined;
  }
}
