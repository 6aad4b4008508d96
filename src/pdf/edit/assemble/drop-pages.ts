import { type PDFContext, PDFDict, type PDFObject } from "pdf-lib";
import type { Warning } from "../../../model/warning.ts";
import { removeXmpProperty } from "../../core/claims.ts";
import { fieldNodes, fieldsOf, formOf, inherited, rootFields } from "../../core/fields.ts";
import { catalogOf, dictAt, dictsAt, entriesAt, key, put, remove, removeDicts } from "../../core/objects.ts";
import { annotationsOf, type PdfPage } from "../../core/pages.ts";
import { listed, quoted } from "../../core/wording.ts";
import { dropUnusedResources } from "../../content/unused-resources.ts";

/** Removes every trace of the pages that are not kept. Links and bookmarks must have been repaired. */
export function dropPages(context: PDFContext, pages: PdfPage[], kept: PdfPage[]): Warning[] {
  const gone = new Set<PDFObject>(pages.flatMap((page) => [page.dict, ...annotationsOf(page)]));
  for (const page of kept) for (const dict of [page.dict, ...annotationsOf(page)]) gone.delete(dict);
  const warnings = [...dropFields(context, pages, gone), ...dropThreads(context, kept, gone)];

  // These describe or depict the whole document: an editor's own copy of it, its parts, thumbnails.
  const catalog = catalogOf(context);
  remove(catalog, "PieceInfo", "DPartRoot", "SpiderInfo");
  remove(dictAt(catalog, "Names"), "Pages", "IDS", "URLS");
  for (const page of kept) remove(page.dict, "PieceInfo", "DPart", "SeparationInfo");
  removeXmpProperty(context, "(?:xmp|xap):(?:Thumbnails|PageInfo)");

  // Whatever else points at these objects now points at nothing.
  for (const [ref, object] of context.enumerateIndirectObjects()) if (gone.has(object)) context.delete(ref);
  dropUnusedResources(context, kept);
  return warnings;
}

/** Adds to `gone` the fields that have no widget left. */
function dropFields(context: PDFContext, pages: PdfPage[], gone: Set<PDFObject>): Warning[] {
  const isGone = (dict: PDFDict): boolean => gone.has(dict);
  const lost = fieldsOf(context, pages)
    .filter(({ widgets }) => widgets.length > 0 && widgets.every((widget) => isGone(widget.dict)));
  for (const node of [...fieldNodes(rootFields(context, pages))].reverse()) {
    const kids = dictsAt(node, "Kids");
    if (kids.length > 0 && kids.every(isGone)) gone.add(node);
    removeOptionsOfGoneButtons(node, kids, isGone);
    removeDicts(node, "Kids", isGone);
  }
  for (const list of ["Fields", "CO"]) removeDicts(formOf(context), list, isGone);
  if (lost.length === 0) return [];
  const names = listed(lost.map((field) => quoted(field.name)));
  const message = `These form fields went with the pages left out: ${names}. Select their pages to keep them.`;
  return [{ code: "fields_removed", message }];
}

/** A group of buttons lists its options in the order of its widgets. */
function removeOptionsOfGoneButtons(node: PDFDict, kids: PDFDict[], isGone: (dict: PDFDict) => boolean): void {
  const options = entriesAt(node, "Opt");
  if (inherited(node, "FT") !== key("Btn") || options.length !== kids.length || !kids.some(isGone)) return;
  put(node, "Opt", options.filter((_, index) => !isGone(kids[index])));
}

/** An article thread is a ring of boxes on pages; one that passes through a dropped page goes whole. */
function dropThreads(context: PDFContext, kept: PdfPage[], gone: Set<PDFObject>): Warning[] {
  const broken = dictsAt(catalogOf(context), "Threads").filter((thread) => {
    const beads = new Set([dictAt(thread, "F")]);
    for (const bead of beads) beads.add(dictAt(bead, "N"));
    const parts = [thread, ...beads].filter((part) => part instanceof PDFDict);
    if (!parts.some((part) => gone.has(dictAt(part, "P")!))) return false;
    parts.forEach((part) => gone.add(part));
    return true;
  });
  if (broken.length === 0) return [];
  removeDicts(catalogOf(context), "Threads", (thread) => gone.has(thread));
  for (const page of kept) removeDicts(page.dict, "B", (bead) => gone.has(bead));
  const message = "Removed the article threads that ran through pages left out. Select those pages to keep them.";
  return [{ code: "threads_removed", message }];
}
