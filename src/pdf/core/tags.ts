import { type PDFContext, PDFDict, PDFRawStream } from "pdf-lib";
import type { Warning } from "../../model/warning.ts";
import { catalogOf, dictAt, dictsAt, remove, removeDicts } from "./objects.ts";

/** An element and all that lies under it, in reading order. */
export function* structureUnder(root: PDFDict | undefined): Generator<PDFDict> {
  const seen = new Set<PDFDict>();
  const waiting = [root];
  while (waiting.length > 0) {
    const node = waiting.pop();
    if (!node || seen.has(node)) continue;
    seen.add(node);
    yield node;
    waiting.push(dictAt(node, "K"));
    for (const kid of dictsAt(node, "K").reverse()) waiting.push(kid);
  }
}

/** Removes the structure tree, which describes the pages as they were and may quote them. */
export function removeTags(context: PDFContext): Warning[] {
  const catalog = catalogOf(context);
  const nodes = new Set(structureUnder(dictAt(catalog, "StructTreeRoot")));
  remove(catalog, "StructTreeRoot", "MarkInfo");
  if (nodes.size === 0) return [];
  // Deleted, because a bookmark or a link that points into the tree would keep all of it in the file.
  for (const [ref, object] of context.enumerateIndirectObjects()) {
    const dict = object instanceof PDFRawStream ? object.dict : object;
    if (!(dict instanceof PDFDict)) continue;
    if (nodes.has(dict)) context.delete(ref);
    else remove(dict, "StructParent", "StructParents");
  }
  const message = "Removed the tags that give screen readers the structure. " +
    "If they are needed, compose the document with the change in it.";
  return [{ code: "tags_removed", message }];
}

/** Takes annotations that are no longer on a page out of the structure tree. */
export function untagAnnotations(context: PDFContext, annotations: Set<PDFDict>): void {
  const isGone = (node: PDFDict | undefined): boolean => annotations.has(dictAt(node, "Obj")!);
  for (const node of structureUnder(dictAt(catalogOf(context), "StructTreeRoot"))) {
    if (isGone(dictAt(node, "K"))) remove(node, "K");
    else removeDicts(node, "K", isGone);
  }
}
