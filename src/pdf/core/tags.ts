import type { PDFContext, PDFDict } from "pdf-lib";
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

/** Takes annotations that are no longer on a page out of the structure tree. */
export function untagAnnotations(context: PDFContext, annotations: Set<PDFDict>): void {
  const isGone = (node: PDFDict | undefined): boolean => annotations.has(dictAt(node, "Obj")!);
  for (const node of structureUnder(dictAt(catalogOf(context), "StructTreeRoot"))) {
    if (isGone(dictAt(node, "K"))) remove(node, "K");
    else removeDicts(node, "K", isGone);
  }
}
