import { type PDFContext, PDFDict, PDFRef } from "pdf-lib";
import { catalogOf, dictAt, key, numberAt, put } from "./objects.ts";

export interface OutlineItem {
  ref: PDFRef;
  dict: PDFDict;
  children: OutlineItem[];
}

export function readOutline(catalog: PDFDict): OutlineItem[] {
  const seen = new Set<PDFDict>();
  const childrenOf = (parent: PDFDict | undefined): OutlineItem[] => {
    const children: OutlineItem[] = [];
    for (let entry = parent?.get(key("First")); entry;) {
      const dict = catalog.context.lookup(entry);
      if (!(dict instanceof PDFDict) || seen.has(dict)) break;
      seen.add(dict);
      const ref = entry instanceof PDFRef ? entry : catalog.context.register(dict);
      children.push({ ref, dict, children: childrenOf(dict) });
      entry = dict.get(key("Next"));
    }
    return children;
  };
  return childrenOf(dictAt(catalog, "Outlines"));
}

export function writeOutline(context: PDFContext, bookmarks: OutlineItem[]): void {
  const dict = context.obj({ Type: "Outlines" });
  const root = { dict, ref: context.register(dict), children: bookmarks };
  link(root);
  put(catalogOf(context), "Outlines", bookmarks.length > 0 ? root.ref : undefined);
}

/** Chains a bookmark's children, and returns how many of its descendants show. */
function link({ ref, dict, children }: OutlineItem): number {
  let count = children.length;
  children.forEach((child, index) => {
    put(child.dict, "Parent", ref);
    put(child.dict, "Prev", children[index - 1]?.ref);
    put(child.dict, "Next", children[index + 1]?.ref);
    count += link(child);
  });
  const closed = (numberAt(dict, "Count") ?? 0) < 0;
  put(dict, "First", children[0]?.ref);
  put(dict, "Last", children.at(-1)?.ref);
  put(dict, "Count", count === 0 ? undefined : closed ? -count : count);
  return closed ? 0 : count;
}
