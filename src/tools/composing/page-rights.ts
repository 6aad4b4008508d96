// Which markup may set up the document's page with its `@page`.
import { hostOf } from "../../boxes/assemble.ts";
import { isSameSize } from "../../boxes/page-setup.ts";
import { usualSetup } from "../../model/design.ts";
import type { ComposedDocument } from "../../model/document.ts";
import type { PageSetup } from "../../model/page.ts";
import type { MarkupSource } from "../../model/source.ts";
import type { Sides } from "../../model/style.ts";

function openingPage({ entries }: ComposedDocument): MarkupSource["page"] | undefined {
  const first = entries.length > 0 ? hostOf(entries[0]) : undefined;
  return first && "page" in first && (first.page.ownSize || first.page.ownMargins) ? first.page : undefined;
}

/** The page as `create_pdf` left it, if the first markup was free to change it. */
export function setupBefore(document: ComposedDocument): PageSetup | undefined {
  const page = openingPage(document);
  return page && { pageSize: page.pageSize, margins: page.margins };
}

/** `@page` sets what `create_pdf` left at its default, when its markup `leads` the document. */
export function pageFor(document: ComposedDocument, leads: boolean): MarkupSource["page"] {
  const { pageSize, margins, design } = document;
  if (!leads) {
    return { pageSize, margins, ownSize: false, ownMargins: false, followsMarkup: openingPage(document)?.ownMargins };
  }
  const before = setupBefore(document) ?? { pageSize, margins };
  const usual = Object.entries(usualSetup(design, before.pageSize).margins);
  return {
    ...before,
    ownSize: isSameSize(before.pageSize, usualSetup(design).pageSize),
    ownMargins: usual.every(([side, margin]) => before.margins[side as keyof Sides] === margin),
  };
}
