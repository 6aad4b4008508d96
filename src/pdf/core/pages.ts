import { type PDFContext, PDFDict, type PDFObject, PDFRef } from "pdf-lib";
import { UserError } from "../../model/errors.ts";
import type { Warning } from "../../model/warning.ts";
import { arrayAt, catalogOf, dictAt, dictsAt, entriesAt, key, nameAt, numberAt, put, valueAt } from "./objects.ts";

export interface PdfPage {
  ref: PDFRef;
  dict: PDFDict;
}

export const MAX_PAGES = 100_000;

/** The flag of an annotation that is printed with its page. */
export const PRINT = 4;
const INHERITED = ["Resources", "MediaBox", "CropBox", "Rotate"];
const BACKBONE = new Set<string | undefined>(["Catalog", "Pages", "Page"]);
const PAGES_PER_NODE = 64;

/** The pages in order. Unless left `untouched`, each is given what it inherits, so that it can stand anywhere. */
export function pagesOf(context: PDFContext, { untouched = false } = {}): PdfPage[] {
  const pages: PdfPage[] = [];
  const seen = new Set<PDFDict>();
  const visit = (entry: PDFObject | undefined, parent?: PDFDict): void => {
    const dict = context.lookup(entry);
    if (!(dict instanceof PDFDict)) return;
    const isLeaf = nameAt(dict, "Type") === "Page" || (!arrayAt(dict, "Kids") && looksLikePage(dict));
    const repeated = seen.has(dict);
    seen.add(dict);
    for (const name of untouched ? [] : INHERITED) {
      if (!valueAt(dict, name) && valueAt(parent, name)) put(dict, name, parent!.get(key(name)));
    }
    if (isLeaf) {
      const own = repeated ? dict.clone() : dict;
      pages.push({ ref: entry instanceof PDFRef && !repeated ? entry : context.register(own), dict: own });
    } else if (!repeated) {
      // Written once, not once for each page that inherits it.
      const resources = dict.get(key("Resources"));
      if (resources instanceof PDFDict && !untouched) put(dict, "Resources", context.register(resources));
      for (const kid of entriesAt(dict, "Kids")) visit(kid, dict);
    }
  };
  visit(catalogOf(context).get(key("Pages")));
  if (pages.length === 0) throw new UserError("damaged_pdf", "The PDF has no pages. Get an intact copy of the file.");
  return pages;
}

function looksLikePage(dict: PDFDict): boolean {
  return nameAt(dict, "Type") !== "Pages" && !valueAt(dict, "Subtype") &&
    !!(valueAt(dict, "Contents") ?? valueAt(dict, "MediaBox"));
}

/** Replaces the page tree with a balanced one that holds these pages. */
export function setPages(context: PDFContext, pages: PdfPage[]): void {
  for (const { dict } of pages) put(dict, "Type", "Page");
  let level = pages.map((page) => ({ ...page, count: 1 }));
  do {
    const parents: typeof level = [];
    for (let start = 0; start < level.length; start += PAGES_PER_NODE) {
      const kids = level.slice(start, start + PAGES_PER_NODE);
      const count = kids.reduce((sum, kid) => sum + kid.count, 0);
      const dict = context.obj({ Type: "Pages", Kids: kids.map((kid) => kid.ref), Count: count });
      const ref = context.register(dict);
      for (const kid of kids) put(kid.dict, "Parent", ref);
      parents.push({ ref, dict, count });
    }
    level = parents;
  } while (level.length > 1);
  put(catalogOf(context), "Pages", level[0].ref);
}

/** Viewers disagree about a tree that counts more or fewer pages than it holds, so such a tree is made anew. */
export function mendPageTree(context: PDFContext, pages: PdfPage[]): Warning[] {
  const tree = dictAt(catalogOf(context), "Pages");
  const stated = numberAt(tree, "Count");
  if (stated === pages.length && !pages.some(({ dict }) => dict === tree)) return [];
  setPages(context, pages);
  if (stated === undefined) return [];
  const message = `The damaged PDF claims ${stated} pages and holds ${pages.length}, which were numbered as found. ` +
    "Check the result with render_page.";
  return [{ code: "pages_recounted", message }];
}

export function annotationsOf(page: PdfPage): PDFDict[] {
  return dictsAt(page.dict, "Annots").filter((dict) => !isBackbone(dict));
}

/** Faulty files name a page as a widget's parent, say. Taken for a field, it would be removed with the form. */
export function isBackbone(dict: PDFDict): boolean {
  return BACKBONE.has(nameAt(dict, "Type"));
}

/** Pages that were taken out of the tree and left in the file, where a stray reference would keep them. */
export function orphanPagesOf(context: PDFContext, pages: PdfPage[]): PdfPage[] {
  const listed = new Set(pages.map(({ dict }) => dict));
  return context.enumerateIndirectObjects().flatMap(([ref, dict]) => {
    if (!(dict instanceof PDFDict) || listed.has(dict)) return [];
    const type = nameAt(dict, "Type");
    return type === "Page" || (!type && valueAt(dict, "MediaBox") && valueAt(dict, "Contents")) ? [{ ref, dict }] : [];
  });
}
