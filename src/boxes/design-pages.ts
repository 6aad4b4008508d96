import { readHtml } from "../markup/html/read.ts";
import { Notices } from "../markup/notices.ts";
import { fontOf } from "../style/font.ts";
import type { ComposedDocument } from "../model/document.ts";
import { themeOf } from "../model/design.ts";
import { loadCascade } from "../style/cascade.ts";
import { themeRules } from "../style/themes/sheets.ts";
import type { PageRules } from "./content.ts";
import { settlePage } from "./page-setup.ts";
import { storedFiles } from "./stored-files.ts";

/** The `@page` rules of a document's theme and `css`, which hold until some markup brings its own. */
export async function designPages({ design, pageSize, margins }: ComposedDocument): Promise<PageRules | undefined> {
  // What is wrong with `css` is reported with each piece of markup.
  const notices = new Notices(), document = readHtml("", notices), setup = { pageSize, margins };
  const fixed = { ownSize: false, ownMargins: false };
  if (design!.css) document.resources.push({ tag: "style", attributes: {}, text: design!.css });
  const cascade = await loadCascade(document, {
    font: themeOf(design).font,
    files: storedFiles(new Map()),
    fontOf,
    pageArea: (request) => settlePage(request, { ...setup, ...fixed }).area,
    theme: themeRules(design!),
  }, notices);
  return cascade.hasPageRules || design!.theme !== "plain" ? { cascade, setup, ...fixed } : undefined;
}
